"""The complex dialect's ops, and its attribute."""

from __future__ import annotations

from typing import Self

from tensoropt.dialects.arith.ops.constraints import FASTMATH_ATTR, Flags
from tensoropt.dialects.arith.ops.elementwise import SameType
from tensoropt.dialects.arith.ops.families import FASTMATH_CLAUSE, Arithmetic, Binary, FloatBinary, HasFastMath
from tensoropt.ir.asm_printer import AsmPrinter
from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute, FloatAttr, IntegerAttr
from tensoropt.ir.builtin.types import ComplexType, FloatType, IntegerType, Type
from tensoropt.ir.declarations.constraints import ANY_I1, TypeConstraint, attribute_of, is_signless_integer
from tensoropt.ir.declarations.fields import Operand, OptionalProperty, Property, Result
from tensoropt.ir.declarations.parametric import DialectAttribute, Parameter
from tensoropt.ir.declarations.type_relations import FAILED, TypeRelation
from tensoropt.ir.traits import ConstantLike, MakesNoPoison, Pure

_FLOAT = TypeConstraint.of_class("floating-point", FloatType)
_COMPLEX = TypeConstraint(
    "complex type with floating-point elements",
    lambda it: isinstance(it, ComplexType) and isinstance(it.element, FloatType),
    base=ComplexType,
)
_FLOAT_ATTR = attribute_of("a float", FloatAttr)


def _part_of_complex(what: str) -> TypeRelation:
    return TypeRelation("complex", lambda it: it.element, f"{FAILED} complex element type matches {what} type")


class NumberAttr(DialectAttribute):
    name = "complex.number"
    assembly_format = "`<` custom<number_parts>($real, $imaginary) `>`"

    real = Parameter(_FLOAT_ATTR)
    imaginary = Parameter(_FLOAT_ATTR)

    def print(self, printer: AsmPrinter) -> str:
        return f"{super().print(printer)} : {printer.type(ComplexType(self.real.type))}"


class Constant(ConstantLike, MakesNoPoison):
    name = "complex.constant"
    assembly_format = "$value attr-dict `:` type($result)"
    result_name = "cst"

    value = Property(attribute_of("array attribute", ArrayAttr))
    result = Result(TypeConstraint.of_class("complex-type", ComplexType, base=ComplexType))

    @classmethod
    def of(cls, value: ArrayAttr, type_: Type) -> Self:
        return cls.build([], [type_], value=value)

    @staticmethod
    def fault_in(value: ArrayAttr, type_: ComplexType) -> str | None:
        """Why no such constant can be made, if none can."""
        if len(value.elements) != 2:
            return "requires 'value' to be a complex constant, represented as array of two values"
        types = [part.type for part in value.elements if isinstance(part, FloatAttr | IntegerAttr)]
        if len(types) != 2:
            return "requires attribute's elements to be float or integer attributes"
        if types != [type_.element] * 2:
            return (
                f"requires attribute's element types ('{types[0]}', '{types[1]}') "
                f"to match the element type of the op's return type ('{type_.element}')"
            )
        return None

    def verify(self) -> None:
        assert isinstance(self.result.type, ComplexType)
        if fault := self.fault_in(self.value, self.result.type):
            raise self.error(fault)

    def constant_value(self) -> Attribute:
        return self.value


class Create(Pure, MakesNoPoison):
    name = "complex.create"
    assembly_format = "$real `,` $imaginary attr-dict `:` type($complex)"
    all_types_match = ("real", "imaginary")

    real = Operand(_FLOAT, _part_of_complex("real operand"))
    imaginary = Operand(_FLOAT, _part_of_complex("imaginary operand"))
    complex = Result(_COMPLEX)


class Bitcast(Pure, MakesNoPoison):
    name = "complex.bitcast"
    assembly_format = "$operand attr-dict `:` type($operand) `to` type($result)"

    operand = Operand()
    result = Result()

    def verify(self) -> None:
        source, result = self.operand.type, self.result.type
        if source is result:
            return
        for what, type_ in ("operand", source), ("result", result):
            if not isinstance(type_, IntegerType | FloatType | ComplexType):
                raise self.error(f"{what} must be int/float/complex")
        if isinstance(source, ComplexType) == isinstance(result, ComplexType):
            raise self.error("requires that either input or output has a complex type")
        if _width(source) != _width(result):
            raise self.error("casting bitwidths do not match")


def _width(type_: Type) -> int:
    if isinstance(type_, ComplexType):
        return 2 * _width(type_.element)
    assert isinstance(type_, IntegerType | FloatType)
    return type_.width


class PowI(Arithmetic):
    name = "complex.powi"
    assembly_format = f"$lhs `,` $rhs {FASTMATH_CLAUSE} attr-dict `:` type($result) `,` type($rhs)"
    all_types_match = ("lhs", "result")

    lhs = Operand(_COMPLEX)
    rhs = Operand(TypeConstraint("signless integer", is_signless_integer, base=IntegerType))
    fastmath: OptionalProperty[Flags] = OptionalProperty(FASTMATH_ATTR)
    result = Result(_COMPLEX)


class Equality(Arithmetic):
    assembly_format = "$lhs `,` $rhs attr-dict `:` type($lhs)"
    all_types_match = ("lhs", "rhs")

    lhs = Operand(_COMPLEX)
    rhs = Operand(_COMPLEX)
    result = Result(ANY_I1)


class ComplexUnary(Arithmetic, HasFastMath):
    assembly_format = f"$complex {FASTMATH_CLAUSE} attr-dict `:` type($complex)"

    complex = Operand(_COMPLEX)
    result = Result(_COMPLEX)


class ComplexToReal(ComplexUnary):
    result = Result(_FLOAT, _part_of_complex("result"))


class ComplexToComplex(ComplexUnary, SameType):
    pass


class ComplexBinary(Binary, HasFastMath):
    assembly_format = FloatBinary.assembly_format

    lhs = Operand(_COMPLEX)
    rhs = Operand(_COMPLEX)
    result = Result(_COMPLEX)


class Eq(Equality):
    name = "complex.eq"


class NEq(Equality):
    name = "complex.neq"


class Abs(ComplexToReal):
    name = "complex.abs"


class Angle(ComplexToReal):
    name = "complex.angle"


class Im(ComplexToReal):
    name = "complex.im"


class Re(ComplexToReal):
    name = "complex.re"


class Add(ComplexBinary):
    name = "complex.add"


class Atan2(ComplexBinary):
    name = "complex.atan2"


class Div(ComplexBinary):
    name = "complex.div"


class Mul(ComplexBinary):
    name = "complex.mul"


class Pow(ComplexBinary):
    name = "complex.pow"


class Sub(ComplexBinary):
    name = "complex.sub"


class Conj(ComplexToComplex):
    name = "complex.conj"


class Cos(ComplexToComplex):
    name = "complex.cos"


class Exp(ComplexToComplex):
    name = "complex.exp"


class Expm1(ComplexToComplex):
    name = "complex.expm1"


class Log(ComplexToComplex):
    name = "complex.log"


class Log1p(ComplexToComplex):
    name = "complex.log1p"


class Neg(ComplexToComplex):
    name = "complex.neg"


class Rsqrt(ComplexToComplex):
    name = "complex.rsqrt"


class Sign(ComplexToComplex):
    name = "complex.sign"


class Sin(ComplexToComplex):
    name = "complex.sin"


class Sqrt(ComplexToComplex):
    name = "complex.sqrt"


class Tan(ComplexToComplex):
    name = "complex.tan"


class Tanh(ComplexToComplex):
    name = "complex.tanh"
