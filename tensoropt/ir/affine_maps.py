"""Affine maps and integer sets. Both are attributes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Self

from tensoropt.ir.affine import AffineExpr, DimExpr, SymbolExpr, as_expr
from tensoropt.ir.attributes import Attribute
from tensoropt.ir.interning import intern
from tensoropt.ir.spelling import Speller


class AffineMap(Attribute):
    __match_args__ = ("dim_count", "symbol_count", "results")
    dim_count: int
    symbol_count: int
    results: tuple[AffineExpr, ...]

    def __new__(cls, dim_count: int, symbol_count: int, results: Iterable[AffineExpr | int]) -> Self:
        return intern(cls, dim_count, symbol_count, tuple(map(as_expr, results)))

    @classmethod
    def identity(cls, rank: int) -> Self:
        return cls.projection(rank, range(rank))

    @classmethod
    def projection(cls, dim_count: int, dims: Iterable[int]) -> Self:
        return cls(dim_count, 0, map(DimExpr, dims))

    @property
    def input_count(self) -> int:
        return self.dim_count + self.symbol_count

    @property
    def is_identity(self) -> bool:
        return self.results == tuple(map(DimExpr, range(self.dim_count)))

    @property
    def projected_dims(self) -> tuple[int, ...] | None:
        """The dim that each result names, if the map is a projected permutation."""
        dims = tuple(result.position for result in self.results if isinstance(result, DimExpr))
        return dims if not self.symbol_count and len(set(dims)) == len(self.results) else None

    @property
    def is_permutation(self) -> bool:
        return self.dim_count == len(self.results) and self.projected_dims is not None

    def apply(self, dims: Sequence[AffineExpr | int], symbols: Sequence[AffineExpr | int] = ()) -> list[AffineExpr]:
        dim_exprs, symbol_exprs = list(map(as_expr, dims)), list(map(as_expr, symbols))
        return [result.substitute(dim_exprs, symbol_exprs) for result in self.results]

    def compose(self, inner: AffineMap) -> AffineMap:
        """self(inner(dims)). The inner map's symbols follow this one's."""
        shifted = [SymbolExpr(self.symbol_count + position) for position in range(inner.symbol_count)]
        return AffineMap(inner.dim_count, self.symbol_count + inner.symbol_count, self.apply(inner.apply((), shifted)))

    @property
    def text(self) -> str:
        """`(d0) -> (d0)`, as messages show it."""
        return f"{_inputs(self.dim_count, self.symbol_count)} -> ({', '.join(map(str, self.results))})"

    def spell(self, speller: Speller) -> str:
        return f"affine_map<{self.text}>"


class IntegerSet(Attribute):
    """The points where each constraint (expression, is_equality) is zero, or at least zero."""

    __match_args__ = ("dim_count", "symbol_count", "constraints")
    dim_count: int
    symbol_count: int
    constraints: tuple[tuple[AffineExpr, bool], ...]

    def __new__(cls, dim_count: int, symbol_count: int, constraints: Iterable[tuple[AffineExpr, bool]]) -> Self:
        return intern(cls, dim_count, symbol_count, tuple(constraints))

    def spell(self, speller: Speller) -> str:
        constraints = (f"{expr} {'==' if is_equality else '>='} 0" for expr, is_equality in self.constraints)
        return f"affine_set<{_inputs(self.dim_count, self.symbol_count)} : ({', '.join(constraints)})>"


def _inputs(dim_count: int, symbol_count: int) -> str:
    dims = ", ".join(f"d{position}" for position in range(dim_count))
    symbols = ", ".join(f"s{position}" for position in range(symbol_count))
    return f"({dims})[{symbols}]" if symbols else f"({dims})"
