"""Keeps handles on their payload while it is rewritten."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.passes.schedules.bindings import Bindings
from tensoropt.rewrite.listeners import RewriteListener


class Tracker(RewriteListener):
    def __init__(self, bindings: Bindings) -> None:
        self._bindings = bindings

    def replacing_op(self, op: Operation, values: Sequence[Value]) -> None:
        for result, value in zip(op.results, values, strict=True):
            self._bindings.replace(result, value)
        if values and (new := values[0].op) is not None and new.name == op.name:
            self._bindings.replace(op, new)

    def erasing(self, op: Operation) -> None:
        self._bindings.replace(op, None)
        for result in op.results:
            self._bindings.replace(result, None)
