"""Proofs of the rules for tiles. A tile of several loops is the product of their spans, so one loop is enough."""

from functools import reduce

from proofs.elements import any_index, any_permutation, any_subset, equal, holds, within
from proofs.solver import as_factor, assume, choose, claim, discard, factor_of, unknown
from proofs.statements import Twin, proof
from proofs.terms import TERMS, Entry, evaluate, number, numbers, some_type_of, unknowns
from tensoropt.ir.affine.expressions import ConstantExpr, DimExpr, combine
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.shapes import tiles
from tensoropt.shapes.arithmetic import D0, D1
from tensoropt.shapes.tiles import WHOLE, Span

ANY_LOOP = "Any rank, loop by loop"
INDEX_EXPRESSIONS = "160 index expressions of two loops, with divisors to 4; tile sizes to 4, or any size at any offset"


@proof(
    ANY_LOOP,
    Twin(tiles.tile_at, "[S0 - D0, S1]", "[S0, S1]"),
    Twin(tiles.has_remainder, "known_extent is None or", "known_extent is not None and"),
    Twin(tiles.tile_count, "ceildiv", "floordiv"),
)
def tiles_cover_once():
    """Each iteration is in exactly one tile, with or without a remainder. No tile is empty or reaches past the end."""
    step, extent, position = Entry(unknown("step", 1)), Entry(unknown("extent", 0)), unknown("position")
    count, tile = number(tiles.tile_count(step, extent, TERMS)), factor_of(step.number, 0)
    offset = tiles.tile_offset(Entry(tile), step, TERMS)
    # So counting tiles and stepping through the loop give the same ones.
    claim((number(offset) == tile * step.number) & ((tile < count) == (number(offset) < extent.number)))
    owner, is_iteration = position // step.number, within([position], [extent])
    claim(within([owner], [count]), given=is_iteration)
    assume(tile < count)
    span = tiles.tile_at(offset, step, extent, TERMS)
    claim(number(span.size) > 0)
    claim(holds(span, position) == (is_iteration & (tile == owner)))


@proof(
    ANY_LOOP,
    Twin(tiles.thread_share, "arithmetic.maximum([D0, D1], [0, size])", "size"),
    Twin(tiles.may_idle, "size * (count - 1) >= end", "size * (count - 2) >= end"),
    Twin(
        tiles.thread_step,
        "tile_count(threads, extent, arithmetic)",
        "arithmetic.apply(S0.floordiv(S1), [extent, threads])",
    ),
)
def threads_cover_once():
    """Each iteration is in exactly one thread's share. No share has a negative size, or is empty unless it may idle."""
    threads, extent = Entry(unknown("threads", 1)), Entry(unknown("extent", 0))
    claim(number(tiles.thread_step(threads, extent, TERMS)) * threads.number >= extent.number)
    step = Entry(unknown("step", 0))  # That one, or any other that is enough.
    thread = factor_of(step.number, 0)
    assume(as_factor(threads.number, step.number) * step.number >= extent.number, thread < threads.number)
    span, position = tiles.thread_share(Entry(thread), threads, step, extent, TERMS), unknown("position")
    claim(number(span.size) >= (0 if tiles.may_idle(threads, step, extent, TERMS) else 1))
    if not within([position], [extent]):
        claim(~holds(span, position))
        return
    owner = position // step.number
    claim(within([owner], [threads]) & (holds(span, position) == (thread == owner)))


def any_index_expression():
    expr = choose([ConstantExpr(3) - D0, D0.floordiv(2), D0, D0 + 1, D0 * 2, D0 % 4, D0 + D1, D0 * 2 + D1 * 3 + 1])
    if operator := choose([None, "floordiv", "ceildiv", "mod"]):
        expr = combine(operator, expr, ConstantExpr(choose([2, 3, 4])))
    return choose([expr, expr * 2 + D1])


def any_tile(expr):
    """Its steps, offsets and sizes. It has some iterations."""
    used = [DimExpr(loop) in expr.walk() for loop in range(2)]
    options = [WHOLE, DYNAMIC, 1, 2, 3, 4], [WHOLE, DYNAMIC, 1, 2]
    steps = tuple(choose(its) if is_used else WHOLE for its, is_used in zip(options, used, strict=True))
    offsets = [unknown("offset", 0) if step == DYNAMIC else unknown("tile", 0) * step for step in steps]
    sizes = [unknown("size", 1) for _ in steps]
    assume(*[size <= step for size, step in zip(sizes, steps, strict=True) if step > 0])
    return steps, offsets, sizes


@proof(
    INDEX_EXPRESSIONS,
    Twin(tiles.reached_span, "expr - _at_origin(expr, len(offsets))", "expr"),
    Twin(tiles.moves_with_tile, "expr.rhs.value <= 0", "expr.rhs.value == 0"),  # mlir-opt slices a reversed dim so.
    Twin(tiles._stays_in_one_period, "divisor % steps[dividend.position] == 0", "True"),
    Twin(tiles._shifts_by_multiples, "divisor * expr.rhs.value", "divisor"),
    Twin(tiles.is_same_in_each_tile, "steps[expr.position] == WHOLE", "True"),
)
def operand_of_a_tile():
    """An operand's slice has each element that the tile reads, where the same map finds it, and ends with the last."""
    expr = any_index_expression()
    steps, offsets, sizes = any_tile(expr)
    moves = tiles.moves_with_tile(expr, steps)
    if not (moves or tiles.is_same_in_each_tile(expr, steps)):
        discard()

    def reached_by(index):
        return evaluate(expr, [offset + at for offset, at in zip(offsets, index, strict=True)])

    index = any_index(sizes)
    in_slice = evaluate(expr, index)
    if moves:
        start, size = numbers(tiles.reached_span(expr, offsets, tiles.last_iterations(sizes, TERMS), TERMS))
        is_tight = (start >= 0) & (start + size - 1 == reached_by([it - 1 for it in sizes]))
        claim((start + in_slice == reached_by(index)) & within([in_slice], [size]) & is_tight)
    else:
        claim(in_slice == reached_by(index))


@proof(ANY_LOOP, Twin(tiles.clamped_span, "S1 - S2", "S1"))
def clamped_span():
    """The slice for a tile that may be empty lies within its operand, and is changed only if it did not."""
    offset, size, extent, position = unknown("offset"), unknown("size"), unknown("extent", 0), unknown("position")
    span = tiles.clamped_span(Span(offset, size), extent, TERMS)
    claim((number(span.size) >= 0) & (within([position], [extent]) | ~holds(span, position)))
    claim(equal(span, [offset, size]), given=(offset >= 0) & (size >= 0) & (offset + size <= extent))


@proof(
    "3 loops",
    Twin(tiles.keeps_order, "all(steps[loop] == 1 for loop in cut[:-1])", "True"),
    Twin(tiles.keeps_order, "cut == sorted(loops)[: len(cut)]", "cut == sorted(cut)"),
)
def order_of_iterations():
    """Where tiling is said to keep the order of some loops, no two iterations that differ only in those swap."""
    among, order = any_subset(3), any_permutation(3)
    steps = tuple(choose([WHOLE, 1, DYNAMIC]) if loop in among else DYNAMIC for loop in range(3))
    if not tiles.keeps_order(among, steps, order):
        discard()
    first = unknowns("first", 3)
    second = [unknown("second") if loop in among else at for loop, at in enumerate(first)]
    numbered = {}  # The tile of each iteration. All that is known of an unknown step is that later ones are no earlier.
    for loop, (step, a, b) in enumerate(zip(steps, first, second, strict=True)):
        i, j = numbered[loop] = (0, 0) if step == WHOLE else (a, b) if step == 1 else unknowns("tile", 2)
        assume((a > b) | (i <= j), (a < b) | (i >= j))
    points = [*zip(first, second, strict=True)]
    claim(comes_first([numbered[loop] for loop in order] + points), given=comes_first(points))


def comes_first(pairs):
    """Whether the left one is less in the first pair that differs."""
    return reduce(lambda rest, pair: (pair[0] < pair[1]) | ((pair[0] == pair[1]) & rest), reversed(pairs), False)


@proof(
    "Sums of two loops, with coefficients to 4; loops of under 2^32 iterations",
    Twin(tiles.keeps_tiles_apart, "reach < stride_of", "reach <= stride_of"),
    Twin(tiles.keeps_tiles_apart, "size - 1 if", "size - 2 if"),
)
def tiles_apart():
    """Tiles that are said to be apart in a dim of an operand have slices of it that share no element."""
    expr = D0 * choose(range(5)) + D1 * choose(range(5)) + choose([0, 1])
    extents, steps = unknowns("extent", 2, 1), (DYNAMIC, choose([WHOLE, DYNAMIC]))
    assume(*[extent < 2**32 for extent in extents])
    if not tiles.keeps_tiles_apart(expr, 0, steps, some_type_of(extents)):
        discard()
    boxes = [[Span(unknown("offset", 0), unknown("size", 1)) for _ in steps] for _ in range(2)]
    for _, other in boxes:
        assume(equal(other, [0, extents[1]]) if steps[1] == WHOLE else sum(other) <= extents[1])
    assume(sum(boxes[0][0]) <= boxes[1][0].offset)
    first, second = [
        tiles.reached_span(expr, offsets, tiles.last_iterations(sizes, TERMS), TERMS)
        for offsets, sizes in (zip(*box, strict=True) for box in boxes)
    ]
    position = unknown("position")
    claim(~holds(second, position), given=holds(first, position))
