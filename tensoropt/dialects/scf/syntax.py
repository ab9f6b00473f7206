"""Reads and prints the scf dialect's ops that have no assembly format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensoropt.dialects.scf.ops import For, Forall, If, IndexSwitch, InParallel, Parallel, Reduce, While, Yield
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.locations import Location
from tensoropt.ir.builtin.types import I1, INDEX, FunctionType, Type
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import OP_KINDS
from tensoropt.ir.traits import SingleBlock
from tensoropt.ir.values import Value
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import Argument, MixedList, OperationState, add_region, ensure_terminator

SYNTAX = DialectSyntax("scf")


class Assignment(NamedTuple):
    """A region's argument and its first value."""

    name: Token
    location: Location | None
    value: Token


SYNTAX.update(
    assignment=lambda _, *parts: Assignment(*parts),
    variable=lambda _, name, location: Argument(name, INDEX, location),
    switch_case=lambda _, value, region: value,
)


def add_inits(op: OperationState, assignments: Sequence[Assignment], types: Sequence[Type]) -> list[Argument]:
    """Adds the values as one operand group, and gives the arguments that they initialize."""
    op.add_operands([it.value for it in assignments], types)
    return [Argument(it.name, type_, it.location) for it, type_ in zip(assignments, types, strict=True)]


def print_assignments(p: Printer, keyword: str, arguments: Sequence[Value], values: Sequence[Value]) -> str:
    pairs = [f"{p.value(argument)} = {p.value(value)}" for argument, value in zip(arguments, values, strict=True)]
    return f" {keyword}({', '.join(pairs)})" if pairs else ""


def result_list(op: Operation, p: Printer) -> str:
    return f" -> ({p.types(op.result_types)})" if op.results else ""


# Sequential loops


@SYNTAX.rule
def for_head(
    op: OperationState,
    unsigned: object,
    variable: Token,
    lower: Token,
    upper: Token,
    step: Token,
    assignments: list[Assignment] | None,
    types: list[Type] | None,
    bound_type: Type | None,
) -> None:
    op.result_types = types or ()
    if len(assignments or ()) != len(op.result_types):
        raise op.error("mismatch in number of loop-carried values and defined values")
    op.set(unsigned_cmp=unsigned is not None)
    for bound in (lower, upper, step):
        op.add_operand(bound, bound_type or INDEX)
    op.declare_arguments([Argument(variable, bound_type or INDEX), *add_inits(op, assignments or (), op.result_types)])


@SYNTAX.reads(For)
def for_loop(op: OperationState, head: None, body: Region) -> None:
    op.finish = lambda loop: ensure_terminator(loop.regions[0], Yield.of)


@SYNTAX.prints(For, per_form=True)
def print_for(op: For, p: Printer) -> str:
    bounds = f"{p.value(op.lower_bound)} to {p.value(op.upper_bound)} step {p.value(op.step)}"
    head = f"{' unsigned' * op.unsigned_cmp} {p.value(op.induction_var)} = {bounds}"
    head += print_assignments(p, "iter_args", op.iter_args, op.init_args) + result_list(op, p)
    if op.step.type is not INDEX:
        head += f"  : {p.type(op.step.type)}"
    return f"{head} {p.region(op.region, entry_arguments=False, terminators=bool(op.results))}{p.attr_dict(op)}"


@SYNTAX.rule
def while_head(op: OperationState, assignments: list[Assignment] | None, signature: Type) -> None:
    assignments = assignments or []
    if not isinstance(signature, FunctionType):
        raise op.error(f"invalid kind of type specified: expected builtin.function, but found '{signature}'")
    if len(signature.inputs) != len(assignments):
        raise op.error(
            f"expected as many input types as operands (expected {len(assignments)} got {len(signature.inputs)})"
        )
    op.result_types = signature.results
    op.declare_arguments(add_inits(op, assignments, signature.inputs))


@SYNTAX.reads(While)
def while_loop(op: OperationState, head: None, before: Region, after: Region) -> None:
    """Its head has added all that there is."""


@SYNTAX.prints(While, per_form=True)
def print_while(op: While, p: Printer) -> str:
    head = f"{print_assignments(p, '', op.before.entry.arguments, op.inits)} : {p.signature(op)}"
    return f"{head} {p.region(op.before, entry_arguments=False)} do {p.region(op.after)}{p.attr_dict(op, keyword=True)}"


# Parallel loops


@SYNTAX.rule
def forall_head(
    op: OperationState,
    variables: list[Argument],
    bounds: list[MixedList],
    assignments: list[Assignment] | None,
    types: list[Type] | None,
) -> None:
    if len(bounds) == 1:
        bounds = [MixedList([], (0,) * len(variables)), bounds[0], MixedList([], (1,) * len(variables))]
    for bound in bounds:
        op.add_operands(bound.dynamic, INDEX)
    op.set(static_lower_bound=bounds[0].static, static_upper_bound=bounds[1].static, static_step=bounds[2].static)
    op.result_types = types or ()
    op.declare_arguments([*variables, *add_inits(op, assignments or (), op.result_types)])


@SYNTAX.reads(Forall)
def forall(op: OperationState, head: None, body: Region) -> None:
    op.finish = lambda loop: ensure_terminator(loop.regions[0], InParallel.of)


@SYNTAX.prints(Forall)
def print_forall(op: Forall, p: Printer) -> str:
    upper = p.mixed_list(op.static_upper_bound, op.dynamic_upper_bound)
    if op.is_normalized:
        bounds = f"in ({upper})"
    else:
        lower = p.mixed_list(op.static_lower_bound, op.dynamic_lower_bound)
        bounds = f"= ({lower}) to ({upper}) step ({p.mixed_list(op.static_step, op.dynamic_step)})"
    outputs = print_assignments(p, "shared_outs", op.output_args, op.outputs) + result_list(op, p)
    body = p.region(op.region, entry_arguments=False, terminators=bool(op.results))
    return f" ({p.values(op.induction_vars)}) {bounds}{outputs} {body}{p.attr_dict(op, 'mapping')}"


@SYNTAX.rule
def parallel_head(
    op: OperationState,
    variables: list[Argument],
    lower: list[Token],
    upper: list[Token],
    step: list[Token],
    inits: list[Token] | None,
    types: list[Type] | None,
) -> None:
    for bound in (lower, upper, step):
        if len(bound) != len(variables):
            raise op.error(f"expected {len(variables)} operands", bound[0] if bound else None)
        op.add_operands(bound, INDEX)
    op.result_types = types or ()
    op.add_operands(inits, types)
    op.declare_arguments(variables)


@SYNTAX.reads(Parallel)
def parallel(op: OperationState, head: None, body: Region) -> None:
    op.finish = lambda loop: ensure_terminator(loop.regions[0], Reduce.build)


@SYNTAX.prints(Parallel, per_form=True)
def print_parallel(op: Parallel, p: Printer) -> str:
    bounds = f"({p.values(op.lower_bound)}) to ({p.values(op.upper_bound)}) step ({p.values(op.step)})"
    inits = f" init ({p.values(op.init_vals)})" if op.init_vals else ""
    head = f" ({p.values(op.body.arguments)}) = {bounds}{inits}{p.optional_results(op.result_types)}"
    return f"{head} {p.region(op.region, entry_arguments=False)}{p.attr_dict(op)}"


# Conditionals


def finish_if(op: Operation) -> None:
    assert isinstance(op, SingleBlock)
    for region in op.regions:
        ensure_terminator(region, OP_KINDS[op.implicit_terminator].build)
    if len(op.regions) == 1:
        add_region(op, Region())


@SYNTAX.reads(If)
def if_else(op: OperationState, value: Token, types: list[Type] | None, *regions: Region) -> None:
    op.add_operand(value, I1)
    op.result_types = types or ()
    op.finish = finish_if


@SYNTAX.prints(If)
def print_if(op: If, p: Printer) -> str:
    head = f" {p.value(op.condition)}{result_list(op, p)}"
    regions = [p.region(region, terminators=bool(op.results)) for region in op.regions if region.blocks]
    return f"{head} {' else '.join(regions)}{p.attr_dict(op)}"


def _finish_index_switch(op: Operation) -> None:
    *cases, default = op.regions
    op.regions = (default, *cases)
    ensure_terminator(default, Yield.of)


@SYNTAX.reads(IndexSwitch)
def index_switch(op: OperationState, value: Token, types: list[Type] | None, *cases_and_default: int | Region) -> None:
    op.add_operand(value, INDEX)
    op.result_types = types or ()
    op.set(cases=cases_and_default[:-1])
    op.finish = _finish_index_switch


@SYNTAX.prints(IndexSwitch)
def print_index_switch(op: IndexSwitch, p: Printer) -> str:
    lines = [f" {p.value(op.arg)}{p.attr_dict(op)}" + (f" -> {p.types(op.result_types)} " if op.results else " ")]
    for case, region in zip(op.cases, op.case_regions, strict=True):
        lines.append(f"case {case} {p.region(region, entry_arguments=False)}")
    terminator = op.default_region.entry.terminator
    is_implied = not terminator.operands and not terminator.attributes.items
    return p.newline.join([*lines, f"default {p.region(op.default_region, terminators=not is_implied)}"])


SYNTAX.update(arrow_types=lambda _, types: (types or (),))


@SYNTAX.directive("arrow_types")
def print_arrow_types(op: Operation, p: Printer) -> str:
    return p.optional_results(op.result_types)
