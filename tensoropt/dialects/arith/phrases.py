"""The syntax that the arith and math dialects share."""

from __future__ import annotations

from tensoropt.dialects.arith.constraints import FASTMATH, OVERFLOW
from tensoropt.dialects.arith.families import ExactBinary, FloatToFloat, HasFastMath, HasOverflowFlags, HasRoundingMode
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import OP_KINDS
from tensoropt.ir.types import Type
from tensoropt.syntax.dialect import DialectSyntax, OpReader, PrintFunction
from tensoropt.syntax.grammar import RuleFunction
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printer import Printer
from tensoropt.syntax.statement import Statement

# A family of ops, the grammar's rule for it, and the functions that read and print it.
FamilySyntax = tuple[type[Operation], str, RuleFunction, PrintFunction]


def add_families(syntax: DialectSyntax, dialect: str, *rows: FamilySyntax) -> None:
    kinds = [kind for kind in OP_KINDS.values() if kind.dialect == dialect]
    for family, rule, read, print_ in rows:
        members = [kind for kind in kinds if issubclass(kind, family)]
        syntax[rule] = read
        syntax.readers.update({kind.name: OpReader(kind, rule) for kind in members})
        syntax.prints(*members)(print_)


def read_fastmath(op: Statement, *words: Token) -> None:
    if words:
        op.set(fastmath=op.enum(FASTMATH, *words))


def read_same_type(op: Statement, *children: Token | Type) -> None:
    """`%a, %b : f32`, where all operands and results have that type."""
    type_ = children[-1]
    assert isinstance(type_, Type)
    op.add_operands([it for it in children if isinstance(it, Token)], type_)
    op.result_types = [type_] * len(op.kind.result_fields)


def check_type(op: Statement, name: str, type_: Type) -> None:
    """Of the first operand, where the result's type is derived from it."""
    constraint = op.kind.operand_fields[0].constraint
    if not constraint.accepts(type_):
        raise op.error(f"'{name}' must be {constraint.description}, but got '{type_}'")


def print_same_type(op: Operation, p: Printer) -> str:
    return f" {p.values(op.operands)}{flags_and_attributes(op, p)} : {p.type(op.operand_types[0])}"


def flags_and_attributes(op: Operation, p: Printer) -> str:
    text = ""
    if isinstance(op, HasOverflowFlags) and op.overflow_flags:
        text += f" overflow<{OVERFLOW.of(*op.overflow_flags).text}>"
    if isinstance(op, ExactBinary) and op.is_exact:
        text += " exact"
    if isinstance(op, HasRoundingMode) and op.roundingmode:
        text += f" {op.roundingmode}"
    # Where the flags are optional, even an empty set of them is written.
    fastmath = op.fastmath if isinstance(op, FloatToFloat) else (isinstance(op, HasFastMath) and op.fastmath) or None
    if fastmath is not None:
        text += f" fastmath<{FASTMATH.of(*fastmath).text}>"
    return text + p.attr_dict(op)
