"""The mathematics of tiles: how loops are cut, and which part of an operand the iterations of one tile reach.

A loop runs from 0 up to its `extent`. A `step` is the size of its full tiles.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from tensoropt.ir.affine.expressions import AffineExpr, BinaryExpr, ConstantExpr, DimExpr
from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.indices import Index
from tensoropt.shapes.arithmetic import D0, D1, S0, S1, S2, IndexArithmetic
from tensoropt.shapes.loops import is_increasing_sum, stride_of

# For each loop, how it is cut. A positive n: tiles start at multiples of n, and are no longer. Or WHOLE, or DYNAMIC.
Steps = tuple[int, ...]
WHOLE = 0


class Tile(NamedTuple):
    """A box of an op's iterations: along each loop, `size` of them from `offset`."""

    offsets: tuple[Index, ...]
    sizes: tuple[Index, ...]
    steps: Steps
    # Along these it may have no iterations, as an idle thread's, and may then also start past the end.
    idle_loops: frozenset[int] = frozenset()

    @property
    def may_be_empty(self) -> bool:
        return bool(self.idle_loops)


class Span(NamedTuple):
    """A run of iterations of one loop, or of elements along one dim."""

    offset: Index
    size: Index


# Cutting one loop.


def has_remainder(step: Index, extent: Index, arithmetic: IndexArithmetic[Any]) -> bool:
    """Whether the last tile may be shorter than the others."""
    known_step, known_extent = arithmetic.constant(step), arithmetic.constant(extent)
    return known_step != 1 and (not known_step or known_extent is None or known_extent % known_step != 0)


def tile_at(offset: Index, step: Index, extent: Index, arithmetic: IndexArithmetic[Any]) -> Span:
    """The tile that starts at a multiple of the step, which is less than the extent."""
    if not has_remainder(step, extent, arithmetic):
        return Span(offset, step)
    return Span(offset, arithmetic.minimum([S0 - D0, S1], [offset, extent, step]))


def tile_count(step: Index, extent: Index, arithmetic: IndexArithmetic[Any]) -> Index:
    count: Index = arithmetic.apply(S0.ceildiv(S1), [extent, step])
    return count


def tile_offset(number: Index, step: Index, arithmetic: IndexArithmetic[Any]) -> Index:
    """Where that tile starts, counting tiles from 0."""
    offset: Index = arithmetic.apply(D0 * S0, [number, step])
    return offset


def thread_step(threads: Index, extent: Index, arithmetic: IndexArithmetic[Any]) -> Index:
    """The least step with which that many threads cover the loop."""
    return tile_count(threads, extent, arithmetic)


def may_idle(threads: Index, step: Index, extent: Index, arithmetic: IndexArithmetic[Any]) -> bool:
    """Whether the last thread may start at or past the end of the loop."""
    count, size, end = map(arithmetic.constant, (threads, step, extent))
    return count is None or size is None or end is None or size * (count - 1) >= end


def thread_share(thread: Index, threads: Index, step: Index, extent: Index, arithmetic: IndexArithmetic[Any]) -> Span:
    """The tile of one of `threads`, whose steps together reach the extent."""
    offset, size = tile_offset(thread, step, arithmetic), step
    if arithmetic.constant(arithmetic.apply(S1 - D0 * S0, [threads, step, extent])) != 0:
        size = arithmetic.minimum([D0, D1], [arithmetic.apply(S0 - D0, [offset, extent]), step])
    if may_idle(threads, step, extent, arithmetic):
        size = arithmetic.maximum([D0, D1], [0, size])
    return Span(offset, size)


# The part of an operand that a tile reaches.


def last_iterations(sizes: Sequence[Index], arithmetic: IndexArithmetic[Any]) -> list[Index]:
    """Of a tile of these sizes, counted from its start."""
    return [arithmetic.apply(D0 - 1, [size]) for size in sizes]


def reached_span(
    expr: AffineExpr, offsets: Sequence[Index], lasts: Sequence[Index], arithmetic: IndexArithmetic[Any]
) -> Span:
    """The elements of a dim, indexed by `expr`, on which a tile with some iterations can run with the same `expr`.

    The expression must be one that `moves_with_tile`.
    """
    offset = arithmetic.apply(expr - _at_origin(expr, len(offsets)), offsets)
    return Span(offset, arithmetic.apply(S0 + 1, [arithmetic.apply(expr, lasts)]))


def clamped_span(span: Span, extent: Index, arithmetic: IndexArithmetic[Any]) -> Span:
    """What lies within a dim of that extent. Nothing says that an operand is large enough for an empty tile's span."""
    offset = arithmetic.maximum([S0, ConstantExpr(0)], [span.offset])
    size = arithmetic.minimum([S0, S1 - S2], [span.size, extent, offset])
    return Span(offset, arithmetic.maximum([S0, ConstantExpr(0)], [size]))


@cache
def moves_with_tile(expr: AffineExpr, steps: Steps) -> bool:
    """Whether, within each tile, `expr(offset + i) = expr(offset) - expr(0) + expr(i)`, and no term of it falls."""
    if not isinstance(expr, BinaryExpr):
        return True
    if expr.operator == "+":
        return moves_with_tile(expr.lhs, steps) and moves_with_tile(expr.rhs, steps)
    if not isinstance(expr.rhs, ConstantExpr) or expr.rhs.value <= 0 or not moves_with_tile(expr.lhs, steps):
        return False
    if expr.operator == "*" or _stays_in_one_period(expr, expr.rhs.value, steps):
        return True
    return expr.operator != "mod" and _shifts_by_multiples(expr.lhs, expr.rhs.value, steps)


@cache
def is_same_in_each_tile(expr: AffineExpr, steps: Steps) -> bool:
    """Whether `expr(offset + i) = expr(i)`, so that each tile can run on the whole of a dim that it indexes."""
    if not isinstance(expr, BinaryExpr):
        return not isinstance(expr, DimExpr) or steps[expr.position] == WHOLE
    if expr.operator == "mod" and isinstance(expr.rhs, ConstantExpr) and expr.rhs.value > 0:
        return _shifts_by_multiples(expr.lhs, expr.rhs.value, steps)
    return is_same_in_each_tile(expr.lhs, steps) and is_same_in_each_tile(expr.rhs, steps)


def keeps_order(loops: Sequence[int], steps: Steps, order: Sequence[int]) -> bool:
    """Whether iterations that differ only in these loops run in the same order, when tiles are visited in `order`."""
    cut = [loop for loop in order if loop in loops and steps[loop] != WHOLE]
    return cut == sorted(loops)[: len(cut)] and all(steps[loop] == 1 for loop in cut[:-1])


def keeps_tiles_apart(expr: AffineExpr, loop: int, steps: Steps, sizes: Shape) -> bool:
    """Whether the spans that tiles reach in a dim indexed by `expr` are disjoint, for tiles apart along that loop."""
    others = set(expr.dim_positions()) - {loop}
    if not is_increasing_sum(expr) or any(steps[it] != WHOLE or sizes[it] == DYNAMIC for it in others):
        return False
    # The next tile along the loop starts one stride after this one's last iteration along it.
    reach = expr.evaluate([size - 1 if it in others else 0 for it, size in enumerate(sizes)])
    return reach is not None and reach < stride_of(expr, loop, len(sizes))


def _stays_in_one_period(division: BinaryExpr, divisor: int, steps: Steps) -> bool:
    """Whether the quotient is the same throughout a tile, and the remainder starts from 0 in the first one."""
    dividend = division.lhs
    if isinstance(dividend, DimExpr) and division.operator != "ceildiv" and steps[dividend.position] > 0:
        return divisor % steps[dividend.position] == 0
    is_constant = all(steps[it] == 1 for it in dividend.dim_positions())
    return is_constant and (division.operator != "mod" or _at_origin(division, len(steps)) is ConstantExpr(0))


def _shifts_by_multiples(expr: AffineExpr, divisor: int, steps: Steps) -> bool:
    """Whether `expr(offset + i) - expr(i)` is a multiple of the divisor that does not depend on `i`."""
    if isinstance(expr, DimExpr):
        return divisor == 1 or (steps[expr.position] != DYNAMIC and steps[expr.position] % divisor == 0)
    if isinstance(expr, BinaryExpr) and expr.operator == "+":
        return _shifts_by_multiples(expr.lhs, divisor, steps) and _shifts_by_multiples(expr.rhs, divisor, steps)
    if isinstance(expr, BinaryExpr) and isinstance(expr.rhs, ConstantExpr):
        if expr.operator == "*":
            return _shifts_by_multiples(expr.lhs, divisor // math.gcd(divisor, expr.rhs.value), steps)
        if expr.operator != "mod" and expr.rhs.value > 0:
            return _shifts_by_multiples(expr.lhs, divisor * expr.rhs.value, steps)
    return is_same_in_each_tile(expr, steps)


def _at_origin(expr: AffineExpr, loop_count: int) -> AffineExpr:
    return expr.substitute([ConstantExpr(0)] * loop_count)
