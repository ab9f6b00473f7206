"""Gives a tensor back the unit dims that a rewrite took from it."""

from __future__ import annotations

from collections.abc import Collection

from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops import ExpandShape
from tensoropt.ir.indices import Index
from tensoropt.ir.values import Value
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.reassociation import Reassociation


def with_unit_sizes(sizes: list[Index], dims: Collection[int]) -> list[Index]:
    """With a 1 added at each of these dims."""
    rest = iter(sizes)
    return [1 if dim in dims else next(rest) for dim in range(len(sizes) + len(dims))]


def expand_unit_dims(tensor: Value, dims: Collection[int], rewriter: Rewriter, *, joins_next: bool) -> Value:
    """An `expand_shape` whose result has these dims too."""
    sizes = with_unit_sizes(mixed_sizes(rewriter, tensor), dims)
    if not tensor.tensor_type.is_static:
        # mlir-opt divides each dynamic size by 1. That folds, but its constant still decides the order of the others.
        index_value(rewriter, 1)
    groups = Reassociation.dropping(len(sizes), dims, joins_next=joins_next)
    return rewriter.insert(ExpandShape.of(tensor, groups, sizes)).result
