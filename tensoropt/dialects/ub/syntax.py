"""Reads and prints the ub dialect's ops."""

from __future__ import annotations

from tensoropt.dialects.ub.ops import POISON, Poison, Unreachable
from tensoropt.ir.attributes import Attribute
from tensoropt.ir.types import Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.printer import Printer
from tensoropt.syntax.statement import Statement

SYNTAX = DialectSyntax(__file__, "ub.lark")


@SYNTAX.reads(Poison)
def poison(op: Statement, value: Attribute | None, type_: Type) -> None:
    if value not in (None, POISON):
        raise op.error("invalid kind of attribute specified")
    op.result_types = [type_]


@SYNTAX.prints(Poison)
def print_poison(op: Poison, p: Printer) -> str:
    return f"{p.attr_dict(op)} : {p.type(op.result.type)}"


@SYNTAX.reads(Unreachable)
def unreachable(op: Statement) -> None:
    """It has nothing but attributes."""


@SYNTAX.prints(Unreachable)
def print_unreachable(op: Unreachable, p: Printer) -> str:
    return p.attr_dict(op)
