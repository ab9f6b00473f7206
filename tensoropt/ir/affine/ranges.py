"""Simplifies affine maps by the ranges of their inputs, such as induction variables, and of remainders."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from tensoropt.ir.affine.expressions import (
    ZERO,
    AffineExpr,
    BinaryExpr,
    ConstantExpr,
    DimExpr,
    calculate,
    combine,
    fits,
)
from tensoropt.ir.affine.flattening import CONSTANT, FlatExpr, NotFlattenableError, Row
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.affine.simplify import rebuild


class Range(NamedTuple):
    """Both bounds are inclusive, and None where unknown."""

    least: int | None = None
    greatest: int | None = None
    divisor: int = 1  # Each value is a multiple of it.
    stop: int | None = None  # The upper bound of its loop, which a step may fall short of.

    @property
    def only(self) -> int | None:
        return self.least if self.least == self.greatest else None

    def is_within(self, stop: int) -> bool:
        """Whether each value lies from 0 up to that."""
        return self.least is not None and self.greatest is not None and self.least >= 0 and self.greatest < stop


UNKNOWN = Range()


@cache
def simplify_with_ranges(map_: AffineMap, inputs: tuple[Range, ...]) -> AffineMap:
    """(x mod 4) floordiv 8 -> 0, (x * 4 + 3) floordiv 8 -> x floordiv 2, and the same for inputs in such ranges."""
    known = _Ranges(map_, inputs)
    return map_.with_results([rebuild(result, known.simplified) for result in map_.results])


@cache
def without_dominated_results(map_: AffineMap, inputs: tuple[Range, ...], *, is_least: bool) -> AffineMap:
    """A map with the same least, or greatest, result."""
    ranges = [*map(_Ranges(map_, inputs).of, map_.results)]

    def is_at_most(first: Range, second: Range) -> bool:
        return first.greatest is not None and second.least is not None and first.greatest <= second.least

    def beats(winner: int, loser: int) -> bool:
        """Of two that are equal, the first wins."""
        first, second = (ranges[winner], ranges[loser])[:: 1 if is_least else -1]
        return winner != loser and is_at_most(first, second) and (winner < loser or not is_at_most(second, first))

    places = range(len(ranges))
    kept = [place for place in places if not any(beats(other, place) for other in places)]
    kept = kept or [*places]  # Empty ranges may all beat each other.
    return map_.with_results([map_.results[it] if (only := ranges[it].only) is None else only for it in kept])


class _Ranges:
    """Knows no more than MLIR does, since what it can show decides the output."""

    def __init__(self, map_: AffineMap, inputs: tuple[Range, ...]) -> None:
        self._map = map_
        self._inputs = inputs
        self._known: dict[AffineExpr, Range] = {}

    def of(self, expr: AffineExpr) -> Range:
        for part in expr.walk(lambda it: it not in self._known and _constant_divisor(it) is not None):
            if part not in self._known:
                self._known[part] = (
                    self._of_division(part)
                    if isinstance(part, BinaryExpr) and _constant_divisor(part)
                    else self._of_sum(part)
                )
        return self._known[expr]

    def _of_division(self, expr: BinaryExpr) -> Range:
        (least, greatest, *_), divisor = self._known[expr.lhs], expr.rhs.known_divisor
        if expr.operator == "mod" and (least is None or greatest is None or least // divisor != greatest // divisor):
            return Range(0, divisor - 1)
        bounds = [None if it is None else calculate(expr.operator, it, divisor) for it in (least, greatest)]
        return Range(bounds[0], bounds[1])

    def _of_sum(self, expr: AffineExpr) -> Range:
        try:
            flat = FlatExpr(expr, self._map.dim_count, self._map.symbol_count)
        except NotFlattenableError:
            return UNKNOWN
        if flat.locals:
            return UNKNOWN
        return Range(self._bound(flat.row, is_upper=False), self._bound(flat.row, is_upper=True))

    def _bound(self, row: Row, *, is_upper: bool) -> int | None:
        total = 0
        for column, factor in row.items():
            least, greatest, *_ = Range(1, 1) if column == CONSTANT else self._inputs[column]
            bound = greatest if is_upper == (factor > 0) else least
            if bound is None:
                return None
            total += bound * factor
        return total if fits(total) else None

    def _divisor_of(self, expr: AffineExpr) -> int:
        return self._inputs[expr.position].divisor if isinstance(expr, DimExpr) else expr.known_divisor

    def _is_remainder(self, expr: AffineExpr, modulus: int) -> bool:
        """Whether it is a number, or the variable of a loop, that lies from 0 up to the modulus."""
        if isinstance(expr, DimExpr):
            least, _, _, stop = self._inputs[expr.position]
            return least is not None and stop is not None and least >= 0 and stop <= modulus
        return isinstance(expr, ConstantExpr) and 0 <= expr.value < modulus

    def simplified(self, old: BinaryExpr, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
        expr = combine(old.operator, lhs, rhs)
        if not isinstance(expr, BinaryExpr) or (divisor := _constant_divisor(expr)) is None:
            return expr
        operator, dividend = expr.operator, expr.lhs
        if operator != "mod" and (only := self.of(expr).only) is not None:
            return ConstantExpr(only)
        if operator == "mod" and self.of(dividend).is_within(divisor):
            return dividend
        if isinstance(dividend, BinaryExpr) and dividend.operator == "+":
            for multiple, remainder in (dividend.lhs, dividend.rhs), (dividend.rhs, dividend.lhs):
                step = self._divisor_of(multiple)
                if self._is_remainder(remainder, step):
                    if operator == "floordiv" and not divisor % step:
                        return multiple.floordiv(divisor)
                    return remainder % divisor if operator == "mod" and not step % divisor else expr
        if operator == "floordiv" and self._is_remainder(dividend, divisor):
            return ZERO
        return ZERO if operator == "mod" and not self._divisor_of(dividend) % divisor else expr


def _constant_divisor(expr: BinaryExpr) -> int | None:
    """If it is a quotient or a remainder by a positive number."""
    is_division = expr.operator not in ("+", "*") and isinstance(expr.rhs, ConstantExpr) and expr.rhs.value > 0
    return expr.rhs.known_divisor if is_division else None
