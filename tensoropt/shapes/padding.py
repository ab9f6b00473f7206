"""Which part of a pad's source a slice of its result sees."""

from __future__ import annotations

from typing import Any, NamedTuple

from tensoropt.ir.affine.expressions import ConstantExpr
from tensoropt.ir.indices import Index
from tensoropt.shapes.arithmetic import D0, D1, IndexArithmetic

_ZERO = ConstantExpr(0)


class PaddedSpan(NamedTuple):
    """Along one dim: `low` elements of padding, then `size` elements of the source from `offset`, then padding.

    If `size` is 0, the others mean nothing.
    """

    low: Index
    offset: Index
    size: Index

    @classmethod
    def of(
        cls, offset: Index, size: Index, low: Index, source_size: Index, arithmetic: IndexArithmetic[Any]
    ) -> PaddedSpan:
        """What `size` elements from `offset` hold, in a source of that size after `low` elements of padding."""

        def difference(first: Index, second: Index) -> Index:
            result: Index = arithmetic.apply(D0 - D1, [first, second])
            return result

        has_low = arithmetic.constant(low) != 0
        padding = arithmetic.maximum([_ZERO, D0], [difference(low, offset)]) if has_low else 0
        passed = arithmetic.maximum([D0, _ZERO], [difference(offset, low)]) if has_low else offset
        start = arithmetic.minimum([D0, D1], [passed, source_size])
        length = arithmetic.minimum([D0, D1], [difference(source_size, start), difference(size, padding)])
        return cls(padding, start, arithmetic.maximum([D0, _ZERO], [length]) if has_low else length)

    def high(self, size: Index, arithmetic: IndexArithmetic[Any]) -> Index:
        """How much padding ends the slice."""
        result: Index = arithmetic.apply(D0 - D1, [arithmetic.apply(D0 - D1, [size, self.size]), self.low])
        return result
