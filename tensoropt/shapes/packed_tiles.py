"""Which part of a packed dim holds a span of the plain one, and the reverse.

A packed dim counts inner tiles, so a span of it is a run of whole ones.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr
from tensoropt.ir.indices import Index
from tensoropt.shapes.arithmetic import D0, D1, S0, S1, IndexArithmetic
from tensoropt.shapes.tiles import Span

# Applies several expressions to the same operands, for a caller that makes the ops of a division its own way.
Dividing = Callable[[Sequence[AffineExpr], Sequence[Index]], Sequence[Index]]


def elements_of(tiles: Span, inner_tile: Index, arithmetic: IndexArithmetic[Any]) -> Span:
    """The places of these tiles along the plain dim, padding included."""
    return Span(*[arithmetic.apply(D0 * S0, [it, inner_tile]) for it in tiles])


def without_padding(span: Span, extent: Index, arithmetic: IndexArithmetic[Any], *, may_be_empty: bool = False) -> Span:
    """What lies within a plain dim of that extent. Only a span that may be empty may start past its end."""
    size = arithmetic.minimum([D0, D1], [span.size, arithmetic.apply(D0 - D1, [extent, span.offset])])
    return Span(span.offset, arithmetic.maximum([D0, ConstantExpr(0)], [size]) if may_be_empty else size)


class Cover(NamedTuple):
    """The fewest tiles that hold a span of a plain dim, and how many of their elements come before it."""

    tiles: Span
    skipped: Index = 0

    @classmethod
    def of(
        cls,
        span: Span,
        inner_tile: Index,
        arithmetic: IndexArithmetic[Any],
        *,
        may_be_empty: bool = False,
        dividing: Dividing | None = None,
    ) -> Cover:
        """Of any span. An empty one gets no tile, if it `may_be_empty`."""
        divide = dividing or (lambda exprs, operands: [arithmetic.apply(it, operands) for it in exprs])
        tile_and_place = (S0.floordiv(S1), S0 % S1)
        first, skipped = divide(tile_and_place, [span.offset, inner_tile])
        end = arithmetic.apply(D0 + D1, span)
        last, _ = divide(tile_and_place, [arithmetic.apply(D0 - 1, [end]), inner_tile])
        count = arithmetic.apply(D0 + 1, [arithmetic.apply(D0 - D1, [last, first])])
        if may_be_empty:
            count = arithmetic.minimum([D0, D1], [count, span.size])
        return cls(Span(first, count), skipped)

    @classmethod
    def of_aligned(
        cls, span: Span, inner_tile: Index, arithmetic: IndexArithmetic[Any], *, is_one: bool = False
    ) -> Cover:
        """Of a span that starts where a tile does. If it `is_one`, it is not empty, and no longer than that tile."""
        first = arithmetic.apply(D0.floordiv(S0), [span.offset, inner_tile])
        return cls(Span(first, 1 if is_one else arithmetic.apply(D0.ceildiv(S0), [span.size, inner_tile])))
