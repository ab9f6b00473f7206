"""What the math dialect's ops do. Library functions are worked out in f64, and then rounded."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from tensoropt.dialects.arith.ops.families import IntegerUnary, width_of
from tensoropt.dialects.arith.semantics.floats import calculate, extremum, on_numbers
from tensoropt.dialects.math import ops
from tensoropt.execute.interpreter import floats, integers, rationals
from tensoropt.execute.interpreter.arrays import UNSPECIFIED, Data
from tensoropt.execute.interpreter.elementwise import Elements, elementwise
from tensoropt.execute.interpreter.faults import UndefinedBehaviourError
from tensoropt.execute.interpreter.floats import each, is_nan, stand_ins
from tensoropt.execute.interpreter.literals import scalar_of
from tensoropt.ir.builtin.types import FloatType
from tensoropt.ir.operation import Operation

_LIBRARY: dict[type, Callable[..., Data | list[Data]]] = {
    ops.Acos: np.arccos,
    ops.Acosh: np.arccosh,
    ops.Asin: np.arcsin,
    ops.Asinh: np.arcsinh,
    ops.Atan: np.arctan,
    ops.Atan2: np.arctan2,
    ops.Atanh: np.arctanh,
    ops.Cbrt: np.cbrt,
    ops.Cos: np.cos,
    ops.Cosh: np.cosh,
    ops.Erf: lambda x: each(math.erf, x, into=float),
    ops.Erfc: lambda x: each(math.erfc, x, into=float),
    ops.Exp: np.exp,
    ops.Exp2: np.exp2,
    ops.ExpM1: np.expm1,
    ops.Log: np.log,
    ops.Log10: np.log10,
    ops.Log1p: np.log1p,
    ops.Log2: np.log2,
    ops.PowF: lambda x, y: np.power(*map(np.ascontiguousarray, np.broadcast_arrays(x, y))),  # A lone 0.5 would be sqrt.
    ops.Rsqrt: lambda x: 1 / np.sqrt(x),
    ops.Sin: np.sin,
    ops.Sincos: lambda x: [np.sin(x), np.cos(x)],
    ops.Sinh: np.sinh,
    ops.Tan: np.tan,
    ops.Tanh: np.tanh,
}
_ROUNDINGS: dict[type, str] = {
    ops.Ceil: "upward",
    ops.Floor: "downward",
    ops.Round: "to_nearest_away",
    ops.RoundEven: floats.NEAREST,
    ops.Trunc: "toward_zero",
}
_COUNTS: dict[type, Callable[[int, int], int]] = {
    ops.CountLeadingZeros: lambda bits, width: width - bits.bit_length(),
    ops.CountTrailingZeros: lambda bits, width: (bits & -bits).bit_length() - 1 if bits else width,
    ops.CtPop: lambda bits, width: bits.bit_count(),
}


@on_numbers(*_LIBRARY, cost=8)
def _library_function(op: Operation, elements: Elements, *operands: Data) -> Data | list[Data]:
    elements.machine.note_library_call(op, operands)
    # NumPy picks its routine by the strides, and they differ in the last place.
    return _LIBRARY[type(op)](*[np.ascontiguousarray(floats.as_doubles(it)) for it in operands])


@on_numbers(ops.FPowI, cost=8)
def _integer_power(op: ops.FPowI, elements: Elements, x: Data, exponent: Data) -> Data:
    elements.machine.note_library_call(op, (x, exponent))
    magnitude = np.abs(floats.as_doubles(x)) ** floats.as_doubles(exponent)
    return np.where(np.signbit(stand_ins(x)) & (exponent % 2 == 1), -magnitude, magnitude)


@on_numbers(ops.Sqrt)
def _sqrt(op: ops.Sqrt, elements: Elements, x: Data) -> Data:
    return calculate("sqrt", x)


@on_numbers(*_ROUNDINGS, rounds=False)
def _to_integral(op: Operation, elements: Elements, x: Data) -> Data:
    mode = _ROUNDINGS[type(op)]
    return each(lambda it: rationals.to_integral(it, mode), x) if x.dtype == object else floats.TO_INTEGRAL[mode](x)


@on_numbers(ops.AbsF, rounds=False)
def _absf(op: ops.AbsF, elements: Elements, x: Data) -> Data:
    return abs(x)


@on_numbers(ops.CopySign, rounds=False)
def _copysign(op: ops.CopySign, elements: Elements, x: Data, sign: Data) -> Data:
    elements.flag(is_nan(sign), UNSPECIFIED)
    return np.where(np.signbit(stand_ins(sign)), -abs(x), abs(x))


@on_numbers(ops.ClampF, cost=8, rounds=False)
def _clamp(op: ops.ClampF, elements: Elements, x: Data, low: Data, high: Data) -> Data:
    return extremum(extremum(x, high, is_greatest=False), low, is_greatest=True)


@on_numbers(ops.Fma, cost=20)
def _fma(op: ops.Fma, elements: Elements, x: Data, y: Data, z: Data) -> Data:
    if width_of(op.result.type) > 32:
        elements.machine.spend(np.broadcast(x, y, z).size)
        return calculate("fma", *map(floats.as_rationals, (x, y, z)))
    # The product is exact in f64. An inexact sum moves to its odd neighbour, which no narrower type takes for a tie.
    product, z = floats.as_doubles(x) * y, floats.as_doubles(z)
    total = product + z
    error = (product - (total - (total - product))) + (z - (total - product))
    is_even_and_inexact = np.isfinite(total) & (error != 0) & (total.view(np.int64) % 2 == 0)
    return np.asarray(np.where(is_even_and_inexact, np.nextafter(total, error * np.inf), total))


@on_numbers(ops.Classification)
def _classify(op: ops.Classification, elements: Elements, x: Data) -> Data:
    holds = (np.isnan if isinstance(op, ops.IsNaN) else np.isinf if isinstance(op, ops.IsInf) else np.isfinite)(
        stand_ins(x)
    )
    if isinstance(op, ops.IsNormal):
        type_ = scalar_of(op.operand.type)
        assert isinstance(type_, FloatType)
        least_normal = Fraction(2) ** rationals.least_exponent(type_.format)
        holds &= abs(x) >= np.array(least_normal, x.dtype)
    return integers.from_truth(holds)


@elementwise(ops.AbsI)
def _absi(op: ops.AbsI, elements: Elements, x: Data) -> Data:
    return integers.wrap(abs(x), width_of(op.result.type))


@elementwise(*_COUNTS, cost=50)
def _count_bits(op: IntegerUnary, elements: Elements, x: Data) -> Data:
    width = width_of(op.result.type)
    return integers.wrap(each(lambda bits: _COUNTS[type(op)](bits, width), integers.unsigned(x, width)), width)


@elementwise(ops.IPowI, cost=200)
def _ipowi(op: ops.IPowI, elements: Elements, base: Data, exponent: Data) -> Data:
    """A negative exponent divides, and the quotient is truncated."""
    width = width_of(op.result.type)
    if ((base == 0) & (exponent < 0)).any():
        raise UndefinedBehaviourError("division by zero", [(0, 1)])
    powers = each(lambda x, n: pow(x, abs(n), 1 << width) if n >= 0 or abs(x) == 1 else 0, base, exponent)
    return integers.wrap(powers, width)
