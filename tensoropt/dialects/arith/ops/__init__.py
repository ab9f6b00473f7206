"""The arith dialect's ops. `families.py` has what they share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.arith.ops.constraints import (
    BITCASTABLE,
    BOOL_LIKE,
    FLOAT_LIKE,
    FLOAT_PREDICATE_ATTR,
    INTEGER_LIKE,
    INTEGER_PREDICATE_ATTR,
)
from tensoropt.dialects.arith.ops.elementwise import boolean_like, condition_on
from tensoropt.dialects.arith.ops.families import (
    CAST_TYPES,
    FASTMATH_CLAUSE,
    OVERFLOW_CLAUSE,
    Arithmetic,
    Cast,
    Compare,
    ExactBinary,
    Extended,
    FloatBinary,
    FloatToFloat,
    FloatToInteger,
    FloatUnary,
    HasFastMath,
    HasOverflowFlags,
    HasRoundingMode,
    IndexConversion,
    IntegerBinary,
    IntegerExtension,
    IntegerToFloat,
    IntegerToInteger,
    MulExtended,
    Narrowing,
    OverflowingBinary,
    ScalingCast,
    Shift,
    SignedDivision,
    UnsignedDivision,
    Widening,
    width_of,
)
from tensoropt.ir.builtin.attributes import Attribute, FloatAttr, IntegerAttr, TypedAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr, ElementsAttr
from tensoropt.ir.builtin.types import I1, INDEX, IntegerType, RankedType, ShapedType, Type, VectorType
from tensoropt.ir.declarations.constraints import TYPED_ATTR
from tensoropt.ir.declarations.fields import Operand, Property, Result
from tensoropt.ir.declarations.type_relations import TypeRelation, same_as
from tensoropt.ir.traits import Commutative, ConstantLike, MakesNoPoison
from tensoropt.ir.values import Value

_SCALING_TYPES = "attr-dict `:` type($source) `,` type($scale) `to` type($result)"
_SAME_AS_LHS = same_as("lhs", "requires all operands to have the same type")


class Constant(ConstantLike, MakesNoPoison):
    name = "arith.constant"
    assembly_format = "attr-dict $value"

    value = Property(TYPED_ATTR)
    result = Result(TypeRelation("value", lambda value: value.type))

    @classmethod
    def of(cls, value: TypedAttr) -> Self:
        return cls.build([], [value.type], value=value)

    @classmethod
    def index(cls, number: int) -> Self:
        return cls.of(IntegerAttr(number, INDEX))

    @staticmethod
    def fault_in(value: Attribute, type_: Type) -> str | None:
        """Why no such constant can be made, if none can."""
        if not isinstance(value, TypedAttr) or value.type is not type_:
            return "failed to verify that all of {value, result} have same type"
        if isinstance(type_, IntegerType) and type_.signedness:
            return "integer return type must be signless"
        if not isinstance(value, IntegerAttr | FloatAttr | ElementsAttr):
            return "value must be an integer, float, or elements attribute"
        is_splat = isinstance(value, DenseElementsAttr) and value.is_splat
        if isinstance(type_, VectorType) and type_.scalable_dims and not is_splat:
            # The misspelling is mlir-opt's, and tests match on it.
            return "intializing scalable vectors with elements attribute is not supported unless it's a vector splat"
        return None

    def verify(self) -> None:
        if fault := self.fault_in(self.value, self.result.type):
            raise self.error(fault)

    def constant_value(self) -> Attribute:
        return self.form.entries["value"]

    def result_names(self) -> list[str]:
        value = self.value
        if not isinstance(value, IntegerAttr):
            return ["cst"]
        if value.type is I1:
            return [value.print_element()]
        return [f"c{value.signed}" if value.type is INDEX else f"c{value.signed}_{value.type}"]


class AddI(OverflowingBinary, Commutative):
    name = "arith.addi"


class MulI(OverflowingBinary, Commutative):
    name = "arith.muli"
    is_named_by_operands = True

    def vscale_multiple(self) -> int | None:
        """The constant, if it multiplies `vector.vscale` by one."""
        for scale, factor in self.operands, self.operands[::-1]:
            if scale.op is not None and scale.op.name == "vector.vscale":
                return factor.constant_int
        return None

    def result_names(self) -> Sequence[str]:
        multiple = self.vscale_multiple() if len(self.operands) == 2 else None
        return () if multiple is None else (f"c{multiple}_vscale",)


class SubI(OverflowingBinary):
    name = "arith.subi"


class ShLI(Shift, OverflowingBinary):
    name = "arith.shli"


class DivUI(UnsignedDivision, ExactBinary):
    name = "arith.divui"


class DivSI(SignedDivision, ExactBinary):
    name = "arith.divsi"


class ShRUI(Shift, ExactBinary):
    name = "arith.shrui"


class ShRSI(Shift, ExactBinary):
    name = "arith.shrsi"


class CeilDivUI(UnsignedDivision):
    name = "arith.ceildivui"


class CeilDivSI(SignedDivision):
    name = "arith.ceildivsi"


class FloorDivSI(IntegerBinary):
    name = "arith.floordivsi"


class RemUI(IntegerBinary):
    name = "arith.remui"


class RemSI(IntegerBinary):
    name = "arith.remsi"


class AndI(IntegerBinary, Commutative):
    name = "arith.andi"


class OrI(IntegerBinary, Commutative):
    name = "arith.ori"


class XOrI(IntegerBinary, Commutative):
    name = "arith.xori"


class MaxSI(IntegerBinary, Commutative):
    name = "arith.maxsi"


class MaxUI(IntegerBinary, Commutative):
    name = "arith.maxui"


class MinSI(IntegerBinary, Commutative):
    name = "arith.minsi"


class MinUI(IntegerBinary, Commutative):
    name = "arith.minui"


class MulSIExtended(MulExtended):
    name = "arith.mulsi_extended"


class MulUIExtended(MulExtended):
    name = "arith.mului_extended"


class AddUIExtended(Extended):
    name = "arith.addui_extended"
    assembly_format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"
    all_types_match = ("lhs", "rhs", "sum")

    sum = Result(INTEGER_LIKE)
    overflow = Result(BOOL_LIKE)


class NegF(Arithmetic, FloatUnary):
    name = "arith.negf"


class AddF(FloatBinary, Commutative):
    name = "arith.addf"


class MulF(FloatBinary, Commutative):
    name = "arith.mulf"


class MaximumF(FloatBinary, Commutative):
    name = "arith.maximumf"


class MaxNumF(FloatBinary, Commutative):
    name = "arith.maxnumf"


class MinimumF(FloatBinary, Commutative):
    name = "arith.minimumf"


class MinNumF(FloatBinary, Commutative):
    name = "arith.minnumf"


class SubF(FloatBinary):
    name = "arith.subf"


class DivF(FloatBinary):
    name = "arith.divf"


class RemF(FloatBinary):
    name = "arith.remf"


class ExtUI(IntegerExtension):
    name = "arith.extui"


class ExtSI(IntegerExtension):
    name = "arith.extsi"


class TruncI(IntegerToInteger, Narrowing, HasOverflowFlags):
    name = "arith.trunci"
    assembly_format = f"$source {OVERFLOW_CLAUSE} {CAST_TYPES}"


class ExtF(FloatToFloat, Widening):
    name = "arith.extf"
    assembly_format = f"$source {FASTMATH_CLAUSE} {CAST_TYPES}"


class TruncF(FloatToFloat, Narrowing, HasRoundingMode):
    name = "arith.truncf"
    assembly_format = f"$source ($roundingmode^)? {FASTMATH_CLAUSE} {CAST_TYPES}"


class ScalingExtF(ScalingCast, Widening):
    name = "arith.scaling_extf"
    assembly_format = f"$source `,` $scale {FASTMATH_CLAUSE} {_SCALING_TYPES}"


class ScalingTruncF(ScalingCast, Narrowing, HasRoundingMode):
    name = "arith.scaling_truncf"
    assembly_format = f"$source `,` $scale ($roundingmode^)? {FASTMATH_CLAUSE} {_SCALING_TYPES}"


class UIToFP(IntegerToFloat):
    name = "arith.uitofp"


class SIToFP(IntegerToFloat):
    name = "arith.sitofp"


class FPToUI(FloatToInteger):
    name = "arith.fptoui"


class FPToSI(FloatToInteger):
    name = "arith.fptosi"


class IndexCast(IndexConversion):
    name = "arith.index_cast"


class IndexCastUI(IndexConversion):
    name = "arith.index_castui"


class Bitcast(Cast):
    name = "arith.bitcast"

    source = Operand(BITCASTABLE)
    result = Result(BITCASTABLE)

    @staticmethod
    def converts(source: Type, result: Type) -> bool:
        return width_of(source) == width_of(result)


class CmpI(Compare):
    name = "arith.cmpi"
    assembly_format = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"

    predicate = Property(INTEGER_PREDICATE_ATTR)
    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE, _SAME_AS_LHS)
    result = Result(BOOL_LIKE, condition_on("lhs"))


class CmpF(Compare, HasFastMath):
    name = "arith.cmpf"
    assembly_format = f"$predicate `,` $lhs `,` $rhs {FASTMATH_CLAUSE} attr-dict `:` type($lhs)"

    predicate = Property(FLOAT_PREDICATE_ATTR)
    lhs = Operand(FLOAT_LIKE)
    rhs = Operand(FLOAT_LIKE, _SAME_AS_LHS)
    result = Result(BOOL_LIKE, condition_on("lhs"))


class Select(Arithmetic):
    name = "arith.select"
    assembly_format = (
        "$condition `,` $true_value `,` $false_value attr-dict `:` "
        "custom<select_types>(type($condition), type($result))"
    )
    all_types_match = ("true_value", "false_value", "result")

    condition = Operand(BOOL_LIKE)
    true_value = Operand()
    false_value = Operand()
    result = Result()

    @classmethod
    def of(cls, condition: Value, true_value: Value, false_value: Value) -> Self:
        return cls.build([condition, true_value, false_value], [true_value.type])

    def verify_types(self) -> None:
        condition, result = self.condition.type, self.result.type
        shapes = {it.shape if isinstance(it, RankedType) else () for it in (condition, result)}
        if condition is not I1 and (not isinstance(result, ShapedType) or len(shapes) > 1):
            raise self.error("failed to verify that condition is signless i1 or has matching shape")

    def verify(self) -> None:
        super().verify()
        condition, expected = self.condition.type, boolean_like(self.result.type)
        if condition not in (I1, expected):
            raise self.error(
                "expected condition type to have the same shape as the result type, "
                f"expected '{expected}', but got '{condition}'"
            )
