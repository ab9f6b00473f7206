"""Folds `vector.extract` and `vector.insert` on constants and at poison positions."""

from __future__ import annotations

from tensoropt.dialects.ub.ops import POISON, Poison
from tensoropt.dialects.vector.ops import Extract, Insert
from tensoropt.dialects.vector.ops.constraints import POISON_INDEX, vector_type
from tensoropt.dialects.vector.utils.elements import dense_constant, linear_position, picked
from tensoropt.ir.builtin.types import VectorType
from tensoropt.ir.indices import known_int
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import CHANGED, Folded, Skip, fold


@fold(Extract, fed_by=Poison)
def extract_of_poison(op: Extract) -> Folded:
    """extract(poison) -> poison"""
    return POISON if op.source.constant is POISON else None


@fold(Extract, fed_by=ConstantLike, when=lambda op: POISON_INDEX not in op.static_position)
def extract_of_vector_constant(op: Extract) -> Folded:
    """extract(constant) -> constant"""
    dense, result = dense_constant(op.source), op.result.type
    if dense is None:
        return None
    if not dense.is_splat and (op.dynamic_position or vector_type(op.source).scalable_dims):
        return Skip("the position is not static")
    start = 0 if dense.is_splat else linear_position(op.static_position, op.source.shape)
    if not isinstance(result, VectorType):
        return dense.element(start)
    return picked(dense, range(start, start + result.element_count), result)


@fold((Extract, Insert), fed_by=ConstantLike, when=lambda op: op.dynamic_position)
def constant_position(op: Extract | Insert) -> Folded:
    """extract(x)[%c2] -> extract(x)[2], and likewise for insert."""
    shape = (op.source if isinstance(op, Extract) else op.dest).shape
    position = [
        number if (number := known_int(index)) is not None and POISON_INDEX <= number < size else index
        for index, size in zip(op.position, shape, strict=False)
    ]
    if position == op.position:
        return Skip("no index is a constant within bounds")
    op.update(position=position)
    return CHANGED


@fold((Extract, Insert), when=lambda op: POISON_INDEX in op.static_position, benefit=2)
def poison_position(op: Extract | Insert) -> Folded:
    """extract(x)[-1] -> poison and insert(y, x)[-1] -> poison"""
    return POISON
