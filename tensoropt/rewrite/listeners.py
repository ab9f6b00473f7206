"""Lets tools watch rewrites as they happen."""

from __future__ import annotations

from collections.abc import Callable

from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Rewrite, Skip

Attempt = Callable[[], bool | Skip]  # Runs a rewrite, and gives True if it fired.


class RewriteListener:
    """The last four methods are also called outside any attempt, for dead ops and duplicate constants."""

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

    def erasing(self, op: Operation) -> None:
        pass
