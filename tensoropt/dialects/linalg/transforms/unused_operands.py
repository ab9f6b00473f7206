"""Drops the operands and results that a generic repeats or does not need."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Generic
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.dialects.linalg.utils.operands import (
    IndexedOperand,
    determine_loops,
    indexed_operands,
    insert_generic,
    take_body,
)
from tensoropt.ir.traits import is_removable
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.loops import reaches_no_element_twice

PATTERNS = PatternSet()


def _dead_operands(op: Generic, with_outputs: bool) -> list[int]:
    """The unread inputs, and the outputs that only pass their own elements on to an unused result."""
    arguments, count, terminator = op.body.arguments, len(op.inputs), op.body.terminator
    dead = [number for number in range(count) if not arguments[number].users]
    for result in op.results if with_outputs else ():
        argument = arguments[count + result.index]
        is_passed_on = argument.has_one_use and terminator.operands[result.index] is argument
        if not result.users and (is_passed_on or not argument.users):
            dead.append(count + result.index)
    return dead


def drop_operands(op: Generic, rewriter: Rewriter, *, with_outputs: bool) -> Outcome:
    """Replaces the op by one without its dead operands, and with one of each set of equal operands."""
    dead, count = _dead_operands(op, with_outputs), len(op.inputs)
    if not dead and len(set(op.operands)) == len(op.operands):
        return None
    inputs, outputs = indexed_operands(op)
    yielded = op.body.terminator.operands
    kept = dict(enumerate(inputs + outputs))
    twins: dict[int, int] = {}
    firsts: dict[object, int] = {}
    for number, operand in enumerate(inputs + outputs if with_outputs else inputs):
        if number in dead and determine_loops([kept[it] for it in kept if it != number], len(op.iterator_types)):
            del kept[number]
        elif number < count or not operand.is_read:
            key = operand.value, operand.map, yielded[number - count] if number >= count else None
            if (first := firsts.setdefault(key, number)) != number:
                twins[number] = first
                del kept[number]
    if len(kept) == len(op.operands):
        return Skip(f"operand {dead[0]} is unused, but gives a loop its size") if dead else None
    _keep_only(op, kept, twins, rewriter)
    return CHANGED


def _keep_only(op: Generic, kept: dict[int, IndexedOperand], twins: dict[int, int], rewriter: Rewriter) -> None:
    count, arguments, terminator = len(op.inputs), op.body.arguments, op.body.terminator
    outputs = [number for number in kept if number >= count]
    inputs = [kept[number] for number in kept if number < count]
    new = insert_generic(inputs, [kept[it] for it in outputs], op.iterator_types, take_body(op), rewriter)
    new.set_attributes(op.attributes)
    if op.doc is not None or op.library_call is not None:
        new.update(doc=op.doc, library_call=op.library_call)
    if len(outputs) < len(terminator.operands):
        dropped = [value.op for value in terminator.operands if value.op is not None]
        rewriter.update(terminator, values=[terminator.operands[number - count] for number in outputs])
        for producer in dropped:
            rewriter.notify_changed(producer)
    results: dict[int, Value] = dict(zip(outputs, new.results, strict=False))
    for number, twin in twins.items():
        rewriter.replace_uses(arguments[number], arguments[twin])
    for number, result in enumerate(op.results, count):
        if result.users:
            rewriter.replace_uses(result, results[twins.get(number, number)])
    rewriter.erase(op)


@PATTERNS.pattern(Generic)
def drop_unused_operands_and_results(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(x, x, unread) -> generic(x), and likewise without the results that are repeated or unused."""
    return drop_operands(op, rewriter, with_outputs=op.has_tensors)


@PATTERNS.pattern(Generic)
def drop_unused_accumulation(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic { yield f(out, ...) } -> generic { yield out }, where that result is unused."""
    for result in op.results:
        if result.users:
            continue
        argument, value = op.body.arguments[len(op.inputs) + result.index], op.body.terminator.operands[result.index]
        step = value.op
        if step is None or step not in argument.users or not (argument.has_one_use and value.has_one_use):
            continue
        if len(step.results) > 1 or not is_removable(step):
            return Skip("the op on {} does more than accumulate", step)
        rewriter.replace(step, [argument])
        return CHANGED
    return None


UNNECESSARY_INPUTS = PatternSet()


@UNNECESSARY_INPUTS.pattern(Generic)
def drop_unused_inputs(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(x, x, unread) -> generic(x)"""
    return drop_operands(op, rewriter, with_outputs=False)


@UNNECESSARY_INPUTS.pattern(Generic, when=lambda op: op.has_tensors and REDUCTION not in op.iterator_types)
def read_input_from_init(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(ins x, outs x) { f(in) } -> generic(ins x, outs x) { f(out) }, where both have one map."""
    inputs, outputs = indexed_operands(op)
    twins = {(output.value, output.map): output for output in outputs}
    pairs = [(it, twin) for it in inputs if it.is_read and (twin := twins.get((it.value, it.map)))]
    safe = [(it, twin) for it, twin in pairs if reaches_no_element_twice(twin.map, op.loop_sizes)]
    if not safe:
        return Skip("an iteration may read what another has written") if pairs else None
    for operand, twin in safe:
        rewriter.replace_uses(operand.argument, twin.argument)
    rewriter.notify_changed(op)
    return CHANGED
