"""Reads and prints the func dialect's ops that have no assembly format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

from tensoropt.dialects.func.ops import Func, Function
from tensoropt.ir.asm_printer import bare_or_quoted
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, DictionaryAttr
from tensoropt.ir.builtin.locations import Location
from tensoropt.ir.builtin.types import FunctionType, Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import Argument, OperationState, add_region

SYNTAX = DialectSyntax("func")


class Parameter(NamedTuple):
    """A function's argument or result."""

    type: Type
    attributes: DictionaryAttr | None = None
    location: Location | None = None
    name: Token | None = None


SYNTAX.update(
    named_parameter=lambda _, name, type_, attributes, location: Parameter(type_, attributes, location, name),
    **dict.fromkeys(("unnamed_parameter", "bare_result", "function_result"), lambda _, *parts: Parameter(*parts)),
)


@SYNTAX.rule
def function_head(
    op: OperationState,
    visibility: Token | None,
    name: Token,
    inputs: list[Parameter],
    results: list[Parameter] | None,
) -> None:
    results = results or []
    op.set(
        sym_name=string_value(name),
        sym_visibility=visibility and visibility.text,
        function_type=FunctionType([it.type for it in inputs], [it.type for it in results]),
        arg_attrs=_dictionaries(inputs),
        res_attrs=_dictionaries(results),
    )
    op.declare_arguments(Argument(it.name, it.type, it.location) for it in inputs if it.name)


def _dictionaries(parameters: Sequence[Parameter]) -> list[DictionaryAttr] | None:
    for parameter in parameters:
        if parameter.attributes is not None and parameter.attributes.items:
            return [it.attributes or EMPTY_DICTIONARY for it in parameters]
    return None


@SYNTAX.reads(Func)
def function(op: OperationState, head: None, body: Region | None) -> None:
    op.finish = _require_block if body else lambda declaration: add_region(declaration, Region())


def _require_block(op: Operation) -> None:
    if not op.regions[0].blocks:
        raise MlirError(f"custom op '{op.name}' expected non-empty function body", op)


def with_attributes(texts: Iterable[str], dictionaries: Sequence[DictionaryAttr] | None, p: Printer) -> str:
    pairs = zip(texts, dictionaries or repeat(EMPTY_DICTIONARY), strict=False)
    return ", ".join([text + (f" {p.attribute(it)}" if it.items else "") for text, it in pairs])


def print_arguments(op: Function, p: Printer) -> str:
    return ", ".join(map(p.argument, op.body.entry.arguments, op.arg_attrs or repeat(None)))


def print_body(op: Function, p: Printer) -> str:
    return f" {p.region(op.body, entry_arguments=False)}" if op.body.blocks else ""


@SYNTAX.prints(Func)
def print_function(op: Function, p: Printer) -> str:
    signature, res_attrs = op.function_type, op.res_attrs
    if op.is_declaration:
        inputs = with_attributes(map(p.type, signature.inputs), op.arg_attrs, p)
    else:
        inputs = print_arguments(op, p)
    if res_attrs and any(dictionary.items for dictionary in res_attrs):
        results = f" -> ({with_attributes(map(p.type, signature.results), res_attrs, p)})"
    else:
        results = p.optional_results(signature.results)
    visibility = f" {op.sym_visibility}" if op.sym_visibility else ""
    attributes = p.attr_dict(op, "no_inline", keyword=True)
    head = f"{visibility} @{bare_or_quoted(op.sym_name)}({inputs}){results}{attributes}"
    return head + print_body(op, p)
