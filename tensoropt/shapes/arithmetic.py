"""Index arithmetic as a protocol, so that one rule runs on numbers, on IR values and on a solver's terms."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Protocol, TypeVar

from tensoropt.ir.affine.expressions import AffineExpr, DimExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index, known_int

_Term = TypeVar("_Term")

# What a rule writes its expressions in. Their order is that of the operands of an `affine.apply`.
S0, S1, S2 = map(SymbolExpr, range(3))
D0, D1, D2 = map(DimExpr, range(3))  # Where mlir-opt has dims, which stay dims if they are induction variables.


class IndexArithmetic(Protocol[_Term]):
    """`affine.utils.building.AffineArithmetic` is the one that makes ops."""

    def apply(self, expr: AffineExpr, operands: Sequence[_Term | int]) -> _Term | int:
        """The value of an expression. `as_map` says what the operands stand for."""

    def minimum(self, exprs: Sequence[AffineExpr], operands: Sequence[_Term | int]) -> _Term | int:
        """The least of their values."""

    def maximum(self, exprs: Sequence[AffineExpr], operands: Sequence[_Term | int]) -> _Term | int:
        """The greatest of their values."""

    def constant(self, term: _Term | int) -> int | None:
        """The number that it is known to be."""


@cache
def as_map(exprs: tuple[AffineExpr, ...], operand_count: int) -> AffineMap:
    """The operands stand for the dims, up to the last that is named, and then for the symbols."""
    dim_count = max([position + 1 for expr in exprs for position in expr.dim_positions()], default=0)
    return AffineMap(dim_count, operand_count - dim_count, exprs)


class StaticArithmetic:
    """Computes in 64 bits with numbers and constants. Anything else, or a division by zero, gives DYNAMIC."""

    def apply(self, expr: AffineExpr, operands: Sequence[Index]) -> int:
        return self._values([expr], operands)[0]

    def minimum(self, exprs: Sequence[AffineExpr], operands: Sequence[Index]) -> int:
        return min(self._values(exprs, operands))  # DYNAMIC is less than any number.

    def maximum(self, exprs: Sequence[AffineExpr], operands: Sequence[Index]) -> int:
        numbers = self._values(exprs, operands)
        return DYNAMIC if DYNAMIC in numbers else max(numbers)

    def _values(self, exprs: Sequence[AffineExpr], operands: Sequence[Index]) -> list[int]:
        numbers = as_map(tuple(exprs), len(operands)).evaluate([*map(self.constant, operands)])
        return [DYNAMIC if number is None else number for number in numbers]

    def constant(self, term: Index) -> int | None:
        number = known_int(term)
        return None if number == DYNAMIC else number


STATIC = StaticArithmetic()
