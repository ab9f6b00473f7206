"""The sizes of the tensor ops' results."""

from __future__ import annotations

from functools import reduce
from operator import add, mul

from tensoropt.dialects.affine.utils.building import apply_composed, apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops import (
    CollapseShape,
    Concat,
    Dim,
    ExpandShape,
    ExtractSlice,
    InsertSlice,
    Pad,
    SizedByOperands,
)
from tensoropt.dialects.tensor.utils.building import dim_value, mixed_size, mixed_sizes
from tensoropt.ir.affine.expressions import DimExpr, SymbolExpr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import result_shapes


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
        terms = mixed_size(rewriter, op.source, dim), low[dim], high[dim]
        sizes[dim] = apply_folded(rewriter, DimExpr(0) + DimExpr(1) + DimExpr(2), terms)
    return [sizes]
