"""Replaces an op by loops over its tiles."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from tensoropt.dialects.affine.utils.building import AffineArithmetic
from tensoropt.dialects.arith.ops import MulI
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.scf.ops import For, Forall, InParallel, Yield
from tensoropt.dialects.tensor.ops import InsertSlice, ParallelInsertSlice
from tensoropt.dialects.tensor.utils.building import cast_to, insert_empty
from tensoropt.dialects.tensor.utils.slice_building import with_valid_entries
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import DYNAMIC, INDEX
from tensoropt.ir.cloning import Cloner
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import DestinationStyle
from tensoropt.ir.unregistered import op_kind
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import reify_result_shapes
from tensoropt.rewrite.tileable import Tileable, Tiled, as_tileable
from tensoropt.shapes import tiles
from tensoropt.shapes.arithmetic import STATIC
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.tiles import WHOLE, Span, Steps, Tile


class Scalable(NamedTuple):
    """A size of `base * vector.vscale`."""

    base: int


class Cuts(NamedTuple):
    """How to tile an op. A size of 0, or none, leaves a loop whole."""

    sizes: Sequence[Index | Scalable]
    # Nested `scf.for` loops, one `scf.forall`, or one for which the sizes are numbers of threads.
    kind: Literal["for", "forall", "threads"] = "for"
    interchange: Sequence[int] = ()  # The op's loops, outermost first. Those that it omits follow in their order.
    mapping: Sequence[Attribute] | None = None

    def order(self, loop_count: int) -> list[int]:
        return [*self.interchange[:loop_count], *range(len(self.interchange), loop_count)]

    def cut_loops(self, loop_count: int) -> list[int]:
        """Outermost first."""
        cut = {loop for loop, size in enumerate(self.sizes) if _number(size) != 0}
        return [loop for loop in self.order(loop_count) if loop in cut]

    def steps(self, tiling: Tileable[Any]) -> Steps:
        """A loop with just one tile counts as whole."""
        steps = [WHOLE] * tiling.loop_count
        for loop in self.cut_loops(tiling.loop_count):
            size, extent = _number(self.sizes[loop]), tiling.static_loop_sizes[loop]
            step = known_int(tiles.thread_step(size, extent, STATIC)) if self.kind == "threads" else size
            has_one_tile = size == 1 if self.kind == "threads" else 0 < extent <= size
            steps[loop] = WHOLE if has_one_tile else step or DYNAMIC
        return tuple(steps)


def _number(size: Index | Scalable) -> int:
    if isinstance(size, Scalable):
        return DYNAMIC if size.base else 0
    number = known_int(size)
    return DYNAMIC if number is None else number


class Nest(NamedTuple):
    """Loops over tiles, outermost first. There are none if no loop was cut."""

    loops: list[For | Forall]
    tiled: Tiled
    results: Sequence[Value]


# Computes a tile, given the tensors that the loops carry and for each cut loop its induction variable.
# It gives where each value lands, too.
Body = Callable[[Tile, Sequence[Value], dict[int, Value]], tuple[Tiled, Sequence[Slice]]]


def tile(op: Operation, rewriter: Rewriter, cuts: Cuts) -> Nest | Skip:
    """op -> loops over op(slices of its operands). A forall counts its tiles from 0."""
    nest = tile_beside(op, rewriter, cuts)
    if isinstance(nest, Skip):
        return nest
    if nest.loops and isinstance(loop := nest.loops[0], Forall) and not loop.is_normalized:
        loop = _normalized(loop, rewriter)
        nest = Nest([loop], nest.tiled, loop.results)
    rewriter.replace(op, nest.results)
    return nest


def tile_beside(op: Operation, rewriter: Rewriter, cuts: Cuts) -> Nest | Skip:
    """Inserts loops that compute the results of a tileable op. The caller erases the op."""
    tiling = as_tileable(op)
    assert tiling is not None
    if skip := objection_to_cuts(tiling, cuts):
        return skip
    if not cuts.cut_loops(tiling.loop_count):
        Space(tiling, cuts, rewriter.after(op))  # mlir-opt computes the sizes all the same.
        new = rewriter.clone(op)
        return Nest([], Tiled([new], new.results, []), new.results)
    steps, order = cuts.steps(tiling), cuts.order(tiling.loop_count)
    if skip := tiling.objection(steps, order) if cuts.kind == "for" else tiling.objection_to_threads(steps):
        return skip

    def body(tile: Tile, carried: Sequence[Value], _: dict[int, Value]) -> tuple[Tiled, Sequence[Slice]]:
        with standing_in(op, dict(enumerate(carried)), rewriter) as stand_in:
            tiled = stand_in.tiled(tile, rewriter)
        return tiled, [tiling.result_slice(number, tile, rewriter) for number in range(len(carried))]

    rewriter.changes_rounding = tiling.changes_rounding(steps, order)
    inits = destinations(op, rewriter)
    return Space(tiling, cuts, rewriter.after(op)).build(inits, body)


def objection_to_cuts(tiling: Tileable[Any], cuts: Cuts) -> Skip | None:
    count = tiling.loop_count
    if sorted(cuts.order(count)) != [*range(count)]:
        return Skip(f"the interchange {[*cuts.interchange]} is not a permutation of its {count} loops")
    for size in cuts.sizes:
        if DYNAMIC < (number := size.base if isinstance(size, Scalable) else _number(size)) < 0:
            return Skip(f"{'a number of threads' if cuts.kind == 'threads' else 'a tile size'} is {number}")
        if isinstance(size, Value) and not Dominance().is_available(size, tiling.op):
            return Skip("a size is computed after it, or where it cannot be seen")
    cut = cuts.cut_loops(count)
    if cut and cuts.mapping and (mapped := Forall.mapped_rank(cuts.mapping)) != len(cut):
        return Skip(f"the mapping has {mapped} entries for {len(cut)} tiled loops")
    return None


def destinations(op: Operation, rewriter: Rewriter) -> list[Value]:
    """For each result a tensor of its shape: its init, or else an empty one, made just before the op."""
    if isinstance(op, DestinationStyle):
        return [op.tied_init(result) for result in op.results]
    position = rewriter.position
    (result,) = op.results
    rewriter.before(op)
    sizes: Sequence[Index] = result.shape
    if not result.tensor_type.is_static:
        shapes = reify_result_shapes(op, rewriter)
        assert shapes is not None
        sizes = shapes[0]
    empty = cast_to(result.type, insert_empty(sizes, result.tensor_type.element, rewriter), rewriter)
    rewriter.back_at(position)
    return [empty]


def with_inits(op: Operation, inits: Mapping[int, Value]) -> Operation:
    """A copy in no block. If the op has inits, the copy has others for the results with these numbers."""
    copy = Cloner().op(op)
    if isinstance(copy, DestinationStyle):
        for number, init in inits.items():
            copy.set_operand(copy.init_span().start + number, init)
    return copy


@contextmanager
def standing_in(op: Operation, inits: Mapping[int, Value], rewriter: Rewriter) -> Iterator[Tileable[Any]]:
    """Such a copy of a tileable op, which stands where new ops go until it has been tiled."""
    copy = rewriter.insert(with_inits(op, inits))
    tiling = as_tileable(copy)
    assert tiling is not None
    yield tiling
    rewriter.erase(copy)


class Space:
    """The iterations of an op, cut into tiles. Making one inserts the ops that compute its sizes."""

    def __init__(self, tiling: Tileable[Any], cuts: Cuts, rewriter: Rewriter) -> None:
        self._cuts, self._rewriter, self._arithmetic = cuts, rewriter, AffineArithmetic(rewriter)
        self._steps = cuts.steps(tiling)
        self.loops = cuts.cut_loops(tiling.loop_count)
        self._start, self.extents = tiling.loop_start(rewriter), tiling.loop_sizes(rewriter)
        self.sizes = {loop: self._computed(cuts.sizes[loop]) for loop in sorted(self.loops)}
        self.threads: dict[int, Index] = {}
        if cuts.kind == "threads":
            self.threads = self.sizes
            self.sizes = {
                loop: tiles.thread_step(count, self.extents[loop], self._arithmetic)
                for loop, count in self.threads.items()
            }

    def _computed(self, size: Index | Scalable) -> Index:
        if not isinstance(size, Scalable):
            return size
        base = index_value(self._rewriter, size.base)
        vscale = self._rewriter.insert(op_kind("vector.vscale").build([], [INDEX])).results[0]
        return self._rewriter.insert(MulI.of(base, vscale)).result

    def build(self, inits: Sequence[Value], body: Body) -> Nest:
        """Leaves the rewriter after the loops."""
        nest = self._build_for(inits, body) if self._cuts.kind == "for" else self._build_forall(inits, body)
        self._rewriter.after(nest.loops[0])
        return nest

    def _build_for(self, inits: Sequence[Value], body: Body) -> Nest:
        rewriter, loops = self._rewriter, list[For]()
        bounds = [[index_value(rewriter, it) for it in entries] for entries in self._bounds()]
        for lower, upper, step in zip(*bounds, strict=True):
            loops.append(rewriter.insert(For.of(lower, upper, step, inits)))
            inits = loops[-1].body.arguments[1:]
            rewriter.at_end(loops[-1].body)
        tiled, parts = self._run(body, [it.induction_var for it in loops], inits)
        results = [rewriter.insert(InsertSlice.of(*it)).result for it in parts]
        for loop in reversed(loops):
            rewriter.at_end(loop.body).insert(Yield.of(results))
            results = list(loop.results)
        return Nest([*loops], tiled, results)

    def _build_forall(self, inits: Sequence[Value], body: Body) -> Nest:
        rewriter, bounds = self._rewriter, self._bounds()
        if self.threads:
            bounds = [0] * len(self.loops), [self.threads[it] for it in self.loops], [1] * len(self.loops)
        loop = rewriter.insert(Forall.of(*bounds, inits, self._cuts.mapping))
        rewriter.at_end(loop.body)
        tiled, parts = self._run(body, loop.induction_vars, loop.output_args)
        rewriter.insert(InParallel.of([ParallelInsertSlice.of(*it) for it in parts]))
        return Nest([loop], tiled, loop.results)

    def _bounds(self) -> tuple[Sequence[Index], Sequence[Index], Sequence[Index]]:
        loops = self.loops
        return [self._start] * len(loops), [self.extents[it] for it in loops], [self.sizes[it] for it in loops]

    def _run(
        self, body: Body, variables: Sequence[Value], carried: Sequence[Value]
    ) -> tuple[Tiled, list[tuple[Value, Value, Slice]]]:
        """Gives, for each result, the arguments of its insert."""
        by_loop = dict(zip(self.loops, variables, strict=True))
        tiled, parts = body(self._tile(by_loop), carried, by_loop)
        inserts = []
        for value, dest, part in zip(tiled.values, carried, parts, strict=True):
            part = with_valid_entries(part, dest.shape, self._rewriter)
            inserts.append((cast_to(value.tensor_type.with_shape(part.shape), value, self._rewriter), dest, part))
        return tiled, inserts

    def _tile(self, variables: dict[int, Value]) -> Tile:
        arithmetic, spans, idle = self._arithmetic, [Span(self._start, it) for it in self.extents], set()
        for loop, variable in variables.items():
            step, extent = self.sizes[loop], self.extents[loop]
            if self.threads:
                spans[loop] = tiles.thread_share(variable, self.threads[loop], step, extent, arithmetic)
                if tiles.may_idle(self.threads[loop], step, extent, arithmetic):
                    idle.add(loop)
                continue
            if tiles.has_remainder(step, extent, arithmetic):
                index_value(self._rewriter, extent)  # It stays unused, but decides the order of the constants.
            spans[loop] = tiles.tile_at(variable, step, extent, arithmetic)
        offsets, sizes = zip(*spans, strict=True)
        return Tile(offsets, sizes, self._steps, frozenset(idle))


def _normalized(loop: Forall, rewriter: Rewriter) -> Forall:
    """In place of one that counts from 0 in other steps."""
    arithmetic, rank = AffineArithmetic(rewriter.before(loop)), loop.rank
    counts = [tiles.tile_count(*it, arithmetic) for it in zip(loop.steps, loop.upper_bounds, strict=True)]
    new = rewriter.insert(Forall.of([0] * rank, counts, [1] * rank, loop.outputs, loop.mapping))
    rewriter.at_end(new.body)
    offsets = [
        index_value(rewriter, tiles.tile_offset(*it, arithmetic))
        for it in zip(new.induction_vars, loop.steps, strict=True)
    ]
    rewriter.inline_block(loop.body, [*offsets, *new.output_args])
    rewriter.erase(loop)
    return new
