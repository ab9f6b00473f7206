"""The math dialect's ops. Most belong to the arith dialect's families."""

from __future__ import annotations

from tensoropt.dialects.arith.ops.constraints import BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE
from tensoropt.dialects.arith.ops.elementwise import Elementwise, SameType, condition_on
from tensoropt.dialects.arith.ops.families import (
    FASTMATH_CLAUSE,
    RESULT_TYPE,
    FloatBinary,
    FloatUnary,
    HasFastMath,
    IntegerBinary,
    IntegerUnary,
)
from tensoropt.ir.declarations.fields import Operand, Result


class Classification(Elementwise, HasFastMath):
    assembly_format = "$operand attr-dict `:` type($operand)"

    operand = Operand(FLOAT_LIKE)
    result = Result(BOOL_LIKE, condition_on("operand"))


class Fma(SameType, HasFastMath):
    name = "math.fma"
    assembly_format = f"$a `,` $b `,` $c {FASTMATH_CLAUSE} {RESULT_TYPE}"

    a = Operand(FLOAT_LIKE)
    b = Operand(FLOAT_LIKE)
    c = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class ClampF(SameType, HasFastMath):
    name = "math.clampf"
    assembly_format = f"$value `to` ` ` `[` $min `,` $max `]` {FASTMATH_CLAUSE} {RESULT_TYPE}"

    value = Operand(FLOAT_LIKE)
    min = Operand(FLOAT_LIKE)
    max = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class FPowI(Elementwise, HasFastMath):
    name = "math.fpowi"
    assembly_format = f"$lhs `,` $rhs {FASTMATH_CLAUSE} attr-dict `:` type($lhs) `,` type($rhs)"
    all_types_match = ("lhs", "result")

    lhs = Operand(FLOAT_LIKE)
    rhs = Operand(INTEGER_LIKE)
    result = Result(FLOAT_LIKE)

    def verify_types(self) -> None:
        self.verify_same_shape()


class Sincos(Elementwise, HasFastMath):
    name = "math.sincos"
    assembly_format = f"$operand {FASTMATH_CLAUSE} attr-dict `:` type($operand)"
    all_types_match = ("operand", "sin", "cos")

    operand = Operand(FLOAT_LIKE)
    sin = Result(FLOAT_LIKE)
    cos = Result(FLOAT_LIKE)

    def result_names(self) -> list[str]:
        return ["sin", "cos"]


class AbsI(IntegerUnary):
    name = "math.absi"


class CountLeadingZeros(IntegerUnary):
    name = "math.ctlz"


class CountTrailingZeros(IntegerUnary):
    name = "math.cttz"


class CtPop(IntegerUnary):
    name = "math.ctpop"


class IPowI(IntegerBinary):
    name = "math.ipowi"


class IsFinite(Classification):
    name = "math.isfinite"


class IsInf(Classification):
    name = "math.isinf"


class IsNaN(Classification):
    name = "math.isnan"


class IsNormal(Classification):
    name = "math.isnormal"


class Atan2(FloatBinary):
    name = "math.atan2"


class CopySign(FloatBinary):
    name = "math.copysign"


class PowF(FloatBinary):
    name = "math.powf"


class AbsF(FloatUnary):
    name = "math.absf"


class Acos(FloatUnary):
    name = "math.acos"


class Acosh(FloatUnary):
    name = "math.acosh"


class Asin(FloatUnary):
    name = "math.asin"


class Asinh(FloatUnary):
    name = "math.asinh"


class Atan(FloatUnary):
    name = "math.atan"


class Atanh(FloatUnary):
    name = "math.atanh"


class Cbrt(FloatUnary):
    name = "math.cbrt"


class Ceil(FloatUnary):
    name = "math.ceil"


class Cos(FloatUnary):
    name = "math.cos"


class Cosh(FloatUnary):
    name = "math.cosh"


class Erf(FloatUnary):
    name = "math.erf"


class Erfc(FloatUnary):
    name = "math.erfc"


class Exp(FloatUnary):
    name = "math.exp"


class Exp2(FloatUnary):
    name = "math.exp2"


class ExpM1(FloatUnary):
    name = "math.expm1"


class Floor(FloatUnary):
    name = "math.floor"


class Log(FloatUnary):
    name = "math.log"


class Log10(FloatUnary):
    name = "math.log10"


class Log1p(FloatUnary):
    name = "math.log1p"


class Log2(FloatUnary):
    name = "math.log2"


class Round(FloatUnary):
    name = "math.round"


class RoundEven(FloatUnary):
    name = "math.roundeven"


class Rsqrt(FloatUnary):
    name = "math.rsqrt"


class Sin(FloatUnary):
    name = "math.sin"


class Sinh(FloatUnary):
    name = "math.sinh"


class Sqrt(FloatUnary):
    name = "math.sqrt"


class Tan(FloatUnary):
    name = "math.tan"


class Tanh(FloatUnary):
    name = "math.tanh"


class Trunc(FloatUnary):
    name = "math.trunc"
