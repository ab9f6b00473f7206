"""Elementwise and reshape fusion, where the cost model says that they pay."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Fill, Generic
from tensoropt.dialects.linalg.transforms.fusion.bodies import facts_about
from tensoropt.dialects.linalg.transforms.fusion.elementwise import ElementwiseFusion, fuse, outlives, plan_fusion
from tensoropt.dialects.linalg.utils.cost import (
    Cost,
    byte_count,
    element_count,
    iteration_cost,
    nest_cost,
    op_cost,
    scalar_work,
    total,
)
from tensoropt.dialects.linalg.utils.operands import determine_loops, uses_fed_by
from tensoropt.dialects.tensor.ops import CollapseShape, ExpandShape
from tensoropt.ir.builtin.types import DYNAMIC, FloatType, IntegerType
from tensoropt.ir.operation import Operation
from tensoropt.rewrite.control import OpOperand, first_to_fire
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()

# A larger kernel would run out of registers. These limits also keep the time linear.
MOST_OPERANDS = 16
MOST_WORK = 256  # In one iteration.
MOST_USERS = 32


def objection_to_size(operand_count: int, each: Cost) -> Skip | None:
    if operand_count <= MOST_OPERANDS and each.work <= MOST_WORK:
        return None
    return Skip(f"one op would have {operand_count} operands, and do {each.work} work in each iteration")


def _cost_of(op: Operation) -> Cost:
    return op_cost(op) or Cost()


def _priced_fusion(use: OpOperand, rewriter: Rewriter) -> tuple[ElementwiseFusion, Cost] | Skip:
    """With the change in the consumer's cost."""
    if use.producer.block is not use.owner.block:
        return Skip("the op on {} is in another block, which may run less often", use.producer)
    plan = plan_fusion(use, rewriter)
    if isinstance(plan, Skip):
        return plan
    consumer, outputs = plan.consumer, plan.outputs
    kept, own = outputs[: len(plan.kept_results)], outputs[len(plan.kept_results) :]
    if not any(it.is_read for it in kept) and determine_loops(plan.inputs + own, len(consumer.iterator_types)):
        outputs = own  # Nothing uses its copies of the producer's results, so they go next.
    each = total([iteration_cost(plan.producer.body), iteration_cost(consumer.body)])
    if objection := objection_to_size(len({(it.value, it.map) for it in plan.inputs}) + len(outputs), each):
        return objection
    return plan, nest_cost(plan.inputs, outputs, each).minus(_cost_of(consumer))


def _loss(producer: Generic, iterations: int, change: Cost) -> Skip:
    """`iterations` is how often the producer's body would run in all."""
    repeats = iterations / (element_count(producer.loop_sizes) or 1)
    slowest = max(producer.body, key=scalar_work)
    what = (
        f"would run `{slowest.name}` {repeats:g} times as often"
        if scalar_work(slowest) and repeats > 1
        else "saves nothing"
    )
    return Skip(f"fusing the op on {{}} {what} ({change.as_change})", producer)


def _try_fusion(use: OpOperand, rewriter: Rewriter) -> Outcome:
    priced, producer = _priced_fusion(use, rewriter), use.producer
    assert isinstance(producer, Generic)
    if isinstance(priced, Skip):
        return priced
    plan, change = priced
    iterations = element_count(plan.consumer.loop_sizes)
    if outlives(plan, rewriter):
        iterations += element_count(producer.loop_sizes)
    else:
        change = change.minus(_cost_of(producer))
    if change.price >= 0:
        return _loss(producer, iterations, change)
    rewriter.remark(change.as_change)
    fuse(plan, rewriter)
    return CHANGED


@PATTERNS.pattern(Generic, fed_by=Generic)
def fuse_producer_by_cost(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(generic(x) { f }) { g } -> generic(x) { f; g }, where the bytes saved outweigh the work repeated."""
    return first_to_fire(_try_fusion(use, rewriter) for use in uses_fed_by(op, Generic))


@PATTERNS.pattern(Generic, when=lambda op: len(op.results) == 1)
def recompute_in_all_users(op: Generic, rewriter: Rewriter) -> Outcome:
    """p = generic(x) { f }; generic(p) { g }; generic(p) { h } -> generic(x) { f; g }; generic(x) { f; h }"""
    result = op.result
    if not 1 < len(result.users) <= MOST_USERS or op.closes_cycle or facts_about(op.body, rewriter).has_assertions:
        return None
    plans, changes = [], [_cost_of(op).times(-1)]
    for user in result.users:
        if not isinstance(user, Generic) or user.use_count(result) > 1 or result not in user.inputs:
            return None
        priced = _priced_fusion(OpOperand(user, user.inputs.index(result)), rewriter)
        if isinstance(priced, Skip):
            return priced
        plans.append(priced[0])
        changes.append(priced[1])
    # Merging it with one user would save a kernel and one read of the result, and repeat nothing.
    stored = Cost(1, byte_count(result.type))
    if (change := total(changes)).price >= 0 or (change.work > 0 and total([change, stored]).price >= 0):
        return _loss(op, sum([element_count(it.consumer.loop_sizes) for it in plans]), change)
    rewriter.remark(change.as_change)
    for use in [it.use for it in plans]:
        plan = plan_fusion(use, rewriter)  # Anew, since one user may feed another.
        assert not isinstance(plan, Skip)
        fuse(plan, rewriter)
    return CHANGED


@PATTERNS.pattern(
    Generic, when=lambda op: len(op.operands) == len(op.results) == 1 and op.indexing_maps[0].is_permutation
)
def uniform_generic_to_fill(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic { yield v } -> fill(v), where v is defined outside, so that equal ones can be shared."""
    body = op.body
    value = body.terminator.operands[0]
    if body.first is not body.last or value.block is body or not isinstance(value.type, IntegerType | FloatType):
        return None
    return Fill.with_body([value], op.outputs[0])


def between_generics(use: OpOperand) -> Skip | None:
    """The control for reshapes. They are free, so one is only moved from between two ops that might then fuse."""
    reshape = use.owner if isinstance(use.owner, ExpandShape) else use.producer
    assert isinstance(reshape, CollapseShape | ExpandShape)
    users = reshape.result.users if reshape is use.owner else [use.owner]
    if not isinstance(reshape.src.op, Generic) or not any(isinstance(it, Generic) for it in users):
        return Skip("the reshape on {} does not lie between two generics", reshape)
    expanded = reshape.result.shape if reshape is use.owner else reshape.src.shape
    if any(len(sizes) > 1 and {0, 1, DYNAMIC} & {*sizes} for sizes in reshape.reassociation.split(expanded)):
        return Skip("the reshape on {} would bring in a loop of dynamic size, or of less than two trips", reshape)
    return None
