"""The sizes of the tensor ops' results."""

from __future__ import annotations

import math
from functools import reduce
from operator import add, mul

from tensoropt.dialects.affine.utils.building import apply_composed, apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops import (
    Bitcast,
    Cast,
    CollapseShape,
    Concat,
    Dim,
    Empty,
    ExpandShape,
    Extract,
    ExtractSlice,
    Gather,
    Insert,
    InsertSlice,
    Pad,
    Rank,
    Reshape,
    Scatter,
    SizedByOperands,
)
from tensoropt.ir.affine.expressions import DimExpr, SymbolExpr
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType
from tensoropt.ir.indices import Index
from tensoropt.rewrite.bounds import Bounds, bound_result
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, Prover, Sum, index_definition, size_definition
from tensoropt.rewrite.sizes import dim_value, mixed_sizes, result_shapes
from tensoropt.rewrite.speculation import are_non_negative, have_equal_sizes, is_in_bounds, meets_preconditions
from tensoropt.shapes.inequalities import Linear
from tensoropt.shapes.slices import Slice


@result_shapes.register
def _given_sizes(op: SizedByOperands, rewriter: Rewriter) -> list[list[Index]]:
    return [op.mixed_sizes]


@result_shapes.register
def _expanded_sizes(op: ExpandShape, rewriter: Rewriter) -> list[list[Index]]:
    return [op.mixed_output_shape]


@result_shapes.register
def _collapsed_sizes(op: CollapseShape, rewriter: Rewriter) -> list[list[Index]]:
    sizes: list[Index] = [*op.result.shape]
    for dim in op.result.tensor_type.dynamic_dims:
        factors = [dim_value(rewriter, op.src, member) for member in op.reassociation[dim]]
        sizes[dim] = apply_composed(rewriter, reduce(mul, map(SymbolExpr, range(len(factors)))), factors)
    return [sizes]


@result_shapes.register
def _concatenated_sizes(op: Concat, rewriter: Rewriter) -> list[list[Index]]:
    sizes: list[Index] = [*op.result.shape]
    inferred = Concat.infer_shape(op.dim, op.inputs)
    for dim in op.result.tensor_type.dynamic_dims:
        if dim != op.dim and inferred[dim] != DYNAMIC:
            sizes[dim] = index_value(rewriter, inferred[dim])
        elif dim != op.dim:
            sizes[dim] = rewriter.insert(Dim.of(op.inputs[0], index_value(rewriter, dim))).result
    if sizes[op.dim] == DYNAMIC:
        terms = [dim_value(rewriter, value, op.dim) for value in op.inputs]
        total = apply_folded(rewriter, reduce(add, map(DimExpr, range(len(terms)))), terms)
        sizes[op.dim] = index_value(rewriter, total)
    return [sizes]


@result_shapes.register
def _extract_slice_shapes(op: ExtractSlice, rewriter: Rewriter) -> list[list[Index]]:
    return [op.slice.kept_sizes]


@result_shapes.register
def _insert_slice_shapes(op: InsertSlice, rewriter: Rewriter) -> list[list[Index]]:
    return [mixed_sizes(rewriter, op.dest)]


@result_shapes.register
def _pad_shapes(op: Pad, rewriter: Rewriter) -> list[list[Index]]:
    sizes: list[Index] = list(op.result.shape)
    low, high = op.mixed_low, op.mixed_high
    for dim in op.result.tensor_type.dynamic_dims:
        terms = dim_value(rewriter, op.source, dim), low[dim], high[dim]
        sizes[dim] = apply_folded(rewriter, DimExpr(0) + DimExpr(1) + DimExpr(2), terms)
    return [sizes]


@index_definition.register
def _queried_size(op: Dim) -> Sum | None:
    dim = op.constant_index
    return None if dim is None else [(1, DimOf(op.source, dim))]


@size_definition.register
def _empty_size(op: Empty, size: DimOf, prover: Prover) -> Sum:
    return [(1, op.mixed_sizes[size.dim])]


@size_definition.register
def _slice_size(op: ExtractSlice, size: DimOf, prover: Prover) -> Sum:
    return [(1, op.slice.kept_sizes[size.dim])]


@size_definition.register
def _padded_size(op: Pad, size: DimOf, prover: Prover) -> Sum:
    return [(1, DimOf(op.source, size.dim)), (1, op.mixed_low[size.dim]), (1, op.mixed_high[size.dim])]


@size_definition.register
def _expanded_size(op: ExpandShape, size: DimOf, prover: Prover) -> Sum:
    return [(1, op.mixed_output_shape[size.dim])]


@size_definition.register
def _collapsed_size(op: CollapseShape, size: DimOf, prover: Prover) -> Sum | None:
    sizes = {merged: op.src.shape[merged] for merged in op.reassociation[size.dim]}
    first, *others = [merged for merged, extent in sizes.items() if extent == DYNAMIC]
    return None if others else [(math.prod([it for it in sizes.values() if it != DYNAMIC]), DimOf(op.src, first))]


@size_definition.register
def _cast_size(op: Cast, size: DimOf, prover: Prover) -> Sum | None:
    return [(1, DimOf(op.source, size.dim))] if isinstance(op.source.type, RankedTensorType) else None


@bound_result.register
def _bound_dim(op: Dim, bounds: Bounds) -> Linear:
    dim = op.constant_index
    return bounds.size() if dim is None else bounds.of(DimOf(op.source, dim))


@meets_preconditions.register
def _needs_nothing(op: Dim | Rank) -> bool:
    """A `dim` is speculatable only with a valid index."""
    return True


@meets_preconditions.register
def _depends_on_elements(op: Gather | Scatter | Reshape) -> bool:
    return False


@meets_preconditions.register
def _keeps_promised_sizes(op: Cast | Bitcast) -> bool:
    source, result = op.operands[0], op.results[0]
    if not isinstance(result.type, RankedTensorType):
        return True
    promised = [(DimOf(source, dim), size) for dim, size in enumerate(result.shape) if size != DYNAMIC]
    return isinstance(source.type, RankedTensorType) and have_equal_sizes(promised)


@meets_preconditions.register
def _has_proper_sizes(op: SizedByOperands) -> bool:
    return are_non_negative([(1, size)] for size in op.mixed_sizes)


@meets_preconditions.register
def _element_exists(op: Extract | Insert) -> bool:
    return is_in_bounds(Slice.of(op.indices, [1] * len(op.indices)), op.tensor if isinstance(op, Extract) else op.dest)


@meets_preconditions.register
def _pads_properly(op: Pad) -> bool:
    totals = [(size, _padded_size(op, DimOf(op.result, dim), Prover())) for dim, size in enumerate(op.result.shape)]
    gaps = [[(-1, size), *total] for size, total in totals if size != DYNAMIC]
    amounts: list[Sum] = [[(1, amount)] for amount in (*op.mixed_low, *op.mixed_high)]
    return are_non_negative([*amounts, *gaps, *[[(-factor, term) for factor, term in gap] for gap in gaps]])


@meets_preconditions.register
def _collapses_properly(op: CollapseShape) -> bool:
    """Only a static size can fail to be the product of its group."""
    groups = zip(op.result.shape, op.reassociation, strict=True)
    sizes = [op.src.shape[dim] for size, group in groups if size != DYNAMIC for dim in group]
    return DYNAMIC not in (sizes if op.reassociation else op.src.shape)
