"""Lets tools watch rewrites as they happen."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Rewrite, Skip

Attempt = Callable[[], bool | Skip]  # Runs a rewrite, and gives True if it fired.


class RewriteListener:
    """The methods from `inserted` on are also called outside any attempt, for dead ops and duplicate constants."""

    script_op: Operation | None = None  # The op of a transform script that is running, if one is.

    @property
    def is_exhausted(self) -> bool:
        """Whether it lets no more rewrites fire."""
        return False

    def attempt(self, rewrite: Rewrite, op: Operation, run: Attempt) -> bool | Skip:
        return run()

    def remarking(self, figures: str) -> None:
        pass

    def inserted(self, op: Operation) -> None:
        pass

    def updating(self, op: Operation) -> None:
        pass

    def replacing(self, old: Value, new: Value) -> None:
        pass

    def replacing_op(self, op: Operation, values: Sequence[Value]) -> None:
        """Before its results are replaced, each in turn, and it is erased."""

    def erasing(self, op: Operation) -> None:
        pass
