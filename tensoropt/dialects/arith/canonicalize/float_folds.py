"""Identities of the float ops. Each holds for NaNs, infinities and both zeros, unless a flag rules them out."""

from __future__ import annotations

from collections.abc import Callable

from tensoropt.dialects.arith import ops
from tensoropt.dialects.arith.ops.families import FloatBinary
from tensoropt.dialects.arith.utils.constants import format_of, uniform_bits
from tensoropt.ir.builtin.floats import FloatFormat
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import Folded, fold


def _is_one(format_: FloatFormat, bits: int) -> bool:
    return bits == format_.from_ratio(1, 1, False)


_IS_NEUTRAL: dict[type[Operation], Callable[[FloatFormat, int], bool]] = {
    ops.AddF: lambda format_, bits: format_.is_zero(bits) and format_.is_negative(bits),
    ops.SubF: lambda format_, bits: format_.is_zero(bits) and not format_.is_negative(bits),
    ops.MulF: _is_one,
    ops.DivF: _is_one,
    ops.MaximumF: lambda format_, bits: format_.is_infinite(bits) and format_.is_negative(bits),
    ops.MinimumF: lambda format_, bits: format_.is_infinite(bits) and not format_.is_negative(bits),
    ops.MaxNumF: lambda format_, bits: format_.is_nan(bits),
    ops.MinNumF: lambda format_, bits: format_.is_nan(bits),
}


@fold(tuple(_IS_NEUTRAL), fed_by=ConstantLike)
def neutral_float_operand(op: FloatBinary) -> Folded:
    """op(x, c) -> x, as in x + -0, x - +0, x * 1, x / 1, maximumf(x, -inf) and maxnumf(x, NaN)."""
    bits = uniform_bits(op.rhs)
    return op.lhs if bits is not None and _IS_NEUTRAL[type(op)](format_of(op.result.type), bits) else None


@fold(ops.MulF, fed_by=ConstantLike, when=lambda op: op.fastmath >= {"nnan", "nsz"})
def float_product_with_zero(op: ops.MulF) -> Folded:
    """x * 0 -> 0, under `nnan` and `nsz`."""
    bits = uniform_bits(op.rhs)
    return op.rhs if bits is not None and format_of(op.result.type).is_zero(bits) else None


@fold(ops.NegF, fed_by=ops.NegF)
def double_negation(op: ops.NegF) -> Folded:
    """-(-x) -> x"""
    inner = op.operand.producer(ops.NegF)
    return inner.operand if inner else None
