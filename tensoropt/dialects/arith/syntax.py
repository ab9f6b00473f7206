"""Reads and prints the arith dialect's ops."""

from __future__ import annotations

from tensoropt.dialects.arith import families
from tensoropt.dialects.arith.constraints import FLOAT_PREDICATES, INTEGER_PREDICATES, OVERFLOW, ROUNDING_MODES
from tensoropt.dialects.arith.elementwise import boolean_like
from tensoropt.dialects.arith.ops import (
    AddUIExtended,
    CmpF,
    CmpI,
    Constant,
    ExtF,
    ScalingExtF,
    ScalingTruncF,
    Select,
    TruncF,
    TruncI,
)
from tensoropt.dialects.arith.phrases import (
    add_families,
    check_type,
    flags_and_attributes,
    print_same_type,
    read_fastmath,
    read_same_type,
)
from tensoropt.ir.attributes import Attribute, TypedAttr
from tensoropt.ir.operation import Operation
from tensoropt.ir.types import I1, ShapedType, Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.printer import Printer
from tensoropt.syntax.statement import Statement

SYNTAX = DialectSyntax(__file__, "arith.lark")
SYNTAX["_fastmath"] = read_fastmath


@SYNTAX.rule
def _overflow(op: Statement, *words: Token) -> None:
    if words:
        op.set(overflow_flags=op.enum(OVERFLOW, *words))


@SYNTAX.rule
def _exact(op: Statement, word: Token | None) -> None:
    op.set(is_exact=word is not None)


@SYNTAX.rule
def _rounding_mode(op: Statement, word: Token | None) -> None:
    if word:
        op.set(roundingmode=_case(op, "roundingmode", word, ROUNDING_MODES))


@SYNTAX.rule
def _predicate(op: Statement, word: Token) -> None:
    op.set(predicate=_case(op, "predicate", word, INTEGER_PREDICATES if op.kind is CmpI else FLOAT_PREDICATES))


def _case(op: Statement, key: str, word: Token, cases: tuple[str, ...]) -> str:
    if (case := string_value(word)) in cases:
        return case
    if word.kind == "STRING":
        raise op.error(f"invalid {key} attribute specification: {word.text}", word)
    raise op.error(
        f"expected string or keyword containing one of the following enum values for attribute '{key}' "
        f"[{', '.join(cases)}]",
        word,
    )


@SYNTAX.reads(Constant)
def constant(op: Statement, value: Attribute) -> None:
    if not isinstance(value, TypedAttr):
        raise op.error("invalid kind of attribute specified")
    op.set(value=value)
    op.result_types = [value.type]


@SYNTAX.prints(Constant)
def print_constant(op: Constant, p: Printer) -> str:
    return f"{p.attr_dict(op)} {p.attribute(op.value)}"


def read_add_extended(op: Statement, lhs: Token, rhs: Token, sum_: Type, overflow: Type) -> None:
    op.add_operands([lhs, rhs], sum_)
    op.result_types = [sum_, overflow]


def print_add_extended(op: AddUIExtended, p: Printer) -> str:
    return f" {p.values(op.operands)}{p.attr_dict(op)} : {p.types(op.result_types)}"


def read_cast(op: Statement, *children: Token | Type) -> None:
    types = [it for it in children if isinstance(it, Type)]
    op.add_operands([it for it in children if isinstance(it, Token)], types[:-1])
    op.result_types = types[-1:]


def print_cast(op: Operation, p: Printer) -> str:
    head = f" {p.values(op.operands)}{flags_and_attributes(op, p)}"
    return f"{head} : {p.types(op.operand_types)} to {p.types(op.result_types)}"


def read_comparison(op: Statement, lhs: Token, rhs: Token, type_: Type) -> None:
    check_type(op, "lhs", type_)
    op.add_operands([lhs, rhs], type_)
    op.result_types = [boolean_like(type_)]


def print_comparison(op: families.Compare, p: Printer) -> str:
    return f" {op.predicate},{print_same_type(op, p)}"


@SYNTAX.reads(Select)
def select(op: Statement, condition: Token, true: Token, false: Token, mask: Type | None, type_: Type) -> None:
    op.add_operands([condition, true, false], [mask or I1, type_, type_])
    op.result_types = [type_]


@SYNTAX.prints(Select)
def print_select(op: Select, p: Printer) -> str:
    types = [op.condition.type] * isinstance(op.condition.type, ShapedType) + [op.result.type]
    return f" {p.values(op.operands)}{p.attr_dict(op)} : {p.types(types)}"


# Where families overlap, the later row holds.
add_families(
    SYNTAX,
    "arith",
    (families.FloatUnary, "float_unary", read_same_type, print_same_type),
    (families.IntegerBinary, "integer_binary", read_same_type, print_same_type),
    (families.OverflowingBinary, "overflowing_binary", read_same_type, print_same_type),
    (families.ExactBinary, "exact_binary", read_same_type, print_same_type),
    (families.FloatBinary, "float_binary", read_same_type, print_same_type),
    (families.MulExtended, "integer_binary", read_same_type, print_same_type),
    (AddUIExtended, "add_extended", read_add_extended, print_add_extended),
    (families.Cast, "plain_cast", read_cast, print_cast),
    (TruncI, "integer_truncation", read_cast, print_cast),
    (ExtF, "float_extension", read_cast, print_cast),
    (TruncF, "float_truncation", read_cast, print_cast),
    (ScalingExtF, "scaling_extension", read_cast, print_cast),
    (ScalingTruncF, "scaling_truncation", read_cast, print_cast),
    (CmpI, "integer_comparison", read_comparison, print_comparison),
    (CmpF, "float_comparison", read_comparison, print_comparison),
)
