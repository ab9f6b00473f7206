"""Canonicalizations of sums, differences and products."""

from __future__ import annotations

from typing import NamedTuple

from tensoropt.dialects.arith import ops
from tensoropt.dialects.arith.ops import AddI, Constant, MulI, NegF, SubI
from tensoropt.dialects.arith.ops.constraints import NO_FLAGS
from tensoropt.dialects.arith.ops.families import Extended, FloatBinary, OverflowingBinary, width_of
from tensoropt.dialects.arith.utils import integers
from tensoropt.dialects.arith.utils.constants import filled, is_uniformly
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import INDEX, ShapedType, element_type_of
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


class _Offset(NamedTuple):
    """x + c, x - c or c - x, as `sign * x + constant_sign * c`."""

    sign: int
    variable: Value
    constant_sign: int
    constant: IntegerAttr

    def amount(self, signed: bool) -> int:
        return self.constant_sign * (self.constant.signed if signed else self.constant.unsigned)


def _offsets(op: AddI | SubI) -> list[_Offset]:
    """Each way to read the op so."""
    lhs, rhs = op.operands
    found = []
    if isinstance(constant := rhs.constant, IntegerAttr):
        found.append(_Offset(1, lhs, 1 if isinstance(op, AddI) else -1, constant))
    if isinstance(op, SubI) and isinstance(constant := lhs.constant, IntegerAttr):
        found.append(_Offset(-1, rhs, 1, constant))
    return found


def _is_scalar(op: OverflowingBinary) -> bool:
    return not isinstance(op.result.type, ShapedType)


@canonicalization((AddI, SubI), fed_by=(AddI, SubI), when=_is_scalar)
def merge_constant_offsets(op: AddI | SubI, rewriter: Rewriter) -> Outcome:
    """(x + c0) + c1 -> x + (c0 + c1), and likewise with a subtraction in either place.

    A flag that both ops have stays, unless merging the constants wraps.
    """
    for outer in _offsets(op):
        producer = outer.variable.op
        if producer is op or not isinstance(producer, AddI | SubI) or not (inner_offsets := _offsets(producer)):
            continue
        inner = inner_offsets[0]
        is_reversed = outer.sign != inner.sign
        is_difference = not is_reversed and inner.constant_sign == outer.constant_sign == -1
        signed, unsigned = (
            (outer.sign * inner.amount(it) + outer.amount(it)) * (-1 if is_difference else 1) for it in (True, False)
        )
        # mlir-opt keeps no flag on (x + c0) - c1.
        drops_flags = isinstance(producer, AddI) and outer.constant_sign == -1
        flags = frozenset(
            flag
            for flag in (NO_FLAGS if drops_flags else op.overflow_flags & producer.overflow_flags)
            if integers.fits(width_of(op.result.type), signed if flag == "nsw" else unsigned, signed=flag == "nsw")
            or _always_overflows(inner, outer, signed=flag == "nsw")
        )
        constant = rewriter.insert(Constant.of(IntegerAttr(signed, op.result.type))).result
        if is_reversed:
            return SubI.of(constant, inner.variable, overflow_flags=flags)
        return (SubI if is_difference else AddI).of(inner.variable, constant, overflow_flags=flags)
    return None


def _always_overflows(*steps: _Offset, signed: bool) -> bool:
    least, greatest = low, high = integers.value_range(steps[0].constant.type.width, signed=signed)
    for step in steps:
        low, high = sorted(step.sign * bound + step.amount(signed) for bound in (low, high))
        low, high = max(low, least), min(high, greatest)
    return low > high


@canonicalization(AddI, fed_by=MulI, when=lambda op: op.lhs.type is op.rhs.type)
def add_negated(op: AddI, rewriter: Rewriter) -> Outcome:
    """x + y * -1 -> x - y, on either side."""
    for value, term in (op.operands, op.operands[::-1]):
        if (product := term.producer(MulI)) and is_uniformly(product.rhs, -1):
            return SubI.of(value, product.lhs)
    return None


@canonicalization(SubI, fed_by=SubI)
def subtract_minuend(op: SubI, rewriter: Rewriter) -> Outcome:
    """(a - b) - a -> 0 - b"""
    inner = op.lhs.producer(SubI)
    if inner is None or inner.lhs is not op.rhs:
        return None
    zero = filled(op.result.type, 0)
    if zero is None:
        return Skip("there is no zero of dynamic shape")
    flags = op.overflow_flags & inner.overflow_flags
    return SubI.of(rewriter.insert(Constant.of(zero)).result, inner.rhs, overflow_flags=flags)


@canonicalization(MulI, fed_by=MulI, when=_is_scalar)
def merge_constant_factors(op: MulI, rewriter: Rewriter) -> Outcome:
    """(x * c0) * c1 -> x * (c0 * c1)"""
    inner = op.lhs.producer(MulI)
    if inner is None or inner is op:
        return None
    first, second = inner.rhs.constant_int, op.rhs.constant_int
    if first is None or second is None:
        return None
    factor, flags = IntegerAttr(first * second, op.result.type), op.overflow_flags & inner.overflow_flags
    # If the factor wraps, only x = 0 does not overflow, save that -1 times 2^(width-1) is still in range.
    if first * second == -factor.signed > 0 and first != factor.signed:
        flags -= {"nsw"}
    return MulI.of(inner.lhs, rewriter.insert(Constant.of(factor)).result, overflow_flags=flags)


@canonicalization(Extended)
def drop_unused_high_half(op: Extended, rewriter: Rewriter) -> Outcome:
    """op_extended(x, y) -> op(x, y), where the second result is unused."""
    if op.results[1].users:
        return None
    low = rewriter.insert((AddI if isinstance(op, ops.AddUIExtended) else MulI).of(op.lhs, op.rhs)).result
    return [low, low]


def _extends_booleans(op: Extended) -> bool:
    """Whether `extsi` can go from i1 to its type."""
    return element_type_of(op.lhs.type) is not INDEX and width_of(op.lhs.type) > 1


@canonicalization(ops.MulSIExtended, fed_by=ConstantLike, when=_extends_booleans)
def signed_extended_product_with_one(op: ops.MulSIExtended, rewriter: Rewriter) -> Outcome:
    """mulsi_extended(x, 1) -> x, extsi(x < 0)"""
    if not is_uniformly(op.rhs, 1) or (zero := filled(op.lhs.type, 0)) is None:
        return None
    is_negative = rewriter.insert(ops.CmpI.of("slt", op.lhs, rewriter.insert(Constant.of(zero)).result))
    return [op.lhs, rewriter.insert(ops.ExtSI.of(is_negative.result, op.lhs.type)).result]


@canonicalization((ops.MulF, ops.DivF), fed_by=NegF)
def cancel_negations(op: FloatBinary, rewriter: Rewriter) -> Outcome:
    """-x * -y -> x * y and -x / -y -> x / y"""
    lhs, rhs = op.lhs.producer(NegF), op.rhs.producer(NegF)
    if lhs is None or rhs is None or lhs.operand is op.lhs:
        return None
    return op.of(lhs.operand, rhs.operand, fastmath=op.fastmath)
