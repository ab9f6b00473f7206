"""Reads and prints what the complex dialect's assembly formats cannot say."""

from tensoropt.dialects.complex.ops import NumberAttr
from tensoropt.ir.asm_printer import AsmPrinter
from tensoropt.ir.builtin.attributes import FloatAttr
from tensoropt.ir.builtin.types import FloatType, Type
from tensoropt.syntax.builtin.literals import Literal, float_bits
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.state import ParseState

SYNTAX = DialectSyntax("complex")
SYNTAX.update(number=lambda _, minus, token: Literal(minus is not None, token))


@SYNTAX.rule
def number_parts(state: ParseState, type_: Type, *parts: Literal) -> list[FloatAttr]:
    if not isinstance(type_, FloatType):
        raise state.error("element type of the complex attribute must be float like type.")
    return [FloatAttr(float_bits(part, type_), type_) for part in parts]


@SYNTAX.directive("number_parts")
def print_number_parts(number: NumberAttr, p: AsmPrinter) -> str:
    return f":{p.type(number.real.type)} {number.real.print_element()}, {number.imaginary.print_element()}"
