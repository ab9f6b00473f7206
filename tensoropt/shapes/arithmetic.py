"""Index arithmetic as a protocol, so that one rule runs on numbers, on IR values and on a solver's terms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, TypeVar

from tensoropt.ir.affine.expressions import AffineExpr, SymbolExpr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index, known_int

_Term = TypeVar("_Term")

# What a rule writes its expressions in. Their order is that of the operands of an `affine.apply`.
S0, S1, S2 = map(SymbolExpr, range(3))


class IndexArithmetic(Protocol[_Term]):
    """`affine.utils.building.AffineArithmetic` is the one that makes ops."""

    def apply(self, expr: AffineExpr, operands: Sequence[_Term | int]) -> _Term | int:
        """The value of an expression, whose symbols stand for the operands."""

    def constant(self, term: _Term | int) -> int | None:
        """The number that it is known to be."""


class StaticArithmetic:
    """Computes in 64 bits with numbers and constants. Anything else, or a division by zero, gives DYNAMIC."""

    def apply(self, expr: AffineExpr, operands: Sequence[Index]) -> int:
        try:
            number = expr.evaluate((), [*map(self.constant, operands)])
        except ZeroDivisionError:
            return DYNAMIC
        return DYNAMIC if number is None else number

    def constant(self, term: Index) -> int | None:
        number = known_int(term)
        return None if number == DYNAMIC else number


STATIC = StaticArithmetic()
