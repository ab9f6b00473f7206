"""Identities of the integer ops. Where an op is commutative, its constant has been moved to the right."""

from __future__ import annotations

from collections.abc import Callable

from tensoropt.dialects.arith import ops
from tensoropt.dialects.arith.ops import AddI, AndI, MulI, OrI, SubI, XOrI
from tensoropt.dialects.arith.ops.families import Binary, Extended, IntegerBinary, MulExtended, width_of
from tensoropt.dialects.arith.utils.constants import filled, is_uniformly
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Folded, fold

_Elements = dict[type[Operation], Callable[[int], int]]  # Each gives a number for a width.


def _least_signed(width: int) -> int:
    return 1 << width >> 1


def _greatest_signed(width: int) -> int:
    return _least_signed(width) - 1


_NEUTRAL: _Elements = {
    **dict.fromkeys([AddI, SubI, OrI, XOrI, ops.ShLI, ops.ShRUI, ops.ShRSI, ops.MaxUI], lambda _: 0),
    **dict.fromkeys([MulI, ops.DivUI, ops.DivSI, ops.CeilDivUI, ops.CeilDivSI, ops.FloorDivSI], lambda _: 1),
    **dict.fromkeys([AndI, ops.MinUI], lambda _: -1),
    ops.MaxSI: _least_signed,
    ops.MinSI: _greatest_signed,
}
_ABSORBING: _Elements = {
    **dict.fromkeys([MulI, AndI, ops.MinUI], lambda _: 0),
    **dict.fromkeys([OrI, ops.MaxUI], lambda _: -1),
    ops.MaxSI: _greatest_signed,
    ops.MinSI: _least_signed,
}


def other_operand(op: Binary | None, value: Value) -> Value | None:
    """The operand beside `value`, if the op has that one."""
    if op is None:
        return None
    lhs, rhs = op.operands
    return lhs if rhs is value else rhs if lhs is value else None


def complemented(value: Value) -> Value | None:
    """x, if the value is xori(x, -1)."""
    xor = value.producer(XOrI)
    return xor.lhs if xor and xor.lhs is not value and is_uniformly(xor.rhs, -1) else None


@fold(SubI)
def subtract_self(op: SubI) -> Folded:
    """x - x -> 0, for a static shape."""
    return filled(op.result.type, 0) if op.lhs is op.rhs else None


@fold((ops.MaxSI, ops.MaxUI, ops.MinSI, ops.MinUI, ops.MaximumF, ops.MaxNumF, ops.MinimumF, ops.MinNumF), benefit=2)
def extremum_of_self(op: Binary) -> Folded:
    """max(x, x) -> x and min(x, x) -> x"""
    return op.lhs if op.lhs is op.rhs else None


@fold(tuple(_ABSORBING), fed_by=ConstantLike)
def absorbing_integer_operand(op: IntegerBinary) -> Folded:
    """op(x, c) -> c, as in x * 0, x & 0, x | -1 and max(x, greatest)."""
    if not is_uniformly(op.rhs, _ABSORBING[type(op)](width_of(op.result.type))):
        return None
    # mlir-opt makes the constant anew for `ori`, which shows in the order of constants.
    return op.rhs.constant if isinstance(op, OrI) else op.rhs


@fold(tuple(_NEUTRAL), fed_by=ConstantLike)
def neutral_integer_operand(op: IntegerBinary) -> Folded:
    """op(x, c) -> x, as in x + 0, x * 1, x / 1, x & -1, x << 0 and max(x, least)."""
    return op.lhs if is_uniformly(op.rhs, _NEUTRAL[type(op)](width_of(op.result.type))) else None


@fold((ops.RemUI, ops.RemSI), fed_by=ConstantLike)
def remainder_by_one(op: IntegerBinary) -> Folded:
    """x % 1 -> 0"""
    return filled(op.result.type, 0) if is_uniformly(op.rhs, 1) else None


@fold(AddI, fed_by=SubI)
def add_subtrahend(op: AddI) -> Folded:
    """(a - b) + b -> a, on either side."""
    for term, other in (op.operands, op.operands[::-1]):
        if (difference := term.producer(SubI)) and difference.rhs is other:
            return difference.lhs
    return None


@fold(SubI, fed_by=AddI)
def subtract_addend(op: SubI) -> Folded:
    """(a + b) - b -> a and (a + b) - a -> b"""
    return other_operand(op.lhs.producer(AddI), op.rhs)


@fold((ops.DivUI, ops.DivSI), fed_by=MulI)
def divide_by_factor(op: IntegerBinary) -> Folded:
    """(a * b) / b -> a, where the product cannot overflow."""
    product = op.lhs.producer(MulI)
    if product is None or ("nuw" if isinstance(op, ops.DivUI) else "nsw") not in product.overflow_flags:
        return None
    return other_operand(product, op.rhs)


@fold((AndI, OrI), fed_by=XOrI)
def combine_with_complement(op: AndI | OrI) -> Folded:
    """x & ~x -> 0 and x | ~x -> -1"""
    for value, other in (op.operands[::-1], op.operands):
        if complemented(value) is other:
            return filled(op.result.type, 0) if isinstance(op, AndI) else other_operand(value.producer(XOrI), other)
    return None


@fold(AndI, fed_by=AndI)
def and_again(op: AndI) -> Folded:
    """(a & b) & a -> a & b, in any order."""
    for value, other in (op.operands, op.operands[::-1]):
        if other_operand(value.producer(AndI), other):
            return value
    return None


@fold(XOrI)
def xor_self(op: XOrI) -> Folded:
    """x ^ x -> 0, for a static shape."""
    return filled(op.result.type, 0) if op.lhs is op.rhs else None


@fold(XOrI, fed_by=XOrI)
def xor_again(op: XOrI) -> Folded:
    """(a ^ b) ^ b -> a, in any order."""
    return other_operand(op.lhs.producer(XOrI), op.rhs) or other_operand(op.rhs.producer(XOrI), op.lhs)


@fold((AndI, OrI), benefit=-1)
def idempotent_bitwise_op(op: AndI | OrI) -> Folded:
    """x & x -> x and x | x -> x"""
    return op.lhs if op.lhs is op.rhs else None


@fold(MulExtended, fed_by=ConstantLike)
def extended_product_with_zero(op: MulExtended) -> Folded:
    """mul_extended(x, 0) -> 0, 0"""
    zero = op.rhs.constant
    return [zero, zero] if zero and is_uniformly(op.rhs, 0) else None


@fold((ops.AddUIExtended, ops.MulUIExtended), fed_by=ConstantLike)
def neutral_extended_operand(op: Extended) -> Folded:
    """addui_extended(x, 0) -> x, false and mului_extended(x, 1) -> x, 0"""
    if not is_uniformly(op.rhs, 0 if isinstance(op, ops.AddUIExtended) else 1):
        return None
    zero = filled(op.result_types[1], 0)
    return zero and [op.lhs, zero]
