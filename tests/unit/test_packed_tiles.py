"""The spans of `shapes/packed_tiles.py`, against the elements that they stand for."""

from itertools import product

import pytest

from tensoropt.shapes.arithmetic import StaticArithmetic
from tensoropt.shapes.packed_tiles import Cover, elements_of, without_padding
from tensoropt.shapes.tiles import Span

NUMBERS = StaticArithmetic()

pytestmark = pytest.mark.parametrize("inner", [1, 3, 4])


def places(span):
    assert span.size >= 0
    return list(range(span.offset, span.offset + span.size))


def test_tiles_of_a_pack_read_their_elements_and_no_padding(inner):
    for extent, first, count in product(range(10), range(5), range(4)):
        padded = elements_of(Span(first, count), inner, NUMBERS)
        expected = [it for it in range(extent) if first <= it // inner < first + count]
        assert places(without_padding(padded, extent, NUMBERS, may_be_empty=True)) == expected
        if expected:
            assert places(without_padding(padded, extent, NUMBERS)) == expected


def test_a_cover_is_the_tiles_that_a_span_touches(inner):
    for span in map(Span._make, product(range(10), range(10))):
        cover = Cover.of(span, inner, NUMBERS, may_be_empty=span.size == 0)
        assert places(cover.tiles) == sorted({it // inner for it in places(span)})
        assert places(elements_of(cover.tiles, inner, NUMBERS))[cover.skipped :][: span.size] == places(span)


def test_an_aligned_span_has_the_same_cover_by_either_rule(inner):
    for first, size in product(range(4), range(10)):
        span = Span(first * inner, size)
        expected = Cover.of(span, inner, NUMBERS, may_be_empty=True)
        assert Cover.of_aligned(span, inner, NUMBERS) == expected
        assert Cover.of_aligned(span, inner, NUMBERS, is_one=0 < size <= inner) == expected
