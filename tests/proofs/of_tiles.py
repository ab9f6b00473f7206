"""Proofs of the rules for tiles. A tile of several loops is the product of their spans, so one loop is enough."""

from proofs.elements import any_index, equal, within
from proofs.solver import as_factor, assume, choose, claim, discard, factor_of, unknown
from proofs.statements import Twin, proof
from proofs.terms import TERMS, Entry, evaluate, number, numbers
from tensoropt.ir.affine.expressions import ConstantExpr, DimExpr, combine
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.shapes import tiles
from tensoropt.shapes.arithmetic import D0, D1
from tensoropt.shapes.tiles import WHOLE, Span

ANY_LOOP = "Any rank, loop by loop"
INDEX_EXPRESSIONS = "160 index expressions of two loops, with divisors to 4; tile sizes to 4, or any size at any offset"


def holds(span, position):
    return within([position - number(span.offset)], [span.size])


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
