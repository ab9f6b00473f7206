"""Canonicalizations of `scf.parallel`."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.scf.ops import Parallel, Reduce
from tensoropt.dialects.ub.ops import Poison
from tensoropt.ir.blocks import Block
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.facts import may_be_poison
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip, canonicalization, repair
from tensoropt.rewrite.rewriter import Rewriter


def _is_consistent(op: Parallel) -> bool:
    """The verifier, like mlir-opt's, lets the generic form have bounds of other lengths and inits of other types."""
    init_types = tuple([value.type for value in op.init_vals])
    return len(op.lower_bound) == len(op.upper_bound) == len(op.step) and init_types == op.result_types


def _clone_all_but_terminator(block: Block, values: dict[Value, Value], rewriter: Rewriter) -> Sequence[Value]:
    """Returns what stands for the terminator's operands."""
    *ops, terminator = block
    for op in ops:
        rewriter.clone(op, values)
    return [values.get(operand, operand) for operand in terminator.operands]


@canonicalization(Parallel, when=_is_consistent)
def drop_trivial_parallel_dims(op: Parallel, rewriter: Rewriter) -> Outcome:
    """parallel with a dim of no trips -> its inits; a dim of one trip -> its lower bound; with no dims -> its body."""
    dims = [*zip(op.lower_bound, op.upper_bound, op.step, strict=True)]
    trips = op.trip_counts
    if 0 in trips:
        return op.init_vals
    if 1 not in trips:
        return None
    values: dict[Value, Value] = {it: op.lower_bound[it.index] for it in op.body.arguments if trips[it.index] == 1}
    kept = [argument for argument in op.body.arguments if argument not in values]
    if kept:
        lower, upper, step = zip(*(dims[argument.index] for argument in kept), strict=True)
        loop = rewriter.insert(Parallel.of(lower, upper, step, op.init_vals))
        values.update(zip(kept, loop.body.arguments, strict=True))
        for nested in op.body:
            rewriter.at_end(loop.body).clone(nested, values)
        return loop
    contributions = _clone_all_but_terminator(op.body, values, rewriter)
    results: list[Value] = []
    for reduction, *operands in zip(op.body.terminator.regions, op.init_vals, contributions, strict=True):
        values.update(zip(reduction.entry.arguments, operands, strict=True))
        results += _clone_all_but_terminator(reduction.entry, values, rewriter)
    return results


@canonicalization(Parallel, when=_is_consistent)
def merge_nested_parallels(op: Parallel, rewriter: Rewriter) -> Outcome:
    """parallel (i) { parallel (j) { a } } -> parallel (i, j) { a }"""
    inner = op.body.first
    if not isinstance(inner, Parallel) or inner.next is not op.body.last or not _is_consistent(inner):
        return None
    if op.results or inner.results:
        return Skip("a loop has reductions")
    if any(argument in inner.operands for argument in op.body.arguments):
        return Skip("the inner bounds depend on the outer loop")
    if not op.always_enters(op.region) and any(map(may_be_poison, inner.operands)):
        return Skip("an inner bound may be poison where the outer loop has no trips")
    loop = rewriter.insert(
        Parallel.of(op.lower_bound + inner.lower_bound, op.upper_bound + inner.upper_bound, op.step + inner.step)
    )
    values: dict[Value, Value] = dict(zip(op.body.arguments + inner.body.arguments, loop.body.arguments, strict=True))
    _clone_all_but_terminator(inner.body, values, rewriter.at_end(loop.body))
    rewriter.insert(Reduce.build())
    rewriter.notify_changed(loop)
    return loop


@repair(Parallel, fed_by=ConstantLike)
def poison_impossible_step(op: Parallel, rewriter: Rewriter) -> Outcome:
    """parallel step (constant c) -> parallel step (poison), for c <= 0, which is undefined and does not verify."""
    impossible = [step for step in op.step if (number := step.constant_int) is not None and number <= 0]
    if not impossible:
        return None
    poison = rewriter.insert(Poison.of(impossible[0].type)).result
    rewriter.update(op, step=[poison if step in impossible else step for step in op.step])
    return CHANGED
