"""Computes ops whose operands are constants.

These folds have no benefit, so that an identity such as x * 1 -> x comes first: it makes no new constant.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial

from tensoropt.dialects.arith import ops
from tensoropt.dialects.arith.ops.families import (
    Binary,
    Cast,
    Extended,
    FloatBinary,
    FloatUnary,
    IntegerBinary,
    width_of,
)
from tensoropt.dialects.arith.utils import ieee, integers
from tensoropt.dialects.arith.utils.constants import ElementFunction, as_dense, evaluate, format_of
from tensoropt.dialects.arith.utils.integer_functions import INTEGER_FUNCTIONS, SHIFTS
from tensoropt.dialects.arith.utils.native import compute_natively
from tensoropt.dialects.ub.ops import POISON
from tensoropt.ir.builtin.attributes import FALSE, TRUE, FloatAttr, IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import ShapedType, Type
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import Folded, fold

# For each of the two results.
_EXTENDED_FUNCTIONS: dict[type[Operation], tuple[Callable[[int, int, int], int], ...]] = {
    ops.AddUIExtended: (lambda _, a, b: a + b, lambda width, a, b: a + b >> width),
    ops.MulUIExtended: (lambda _, a, b: a * b, lambda width, a, b: a * b >> width),
    ops.MulSIExtended: (lambda _, a, b: a * b, integers.signed_high_product),
}
# Each takes the format, then the operands.
_FLOAT_FUNCTIONS: dict[type[Operation], ElementFunction] = {
    ops.NegF: ieee.negate,
    ops.AddF: ieee.add,
    ops.SubF: ieee.subtract,
    ops.MulF: ieee.multiply,
    ops.DivF: ieee.divide,
    ops.RemF: ieee.remainder,
    ops.MaximumF: ieee.maximum,
    ops.MinimumF: ieee.minimum,
    ops.MaxNumF: ieee.max_number,
    ops.MinNumF: ieee.min_number,
}
_NATIVE_OPERATIONS: dict[type[Operation], Callable[[float, float], float]] = {
    ops.AddF: operator.add,
    ops.SubF: operator.sub,
    ops.MulF: operator.mul,
    ops.DivF: operator.truediv,
}


def _sign_extend(source: Type, result: Type, bits: int) -> int:
    return integers.to_signed(width_of(source), bits)


def _same_bits(source: Type, result: Type, bits: int) -> int:
    return bits


def _convert_float(source: Type, result: Type, bits: int) -> int | None:
    if not bits and format_of(source).is_zero(bits):
        return 0  # In f8E8M0FNU, which has no zero, these are the bits of its least value.
    return ieee.convert_exactly(format_of(source), format_of(result), bits)


def _float_to_integer(source: Type, result: Type, bits: int, *, signed: bool) -> int | None:
    number = ieee.to_integer(format_of(source), bits)
    return number if number is not None and integers.fits(width_of(result), number, signed=signed) else None


_CAST_FUNCTIONS: dict[type[Operation], Callable[[Type, Type, int], int | None]] = {
    ops.ExtSI: _sign_extend,
    ops.IndexCast: _sign_extend,
    ops.ExtUI: _same_bits,
    ops.IndexCastUI: _same_bits,
    ops.TruncI: _same_bits,
    ops.ExtF: _convert_float,
    ops.TruncF: _convert_float,
    ops.UIToFP: lambda _, result, bits: ieee.from_integer(format_of(result), bits),
    ops.SIToFP: lambda source, result, bits: ieee.from_integer(format_of(result), _sign_extend(source, result, bits)),
    ops.FPToUI: partial(_float_to_integer, signed=False),
    ops.FPToSI: partial(_float_to_integer, signed=True),
}


@fold(tuple(INTEGER_FUNCTIONS), fed_by=ConstantLike, benefit=0)
def evaluate_integer_op(op: IntegerBinary) -> Folded:
    """op(c0, c1) -> c, unless a division is by zero or overflows."""
    return evaluate(op, partial(INTEGER_FUNCTIONS[type(op)], width_of(op.result.type)))


@fold(tuple(SHIFTS), fed_by=ConstantLike, benefit=0)
def evaluate_shift(op: Binary) -> Folded:
    """shift(c0, c1) -> c, for an amount below the width.

    A greater amount gives poison, so any value is right. Like mlir-opt, this looks at the last amount alone.
    """
    width, amounts = width_of(op.result.type), op.rhs.constant
    if (dense := as_dense(amounts)) and dense.data:
        amounts = dense.element(dense.type.element_count - 1)
    if not isinstance(amounts, IntegerAttr) or amounts.unsigned >= width or op.lhs.constant is POISON:
        return None
    return evaluate(op, partial(SHIFTS[type(op)], width))


@fold(Extended, fed_by=ConstantLike, benefit=0)
def evaluate_extended_op(op: Extended) -> Folded:
    """op_extended(c0, c1) -> low, high"""
    width = width_of(op.lhs.type)
    low, high = (evaluate(op, partial(it, width), index) for index, it in enumerate(_EXTENDED_FUNCTIONS[type(op)]))
    return low and high and [low, high]


@fold(tuple(_FLOAT_FUNCTIONS), fed_by=ConstantLike, benefit=0)
def evaluate_float_op(op: FloatUnary | FloatBinary) -> Folded:
    """op(c...) -> c, rounded to nearest even."""
    lhs, rhs = op.operands[0].constant, op.operands[-1].constant
    if isinstance(lhs, DenseElementsAttr) and isinstance(rhs, DenseElementsAttr) and type(op) in _NATIVE_OPERATIONS:
        result = compute_natively(_NATIVE_OPERATIONS[type(op)], lhs, rhs)
        if result is not None:
            return result
    return evaluate(op, partial(_FLOAT_FUNCTIONS[type(op)], format_of(op.result.type)))


@fold(tuple(_CAST_FUNCTIONS), fed_by=ConstantLike, benefit=0)
def evaluate_cast(op: Cast) -> Folded:
    """cast(c0) -> c, unless a float would be rounded to another float or does not fit an integer."""
    return evaluate(op, partial(_CAST_FUNCTIONS[type(op)], op.source.type, op.result.type))


@fold(ops.Bitcast, fed_by=ConstantLike, benefit=0)
def evaluate_bitcast(op: ops.Bitcast) -> Folded:
    """bitcast(c0) -> c"""
    type_, constant = op.result.type, op.source.constant
    if isinstance(constant, DenseElementsAttr):
        return constant.reshaped(op.result.ranked_type)
    return None if isinstance(type_, ShapedType) else evaluate(op, lambda bits: bits)


@fold(ops.CmpI, fed_by=ConstantLike, benefit=0)
def evaluate_integer_comparison(op: ops.CmpI) -> Folded:
    """cmpi(c0, c1) -> c"""
    if POISON in (op.lhs.constant, op.rhs.constant):
        return None
    return evaluate(op, partial(integers.compare, op.predicate, width_of(op.lhs.type)))


@fold(ops.CmpF, fed_by=ConstantLike, when=lambda op: not isinstance(op.result.type, ShapedType), benefit=0)
def evaluate_float_comparison(op: ops.CmpF) -> Folded:
    """cmpf(c0, c1) -> c and cmpf(x, NaN) -> c, for scalars."""
    format_ = format_of(op.lhs.type)
    known = [it.bits for it in (op.lhs.constant, op.rhs.constant) if isinstance(it, FloatAttr)]
    if len(known) < 2 and not any(map(format_.is_nan, known)):
        return None
    return TRUE if ieee.holds(op.predicate, ieee.order(format_, known[0], known[-1])) else FALSE
