"""The mathematics of tiles, against loops that are run."""

from itertools import permutations, product

import pytest

from tensoropt import parse_attribute
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.shapes import tiles
from tensoropt.shapes.arithmetic import STATIC
from tensoropt.shapes.tiles import WHOLE, Span

CUTS = list(product(range(1, 6), range(9)))  # A step or a number of threads, and an extent.


def index(text):
    return parse_attribute(f"affine_map<(i, j) -> ({text})>").results[0]


def elements(span):
    return list(range(span.offset, span.offset + span.size))


def spans(step, extent):
    if step == WHOLE:
        return [Span(0, extent)]
    offsets = [tiles.tile_offset(number, step, STATIC) for number in range(tiles.tile_count(step, extent, STATIC))]
    return [tiles.tile_at(offset, step, extent, STATIC) for offset in offsets]


def test_tiles_make_up_the_loop():
    for step, extent in CUTS:
        assert [it for span in spans(step, extent) for it in elements(span)] == list(range(extent))
        assert tiles.has_remainder(step, extent, STATIC) == any(span.size < step for span in spans(step, extent))


def test_threads_make_up_the_loop():
    for threads, extent in CUTS:
        step = tiles.thread_step(threads, extent, STATIC)
        shares = [tiles.thread_share(thread, threads, step, extent, STATIC) for thread in range(threads)]
        assert [it for share in shares for it in elements(share)] == list(range(extent))
        assert min(share.size for share in shares) >= 0
        assert tiles.may_idle(threads, step, extent, STATIC) == (shares[-1].size == 0)


@pytest.mark.parametrize(
    ("text", "steps", "moves"),
    [
        ("i * 2 + j * 3 + 1", (DYNAMIC, 2), True),
        ("i floordiv 2 + j", (4, 3), True),
        ("i floordiv 4", (2, WHOLE), True),
        ("(i + 1) floordiv 2", (2, WHOLE), True),
        ("i mod 4", (2, WHOLE), True),
        ("i floordiv 2", (3, WHOLE), False),
        ("i floordiv 2", (DYNAMIC, WHOLE), False),
        ("i mod 4", (3, WHOLE), False),
        ("(i + j) floordiv 2", (2, 3), False),
        ("7 - i", (2, WHOLE), False),
    ],
)
def test_a_tile_finds_its_elements_in_the_reached_span(text, steps, moves):
    expr, is_right = index(text), True
    for tile in product(*[spans(3 if step == DYNAMIC else step, 8) for step in steps]):
        offsets, sizes = zip(*tile, strict=True)
        span = tiles.reached_span(expr, offsets, tiles.last_iterations(sizes, STATIC), STATIC)
        for point in product(*map(range, sizes)):
            wanted, within = expr.evaluate([*map(sum, zip(offsets, point, strict=True))]), expr.evaluate(point)
            is_right &= span.offset + within == wanted and 0 <= within < span.size
    assert tiles.moves_with_tile(expr, steps) == is_right == moves


@pytest.mark.parametrize(
    ("text", "steps", "is_same"),
    [
        ("7 - j", (2, WHOLE), True),
        ("(i * 2 + j) mod 4", (2, WHOLE), True),
        ("(i * 2 + j) mod 4", (2, 2), False),
        ("i mod 2", (DYNAMIC, WHOLE), False),
        ("i", (2, WHOLE), False),
    ],
)
def test_an_index_that_is_the_same_in_each_tile(text, steps, is_same):
    assert tiles.is_same_in_each_tile(index(text), steps) == is_same


@pytest.mark.parametrize(
    ("span", "clamped"), [((1, 3), (1, 3)), ((6, 2), (6, 1)), ((9, 2), (9, 0)), ((2, -1), (2, 0)), ((-1, 0), (0, 0))]
)
def test_a_span_is_clamped_to_its_dim(span, clamped):
    assert tiles.clamped_span(Span(*span), 7, STATIC) == clamped


def test_the_order_of_iterations():
    for steps, order in product(product([WHOLE, 1, 2], repeat=3), permutations(range(3))):
        visited = [
            point
            for tile in product(*[spans(steps[loop], 4) for loop in order])
            for point in product(*[elements(tile[order.index(loop)]) for loop in range(3)])
        ]
        assert tiles.keeps_order([0, 1, 2], steps, order) == (visited == sorted(visited))
        in_one_row = [point for point in visited if point[1] == 0]
        assert tiles.keeps_order([0, 2], steps, order) == (in_one_row == sorted(in_one_row))


@pytest.mark.parametrize(
    ("text", "steps", "sizes", "is_apart"),
    [
        ("i * 3 + j", (2, WHOLE), (8, 3), True),
        ("i * 3 + j", (2, WHOLE), (8, 4), False),
        ("i * 3 + j", (2, WHOLE), (8, DYNAMIC), False),
        ("j", (2, WHOLE), (8, 3), False),
        ("i floordiv 2", (3, WHOLE), (8, 3), False),
    ],
)
def test_tiles_that_stay_apart(text, steps, sizes, is_apart):
    assert tiles.keeps_tiles_apart(index(text), 0, steps, sizes) == is_apart
