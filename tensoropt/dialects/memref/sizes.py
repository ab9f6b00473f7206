"""The sizes of the memref ops' results."""

from __future__ import annotations

from tensoropt.dialects.memref.ops import (
    AssumeAlignment,
    Cast,
    CollapseShape,
    Dim,
    ExpandShape,
    ExtractAlignedPointerAsIndex,
    ExtractStridedMetadata,
    Rank,
    SizedByOperands,
    SubView,
    Transpose,
)
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    MemRefType,
)
from tensoropt.ir.indices import Index
from tensoropt.rewrite.bounds import Bounds, bound_result
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, Prover, Sum, index_definition, size_definition
from tensoropt.rewrite.sizes import mixed_sizes, result_shapes
from tensoropt.rewrite.speculation import is_in_bounds, meets_preconditions
from tensoropt.shapes.inequalities import Linear


@result_shapes.register
def _expanded_sizes(op: ExpandShape, rewriter: Rewriter) -> list[list[Index]]:
    return [op.mixed_output_shape]


@result_shapes.register
def _aligned_sizes(op: AssumeAlignment, rewriter: Rewriter) -> list[list[Index]]:
    return [mixed_sizes(rewriter, op.memref)]


@index_definition.register
def _queried_size(op: Dim) -> Sum | None:
    dim = op.constant_index
    return None if dim is None else [(1, DimOf(op.source, dim))]


@size_definition.register
def _given_size(op: SizedByOperands, size: DimOf, prover: Prover) -> Sum:
    return [(1, op.mixed_sizes[size.dim])]


@size_definition.register
def _subview_size(op: SubView, size: DimOf, prover: Prover) -> Sum:
    return [(1, op.slice.kept_sizes[size.dim])]


@size_definition.register
def _cast_size(op: Cast, size: DimOf, prover: Prover) -> Sum | None:
    return [(1, DimOf(op.source, size.dim))] if isinstance(op.source.type, MemRefType) else None


@bound_result.register
def _bound_dim(op: Dim, bounds: Bounds) -> Linear:
    dim = op.constant_index
    return bounds.size() if dim is None else bounds.of(DimOf(op.source, dim))


@meets_preconditions.register
def _needs_nothing(op: Dim | Rank | Transpose | ExtractStridedMetadata | ExtractAlignedPointerAsIndex) -> bool:
    """A `dim` is speculatable only with a valid index."""
    return True


@meets_preconditions.register
def _promises_nothing(op: Cast) -> bool:
    return op.only_forgets


@meets_preconditions.register
def _view_fits(op: SubView) -> bool:
    return is_in_bounds(op.slice, op.source)


@meets_preconditions.register
def _reshapes_properly(op: CollapseShape | ExpandShape) -> bool:
    """The verifier has checked static sizes, and without a layout the dims are contiguous."""
    source, result = op.src.memref_type, op.result.memref_type
    return source.layout is None and DYNAMIC not in (*source.shape, *result.shape) and len(op.operands) == 1
