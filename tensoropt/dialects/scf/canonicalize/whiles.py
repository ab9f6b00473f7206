"""Canonicalizations of `scf.while`."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import CmpI, Constant
from tensoropt.dialects.scf.ops import Condition, If, While, yield_of
from tensoropt.dialects.scf.utils.building import is_defined_in, is_empty, move_blocks, move_body
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import FALSE, TRUE
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter

_OPPOSITE_PREDICATES = ({"eq", "ne"}, {"slt", "sge"}, {"sle", "sgt"}, {"ult", "uge"}, {"ule", "ugt"})


def _passed_on(op: While) -> list[tuple[Value, Value]]:
    """What the condition forwards, each with the body's argument for it."""
    return [*zip(op.condition_op.args, op.after.entry.arguments, strict=True)]


@canonicalization(While)
def propagate_while_condition(op: While, rewriter: Rewriter) -> Outcome:
    """while { condition(c) c } do (a) { use(a) } -> ... do (a) { use(true) }"""
    arguments = [
        argument for value, argument in _passed_on(op) if value is op.condition_op.condition and argument.users
    ]
    if not arguments:
        return None
    true = rewriter.insert(Constant.of(TRUE)).result
    for argument in arguments:
        rewriter.replace_uses(argument, true)
    return CHANGED


@canonicalization(While)
def repeated_while_comparison(op: While, rewriter: Rewriter) -> Outcome:
    """while { condition(x < n) x } do (a) { use(a < n) } -> ... { use(true) }, and false for a >= n."""
    test = op.condition_op.condition.producer(CmpI)
    if test is None:
        return None
    outcome = None
    for value, argument in _passed_on(op):
        for side in (side for side in (0, 1) if test.operands[side] is value):
            for user in [*reversed(argument.users)]:
                if not isinstance(user, CmpI) or user.operands[1 - side] is not test.operands[1 - side]:
                    continue
                is_same = user.predicate == test.predicate
                if is_same or {user.predicate, test.predicate} in _OPPOSITE_PREDICATES:
                    truth = rewriter.insert(Constant.of(TRUE if is_same else FALSE))
                    truth.offset, truth.location = user.offset, user.location
                    rewriter.replace(user, truth.results)
                    outcome = CHANGED
    return outcome


@canonicalization(While, when=lambda op: len(op.operands) == len(op.results) > 1)
def align_while_arguments(op: While, rewriter: Rewriter) -> Outcome:
    """while (a, b) { condition(c) b, a } -> while (a, b) { condition(c) a, b }, permuting the body and results."""
    end, arguments = op.condition_op, op.before.entry.arguments
    if list(end.args) == arguments or set(end.args) != set(arguments):
        return None
    places = [value.index for value in end.args]
    rewriter.rewriting(end).insert(Condition.build([end.condition, arguments]))
    rewriter.erase(end)
    types = op.operand_types
    loop = rewriter.rewriting(op).insert(
        While.build([op.inits], types, regions=[Region(Block(types)) for _ in op.regions])
    )
    before, after = loop.before.entry, loop.after.entry
    move_body(op.before.entry, before, before.arguments, rewriter)
    move_body(op.after.entry, after, [after.arguments[place] for place in places], rewriter)
    return [loop.results[place] for place in places]


@canonicalization(While)
def sink_if_into_while_body(op: While, rewriter: Rewriter) -> Outcome:
    """while { condition(c) if c { a; yield x } else { yield y } } do (r) { b(r) }
    -> while { condition(c) y } do { a; b(x) }

    What `a` needs from the first region is passed on as further values.
    """
    end = op.condition_op
    guarded = end.previous
    if not isinstance(guarded, If) or guarded.condition is not end.condition:
        return None
    if not is_empty(guarded.else_region):
        return Skip("the else region at {} does work", guarded)
    then, after = guarded.then_region, op.after.entry
    receivers = [(argument, value.index) for value, argument in _passed_on(op) if value.op is guarded]
    for result in guarded.results:
        rewriter.replace_uses(result, yield_of(guarded.else_region).operands[result.index])
    needed = [*dict.fromkeys(it for it in _operands_in(then) if is_defined_in(it, op.before))]
    types = [*op.result_types, *(value.type for value in needed)]
    loop = rewriter.insert(While.build([op.inits], types, regions=[Region(), Region()]))
    move_blocks(op.before, loop.before)
    move_blocks(op.after, loop.after)
    rewriter.update(end, args=[*end.args, *needed])
    for value in needed:
        passed = after.add_argument(value.type)
        passed.offset, passed.location = op.offset, op.location
        rewriter.replace_uses(value, passed, lambda user: then.encloses(user.block))
    for argument, index in receivers:
        rewriter.replace_uses(argument, yield_of(then).operands[index])
    rewriter.erase(yield_of(then))
    rewriter.at_start(after).inline_block(then.entry)
    rewriter.erase(guarded)
    return loop.results[: len(op.results)]


def _operands_in(region: Region) -> list[Value]:
    """An op's own come after those inside it."""
    operands: list[Value] = []
    for op in region.ops():
        for nested in op.regions:
            operands += _operands_in(nested)
        operands += op.operands
    return operands
