"""The sizes of the memref ops' results."""

from __future__ import annotations

from tensoropt.dialects.memref.ops import (
    AssumeAlignment,
    Cast,
    Dim,
    ExpandShape,
    SizedByOperands,
    SubView,
)
from tensoropt.ir.builtin.types import (
    MemRefType,
)
from tensoropt.ir.indices import Index
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, Prover, Sum, index_definition, size_definition
from tensoropt.rewrite.sizes import mixed_sizes, result_shapes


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
