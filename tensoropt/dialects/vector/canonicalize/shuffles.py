"""Simplifies `vector.shuffle`."""

from __future__ import annotations

from tensoropt.dialects.ub.ops import POISON
from tensoropt.dialects.vector.ops import Broadcast, Interleave, Shuffle
from tensoropt.dialects.vector.ops.constraints import POISON_INDEX, vector_type
from tensoropt.dialects.vector.utils.elements import common_splat_source, dense_constant
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import Folded, Outcome, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


@fold(Shuffle, when=lambda op: op.v1.shape)
def shuffle_of_one_operand(op: Shuffle) -> Folded:
    """shuffle(x, y, [0, 1]) -> x and shuffle(x, y, [2, 3]) -> y, for two rows each"""
    for operand, start in (op.v1, 0), (op.v2, op.v1.shape[0]):
        if len(op.mask) == operand.shape[0] and op.mask == tuple(range(start, start + len(op.mask))):
            return operand
    return None


@fold(Shuffle, fed_by=ConstantLike, when=lambda op: op.v1.shape)
def shuffle_of_constants(op: Shuffle) -> Folded:
    """shuffle(constant, constant) -> constant, of rank 1. The first element stands in for any that is poison."""
    if op.v1.constant is POISON and op.v2.constant is POISON:
        return POISON
    first, second = dense = [*map(dense_constant, op.operands)]
    known = first or second
    is_constant = all(it or operand.constant is POISON for it, operand in zip(dense, op.operands, strict=True))
    if known is None or not is_constant or len(op.v1.shape) != 1:
        return None
    size = op.v1.shape[0]
    places = [(first, index) if index < size else (second, index - size) for index in op.mask]
    elements = [it.element(index) if it and index != POISON_INDEX else known.element(0) for it, index in places]
    return DenseElementsAttr.of(elements, vector_type(op.result))


@canonicalization(Shuffle, fed_by=Broadcast)
def shuffle_of_same_splat(op: Shuffle, rewriter: Rewriter) -> Outcome:
    """shuffle(broadcast(a), broadcast(a)) -> broadcast(a), for a scalar"""
    scalar = common_splat_source(op.v1, op.v2)
    return scalar and Broadcast.of(scalar, op.result.type)


def _interleaves(op: Shuffle) -> bool:
    size = vector_type(op.v1).element_count
    is_double = op.v1.type is op.v2.type and op.result.shape == (2 * size,)
    return is_double and op.mask == tuple([index + start for index in range(size) for start in (0, size)])


@canonicalization(Shuffle, when=_interleaves)
def shuffle_as_interleave(op: Shuffle, rewriter: Rewriter) -> Outcome:
    """shuffle(x, y, [0, 2, 1, 3]) -> interleave(x, y)"""
    return Interleave.build(op.operands, op.result_types)


@canonicalization(Shuffle, when=lambda op: not op.v1.shape and len(op.mask) == 1)
def shuffle_of_rank_zero(op: Shuffle, rewriter: Rewriter) -> Outcome:
    """shuffle(x, y, [0]) -> broadcast(x), for vectors of rank 0"""
    return Broadcast.of(op.v2 if op.mask[0] else op.v1, op.result.type)
