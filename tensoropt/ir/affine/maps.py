"""Affine maps and integer sets. Both are attributes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Self

from tensoropt.ir.affine.expressions import AffineExpr, DimExpr, SymbolExpr, as_expr, input_replacements
from tensoropt.ir.asm_printer import AsmPrinter
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.interning import intern


class AffineMap(Attribute):
    __match_args__ = ("dim_count", "symbol_count", "results")
    is_kept = True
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

    @classmethod
    def concatenation(cls, maps: Iterable[AffineMap]) -> Self:
        """All their results. They share their dims, and each one's symbols follow those before it."""
        dim_count = symbol_count = 0
        results: list[AffineExpr] = []
        for part in maps:
            results += part.shifted(0, symbol_count).results
            dim_count, symbol_count = max(dim_count, part.dim_count), symbol_count + part.symbol_count
        return cls(dim_count, symbol_count, results)

    @property
    def input_count(self) -> int:
        return self.dim_count + self.symbol_count

    @property
    def is_well_formed(self) -> bool:
        return all(result.is_well_formed for result in self.results)

    @cached_property
    def is_identity(self) -> bool:
        return self.results == tuple(map(DimExpr, range(self.dim_count)))

    @cached_property
    def projected_dims(self) -> tuple[int, ...] | None:
        """The dim that each result names, if the map is a projected permutation."""
        dims = tuple(result.position for result in self.results if isinstance(result, DimExpr))
        return dims if not self.symbol_count and len(set(dims)) == len(self.results) else None

    @property
    def is_permutation(self) -> bool:
        return self.dim_count == len(self.results) and self.projected_dims is not None

    @cached_property
    def used_inputs(self) -> frozenset[AffineExpr]:
        """The dims and symbols that some result depends on."""
        return frozenset(it for result in self.results for it in result.walk() if isinstance(it, DimExpr | SymbolExpr))

    @cached_property
    def inverse_permutation(self) -> AffineMap | None:
        """From results back to dims, each by the first result that is just that dim. None if some dim has none."""
        first = {result: index for index, result in reversed([*enumerate(self.results)])}
        dims = [*map(DimExpr, range(self.dim_count))]
        if not all(dim in first for dim in dims):
            return None
        return AffineMap.projection(len(self.results), [first[dim] for dim in dims])

    def with_results(self, results: Iterable[AffineExpr | int]) -> AffineMap:
        return AffineMap(self.dim_count, self.symbol_count, results)

    def replace(self, replacements: Mapping[AffineExpr, AffineExpr], dim_count: int, symbol_count: int) -> AffineMap:
        """A map of that many dims and symbols, with these subexpressions replaced."""
        return AffineMap(dim_count, symbol_count, [result.replace(replacements) for result in self.results])

    def shifted(self, dims: int, symbols: int) -> AffineMap:
        """With that many unused dims and symbols ahead of its own."""
        new_dims = input_replacements([DimExpr(dims + it) for it in range(self.dim_count)], ())
        new_symbols = input_replacements((), [SymbolExpr(symbols + it) for it in range(self.symbol_count)])
        results = [result.replace(new_dims).replace(new_symbols) for result in self.results]
        return AffineMap(dims + self.dim_count, symbols + self.symbol_count, results)

    def apply(self, dims: Sequence[AffineExpr | int], symbols: Sequence[AffineExpr | int] = ()) -> list[AffineExpr]:
        replacements = input_replacements([*map(as_expr, dims)], [*map(as_expr, symbols)])
        return [result.replace(replacements) for result in self.results]

    def evaluate(self, inputs: Sequence[int | None]) -> list[int | None]:
        """Each result for these dims and then symbols. None for one that is undefined or needs an unknown input."""
        dims, symbols = inputs[: self.dim_count], inputs[self.dim_count :]
        values: list[int | None] = []
        for result in self.results:
            try:
                values.append(result.evaluate(dims, symbols))
            except ZeroDivisionError:
                values.append(None)
        return values

    def compose(self, inner: AffineMap) -> AffineMap:
        """self(inner(dims)). The inner map's symbols follow this one's."""
        inner = inner.shifted(0, self.symbol_count)
        return AffineMap(inner.dim_count, inner.symbol_count, self.apply(inner.results))

    @cached_property
    def text(self) -> str:
        """`(d0) -> (d0)`, as messages show it."""
        return f"{_inputs(self.dim_count, self.symbol_count)} -> ({', '.join(map(str, self.results))})"

    def print(self, printer: AsmPrinter) -> str:
        return f"affine_map<{self.text}>"


class IntegerSet(Attribute):
    """The points where each constraint (expression, is_equality) is zero, or at least zero."""

    __match_args__ = ("dim_count", "symbol_count", "constraints")
    dim_count: int
    symbol_count: int
    constraints: tuple[tuple[AffineExpr, bool], ...]

    def __new__(cls, dim_count: int, symbol_count: int, constraints: Iterable[tuple[AffineExpr, bool]]) -> Self:
        return intern(cls, dim_count, symbol_count, tuple(constraints))

    @property
    def as_map(self) -> AffineMap:
        """With a result for each constraint."""
        return AffineMap(self.dim_count, self.symbol_count, [expr for expr, _ in self.constraints])

    def print(self, printer: AsmPrinter) -> str:
        constraints = (f"{expr} {'==' if is_equality else '>='} 0" for expr, is_equality in self.constraints)
        return f"affine_set<{_inputs(self.dim_count, self.symbol_count)} : ({', '.join(constraints)})>"


def _inputs(dim_count: int, symbol_count: int) -> str:
    dims = ", ".join(f"d{position}" for position in range(dim_count))
    symbols = ", ".join(f"s{position}" for position in range(symbol_count))
    return f"({dims})[{symbols}]" if symbols else f"({dims})"
