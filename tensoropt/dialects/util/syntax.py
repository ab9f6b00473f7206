"""Reads and prints the util dialect's functions and calls, whose results may be tied to operands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tensoropt.dialects.func import syntax as func
from tensoropt.dialects.util.ops import UNTIED, Call, Func, Tied
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import DictionaryAttr, SymbolRefAttr
from tensoropt.ir.builtin.types import FunctionType, Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import OperationState

SYNTAX = DialectSyntax("util")
SYNTAX.grammar_files.insert(0, "../func/syntax.lark")


class _Result(NamedTuple):
    operand: Token | None
    type: Type | None  # None stands for the operand's.
    attributes: DictionaryAttr | None = None


SYNTAX.update(
    {name: rule for name, rule in func.SYNTAX.items() if name not in SYNTAX},
    tied_result=lambda _, operand, type_: _Result(operand, type_),
    untied_result=lambda _, type_: _Result(None, type_),
    attributed_result=lambda _, result, attributes: result._replace(attributes=attributes),
)


def _tie(
    op: OperationState, results: Sequence[_Result], names: Sequence[Token | None], types: Sequence[Type]
) -> list[Type]:
    """Sets the op's ties, given the names and types of its operands, and returns the types of its results."""
    numbers = {name.text: number for number, name in reversed([*enumerate(names)]) if name}
    ties = []
    for operand, _, _ in results:
        if operand and operand.text not in numbers:
            raise op.error(f"tied operand not found for result reference {operand.text}", operand)
        ties.append(numbers[operand.text] if operand else UNTIED)
    op.set(tied_operands=ties or None)
    op.depends_on_names = any(tie != UNTIED for tie in ties)
    return [result.type or types[tie] for result, tie in zip(results, ties, strict=True)]


def _print_results(op: Tied, names: Sequence[str], dictionaries: Sequence[DictionaryAttr] | None, p: Printer) -> str:
    inputs, results = op.signature.inputs, op.signature.results

    def texts() -> Iterator[str]:
        for tie, type_ in zip(op.ties, results, strict=True):
            if tie == UNTIED:
                yield p.type(type_)
            else:
                yield names[tie] if type_ is inputs[tie] else f"{names[tie]} as {p.type(type_)}"

    text = func.with_attributes(texts(), dictionaries, p)
    has_attributes = any(dictionary.items for dictionary in dictionaries or ())
    is_bare = len(results) == 1 and not has_attributes and not isinstance(results[0], FunctionType)
    return f" -> {text}" if is_bare else f" -> ({text})"


@SYNTAX.rule
def tied_function_head(
    op: OperationState,
    visibility: Token | None,
    name: Token,
    inputs: list[func.Parameter],
    results: list[_Result] | None,
) -> None:
    results = results or []
    types = _tie(op, results, [it.name for it in inputs], [it.type for it in inputs])
    outputs = [func.Parameter(type_, result.attributes) for type_, result in zip(types, results, strict=True)]
    func.function_head(op, visibility, name, inputs, outputs)


@SYNTAX.reads(Func)
def tied_function(op: OperationState, head: None, body: Region | None) -> None:
    func.function(op, head, body)


@SYNTAX.prints(Func)
def print_function(op: Func, p: Printer) -> str:
    """A declaration names its arguments too, so that results can be tied to them."""
    if op.is_declaration:
        names = [f"%arg{number}" for number in range(len(op.function_type.inputs))]
        typed = (f"{name}: {p.type(type_)}" for name, type_ in zip(names, op.function_type.inputs, strict=True))
        inputs = func.with_attributes(typed, op.arg_attrs, p)
    else:
        names, inputs = [*map(p.value, op.body.entry.arguments)], func.print_arguments(op, p)
    results = _print_results(op, names, op.res_attrs, p) if op.function_type.results else ""
    head = f" {op.sym_visibility or 'public'} {SymbolRefAttr(op.sym_name)}({inputs}){results}"
    return head + p.attr_dict(op, "inlining_policy", keyword=True) + func.print_body(op, p)


@SYNTAX.reads(Call)
def call(
    op: OperationState,
    callee: Token,
    arguments: list[Token],
    properties: object,
    types: list[Type],
    results: list[_Result],
) -> None:
    op.set(callee=string_value(callee))
    op.add_operands(arguments, types)
    op.result_types = _tie(op, results, arguments, types)


@SYNTAX.prints(Call, per_form=False)
def print_call(op: Call, p: Printer) -> str:
    names = [*map(p.value, op.arguments)]
    head = f" {SymbolRefAttr(op.callee)}({', '.join(names)}){p.property_list(op, 'arg_attrs', 'res_attrs')}"
    return f"{head}{p.attr_dict(op)} : ({p.types(op.operand_types)}){_print_results(op, names, None, p)}"
