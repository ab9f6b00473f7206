"""How `linalg.softmax` and the Winograd transforms compute one tile."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from tensoropt.dialects.affine.utils.building import apply_composed
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops.aggregates import (
    Aggregate,
    Softmax,
    WinogradFilterTransform,
    WinogradInputTransform,
    WinogradOutputTransform,
    WinogradTransform,
)
from tensoropt.dialects.linalg.tiling.operands import are_same_view, may_overlap, objection_to_layouts, part_of
from tensoropt.dialects.memref import ops as memref
from tensoropt.dialects.tensor import ops as tensor
from tensoropt.ir.builtin.types import DYNAMIC, MemRefType, Shape, VectorType
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.indices import Index
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.rewrite.tileable import EqualDims, Tileable, Tiled, tiling_for
from tensoropt.shapes.arithmetic import D0
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.tiles import WHOLE, Span, Steps, Tile

_Aggregate = TypeVar("_Aggregate", bound=Aggregate)


class _AggregateTiling(Tileable[_Aggregate]):
    """It has a loop for each dim of one operand."""

    @property
    def counted(self) -> Value:
        return self.op.operands[1]

    @property
    def uncut_loops(self) -> Sequence[int]:
        """Those along which each element of the result needs the whole input."""
        raise NotImplementedError

    @property
    def loop_count(self) -> int:
        return len(self.counted.shape)

    @property
    def static_loop_sizes(self) -> Shape:
        return self.counted.shape

    def loop_sizes(self, rewriter: Rewriter) -> list[Index]:
        return mixed_sizes(rewriter, self.counted)

    def objection(self, steps: Steps, order: Sequence[int]) -> Skip | None:
        for loop in self.uncut_loops:
            if steps[loop] != WHOLE:
                return Skip(f"each element of its result depends on all of loop {loop}, which the tiles would cut")
        return None

    def objection_to_slice(self, number: int, steps: Steps) -> Skip | None:
        return Skip("the op on {} is tiled, but as in mlir-opt it is not fused", self.op)

    def input_slice(self, tile: Tile, rewriter: Rewriter) -> Slice:
        return Slice.of(tile.offsets, tile.sizes)

    def tiled(self, tile: Tile, rewriter: Rewriter) -> Tiled:
        input_, output = self.op.operands
        slices = [part_of(input_, self.input_slice(tile, rewriter), rewriter)]
        slices.append(part_of(output, self.result_slice(0, tile, rewriter), rewriter))
        new = rewriter.insert(rebuild(self.op, [it.result for it in slices]))
        return Tiled([new], new.results, slices)


class SoftmaxTiling(_AggregateTiling[Softmax]):
    @property
    def counted(self) -> Value:
        return self.op.input

    @property
    def uncut_loops(self) -> Sequence[int]:
        return [self.op.dimension]

    reduction_loops = uncut_loops

    @property
    def equal_dims(self) -> EqualDims:
        return [[DimOf(it, dim) for it in self.op.operands] for dim in range(self.loop_count)]

    def loop_start(self, rewriter: Rewriter) -> Index:
        """As in mlir-opt, it is a constant before the op, beside one for the step."""
        position = rewriter.position
        start, _ = [index_value(rewriter.before(self.op), it) for it in (0, 1)]
        rewriter.back_at(position)
        return start

    def loop_sizes(self, rewriter: Rewriter) -> list[Index]:
        position, input_ = rewriter.position, self.op.input
        kind = memref.Dim if isinstance(input_.type, MemRefType) else tensor.Dim
        rewriter.before(self.op)
        sizes = [
            rewriter.insert(kind.of(input_, index_value(rewriter, dim))).result if size == DYNAMIC else size
            for dim, size in enumerate(input_.shape)
        ]
        rewriter.back_at(position)
        return sizes

    def objection(self, steps: Steps, order: Sequence[int]) -> Skip | None:
        input_, output = self.op.operands
        if isinstance(input_.type, VectorType):
            return Skip("its input is a vector")
        if isinstance(output.type, MemRefType) and may_overlap(input_, output) and not are_same_view(input_, output):
            return Skip("its input may share elements with its output")
        return super().objection(steps, order) or objection_to_layouts(self.op.operands)


class _WinogradTiling(_AggregateTiling[WinogradTransform]):
    """Two loops run within one of the transform's own tiles. The others count those, images, channels or filters."""

    @property
    def uncut_loops(self) -> Sequence[int]:
        return 0, 1

    def image_slice(self, tile: Tile, overlap: int, rewriter: Rewriter) -> Slice:
        """Of an NHWC image, in which each of the transform's tiles reaches `overlap` elements into the next."""
        step, is_transformed = self.op.fmr.m, [size != 1 for size in self.counted.shape[:2]]
        *sides, batch, channels = map(Span, tile.offsets[2:], tile.sizes[2:])
        offsets = [
            apply_composed(rewriter, D0 * (step if is_transformed[side] else 1), [sides[side].offset])
            for side in (0, 1)
        ]
        reaches = [apply_composed(rewriter, D0 * step + overlap, [it.size]) for it in sides]
        sizes = [reaches[side] if is_transformed[side] else sides[side].size for side in (0, 1)]
        return Slice.of([batch.offset, *offsets, channels.offset], [batch.size, *sizes, channels.size])


class FilterTransformTiling(_WinogradTiling):
    """The filter is FHWC, and the result HWCF."""

    @property
    def counted(self) -> Value:
        return self.op.operands[0]

    @property
    def uncut_loops(self) -> Sequence[int]:
        return 1, 2

    def result_slice(self, number: int, tile: Tile, rewriter: Rewriter) -> Slice:
        (filter_, *_, channel), (filters, *_, channels) = tile.offsets, tile.sizes
        return Slice.of([0, 0, channel, filter_], [*self.op.expected_shape()[:2], channels, filters])


class InputTransformTiling(_WinogradTiling):
    def input_slice(self, tile: Tile, rewriter: Rewriter) -> Slice:
        return self.image_slice(tile, self.op.fmr.r - 1, rewriter)


class OutputTransformTiling(_WinogradTiling):
    @property
    def counted(self) -> Value:
        return self.op.operands[0]

    def result_slice(self, number: int, tile: Tile, rewriter: Rewriter) -> Slice:
        return self.image_slice(tile, 0, rewriter)


tiling_for.register(Softmax, SoftmaxTiling)
tiling_for.register(WinogradFilterTransform, FilterTransformTiling)
tiling_for.register(WinogradInputTransform, InputTransformTiling)
tiling_for.register(WinogradOutputTransform, OutputTransformTiling)
