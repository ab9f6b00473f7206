"""Reads and prints the builtin dialect's ops."""

from __future__ import annotations

from tensoropt.dialects.builtin.ops import Module, UnrealizedConversionCast
from tensoropt.ir.attributes import SymbolRefAttr
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.operation import Operation
from tensoropt.ir.types import Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.printer import Printer
from tensoropt.syntax.statement import Statement

SYNTAX = DialectSyntax(__file__, "builtin.lark")


@SYNTAX.reads(Module)
def module(op: Statement, name: Token | None, body: Region) -> None:
    op.set(sym_name=name and string_value(name))
    op.finish = _ensure_block


def _ensure_block(op: Operation) -> None:
    if not op.regions[0].blocks:
        op.regions[0].append(Block())


@SYNTAX.prints(Module)
def print_module(op: Module, p: Printer) -> str:
    name = "" if op.sym_name is None else f" {SymbolRefAttr(op.sym_name)}"
    return f"{name}{p.attr_dict(op, 'sym_visibility', keyword=True)} {p.region(op.body)}"


@SYNTAX.reads(UnrealizedConversionCast)
def conversion_cast(op: Statement, result_types: list[Type]) -> None:
    op.result_types = result_types


@SYNTAX.prints(UnrealizedConversionCast)
def print_conversion_cast(op: UnrealizedConversionCast, p: Printer) -> str:
    return f"{p.optional_typed_values(op.inputs)} to {p.types(op.result_types)}{p.attr_dict(op)}"
