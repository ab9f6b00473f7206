"""Reads and prints the options of a pass, among which parameters may stand."""

from __future__ import annotations

from tensoropt.dialects.transform.ops.patterns import ApplyRegisteredPass, ParamOperand
from tensoropt.dialects.transform.syntax.base import SYNTAX
from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute, DictionaryAttr, IntegerAttr, StringAttr
from tensoropt.ir.builtin.types import I64
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import OperationState

_Written = Token | Attribute | list["_Written"]


@SYNTAX.rule
def pass_options(op: OperationState, *entries: tuple[Token, _Written]) -> tuple[DictionaryAttr, list[Token]]:
    params: list[Token] = []

    def attribute(value: _Written) -> Attribute:
        if isinstance(value, list):
            return ArrayAttr([*map(attribute, value)])
        if isinstance(value, ParamOperand):
            raise op.error(
                "the param_operand attribute is a marker reserved for indicating a value will be passed via params "
                "and is only used in the generic print format"
            )
        if isinstance(value, Attribute):
            return value
        params.append(value)
        return ParamOperand(index=IntegerAttr(len(params) - 1, I64))

    options = {string_value(key) if key.text[0] == '"' else key.text: attribute(value) for key, value in entries}
    if len(options) < len(entries):
        raise op.error("duplicate keys found in options dictionary")
    return DictionaryAttr(options), params


@SYNTAX.directive("pass_options")
def print_pass_options(op: ApplyRegisteredPass, p: Printer) -> str:
    def text(value: Attribute) -> str:
        if isinstance(value, ArrayAttr):
            return f"[{', '.join(map(text, value.elements))}]"
        return (
            p.value(op.dynamic_options[value.index.signed]) if isinstance(value, ParamOperand) else p.attribute(value)
        )

    entries = [f"{StringAttr(key)} = {text(value)}" for key, value in op.options.items]
    return f" with options = {{{', '.join(entries)}}}" if entries else ""
