"""The math dialect's folds. Each computes an op whose operands are constants."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tensoropt.dialects.arith.ops.families import FloatBinary, FloatUnary, IntegerBinary, IntegerUnary, width_of
from tensoropt.dialects.arith.utils import ieee, integers
from tensoropt.dialects.arith.utils.constants import ElementFunction, evaluate, filled, format_of, uniform_bits
from tensoropt.dialects.math import ops
from tensoropt.ir.builtin.floats import FloatFormat
from tensoropt.ir.builtin.types import F32, F64
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import Folded, fold

# Each takes the width, then the operands.
_INTEGER_FUNCTIONS: dict[type[Operation], ElementFunction] = {
    ops.AbsI: lambda width, bits: abs(integers.to_signed(width, bits)),
    ops.CountLeadingZeros: lambda width, bits: width - bits.bit_length(),
    ops.CountTrailingZeros: integers.trailing_zeros,
    ops.CtPop: lambda _, bits: bits.bit_count(),
    ops.IPowI: integers.power,
}
# Each takes the format, then the operands.
_EXACT_FUNCTIONS: dict[type[Operation], ElementFunction] = {
    ops.AbsF: partial(ieee.with_sign, negative=False),
    ops.CopySign: lambda format_, bits, sign: ieee.with_sign(format_, bits, format_.is_negative(sign)),
    ops.Ceil: partial(ieee.round_to_integral, "up"),
    ops.Floor: partial(ieee.round_to_integral, "down"),
    ops.RoundEven: partial(ieee.round_to_integral, "nearest_even"),
}
_CLASSIFIERS: dict[type[Operation], Callable[[FloatFormat, int], bool]] = {
    ops.IsFinite: ieee.is_finite,
    ops.IsInf: lambda format_, bits: format_.is_infinite(bits),
    ops.IsNaN: lambda format_, bits: format_.is_nan(bits),
    ops.IsNormal: ieee.is_normal,
}
# All but `powf` have the name of their C function.
_LIBRARY_OPS = (
    *(ops.Acos, ops.Asin, ops.Atan, ops.Atan2, ops.Cos, ops.Sin, ops.Tan),
    *(ops.Acosh, ops.Asinh, ops.Atanh, ops.Cosh, ops.Sinh, ops.Tanh, ops.Erf, ops.Erfc),
    *(ops.Exp, ops.Exp2, ops.ExpM1, ops.Log, ops.Log10, ops.Log1p, ops.Log2, ops.PowF, ops.Sqrt, ops.Round, ops.Trunc),
)


def _is_below_minus_one(format_: FloatFormat, bits: int) -> bool:
    return format_.is_negative(bits) and bits > ieee.from_integer(format_, -1)


# The operands on which mlir-opt leaves an op alone.
_IS_EXCLUDED: dict[type[Operation], Callable[..., bool]] = {
    **dict.fromkeys([ops.Log, ops.Log10, ops.Log2, ops.Sqrt], lambda format_, bits: format_.is_negative(bits)),
    ops.Log1p: _is_below_minus_one,
}


@fold(tuple(_INTEGER_FUNCTIONS), fed_by=ConstantLike)
def evaluate_integer_function(op: IntegerUnary | IntegerBinary) -> Folded:
    """f(c...) -> c, unless zero is raised to a negative power."""
    return evaluate(op, partial(_INTEGER_FUNCTIONS[type(op)], width_of(op.result.type)))


@fold(tuple(_EXACT_FUNCTIONS), fed_by=ConstantLike)
def evaluate_exact_function(op: FloatUnary | FloatBinary) -> Folded:
    """f(c...) -> c, for signs and rounding, in any float type."""
    return evaluate(op, partial(_EXACT_FUNCTIONS[type(op)], format_of(op.result.type)))


@fold(ops.Classification, fed_by=ConstantLike)
def evaluate_classification(op: ops.Classification) -> Folded:
    """isnan(c) -> true or false, and likewise for the other classes, for a scalar or a splat."""
    bits = uniform_bits(op.operand)
    return None if bits is None else filled(op.result.type, _CLASSIFIERS[type(op)](format_of(op.operand.type), bits))


@fold(_LIBRARY_OPS, fed_by=ConstantLike)
def evaluate_library_function(op: FloatUnary | FloatBinary) -> Folded:
    """f(c...) -> c, in f32 and f64, as the C library computes it."""
    format_, is_excluded = format_of(op.result.type), _IS_EXCLUDED.get(type(op))
    name = "pow" if isinstance(op, ops.PowF) else op.name.removeprefix("math.")

    def compute(*operands: int) -> int | None:
        from tensoropt.dialects.math.utils.libm import c_function  # Importing ctypes takes milliseconds.

        if format_ not in (F32.format, F64.format) or (is_excluded and is_excluded(format_, *operands)):
            return None
        return c_function(name, format_.width)(*operands)

    return evaluate(op, compute)
