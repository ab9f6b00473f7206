"""The linalg ops that only old releases have, or have in this shape."""

from __future__ import annotations

from functools import cache
from typing import ClassVar

from tensoropt.dialects.linalg.ops import BatchMatmul, Fill, Map, Matmul, MatmulLike, Reduce, bodies
from tensoropt.dialects.linalg.ops.aggregates import (
    Aggregate,
    WinogradFilterTransform,
    WinogradInputTransform,
    WinogradOutputTransform,
    ins_and_outs,
)
from tensoropt.dialects.linalg.ops.bodies import Formula, Named
from tensoropt.dialects.linalg.ops.named import Pointwise, Subscripted, WithCast, decode_maps
from tensoropt.dialects.linalg.ops.scalars import BINARY_FN, UNARY_FN, ScalarBuilder
from tensoropt.ir.builtin.enums import EnumAttr, Enumeration
from tensoropt.ir.builtin.types import F64
from tensoropt.ir.declarations.constraints import ANY_RANKED_TENSOR, I64_ATTR, case_of
from tensoropt.ir.declarations.fields import Operand, OptionalProperty, Property, Result, index_list
from tensoropt.ir.operation import Operation
from tensoropt.ir.unregistered import op_kind
from tensoropt.ir.values import Value
from tensoropt.shapes.loops import Maps
from tensoropt.syntax.releases.dialect import retired


@retired("linalg.init_tensor")
class InitTensor(Operation):
    assembly_format = "` ` `[` $mixed_sizes `]` attr-dict `:` type($result)"

    mixed_sizes, sizes, static_sizes = index_list()
    result = Result(ANY_RANKED_TENSOR)

    def verify(self) -> None:
        if self.static_sizes != self.result.shape:
            raise self.error(f"has sizes that do not match its type '{self.result.type}'")


class FillInParentheses(Fill):
    has_segments = False


class CastingFill(Fill):
    """Its body casts the value, as that of any fill once did."""

    formula = staticmethod(bodies.cast_input)


class MapWithoutInit(Map):
    pass


class ReduceWithBody(Reduce):
    """It is never written in the short form."""


@cache
def cast_then_apply(function: str) -> Formula:
    return lambda b, *values: b.apply(function, *[b.cast(value, values[-1].type) for value in values[:-1]])


class Elemwise(WithCast, Pointwise):
    """Casts its inputs to the output's element type, and applies `fun`."""

    functions: ClassVar[Enumeration]
    default_function: ClassVar[str]

    @property
    def function(self) -> str:
        fun = self.properties.get("fun")  # The body is built before the property is verified.
        return fun.text if isinstance(fun, EnumAttr) and fun.enumeration is self.functions else self.default_function

    @property
    def formula(self) -> Formula:
        return cast_then_apply(self.function)


@retired("linalg.elemwise_unary")
class ElemwiseUnary(Elemwise):
    input_count = 1
    functions, default_function = UNARY_FN, "exp"

    fun = OptionalProperty(case_of("unary function", UNARY_FN))


@retired("linalg.elemwise_binary")
class ElemwiseBinary(Elemwise):
    input_count = 2
    functions, default_function = BINARY_FN, "add"

    fun = OptionalProperty(case_of("binary function", BINARY_FN))


def _soft_plus(b: ScalarBuilder, value: Value, out: Value) -> Value:
    one = b.cast(b.constant(1, F64), out.type)
    return b.apply("log", b.apply("add", one, b.apply("exp", b.cast(value, out.type))))


@retired("linalg.soft_plus_2d")
class SoftPlus2D(Pointwise):
    input_count = 1
    formula = staticmethod(_soft_plus)


class MatmulVariant(Subscripted):
    """What `general` now says with its properties."""

    general: ClassVar[type[MatmulLike]]
    formula = staticmethod(bodies.multiply_add)

    @property
    def indexing_maps(self) -> Maps:
        return decode_maps(self.subscripts)


def _variant(mnemonic: str, subscripts: str, *mixins: type[Named], **members: object) -> type[MatmulVariant]:
    members |= {"subscripts": subscripts, "general": BatchMatmul if subscripts.startswith("b") else Matmul}
    return retired(f"linalg.{mnemonic}")(type(mnemonic.title().replace("_", ""), (*mixins, MatmulVariant), members))


MATMUL_UNSIGNED = _variant("matmul_unsigned", Matmul.subscripts, casts_unsigned=True)
MATMUL_VARIANTS = (
    _variant("matmul_transpose_a", "mnk: km kn mn", WithCast),
    _variant("matmul_transpose_b", "mnk: mk nk mn", WithCast),
    _variant("batch_matmul_transpose_a", "bmnk: bkm bkn bmn"),
    _variant("batch_matmul_transpose_b", "bmnk: bmk bnk bmn"),
    MATMUL_UNSIGNED,
)


CONV_FGCHW, CONV_GFCHW = (op_kind(f"linalg.conv_2d_ngchw_{layout}") for layout in ("fgchw", "gfchw"))
MISNAMED_CONV_GFCHW: type[Operation] = retired(CONV_FGCHW.name)(type("MisnamedConvGfchw", (CONV_GFCHW,), {}))


class WinogradWithMAndR(Aggregate):
    assembly_format = f"attr-dict `m` `(` $m `)` `r` `(` $r `)` {ins_and_outs('input')} `->` type($result)"

    input = Operand()
    output = Operand()
    result = Result()
    m = Property(I64_ATTR)
    r = Property(I64_ATTR)


WINOGRAD_WITH_M_AND_R: dict[type[Operation], type[WinogradWithMAndR]] = {
    kind: retired(kind.name)(type(kind.__name__, (WinogradWithMAndR,), {}))
    for kind in (WinogradFilterTransform, WinogradInputTransform, WinogradOutputTransform)
}
