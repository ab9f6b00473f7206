"""The families of arith ops. Each holds the fields, builder and verifier that its ops share."""

from __future__ import annotations

from typing import Any, Self

from tensoropt.dialects.arith.ops.constraints import (
    FASTMATH_ATTR,
    FIXED_WIDTH_LIKE,
    FLOAT_LIKE,
    INDEX_CASTABLE,
    INTEGER_LIKE,
    NO_FLAGS,
    OVERFLOW_ATTR,
    ROUNDING_MODE_ATTR,
    Flags,
)
from tensoropt.dialects.arith.ops.elementwise import Elementwise, SameType, encoding_of
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.enums import EnumAttr
from tensoropt.ir.builtin.types import (
    INDEX,
    FloatType,
    IndexType,
    IntegerType,
    RankedTensorType,
    Shape,
    TensorType,
    Type,
    element_type_of,
    have_compatible_shapes,
)
from tensoropt.ir.declarations.fields import Flag, Operand, OptionalProperty, Property, Result
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import Commutative
from tensoropt.ir.values import Value

# Parts of assembly formats.
FASTMATH_CLAUSE = "(`fastmath` `` $fastmath^)?"
OVERFLOW_CLAUSE = "(`overflow` `` $overflow_flags^)?"
RESULT_TYPE = "attr-dict `:` type($result)"
CAST_TYPES = "attr-dict `:` type($source) `to` type($result)"


class Arithmetic(Elementwise):
    """An op that makes poison only where a flag allows it."""

    def may_make_poison(self) -> bool:
        flags = {flag for it in self.properties.values() if isinstance(it, EnumAttr) for flag in it.cases}
        return "isExact" in self.properties or not flags.isdisjoint({"nsw", "nuw", "nnan", "ninf"})


class HasFastMath(Operation):
    fastmath = Property(FASTMATH_ATTR, default=NO_FLAGS)


class HasOverflowFlags(Operation):
    overflow_flags = Property(OVERFLOW_ATTR, default=NO_FLAGS, key="overflowFlags")


class HasRoundingMode(Operation):
    roundingmode = OptionalProperty(ROUNDING_MODE_ATTR)


class Unary(SameType):
    assembly_format = f"$operand {RESULT_TYPE}"

    operand = Operand()
    result = Result()

    @classmethod
    def of(cls, operand: Value, **properties: Any) -> Self:
        return cls.build([operand], [operand.type], **properties)


class IntegerUnary(Unary):
    operand = Operand(INTEGER_LIKE)
    result = Result(INTEGER_LIKE)


class FloatUnary(Unary, HasFastMath):
    assembly_format = f"$operand {FASTMATH_CLAUSE} {RESULT_TYPE}"

    operand = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class Binary(Arithmetic, SameType):
    assembly_format = f"$lhs `,` $rhs {RESULT_TYPE}"

    lhs = Operand()
    rhs = Operand()
    result = Result()

    @classmethod
    def of(cls, lhs: Value, rhs: Value, **properties: Any) -> Self:
        return cls.build([lhs, rhs], [lhs.type], **properties)


class IntegerBinary(Binary):
    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE)
    result = Result(INTEGER_LIKE)


class OverflowingBinary(IntegerBinary, HasOverflowFlags):
    """An integer op that wraps, or under `nsw` or `nuw` gives poison where it would."""

    assembly_format = f"$lhs `,` $rhs {OVERFLOW_CLAUSE} {RESULT_TYPE}"


class ExactBinary(IntegerBinary):
    """An integer op that under `exact` gives poison where it would drop bits that are not zero."""

    assembly_format = f"$lhs `,` $rhs (`exact` $is_exact^)? {RESULT_TYPE}"

    is_exact = Flag(key="isExact")


def constant_elements(value: Value) -> list[int]:
    """Read as signed. Empty unless it is a constant."""
    constant = value.constant
    if isinstance(constant, DenseElementsAttr):
        elements = [constant.element(it) for it in range(1 if constant.is_splat else constant.type.element_count)]
        return [it.signed for it in elements if isinstance(it, IntegerAttr)]
    return [constant.signed] if isinstance(constant, IntegerAttr) else []


class UnsignedDivision(IntegerBinary):
    def is_speculatable(self) -> bool:
        divisors = constant_elements(self.rhs)
        return bool(divisors) and 0 not in divisors


class SignedDivision(IntegerBinary):
    def is_speculatable(self) -> bool:
        """Dividing by -1 may overflow."""
        divisors = constant_elements(self.rhs)
        return bool(divisors) and (min(divisors) > 0 or max(divisors) < -1)


class Shift(IntegerBinary):
    def may_make_poison(self) -> bool:
        amount = self.rhs.constant_int
        return amount is None or not 0 <= amount < width_of(self.result.type) or super().may_make_poison()


class FloatBinary(Binary, HasFastMath):
    assembly_format = f"$lhs `,` $rhs {FASTMATH_CLAUSE} {RESULT_TYPE}"

    lhs = Operand(FLOAT_LIKE)
    rhs = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class Extended(Arithmetic, Commutative):
    """An integer op whose second result holds what does not fit in the first."""

    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE)

    def result_names(self) -> list[str]:
        return [field.name for field in self.result_fields]


class MulExtended(Extended):
    assembly_format = "$lhs `,` $rhs attr-dict `:` type($lhs)"
    all_types_match = ("lhs", "rhs", "low", "high")

    low = Result(INTEGER_LIKE)
    high = Result(INTEGER_LIKE)


class Compare(Arithmetic):
    predicate: Property[str]
    lhs = Operand()
    rhs = Operand()
    result = Result()

    @classmethod
    def of(cls, predicate: str, lhs: Value, rhs: Value) -> Self:
        return cls.build([lhs, rhs], predicate=predicate)


class Cast(Arithmetic):
    assembly_format = f"$source {CAST_TYPES}"

    source = Operand(key="in_")
    result = Result()

    @classmethod
    def of(cls, source: Value, type_: Type, **properties: Any) -> Self:
        return cls.build([source], [type_], **properties)

    @staticmethod
    def converts(source: Type, result: Type) -> bool:
        """Whether it goes between these element types, each of which the fields allow."""
        return True

    def verify_types(self) -> None:
        source, result = self.source.type, self.result.type
        shape = _tensor_shape(source)
        if shape is None or shape != _tensor_shape(result):
            raise self.error("failed to verify that input and output have the same tensor dimensions")
        if len(self.operands) == 1:
            self.verify_same_shape()
        both_ranked = isinstance(source, RankedTensorType) and isinstance(result, RankedTensorType)
        if (
            (both_ranked and encoding_of(source) is not encoding_of(result))
            or not have_compatible_shapes(source, result)
            or not self.converts(element_type_of(source), element_type_of(result))
        ):
            sources = ", ".join(f"'{it}'" for it in self.operand_types)
            plural = "s" * (len(self.operands) > 1)
            raise self.error(f"operand type{plural} {sources} and result type '{result}' are cast incompatible")


class Widening(Cast):
    @staticmethod
    def converts(source: Type, result: Type) -> bool:
        return width_of(source) < width_of(result)


class Narrowing(Cast):
    @staticmethod
    def converts(source: Type, result: Type) -> bool:
        return width_of(source) > width_of(result)


class IntegerToInteger(Cast):
    source = Operand(FIXED_WIDTH_LIKE)
    result = Result(FIXED_WIDTH_LIKE)


class IntegerExtension(IntegerToInteger, Widening):
    pass


class IntegerToFloat(Cast):
    source = Operand(FIXED_WIDTH_LIKE)
    result = Result(FLOAT_LIKE)


class FloatToInteger(Cast):
    source = Operand(FLOAT_LIKE)
    result = Result(FIXED_WIDTH_LIKE)

    def may_make_poison(self) -> bool:
        return True


class FloatToFloat(Cast):
    source = Operand(FLOAT_LIKE)
    fastmath: OptionalProperty[Flags] = OptionalProperty(FASTMATH_ATTR)
    result = Result(FLOAT_LIKE)


class ScalingCast(FloatToFloat):
    scale = Operand(FLOAT_LIKE)


class IndexConversion(Cast):
    source = Operand(INDEX_CASTABLE)
    result = Result(INDEX_CASTABLE)

    @staticmethod
    def converts(source: Type, result: Type) -> bool:
        return (source is INDEX) != (result is INDEX)


def width_of(type_: Type) -> int:
    """Of a scalar, or of each element."""
    element = element_type_of(type_)
    assert isinstance(element, IntegerType | IndexType | FloatType)
    return element.width


def _tensor_shape(type_: Type) -> Shape | None:
    """None if it is unranked, and empty if it is no tensor."""
    if not isinstance(type_, TensorType):
        return ()
    return type_.shape if isinstance(type_, RankedTensorType) else None
