"""Lets tools watch rewrites as they happen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Rewrite, Skip
from tensoropt.rewrite.rewriter import Rewriter

_Op = TypeVar("_Op", bound=Operation)

Attempt = Callable[[], bool | Skip]  # Runs a rewrite, and gives True if it fired.


class RewriteListener:
    """The last four methods are also called outside any attempt, for dead ops and duplicate constants."""

    def attempt(self, rewrite: Rewrite, op: Operation, run: Attempt) -> bool | Skip:
        return run()

    def inserted(self, op: Operation) -> None:
        pass

    def updating(self, op: Operation) -> None:
        pass

    def replacing(self, old: Value, new: Value) -> None:
        pass

    def erasing(self, op: Operation) -> None:
        pass


class ObservedRewriter(Rewriter):
    listeners: Sequence[RewriteListener] = ()

    def apply_fold(self, rewrite: Rewrite, op: Operation) -> bool | Skip:
        return self._observed(rewrite, op, partial(super().apply_fold, rewrite, op))

    def apply_pattern(self, rewrite: Rewrite, op: Operation) -> bool | Skip:
        return self._observed(rewrite, op, partial(super().apply_pattern, rewrite, op))

    def _observed(self, rewrite: Rewrite, op: Operation, run: Attempt) -> bool | Skip:
        for listener in self.listeners:
            run = partial(listener.attempt, rewrite, op, run)
        return run()

    def insert(self, op: _Op) -> _Op:
        super().insert(op)
        for listener in self.listeners:
            listener.inserted(op)
        return op

    def update(self, op: Operation, **fields: object) -> None:
        for listener in self.listeners:
            listener.updating(op)
        super().update(op, **fields)

    def set_operand(self, op: Operation, index: int, value: Value) -> None:
        for listener in self.listeners:
            listener.updating(op)
        super().set_operand(op, index, value)

    def replace_uses(self, old: Value, new: Value, only_in: Callable[[Operation], bool] | None = None) -> None:
        for listener in self.listeners:
            listener.replacing(old, new)
        super().replace_uses(old, new, only_in)

    def erase(self, op: Operation) -> None:
        for listener in self.listeners:
            listener.erasing(op)
        super().erase(op)
