"""Merges broadcasts, shape casts, bitcasts and transposes with the ops that give their sources."""

from __future__ import annotations

import math
from itertools import groupby, product

from tensoropt.dialects.ub.ops import POISON, Poison
from tensoropt.dialects.vector.ops import (
    BitCast,
    Broadcast,
    ConstantMask,
    CreateMask,
    FromElements,
    ShapeCast,
    Transpose,
)
from tensoropt.dialects.vector.ops.constraints import UNIT_DIM, dims_of, vector_type
from tensoropt.dialects.vector.ops.rearranging import broadcast_fault
from tensoropt.dialects.vector.utils.elements import dense_constant
from tensoropt.ir.builtin.attributes import FloatAttr, IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import F16, F32, IntegerType, Type, VectorType
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

_Rearranging = Broadcast | ShapeCast | Transpose


@fold((Broadcast, ShapeCast, BitCast), when=lambda op: op.operand_types == op.result_types)
def identity_vector_conversion(op: Broadcast | ShapeCast | BitCast) -> Folded:
    """broadcast(x) -> x, shape_cast(x) -> x and bitcast(x) -> x, where the type stays the same."""
    return op.source


@fold((Broadcast, ShapeCast, Transpose), fed_by=Poison)
def rearranged_poison(op: _Rearranging) -> Folded:
    """broadcast(poison) -> poison, and likewise for shape_cast and transpose."""
    return POISON


@fold((Broadcast, ShapeCast, Transpose), fed_by=ConstantLike)
def rearranged_constant(op: _Rearranging) -> Folded:
    """shape_cast(constant) -> constant, and likewise for a broadcast or a transpose of a scalar or a splat."""
    constant, result = op.operands[0].constant, vector_type(op.result)
    if isinstance(constant, IntegerAttr | FloatAttr):
        return DenseElementsAttr.splat(constant, result)
    if isinstance(constant, DenseElementsAttr) and (constant.is_splat or isinstance(op, ShapeCast)):
        return constant.reshaped(result)
    return None


@fold(Broadcast, fed_by=ShapeCast)
def broadcast_of_shape_cast(op: Broadcast) -> Folded:
    """broadcast(shape_cast(x)) -> broadcast(x), where the cast adds or drops leading unit dims."""
    cast = op.source.producer(ShapeCast)
    if cast is None or broadcast_fault(cast.source.type, vector_type(op.result)):
        return None
    last_dims = zip(reversed(dims_of(cast.source.type)), reversed(dims_of(op.source.type)), strict=False)
    if any(old != new for old, new in last_dims):
        return Skip("the cast at {} changes other than leading dims", cast)
    op.update(source=cast.source)
    return CHANGED


@canonicalization(Broadcast, fed_by=Broadcast)
def vector_broadcast_of_broadcast(op: Broadcast, rewriter: Rewriter) -> Outcome:
    """broadcast(broadcast(x)) -> broadcast(x)"""
    inner = op.source.producer(Broadcast)
    return inner and Broadcast.of(inner.source, op.result.type)


@fold(ShapeCast, fed_by=(ShapeCast, Transpose))
def shape_cast_of_reshape(op: ShapeCast) -> Folded:
    """shape_cast(shape_cast(x)) -> shape_cast(x), and likewise for a transpose that moves only unit dims."""
    inner = op.source.producer(ShapeCast) or op.source.producer(Transpose)
    if inner is None or (isinstance(inner, Transpose) and not (inner.keeps_order and inner.is_exact)):
        return None
    op.update(source=inner.operands[0])
    return CHANGED


@fold(ShapeCast, fed_by=Broadcast)
def shape_cast_undoing_broadcast(op: ShapeCast) -> Folded:
    """shape_cast(broadcast(x)) -> x, where it gives the type of x"""
    broadcast = op.source.producer(Broadcast)
    return broadcast.source if broadcast and broadcast.source.type is op.result.type else None


@canonicalization(ShapeCast, fed_by=(CreateMask, ConstantMask))
def shape_cast_of_mask(op: ShapeCast, rewriter: Rewriter) -> Outcome:
    """shape_cast(create_mask(n, 1) : 4x1 to 4) -> create_mask(n), and likewise for constant_mask."""
    mask, old, new = op.source.op, dims_of(op.source.type), dims_of(op.result.type)
    if not new or (len(new) > 1 and new[-1] == UNIT_DIM) or old != new + (UNIT_DIM,) * (len(old) - len(new)):
        return None
    if isinstance(mask, ConstantMask) and set(mask.mask_dim_sizes[len(new) :]) == {1}:
        return ConstantMask.of(mask.mask_dim_sizes[: len(new)], op.result.type)
    if isinstance(mask, CreateMask) and {it.constant_int for it in mask.sizes[len(new) :]} == {1}:
        return CreateMask.of(mask.sizes[: len(new)], op.result.type)
    return Skip("the mask may be false along a dim that the cast drops")


def _repetitions(source: Type, result: Type) -> list[tuple[bool, int, int]]:
    """What decides the order of a broadcast's elements.

    For each run of dims that all repeat, or that all come from the source: which of the two, its size, and how many
    of its dims are scalable.
    """
    new = dims_of(result)
    old = (UNIT_DIM,) * (len(new) - len(dims_of(source))) + dims_of(source)
    marked = [(before != after, after) for before, after in zip(old, new, strict=True) if after != UNIT_DIM]
    runs = [(repeats, [dim for _, dim in run]) for repeats, run in groupby(marked, lambda it: it[0])]
    return [(it, math.prod(dim.size for dim in dims), sum(dim.is_scalable for dim in dims)) for it, dims in runs]


@canonicalization(ShapeCast, fed_by=Broadcast)
def shape_cast_of_broadcast(op: ShapeCast, rewriter: Rewriter) -> Outcome:
    """shape_cast(broadcast(x)) -> broadcast(x), or shape_cast(x) where the broadcast repeats nothing."""
    broadcast = op.source.producer(Broadcast)
    if broadcast is None:
        return None
    source, result = broadcast.source, vector_type(op.result)
    runs = _repetitions(source.type, op.source.type)
    if isinstance(source.type, VectorType) and not any(repeats for repeats, *_ in runs):
        return ShapeCast.of(source, result)
    if broadcast_fault(source.type, result):
        return None
    if _repetitions(source.type, result) != runs:
        return Skip("a broadcast to the final shape would put the elements in another order")
    return Broadcast.of(source, result)


@fold(BitCast, fed_by=BitCast)
def vector_bitcast_of_bitcast(op: BitCast) -> Folded:
    """bitcast(bitcast(x)) -> bitcast(x)"""
    inner = op.source.producer(BitCast)
    if inner is None:
        return None
    op.update(source=inner.source)
    return CHANGED


@fold(BitCast, fed_by=ConstantLike)
def bitcast_of_splat(op: BitCast) -> Folded:
    """bitcast(splat) -> splat, to a wider integer or from f16 to f32."""
    dense, result = dense_constant(op.source), vector_type(op.result)
    old, new = dense and dense.splat_value, result.element
    if isinstance(old, FloatAttr) and (old.type, new) == (F16, F32):
        return DenseElementsAttr.splat(FloatAttr(old.bits << 16 | old.bits, new), result)
    if not isinstance(old, IntegerAttr) or not isinstance(old.type, IntegerType) or not isinstance(new, IntegerType):
        return None
    if not 0 < old.type.width < new.width or new.width % old.type.width:
        return Skip("an element of the result is not made of several of the source")
    bits = sum(old.unsigned << shift for shift in range(0, new.width, old.type.width))
    return DenseElementsAttr.splat(IntegerAttr(bits, new), result)


@fold(Transpose, when=lambda op: op.operand_types == op.result_types and op.keeps_order)
def identity_vector_transpose(op: Transpose) -> Folded:
    """transpose(x) -> x, where it only exchanges unit dims."""
    return op.vector


@canonicalization(Transpose, fed_by=(CreateMask, ConstantMask), when=lambda op: op.is_exact and op.permutation)
def transpose_of_mask(op: Transpose, rewriter: Rewriter) -> Outcome:
    """transpose(create_mask(m, n)) -> create_mask(n, m), and likewise for constant_mask."""
    if constant := op.vector.producer(ConstantMask):
        return ConstantMask.of([constant.mask_dim_sizes[dim] for dim in op.permutation], op.result.type)
    created = op.vector.producer(CreateMask)
    return created and CreateMask.of([created.sizes[dim] for dim in op.permutation], op.result.type)


@canonicalization(Transpose, fed_by=ShapeCast, when=lambda op: op.is_exact and op.keeps_order)
def transpose_of_shape_cast(op: Transpose, rewriter: Rewriter) -> Outcome:
    """transpose(shape_cast(x)) -> shape_cast(x), where the transpose moves only unit dims."""
    cast = op.vector.producer(ShapeCast)
    return cast and ShapeCast.of(cast.source, op.result.type)


@canonicalization(Transpose, fed_by=Transpose)
def vector_transpose_of_transpose(op: Transpose, rewriter: Rewriter) -> Outcome:
    """transpose(transpose(x)) -> transpose(x)"""
    inner = op.vector.producer(Transpose)
    if inner is None:
        return None
    return Transpose.build(
        [inner.vector], op.result_types, permutation=[inner.permutation[it] for it in op.permutation]
    )


@canonicalization(Transpose, fed_by=FromElements, when=lambda op: op.is_exact)
def transpose_of_from_elements(op: Transpose, rewriter: Rewriter) -> Outcome:
    """transpose(from_elements(a, b, c, d)) -> from_elements(a, c, b, d)"""
    producer = op.vector.producer(FromElements)
    if producer is None:
        return None
    strides = [math.prod(op.vector.shape[dim + 1 :]) for dim in op.permutation]
    positions = [sum(map(int.__mul__, it, strides)) for it in product(*map(range, op.result.shape))]
    return FromElements.of([producer.elements[it] for it in positions], op.result.type)


@canonicalization(Transpose, fed_by=Broadcast, when=lambda op: op.is_exact)
def transpose_of_vector_broadcast(op: Transpose, rewriter: Rewriter) -> Outcome:
    """transpose(broadcast(x)) -> broadcast(x), where it only exchanges neighbouring dims that repeat."""
    broadcast = op.vector.producer(Broadcast)
    if broadcast is None:
        return None
    permutation, dims = op.permutation, dims_of(broadcast.source.type)
    for place, dim in enumerate(dims, len(permutation) - len(dims)):
        if dim != UNIT_DIM and (permutation[place] != place or max(permutation[: place + 1]) != place):
            return Skip("it moves a dim of the source of the broadcast at {}, or another across one", broadcast)
    return Broadcast.of(broadcast.source, op.result.type)
