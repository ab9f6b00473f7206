"""Computes the elements of an elementwise producer inside the body of its consumer."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from tensoropt.dialects.affine.ops import Apply
from tensoropt.dialects.linalg.ops import Generic, Index, Structured
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.dialects.linalg.transforms.fusion.bodies import (
    concatenate,
    facts_about,
    index_ops,
    objection_to_repeating,
)
from tensoropt.dialects.linalg.utils.operands import (
    IndexedOperand,
    determine_loops,
    indexed_operands,
    insert_generic,
    take_body,
    uses_fed_by,
)
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Block
from tensoropt.ir.cloning import Cloner
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.rewrite.control import Control, OpOperand, controlled, first_to_fire
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes import loops

_MANY_OPERANDS = 64


class ElementwiseFusion(NamedTuple):
    """The op that would stand in the consumer's place. It has the consumer's loops."""

    use: OpOperand
    producer: Structured
    consumer: Structured
    producer_loops: AffineMap  # From the consumer's loops to the producer's.
    inputs: list[IndexedOperand]
    outputs: list[IndexedOperand]
    kept_results: list[int]  # Those of the producer that it gives, ahead of the consumer's.
    takes_over: bool  # Whether those replace the producer's. If not, the producer stays for any other users.


def plan_fusion(use: OpOperand, rewriter: Rewriter, *, takes_over: bool = False) -> ElementwiseFusion | Skip:
    """`use` is an input of one structured op, and a result of another."""
    producer, consumer = use.producer, use.owner
    assert isinstance(producer, Structured) and isinstance(consumer, Structured)
    if REDUCTION in producer.iterator_types:
        return Skip("the op on {} is a reduction", producer)
    written = producer.indexing_maps[len(producer.inputs) + use.value.index]
    if not written.is_permutation:
        return Skip("the op on {} does not write each element exactly once", producer)
    producer_loops = _producer_loops(written, consumer.indexing_maps[use.number])
    if objection := objection_to_repeating(producer, consumer, rewriter):
        return objection
    if takes_over and (objection := _objection_to_taking_over(use, producer_loops)):
        return objection
    moved = _in_consumer_loops(producer, consumer, producer_loops)
    if isinstance(moved, Skip):
        return moved

    inputs, outputs = indexed_operands(consumer)
    others = [*inputs[: use.number], *inputs[use.number + 1 :], *outputs]
    new_inputs, inits = moved[: len(producer.inputs)], moved[len(producer.inputs) :]
    loop_count = len(consumer.iterator_types)
    needs_sizes = not determine_loops(others + new_inputs, loop_count)
    if needs_sizes and REDUCTION in consumer.iterator_types:
        return Skip("only the result of the op on {} gives a loop of this reduction its size", producer)
    kept: dict[int, IndexedOperand] = {}
    for result, init, own_map in zip(producer.results, inits, producer.indexing_maps[-len(inits) :], strict=True):
        if init.is_read and not loops.reaches_no_element_twice(own_map, producer.loop_sizes):
            return Skip("the op on {} accumulates into an output", producer)
        if init.is_read and not loops.reaches_no_element_twice(init.map, consumer.loop_sizes):
            new_inputs.append(init)  # As an output, it would show a later iteration what an earlier one wrote.
            continue
        is_wanted = init.is_read or any(user is not consumer for user in result.users)
        if needs_sizes and not is_wanted:
            rest = [*others, *new_inputs, *kept.values(), *inits[result.index + 1 :]]
            is_wanted = not determine_loops(rest, loop_count)
        if is_wanted:
            kept[result.index] = init
    inputs[use.number : use.number + 1] = new_inputs
    outputs[:0] = kept.values()
    if not determine_loops(inputs + outputs, loop_count):
        return Skip("the operands of the op on {} would not fit the loops, or not give each its size", producer)
    return ElementwiseFusion(use, producer, consumer, producer_loops, inputs, outputs, [*kept], takes_over)


@cache
def _producer_loops(written: AffineMap, read: AffineMap) -> AffineMap:
    assert written.inverse_permutation is not None
    return written.inverse_permutation.compose(read)


_composed = cache(AffineMap.compose)


def _in_consumer_loops(producer: Structured, consumer: Structured, loop_map: AffineMap) -> list[IndexedOperand] | Skip:
    maps = [_composed(map_, loop_map) for map_ in producer.indexing_maps]
    for old, new, shape in zip(producer.indexing_maps, maps, producer.shapes, strict=True):
        if old.projected_dims is not None:
            continue
        # A dim that a loop alone indexes has that loop's size. One that `d0 + d1` indexed may be larger.
        for was, now, size in zip(old.results, new.results, shape, strict=True):
            if not isinstance(now, DimExpr) or isinstance(was, DimExpr):
                continue
            if not 0 <= size == consumer.loop_sizes[now.position]:
                return Skip("an operand of the op on {} may be larger than the loop that would index it", producer)
    return [*map(IndexedOperand, producer.operands, maps, producer.body.arguments)]


def _objection_to_taking_over(use: OpOperand, producer_loops: AffineMap) -> Skip | None:
    producer, consumer = use.producer, use.owner
    assert isinstance(producer, Structured) and isinstance(consumer, Structured)
    users = [user for result in producer.results for user in result.users if user is not consumer]
    if not users:
        return None
    if any(init.op is producer for init in consumer.outputs):
        return Skip("it also takes a result of the op on {} as an init", producer)
    if not loops.reaches_each_element(producer_loops, producer.loop_sizes, consumer.loop_sizes):
        return Skip("it may not read all of the result of the op on {}, which has other users", producer)
    inits = indexed_operands(producer)[1]
    if not all(loops.reaches_no_element_twice(init.map, producer.loop_sizes) for init in inits) or (
        any(init.is_read for init in inits) and not loops.reaches_no_element_twice(producer_loops, consumer.loop_sizes)
    ):
        return Skip("the results of the op on {} depend on the order and number of its iterations", producer)
    dominance = Dominance()
    for user in users:
        if not consumer.results or not dominance.is_available(consumer.results[0], user):
            return Skip("the op on {} needs the producer's result before this op has run", user)
    return None


def outlives(plan: ElementwiseFusion, rewriter: Rewriter) -> bool:
    """Whether the producer is still needed afterwards: for its assertions, or for another use."""
    consumer, results = plan.consumer, plan.producer.results
    if facts_about(plan.producer.body, rewriter).has_assertions or sum(map(consumer.use_count, results)) > 1:
        return True
    return not plan.takes_over and any(user is not consumer for result in results for user in result.users)


def fuse(plan: ElementwiseFusion, rewriter: Rewriter) -> Generic:
    """Replaces the consumer. The producer goes too if nothing else needs it."""
    producer, consumer = plan.producer, plan.consumer
    is_needed = outlives(plan, rewriter)
    cloner = Cloner()
    head = cloner.region(producer.regions[0]).entry if is_needed else take_body(producer)
    copies = head.ops()[:-1] if is_needed else []
    indices, yielded = index_ops(head, rewriter), head.terminator.operands
    head.terminator.erase()
    element = consumer.body.arguments[plan.use.number]

    def in_copy(operand: IndexedOperand) -> IndexedOperand:
        argument = cloner.lookup(operand.argument)
        assert isinstance(argument, BlockArgument)
        return operand._replace(argument=argument)

    inputs, outputs = [[*map(in_copy, it)] if is_needed else it for it in (plan.inputs, plan.outputs)]
    body = concatenate(head, take_body(consumer), rewriter)
    fused = insert_generic(inputs, outputs, consumer.iterator_types, body, rewriter.rewriting(consumer))
    if indices:
        replaced = _reindex(body, indices, plan.producer_loops, rewriter)
        yielded = tuple([replaced.get(it, it) for it in yielded])
    for op in copies + [value.op for value in yielded if value.op is not None and value.op.block is body]:
        rewriter.notify_changed(op)
    rewriter.replace_uses(element, yielded[plan.use.value.index])
    if plan.kept_results:
        values = [yielded[index] for index in plan.kept_results]
        rewriter.update(body.terminator, values=[*values, *body.terminator.operands])

    if plan.takes_over:
        for index, result in zip(plan.kept_results, fused.results, strict=False):
            rewriter.replace_uses(producer.results[index], result, lambda user: user not in (consumer, fused))
    rewriter.replace(consumer, fused.results[len(plan.kept_results) :])
    if not is_needed:
        rewriter.erase(producer)
    return fused


def _reindex(body: Block, indices: list[Index], producer_loops: AffineMap, rewriter: Rewriter) -> dict[Value, Value]:
    replaced = {}
    rewriter.at_start(body)
    current = [rewriter.insert(Index.of(loop)).result for loop in range(producer_loops.dim_count)]
    maps = [producer_loops.with_results([producer_loops.results[op.dim]]) for op in indices]
    for op, apply in zip(indices, [rewriter.insert(Apply.of(map_, current)) for map_ in maps], strict=True):
        replaced[op.result] = apply.result
        rewriter.replace(op, apply.results)
    return replaced


def _try_fusion(use: OpOperand, rewriter: Rewriter, control: Control, *, takes_over: bool) -> Outcome:
    plan = control(use) or plan_fusion(use, rewriter, takes_over=takes_over)
    if isinstance(plan, Skip):
        return plan
    fuse(plan, rewriter)
    return CHANGED


@controlled(Generic, fed_by=Generic)
def fuse_elementwise_producer(op: Generic, rewriter: Rewriter, control: Control) -> Outcome:
    """generic(generic(x) { f }) { g } -> generic(x) { f; g }, where the producer's loops are all parallel."""
    if len(op.operands) > _MANY_OPERANDS and len({*zip(op.inputs, op.indexing_maps, strict=False)}) < len(op.inputs):
        return None  # Repeated inputs go first, or a chain that fuses from its end would gather one at each link.
    return first_to_fire(_try_fusion(use, rewriter, control, takes_over=False) for use in uses_fed_by(op, Generic))


@controlled(Generic, fed_by=Generic)
def fuse_shared_producer(op: Generic, rewriter: Rewriter, control: Control) -> Outcome:
    """p = generic(x) { f }; c = generic(p) { g } -> p, c = generic(x) { f; g }, where p's other users come later."""
    return first_to_fire(_try_fusion(use, rewriter, control, takes_over=True) for use in uses_fed_by(op, Generic))
