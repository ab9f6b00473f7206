"""The result sizes of the tensor ops other than slices and pads."""

from __future__ import annotations

from functools import reduce
from operator import add, mul

from tensoropt.dialects.affine.utils.building import apply_composed, apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops import CollapseShape, Concat, Dim, ExpandShape, SizedByOperands
from tensoropt.dialects.tensor.utils.building import dim_value
from tensoropt.ir.affine.expressions import DimExpr, SymbolExpr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index
from tensoropt.rewrite.result_shapes import reify_result_shapes
from tensoropt.rewrite.rewriter import Rewriter


@reify_result_shapes.register
def _given_sizes(op: SizedByOperands, rewriter: Rewriter) -> list[list[Index]]:
    return [op.mixed_sizes]


@reify_result_shapes.register
def _expanded_sizes(op: ExpandShape, rewriter: Rewriter) -> list[list[Index]]:
    return [op.mixed_output_shape]


@reify_result_shapes.register
def _collapsed_sizes(op: CollapseShape, rewriter: Rewriter) -> list[list[Index]]:
    sizes: list[Index] = [*op.result.shape]
    for dim in op.result.tensor_type.dynamic_dims:
        factors = [dim_value(rewriter, op.src, member) for member in op.reassociation[dim]]
        sizes[dim] = apply_composed(rewriter, reduce(mul, map(SymbolExpr, range(len(factors)))), factors)
    return [sizes]


@reify_result_shapes.register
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
