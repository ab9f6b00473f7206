"""Computes a slice of a producer's result where it is used, and fuses all producers into the loops of a tiled op."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tensoropt.dialects.linalg.tiling.ordering import body_effects
from tensoropt.dialects.linalg.transforms.tiling.loops import Cuts, Nest, standing_in, tile_beside, with_inits
from tensoropt.dialects.tensor.ops import ExtractSlice
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.dialects.tensor.utils.slice_building import extract_part
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import known_int
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import DestinationStyle, all_effects
from tensoropt.ir.values import Value
from tensoropt.rewrite.bounds import Bounds
from tensoropt.rewrite.driver import apply_to_ops
from tensoropt.rewrite.patterns import CANONICALIZATIONS, OrderedPatterns, RewriteSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes
from tensoropt.rewrite.tileable import Tileable, Tiled, as_tileable
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.tiles import WHOLE, Steps


class Fusion(NamedTuple):
    """A slice that the producer of `whole` can compute on its own."""

    extract: ExtractSlice
    whole: Value
    tiling: Tileable[Any]
    steps: Steps

    @classmethod
    def of(cls, extract: ExtractSlice, whole: Value) -> Fusion | Skip:
        """`whole` has the elements of the slice's source."""
        producer = whole.producer(Operation)
        if producer is None or (tiling := as_tileable(producer)) is None:
            return Skip("the producer cannot be tiled")
        if producer.effects() or body_effects(producer):
            return Skip("the op on {} has side effects, or reads memory that may change", producer)
        if not extract.slice.has_unit_strides:
            return Skip("the slice on {} has a stride", extract)
        steps = _steps(extract.slice, whole)
        return tiling.objection_to_slice(whole.index, steps) or cls(extract, whole, tiling, steps)

    @property
    def part(self) -> Slice:
        return self.extract.slice._replace(dropped=())

    def compute(self, rewriter: Rewriter, inits: Mapping[int, Value] | None = None) -> Tiled:
        """Just before the slice. With `inits`, a copy of the producer that has those is tiled."""
        rewriter.rewriting(self.extract).origin = self.tiling.op
        if inits is None:
            return self.tiling.computed_slice(self.whole.index, self.part, self.steps, rewriter)
        with standing_in(self.tiling.op, inits, rewriter) as stand_in:
            return stand_in.computed_slice(self.whole.index, self.part, self.steps, rewriter)

    def as_slice(self, tiled: Tiled, rewriter: Rewriter) -> Value:
        """What was computed, with the slice's type."""
        value, part = tiled.values[self.whole.index], self.extract.slice
        if part.dropped:
            value = extract_part(value, part._replace(offsets=(0,) * part.rank), rewriter)
        return cast_to(self.extract.result.type, value, rewriter)


def _steps(part: Slice, whole: Value) -> Steps:
    bounds, steps = Bounds(), []
    for dim, (offset, size) in enumerate(zip(part.offsets, part.sizes, strict=True)):
        if known_int(offset) == 0 and are_equal_sizes(size, DimOf(whole, dim)):
            steps.append(WHOLE)
        else:
            longest = bounds.upper_bound(size) or 0
            steps.append(longest if longest > 0 and bounds.is_multiple(offset, longest) else DYNAMIC)
    return tuple(steps)


def tile_and_fuse(op: Operation, rewriter: Rewriter, cuts: Cuts, *, cleans_up: bool = False) -> Nest | Skip:
    """op(producer(x)) -> loops over op(producer(slice of x)), for each producer that can compute its slice."""
    nest = tile_beside(op, rewriter, cuts)
    if isinstance(nest, Skip):
        return nest
    tiling = as_tileable(op)
    assert tiling is not None
    arguments = [it for loop in nest.loops[-1:] for it in loop.body.arguments[len(loop.steps) :]]
    carried = {it: len(nest.loops[0].operands) - len(arguments) + number for number, it in enumerate(arguments)}
    # A producer may update a tensor that the loops carry only if each element is then updated exactly once.
    revisited = {it for number, it in enumerate(arguments) if not tiling.partitions(number, cuts.steps(tiling))}
    producers: dict[Operation, None] = {}
    pending = deque(_slices(nest.tiled, cleans_up))
    while pending:
        extract = pending.popleft()
        if extract.block is None:
            continue
        init_number = carried[extract.source] if extract.source in carried and _is_only_read(extract) else None
        whole = extract.source if init_number is None else nest.loops[0].operands[init_number]
        inits = {} if init_number is None else {whole.index: extract.source}
        if isinstance(fusion := Fusion.of(extract, whole), Skip):
            _leave_attempt(extract, whole, inits, rewriter)
            continue
        if extract.source in revisited:
            continue
        producer, tiled = fusion.tiling.op, fusion.compute(rewriter, inits)
        rewriter.replace_uses(extract.result, fusion.as_slice(tiled, rewriter))
        if init_number is not None and isinstance(producer, DestinationStyle):
            rewriter.set_operand(nest.loops[0], init_number, producer.tied_init(fusion.whole))
        producers[producer] = None
        pending += _slices(tiled, cleans_up)
    rewriter.replace(op, nest.results)
    for producer in producers:
        if producer.block is not None and not any(result.users for result in producer.results):
            rewriter.erase(producer)
    return nest


def _leave_attempt(extract: ExtractSlice, whole: Value, inits: Mapping[int, Value], rewriter: Rewriter) -> None:
    """Where it cannot fuse, mlir-opt leaves an unused copy of the producer and of the slice."""
    if (producer := whole.producer(Operation)) is not None and not all_effects(producer):
        copy = rewriter.rewriting(extract).insert(with_inits(producer, inits))
        rewriter.insert(ExtractSlice.of(copy.results[whole.index], extract.slice, extract.result.type))


def _is_only_read(extract: ExtractSlice) -> bool:
    """Whether no other slice of its source is in use."""
    return all(it is extract or not isinstance(it, ExtractSlice) or not it.result.users for it in extract.source.users)


def _slices(tiled: Tiled, cleans_up: bool) -> list[ExtractSlice]:
    """The slices that a tile needs. Cleaning up merges them with earlier ones, and moves them above reshapes."""
    ops: Sequence[Operation] = tiled.slices
    if cleans_up:
        ops = [*ops, *apply_to_ops(ops, _cleanup_patterns())]
    return [it for it in ops if isinstance(it, ExtractSlice)]


@cache
def _cleanup_patterns() -> RewriteSet:
    # Late, as few scripts ask for it.
    from tensoropt.dialects.tensor.canonicalize.slice_operands import (
        extract_slice_of_cast,
        extract_slice_with_constants,
    )
    from tensoropt.dialects.tensor.transforms import bubble_slices, consecutive_slices

    return OrderedPatterns(
        *CANONICALIZATIONS.pick(extract_slice_with_constants, extract_slice_of_cast),
        *consecutive_slices.PATTERNS.rewrites,
        *bubble_slices.PATTERNS.rewrites,
    )
