"""Reads and prints sequences, loops over handles, and the ops that pick and match."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.func import syntax as func
from tensoropt.dialects.transform.ops.control import Foreach, SequenceOp
from tensoropt.dialects.transform.ops.matching import ForeachMatch
from tensoropt.dialects.transform.ops.navigation import ByPosition
from tensoropt.dialects.transform.ops.sequences import NamedSequence, Yield
from tensoropt.dialects.transform.syntax.base import SYNTAX
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import ArrayAttr, SymbolRefAttr
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.operation import Operation
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.notations import NOTATIONS
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import OperationState, ensure_terminator

SYNTAX.reads(NamedSequence)(func.function)
SYNTAX.prints(NamedSequence)(func.print_function)
SYNTAX.update(arrow_types=lambda _, types: types)


def _add_yield(op: Operation) -> None:
    ensure_terminator(op.regions[0], Yield.build)


def _print_results(op: Operation, p: Printer) -> str:
    return f" -> {p.types(op.result_types)}" if op.results else ""


def _print_steps(op: SequenceOp | Foreach, p: Printer) -> str:
    end = op.steps.terminator
    return p.region(op.body, terminators=bool(end.operands or end.attributes.items))


@SYNTAX.reads(SequenceOp)
def sequence(
    op: OperationState,
    operands: tuple[list[Token], list[Type]] | None,
    results: list[Type] | None,
    mode: Token,
    _: Region,
) -> None:
    names, types = operands or ([], [])
    op.check_type_count(len(names), len(types))
    op.add_operands(names[:1], types[:1])
    op.add_operands(names[1:], types[1:])
    field = SequenceOp.property_field("failure_propagation_mode")
    op.properties[field.key] = NOTATIONS["keyword"].read(op, field, mode)
    op.result_types, op.finish = results or (), _add_yield


@SYNTAX.prints(SequenceOp)
def print_sequence(op: SequenceOp, p: Printer) -> str:
    types = p.types(op.operand_types)
    operands = f"{p.values(op.operands)} : {f'({types})' if op.extra_bindings else types}" if op.operands else ""
    head = f" {operands}{_print_results(op, p)} failures({op.failure_propagation_mode})"
    return f"{head}{p.attr_dict(op, keyword=True)} {_print_steps(op, p)}"


@SYNTAX.reads(Foreach)
def foreach(
    op: OperationState,
    targets: list[Token],
    zips: Token | None,
    types: list[Type],
    results: list[Type] | None,
    _: Region,
) -> None:
    op.add_operands(targets, types)
    op.set(with_zip_shortest=zips is not None)
    op.result_types, op.finish = results or (), _add_yield


@SYNTAX.prints(Foreach)
def print_foreach(op: Foreach, p: Printer) -> str:
    head = f" {p.values(op.targets)}{' with_zip_shortest' * op.with_zip_shortest} : {p.types(op.operand_types)}"
    return f"{head}{_print_results(op, p)} {_print_steps(op, p)}{p.attr_dict(op)}"


SYNTAX.update(
    listed_positions=lambda _, *numbers: (numbers, None, None),
    other_positions=lambda _, *numbers: (numbers, True, None),
    all_positions=lambda _: ((), None, True),
)


@SYNTAX.directive("positions")
def print_positions(op: ByPosition, p: Printer) -> str:
    numbers = ", ".join(map(str, op.raw_position_list))
    return "all" if op.is_all else f"except({numbers})" if op.is_inverted else numbers


@SYNTAX.rule
def match_cases(op: OperationState, forwarded: list[Token] | None, *cases: Sequence[Token]) -> tuple[object, ...]:
    columns = [ArrayAttr([SymbolRefAttr(string_value(it)) for it in column]) for column in zip(*cases, strict=True)]
    return forwarded or [], *columns


@SYNTAX.directive("match_cases")
def print_match_cases(op: ForeachMatch, p: Printer) -> str:
    forwarded = f", {p.values(op.forwarded_inputs)}" if op.forwarded_inputs else ""
    cases = [f"{p.newline}    {matcher} -> {action}" for matcher, action in zip(op.matchers, op.actions, strict=True)]
    return f"{forwarded} {', '.join(cases)}"


SYNTAX.prints(ForeachMatch, per_form=False)(lambda op, p: SYNTAX.format_of(ForeachMatch).print(op, p))
