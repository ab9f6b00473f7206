"""Reads and prints what the assembly formats of the affine loops and accesses cannot say."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensoropt.dialects.affine.syntax import print_inputs
from tensoropt.dialects.affine.utils.operands import Application
from tensoropt.dialects.affine_loops.ops import Access, DmaStart, DmaWait, For, If, Parallel, Yield
from tensoropt.dialects.affine_loops.ops.accesses import Dma
from tensoropt.dialects.affine_loops.ops.control import constant_of
from tensoropt.dialects.affine_loops.utils.subscripts import (
    RULES,
    Expressions,
    joined,
    once_for_each_pattern,
    print_expressions,
)
from tensoropt.dialects.arith.ops.constraints import ATOMIC_RMW_KINDS
from tensoropt.dialects.scf.syntax import SYNTAX as SCF_SYNTAX
from tensoropt.dialects.scf.syntax import Assignment, add_inits, finish_if, print_assignments, result_list
from tensoropt.ir.affine.expressions import ConstantExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap, IntegerSet
from tensoropt.ir.asm_printer import quoted
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import Attribute, DictionaryAttr
from tensoropt.ir.builtin.types import INDEX, MemRefType, Type
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.state import Argument, OperationState, ensure_terminator

SYNTAX = DialectSyntax("affine_loops")
SYNTAX.update(RULES, variable=SCF_SYNTAX["variable"], assignment=SCF_SYNTAX["assignment"])

SHORT_EXTREMA = Feature('the reductions `"maxf"` and `"minf"`', last=17)

_ONE_SYMBOL = AffineMap(0, 1, [SymbolExpr(0)])
_UNBOUND = AffineMap(0, 0, [])  # Stands for a map until its op is finished.

# The dims and the symbols, as the rule `inputs` gives them.
_Inputs = tuple[list[Token], list[Token] | None]


def _checked_inputs(op: OperationState, what: str, function: AffineMap | IntegerSet, inputs: _Inputs) -> list[Token]:
    dims, symbols = inputs[0], inputs[1] or []
    for kind, have, want in ("dim", dims, function.dim_count), ("symbol", symbols, function.symbol_count):
        if len(have) != want:
            raise op.error(f"{kind} operand count and {what} {kind} count must match")
    return [*dims, *symbols]


# affine.for


class _Bound(NamedTuple):
    map: AffineMap
    operands: list[Token]


SYNTAX.update(constant_bound=lambda _, number: _Bound(AffineMap(0, 0, [number]), []))


@SYNTAX.rule
def value_bound(op: OperationState, values: list[Token]) -> _Bound:
    if len(values) > 1:
        raise op.error("expected only one loop bound operand")
    return _Bound(_ONE_SYMBOL, values)


@SYNTAX.rule
def map_bound(op: OperationState, map_: Attribute, inputs: _Inputs) -> _Bound:
    if not isinstance(map_, AffineMap):
        raise op.error("expected valid affine map representation for loop bounds")
    return _Bound(map_, _checked_inputs(op, "affine map", map_, inputs))


@SYNTAX.rule
def for_head(
    op: OperationState,
    variable: Argument,
    lower: tuple[object, _Bound],
    upper: tuple[object, _Bound],
    step: int | None,
    assignments: list[Assignment] | None,
    types: list[Type] | None,
) -> None:
    for side, extremum, (prefix, bound) in ("lower", "max", lower), ("upper", "min", upper):
        if prefix is None and len(bound.map.results) > 1:
            raise op.error(f"{side} loop bound affine map with multiple results requires '{extremum}' prefix")
        op.add_operands(bound.operands, INDEX)
    if step is not None and step < 0:
        raise op.error("expected step to be representable as a positive signed integer")
    op.set(lower_bound_map=lower[1].map, upper_bound_map=upper[1].map, step=1 if step is None else step)
    op.result_types = types or ()
    if len(assignments or ()) != len(op.result_types):
        raise op.error("mismatch between the number of loop-carried values and results")
    op.declare_arguments([variable, *add_inits(op, assignments or (), op.result_types)])


@SYNTAX.reads(For)
def for_loop(op: OperationState, head: None, body: Region) -> None:
    op.finish = lambda loop: ensure_terminator(loop.regions[0], Yield.build)


def _print_bound(p: Printer, extremum: str, bound: Application) -> str:
    map_, operands = bound
    if not operands and (number := constant_of(map_)) is not None:
        return str(number)
    if map_ is _ONE_SYMBOL:
        return p.value(operands[0])
    return f"{extremum} " * (len(map_.results) > 1) + p.attribute(map_) + print_inputs(p, operands, map_.dim_count)


@SYNTAX.prints(For, per_form=True)
def print_for(op: For, p: Printer) -> str:
    bounds = f"{_print_bound(p, 'max', op.lower_bound)} to {_print_bound(p, 'min', op.upper_bound)}"
    head = f" {p.argument(op.induction_var, typed=False)} = {bounds}" + f" step {op.step}" * (op.step != 1)
    head += print_assignments(p, "iter_args", op.iter_args, op.init_args) + result_list(op, p)
    return f"{head} {p.region(op.region, entry_arguments=False, terminators=bool(op.results))}{p.attr_dict(op)}"


# affine.if


@SYNTAX.reads(If)
def if_else(op: OperationState, set_: Attribute, inputs: _Inputs, types: list[Type] | None, *regions: Region) -> None:
    if not isinstance(set_, IntegerSet):
        raise op.error("invalid kind of attribute specified")
    op.set(condition=set_)
    op.add_operands(_checked_inputs(op, "integer set", set_, inputs), INDEX)
    op.result_types = types or ()
    op.finish = finish_if


@SYNTAX.prints(If)
def print_if(op: If, p: Printer) -> str:
    head = f" {p.attribute(op.condition)}{print_inputs(p, op.operands, op.condition.dim_count)}"
    head += p.optional_results(op.result_types)
    regions = [p.region(region, terminators=bool(op.results)) for region in op.regions if region.blocks]
    return f"{head} {' else '.join(regions)}{p.attr_dict(op)}"


# affine.parallel


@SYNTAX.rule
def reductions(op: OperationState, *names: Token) -> list[str]:
    kinds = []
    for name in names:
        kinds.append(kind := string_value(name))
        if kind in ("maxf", "minf"):
            op.note_feature(SHORT_EXTREMA)
            kinds[-1] = kind.replace("f", "imumf")
        elif kind not in ATOMIC_RMW_KINDS:
            raise op.error(f"invalid reduction value: {name.text}", name)
    return kinds


def _constant_steps(op: OperationState, steps: Expressions) -> list[int]:
    if not steps.names:
        results = steps.bind(iter(())).map.results
        if len(numbers := [it.value for it in results if isinstance(it, ConstantExpr)]) == len(results):
            return numbers
    raise op.error("steps must be constant integers")


@SYNTAX.rule
def parallel_head(
    op: OperationState,
    variables: list[Argument],
    lower: list[Expressions],
    upper: list[Expressions],
    steps: Expressions | None,
    reductions: list[str] | None,
    types: list[Type] | None,
) -> None:
    op.add_operands([name for group in (*lower, *upper) for name in group.names], INDEX)
    op.set(static_steps=[1] * len(variables) if steps is None else _constant_steps(op, steps))
    op.set(reductions=reductions or ())
    op.result_types = types or ()
    op.declare_arguments(variables)

    @once_for_each_pattern
    def bind(loop: Operation) -> None:
        values = iter(loop.operands)
        sides = [[group.bind(values) for group in groups] for groups in (lower, upper)]
        lower_bounds, upper_bounds = map(joined, sides)
        lower_sizes, upper_sizes = ([len(group.map.results) for group in groups] for groups in sides)
        loop.update(
            map_operands=lower_bounds.operands + upper_bounds.operands,
            lower_bounds_map=lower_bounds.map,
            lower_bounds_groups=lower_sizes,
            upper_bounds_map=upper_bounds.map,
            upper_bounds_groups=upper_sizes,
        )

    def finish(loop: Operation) -> None:
        bind(loop)
        ensure_terminator(loop.regions[0], Yield.build)

    op.finish = finish


@SYNTAX.reads(Parallel)
def parallel(op: OperationState, head: None, body: Region) -> None:
    """Its head has added all that there is."""


def _print_groups(p: Printer, extremum: str, groups: Sequence[Application]) -> str:
    texts = [(print_expressions(p, *group), len(group.map.results)) for group in groups]
    return ", ".join([text if count == 1 else f"{extremum}({text})" for text, count in texts])


@SYNTAX.prints(Parallel, per_form=True)
def print_parallel(op: Parallel, p: Printer) -> str:
    return print_band(op, p, ", ".join(map(quoted, op.reductions)))


def print_band(op: Parallel, p: Printer, reductions: str) -> str:
    lower, upper = _print_groups(p, "max", op.lower_groups), _print_groups(p, "min", op.upper_groups)
    head = f" ({p.values(op.body.arguments)}) = ({lower}) to ({upper})"
    if any(step != 1 for step in op.steps):
        head += f" step ({', '.join(map(str, op.steps))})"
    if op.results:
        head += f" reduce ({reductions}){result_list(op, p)}"
    return f"{head} {p.region(op.region, entry_arguments=False, terminators=bool(op.results))}{p.attr_dict(op)}"


# Accesses


@SYNTAX.rule
def subscripts(op: OperationState, expressions: Expressions) -> tuple[list[Token], AffineMap]:
    @once_for_each_pattern
    def finish(access: Operation) -> None:
        assert isinstance(access, Access)
        map_, operands = expressions.bind(iter(access.indices))
        access.update(indices=operands, map=map_)

    op.finish = finish
    return expressions.names, _UNBOUND


@SYNTAX.directive("subscripts")
def print_subscripts(op: Access, p: Printer) -> str:
    return print_expressions(p, op.map, op.indices)


_Buffer = tuple[Token, Expressions]


def _read_dma(op: OperationState, buffers: Sequence[_Buffer], counts: list[Token], types: Sequence[Type]) -> None:
    for (memref, expressions), type_ in zip(buffers, types, strict=True):
        op.add_operand(memref, type_)
        op.add_operands(expressions.names, INDEX)
    op.add_operands(counts, INDEX)

    @once_for_each_pattern
    def finish(dma: Operation) -> None:
        assert isinstance(dma, Dma)
        values, operands, maps = iter(dma.operands), list[Value](), {}
        for role, (_, expressions) in zip(dma.roles, buffers, strict=True):
            operands.append(next(values))
            maps[f"{role}_map"], indices = expressions.bind(values)
            operands += indices
        dma.set_operands([*operands, *values])
        dma.set_attributes(DictionaryAttr(maps))

    op.finish = finish


@SYNTAX.reads(DmaStart)
def dma_start(
    op: OperationState, source: _Buffer, target: _Buffer, tag: _Buffer, counts: list[Token], types: list[Type]
) -> None:
    if len(counts) not in DmaStart.count_lengths:
        raise op.error("expected two stride related operands")
    if len(types) != 3:
        raise op.error("expected three types")
    _read_dma(op, [source, target, tag], counts, types)


@SYNTAX.reads(DmaWait)
def dma_wait(op: OperationState, tag: _Buffer, count: Token, type_: Type) -> None:
    if not isinstance(type_, MemRefType):
        raise op.error("expected tag to be of memref type")
    _read_dma(op, [tag], [count], [type_])


@SYNTAX.prints(DmaStart, DmaWait)
def print_dma(op: Dma, p: Printer) -> str:
    operands = op.operands
    buffers = [
        f"{p.value(operands[it.place])}[{print_expressions(p, it.map, operands[it.indices])}]" for it in op.buffers
    ]
    return f" {', '.join(buffers)}, {p.values(op.counts)} : {p.types([operands[it.place].type for it in op.buffers])}"
