"""Removes trivial concatenations, and spreads static sizes across the others."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops import Cast, Concat, is_at_least_as_static
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.builtin.types import Type
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


def _inferred_input_types(op: Concat) -> tuple[Type, ...]:
    shape, dim = Concat.infer_shape(op.dim, op.inputs), op.dim
    return tuple([it.tensor_type.with_shape((*shape[:dim], it.shape[dim], *shape[dim + 1 :])) for it in op.inputs])


def _inferred_result_type(op: Concat) -> Type:
    return op.result.tensor_type.with_shape(Concat.infer_shape(op.dim, op.inputs))


@fold(Concat, when=lambda op: op.operand_types == op.result_types)
def identity_concat(op: Concat) -> Folded:
    """concat(x) -> x, where the type stays the same."""
    return op.inputs[0]


@canonicalization(Concat, when=lambda op: len(op.inputs) == 1)
def concat_of_one_input(op: Concat, rewriter: Rewriter) -> Outcome:
    """concat(x) -> cast(x)"""
    return Cast.of(op.inputs[0], op.result.type)


@canonicalization(Concat, when=lambda op: _inferred_input_types(op) != op.operand_types)
def infer_concat_input_types(op: Concat, rewriter: Rewriter) -> Outcome:
    """concat(x, y) -> concat(cast(x), y), where y has a static size, in another dim, that x lacks."""
    pairs = zip(_inferred_input_types(op), op.inputs, strict=True)
    for index, (type_, value) in enumerate(pairs):
        if type_ is not value.type:
            rewriter.set_operand(op, index, cast_to(type_, value, rewriter))
    return CHANGED


@canonicalization(Concat, when=lambda op: not is_at_least_as_static(op.result.type, _inferred_result_type(op)))
def infer_concat_result_type(op: Concat, rewriter: Rewriter) -> Outcome:
    """concat(xs) -> cast(concat(xs)), where the inputs imply a static size that the result lacks."""
    refined = rewriter.insert(Concat.of(op.dim, op.inputs, _inferred_result_type(op)))
    return Cast.of(refined.result, op.result.type)
