"""Reads and prints the func dialect's ops that have no assembly format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensoropt.dialects.func.ops import Func
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, DictionaryAttr, SymbolRefAttr
from tensoropt.ir.builtin.locations import Location
from tensoropt.ir.builtin.types import FunctionType, Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import Argument, OperationState, add_region

SYNTAX = DialectSyntax("func")


class _Parameter(NamedTuple):
    """A function's argument or result."""

    type: Type
    attributes: DictionaryAttr | None = None
    location: Location | None = None
    name: Token | None = None


SYNTAX.update(
    named_parameter=lambda _, name, type_, attributes, location: _Parameter(type_, attributes, location, name),
    **dict.fromkeys(("unnamed_parameter", "bare_result", "function_result"), lambda _, *parts: _Parameter(*parts)),
)


@SYNTAX.rule
def function_head(
    op: OperationState,
    visibility: Token | None,
    name: Token,
    inputs: list[_Parameter],
    results: list[_Parameter] | None,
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


def _dictionaries(parameters: Sequence[_Parameter]) -> list[DictionaryAttr] | None:
    dictionaries = [parameter.attributes or EMPTY_DICTIONARY for parameter in parameters]
    return dictionaries if any(dictionary.items for dictionary in dictionaries) else None


@SYNTAX.reads(Func)
def function(op: OperationState, head: None, body: Region | None) -> None:
    op.finish = _require_block if body else lambda declaration: add_region(declaration, Region())


def _require_block(op: Operation) -> None:
    if not op.regions[0].blocks:
        raise MlirError("custom op 'func.func' expected non-empty function body", op)


@SYNTAX.prints(Func)
def print_function(op: Func, p: Printer) -> str:
    def with_attributes(types: Sequence[Type], dictionaries: Sequence[DictionaryAttr] | None) -> str:
        pairs = zip(types, dictionaries or [EMPTY_DICTIONARY] * len(types), strict=True)
        return ", ".join([p.type(type_) + (f" {p.attribute(it)}" if it.items else "") for type_, it in pairs])

    signature = op.function_type
    if op.body.blocks:
        inputs = ", ".join(
            [p.argument(it, op.arg_attrs[it.index] if op.arg_attrs else None) for it in op.body.entry.arguments]
        )
    else:
        inputs = with_attributes(signature.inputs, op.arg_attrs)
    if any(dictionary.items for dictionary in op.res_attrs or ()):
        results = f" -> ({with_attributes(signature.results, op.res_attrs)})"
    else:
        results = p.optional_results(signature.results)
    visibility = f" {op.sym_visibility}" if op.sym_visibility else ""
    head = f"{visibility} {SymbolRefAttr(op.sym_name)}({inputs}){results}{p.attr_dict(op, 'no_inline', keyword=True)}"
    return f"{head} {p.region(op.body, entry_arguments=False)}" if op.body.blocks else head
