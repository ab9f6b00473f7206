"""Tells whether the slices that the trips of some loops take of a tensor are disjoint, and whether they cover it.

Offsets such as `iv * size` are not linear, so indices are compared as polynomials.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, product
from typing import NamedTuple

from tensoropt.dialects.affine.ops import Apply, Extremum
from tensoropt.dialects.arith.ops import AddI, MulI, SubI
from tensoropt.ir.affine.expressions import AffineExpr, BinaryExpr, ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.size_equality import DimOf, Prover, are_equal_sizes
from tensoropt.rewrite.tileable import EqualDims
from tensoropt.shapes.slices import Slice

# Each term is a product of unknowns, by their numbers, with its factor.
_Polynomial = frozenset[tuple[tuple[int, ...], int]]
_ZERO: _Polynomial = frozenset()
_MAX_DEPTH = 8  # Of the ops that are followed.


class _Call(NamedTuple):
    """An unknown that is a quotient, a remainder, a "min" or a "max"."""

    operator: str
    operands: tuple[_Polynomial, ...]


class _Variable(NamedTuple):
    """An induction variable that takes more than one value."""

    start: _Polynomial
    end: _Polynomial
    step: _Polynomial


class Grid:
    """Of loops that are nested in that order, and of slices of a tensor like `tensor`."""

    def __init__(self, loops: Sequence[LoopLike], tensor: Value, equal_dims: EqualDims = ()) -> None:
        self._outermost = loops[0]
        self._equal_dims = [[it for it in group if it.tensor.block is not None] for group in equal_dims]
        self._unknowns: list[Value | DimOf | _Call] = []
        self._known: dict[Value, _Polynomial] = {}
        self._variables: dict[int, _Variable] = {}
        self._extents = [
            self._unknown(DimOf(tensor, dim)) if size == DYNAMIC else _constant(size)
            for dim, size in enumerate(tensor.shape)
        ]
        for loop in loops:
            bounds = zip(loop.lower_bounds, loop.upper_bounds, loop.steps, strict=True)
            for value, trips, indices in zip(loop.induction_vars, loop.trip_counts, bounds, strict=True):
                variable = _Variable(*[self._of(it) for it in indices if it is not None])
                self._known[value] = variable.start if trips == 1 else self._unknown(value)
                if trips != 1:
                    self._variables[self._unknowns.index(value)] = variable

    def are_equal(self, first: Slice, second: Slice) -> bool:
        return [*map(self._of, first.entries)] == [*map(self._of, second.entries)]

    def is_disjoint(self, part: Slice) -> bool:
        """Whether no two trips share an element."""
        apart = set()
        for offset, size in zip(map(self._of, part.offsets), map(self._of, part.sizes), strict=True):
            if (found := self._progression(offset)) is not None:
                number, factor = found
                stride = _product(factor, self._variables[number].step)
                if any(_is_at_most(limit, stride) for limit in self._limits(size)):
                    apart.add(number)
        return part.has_unit_strides and apart == self._variables.keys()

    def covers(self, part: Slice) -> bool:
        """Whether some trip has each element."""
        numbers = []
        for offset, size, extent in zip(*[map(self._of, it) for it in part[:2]], self._extents, strict=True):
            if offset == _ZERO and size == extent:
                continue
            if (found := self._progression(offset)) is None or not self._spans(*found, offset, size, extent):
                return False
            numbers.append(found[0])
        return part.has_unit_strides and sorted(numbers) == sorted(self._variables)

    def _spans(
        self, number: int, factor: _Polynomial, offset: _Polynomial, size: _Polynomial, extent: _Polynomial
    ) -> bool:
        """Whether the slices along one dim start at 0, leave no gap, and reach the extent."""
        start, end, step = self._variables[number]
        rest = _sum([extent, _product(offset, _constant(-1))])
        return (
            start == _ZERO
            and offset == _product(_single(number), factor)
            and all(it == rest or _is_at_most(_product(factor, step), it) for it in self._limits(size))
            and (
                _is_at_most(extent, _product(end, factor))
                or end == self._call("ceildiv", [extent, factor])
                or factor == self._call("ceildiv", [extent, end])
            )
        )

    def _progression(self, offset: _Polynomial) -> tuple[int, _Polynomial] | None:
        """If it is `variable * factor + rest`, and only that variable changes from trip to trip: it and the factor."""
        changing = [(term, factor) for term, factor in offset if any(map(self._changes, term))]
        numbers = {tuple(filter(self._changes, term)) for term, _ in changing}
        if len(numbers) != 1 or len(only := numbers.pop()) != 1 or only[0] not in self._variables:
            return None
        return only[0], frozenset([(tuple([it for it in term if it != only[0]]), factor) for term, factor in changing])

    def _changes(self, number: int) -> bool:
        unknown = self._unknowns[number]
        if isinstance(unknown, _Call):
            return any(self._changes(it) for operand in unknown.operands for term, _ in operand for it in term)
        block = (unknown if isinstance(unknown, Value) else unknown.tensor).block
        return block is None or self._outermost.encloses(block.parent)

    def _limits(self, size: _Polynomial) -> list[_Polynomial]:
        """The size is the least of these, or 0 where that is negative."""
        for number, unknown in enumerate(self._unknowns):
            if isinstance(unknown, _Call) and size == _single(number):
                others = [it for it in unknown.operands if it != _ZERO or unknown.operator == "min"]
                if unknown.operator == "min" or (unknown.operator == "max" and len(others) == 1):
                    return [limit for it in others for limit in self._limits(it)]
        return [size]

    # Indices as polynomials.

    def _of(self, index: Index, depth: int = _MAX_DEPTH) -> _Polynomial:
        if isinstance(index, int) or index.constant_int is not None:
            return _constant(known_int(index) or 0)
        if index not in self._known:
            self._known[index] = self._computed(index, depth)
        return self._known[index]

    def _computed(self, value: Value, depth: int) -> _Polynomial:
        op = value.op
        if not depth or not isinstance(op, Apply | Extremum | AddI | SubI | MulI):
            return self._unknown(value)
        operands = [self._of(it, depth - 1) for it in op.operands]
        if isinstance(op, MulI):
            return _product(*operands)
        if isinstance(op, AddI | SubI):
            return _sum([operands[0], _product(operands[1], _constant(1 if isinstance(op, AddI) else -1))])
        results = [self._substituted(it, operands, op.map.dim_count) for it in op.map.results]
        return results[0] if isinstance(op, Apply) else self._call("min" if op.is_least else "max", results)

    def _substituted(self, expr: AffineExpr, operands: Sequence[_Polynomial], dim_count: int) -> _Polynomial:
        if isinstance(expr, ConstantExpr):
            return _constant(expr.value)
        if isinstance(expr, DimExpr | SymbolExpr):
            return operands[expr.position + dim_count * expr.is_symbolic]
        assert isinstance(expr, BinaryExpr)
        sides = [self._substituted(it, operands, dim_count) for it in (expr.lhs, expr.rhs)]
        if expr.operator in ("+", "*"):
            return _sum(sides) if expr.operator == "+" else _product(*sides)
        return self._call(expr.operator, sides)

    def _call(self, operator: str, operands: Sequence[_Polynomial]) -> _Polynomial:
        numbers = [number for it in operands if (number := _number(it)) is not None]
        if len(numbers) == len(operands) and operator in ("min", "max"):
            return _constant(min(numbers) if operator == "min" else max(numbers))
        return self._unknown(_Call(operator, tuple(operands)))

    def _unknown(self, new: Value | DimOf | _Call) -> _Polynomial:
        if not isinstance(new, _Call):
            equals = [it for group in self._equal_dims if any(are_equal_sizes(it, new) for it in group) for it in group]
            for equal in equals:
                if (size := Prover().constant([(1, equal)])) is not None:
                    return _constant(size)
            new = equals[0] if equals else new
        for number, old in enumerate(self._unknowns):
            if old == new if isinstance(old, _Call) or isinstance(new, _Call) else are_equal_sizes(old, new):
                return _single(number)
        self._unknowns.append(new)
        return _single(len(self._unknowns) - 1)


def _constant(number: int) -> _Polynomial:
    return frozenset([((), number)] if number else [])


def _single(unknown: int) -> _Polynomial:
    return frozenset([((unknown,), 1)])


def _number(polynomial: _Polynomial) -> int | None:
    return None if any(term for term, _ in polynomial) else sum(factor for _, factor in polynomial)


def _sum(polynomials: Iterable[Iterable[tuple[tuple[int, ...], int]]]) -> _Polynomial:
    factors: Counter[tuple[int, ...]] = Counter()
    for term, factor in chain.from_iterable(polynomials):
        factors[term] += factor
    return frozenset([it for it in factors.items() if it[1]])


def _product(first: _Polynomial, second: _Polynomial) -> _Polynomial:
    return _sum([[(tuple(sorted(one + other)), a * b) for (one, a), (other, b) in product(first, second)]])


def _is_at_most(first: _Polynomial, second: _Polynomial) -> bool:
    difference = _number(_sum([second, _product(first, _constant(-1))]))
    return difference is not None and difference >= 0
