"""Reads and prints what the assembly formats of the ml_program dialect cannot say."""

from __future__ import annotations

from tensoropt.dialects.ml_program.ops import Global, Load
from tensoropt.ir.builtin.attributes import Attribute, SymbolRefAttr
from tensoropt.ir.builtin.types import Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import OperationState

SYNTAX = DialectSyntax("ml_program")


@SYNTAX.reads(Global)
def global_variable(
    op: OperationState, visibility: Token, mutable: object, name: Token, value: Attribute | None, type_: Type
) -> None:
    op.set(
        sym_name=string_value(name), sym_visibility=visibility.text, is_mutable=bool(mutable), value=value, type=type_
    )


@SYNTAX.prints(Global)
def print_global(op: Global, p: Printer) -> str:
    head = f" {op.sym_visibility or 'public'}{' mutable' * op.is_mutable} {SymbolRefAttr(op.sym_name)}"
    value = "" if op.value is None else f"({p.attribute(op.value)})"
    return f"{head}{value} : {p.type(op.type)}{p.attr_dict(op)}"


@SYNTAX.rule
def loaded_global(op: OperationState, *names: Token) -> list[Attribute]:
    return [SymbolRefAttr(*map(string_value, names))]


@SYNTAX.directive("loaded_global")
def print_loaded_global(op: Load, p: Printer) -> str:
    return f" {op.symbol} :"
