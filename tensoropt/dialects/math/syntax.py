"""Reads and prints the math dialect's ops."""

from __future__ import annotations

from tensoropt.dialects.arith.elementwise import boolean_like
from tensoropt.dialects.arith.families import FloatBinary, FloatUnary, IntegerBinary, IntegerUnary
from tensoropt.dialects.arith.phrases import (
    add_families,
    check_type,
    flags_and_attributes,
    print_same_type,
    read_fastmath,
    read_same_type,
)
from tensoropt.dialects.math.ops import ClampF, Classification, Fma, FPowI, Sincos
from tensoropt.ir.types import Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printer import Printer
from tensoropt.syntax.statement import Statement

SYNTAX = DialectSyntax(__file__, "math.lark")
SYNTAX["_fastmath"] = read_fastmath


def read_classification(op: Statement, operand: Token, type_: Type) -> None:
    check_type(op, "operand", type_)
    op.add_operand(operand, type_)
    op.result_types = [boolean_like(type_)]


def print_classification(op: Classification, p: Printer) -> str:
    attributes = p.attr_dict(op, "fastmath") if op.fastmath else p.attr_dict(op)
    return f" {p.value(op.operand)}{attributes} : {p.type(op.operand.type)}"


def print_clamp(op: ClampF, p: Printer) -> str:
    bounds = p.values([op.min, op.max])
    return f" {p.value(op.value)} to [{bounds}]{flags_and_attributes(op, p)} : {p.type(op.result.type)}"


def read_integer_power(op: Statement, base: Token, power: Token, base_type: Type, power_type: Type) -> None:
    op.add_operands([base, power], [base_type, power_type])
    op.result_types = [base_type]


def print_integer_power(op: FPowI, p: Printer) -> str:
    return f"{print_same_type(op, p)}, {p.type(op.rhs.type)}"


add_families(
    SYNTAX,
    "math",
    (IntegerUnary, "integer_unary", read_same_type, print_same_type),
    (IntegerBinary, "integer_binary", read_same_type, print_same_type),
    (FloatUnary, "float_unary", read_same_type, print_same_type),
    (Sincos, "float_unary", read_same_type, print_same_type),
    (FloatBinary, "float_binary", read_same_type, print_same_type),
    (Fma, "float_ternary", read_same_type, print_same_type),
    (Classification, "classification", read_classification, print_classification),
    (ClampF, "clamp", read_same_type, print_clamp),
    (FPowI, "integer_power", read_integer_power, print_integer_power),
)
