"""`--max-rewrites`: lets only the first so many rewrites fire. It counts those that `--explain` shows."""

from __future__ import annotations

from typing import NamedTuple

from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.values import Value
from tensoropt.passes.instruments.explain import RewriteDiff
from tensoropt.passes.manager import Instrumentation
from tensoropt.rewrite.listeners import Attempt, RewriteListener
from tensoropt.rewrite.patterns import REPAIRS, Rewrite, Skip


class FiredRewrite(NamedTuple):
    rewrite: Rewrite
    op: Operation
    diff: list[str]
    script_op: Operation | None


class RewriteLimit(Instrumentation, RewriteListener):
    """A `limit` of -1 is none. Given the program, it keeps what the rewrite that reaches the limit did."""

    def __init__(self, limit: int, described_in: Program | None = None) -> None:
        self.limit = limit
        self.count = 0
        self.changed_rounding = False  # Whether one that fired says that it does.
        self.last: FiredRewrite | None = None
        self._diff = RewriteDiff(described_in) if described_in else None
        self._is_busy = False  # What a rewrite sets off is part of it.

    @property
    def is_exhausted(self) -> bool:
        return self.count == self.limit

    def attempt(self, rewrite: Rewrite, op: Operation, run: Attempt) -> bool | Skip:
        if self._is_busy:
            return run()
        if self.count == self.limit:
            return rewrite in REPAIRS.rewrites and run()  # The IR must end up valid.
        self._is_busy = True
        try:
            fired, lines = self._diff.record(op, run) if self._diff and self.count + 1 == self.limit else (run(), [])
        finally:
            self._is_busy = False
        if fired is True:
            self.count += 1
            self.changed_rounding |= rewrite.changes_rounding
            self.last = FiredRewrite(rewrite, op, lines, self.script_op)
        return fired

    def inserted(self, op: Operation) -> None:
        if self._diff:
            self._diff.inserted(op)

    def updating(self, op: Operation) -> None:
        if self._diff:
            self._diff.updating(op)

    def replacing(self, old: Value, new: Value) -> None:
        if self._diff:
            self._diff.replacing(old, new)

    def erasing(self, op: Operation) -> None:
        if self._diff:
            self._diff.erasing(op)
