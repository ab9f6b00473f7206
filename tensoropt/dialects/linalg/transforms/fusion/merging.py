"""Makes one op with several results of two that run over the same points. No work is repeated."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tensoropt.dialects.linalg.ops import Generic, Index
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.dialects.linalg.transforms.fusion.bodies import concatenate, facts_about, index_ops
from tensoropt.dialects.linalg.transforms.fusion.by_cost import MOST_USERS, objection_to_size
from tensoropt.dialects.linalg.transforms.fusion.reshapes import objection_to_reshaping
from tensoropt.dialects.linalg.utils.cost import Cost, iteration_cost, nest_cost, op_cost, total
from tensoropt.dialects.linalg.utils.operands import (
    IndexedOperand,
    determine_loops,
    indexed_operands,
    insert_generic,
    take_body,
)
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.dominance import is_graph_region
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import all_effects
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import first_to_fire
from tensoropt.rewrite.facts import runs_whenever
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()

_MOST_DELAYED = 32


class _Part(NamedTuple):
    """One of the two ops."""

    op: Generic
    loops: AffineMap  # A permutation, from the merged op's loops to its own.

    def operands(self) -> list[list[IndexedOperand]]:
        groups = indexed_operands(self.op)
        return [[it._replace(map=it.map.compose(self.loops)) for it in group] for group in groups]

    @property
    def reductions(self) -> list[int]:
        """As loops of the merged op, in its own order."""
        pairs = zip(self.loops.projected_dims or (), self.op.iterator_types, strict=True)
        return [loop for loop, kind in pairs if kind == REDUCTION]


def _objection_to_interleaving(op: Generic, rewriter: Rewriter) -> Skip | None:
    """To running its parallel loops in another order, between the iterations of another op."""
    facts = facts_about(op.body, rewriter)
    if facts.effects or facts.has_assertions:
        return Skip("the body of the op on {} has effects, whose order would change", op)
    if objection := objection_to_reshaping(op):
        return objection
    parallel = {loop for loop, kind in enumerate(op.iterator_types) if kind != REDUCTION}
    if not all(parallel <= {*(it.map.projected_dims or ())} for it in indexed_operands(op)[1]):
        return Skip("several parallel iterations of the op on {} write one element", op)
    return None


def _delayed_users(first: Generic, second: Generic) -> list[Operation] | Skip:
    """The ops between the two that need the first's results, and so must move below the second."""
    found: set[Operation] = set()
    pending: list[Operation] = [first]
    while pending:
        producer = pending.pop()
        for user in [user for result in producer.results for user in result.users]:
            op: Operation | None = user
            while op is not None and op.block is not first.block:
                op = op.parent
            if op is second and (producer is not first or user is not second):
                return Skip("it needs all of a result of the op on {} before it starts", first)
            if op is None or op in found or not op.is_before(second):
                continue
            if len(found) == _MOST_DELAYED or all_effects(op) or any(it.may_stop() for it in op.walk()):
                return Skip("the op on {} needs the result of the op on {}, and cannot wait", op, first)
            found.add(op)
            pending.append(op)
    return sorted(found, key=lambda it: it.order)


def _try_merging(
    first: Generic, first_map: AffineMap, second: Generic, second_map: AffineMap, rewriter: Rewriter
) -> Outcome:
    """The two maps are permutations by which they index tensors of one shape, which pairs their loops."""
    if objection := _objection_to_interleaving(first, rewriter) or _objection_to_interleaving(second, rewriter):
        return objection
    host, host_map = (second, second_map) if REDUCTION in second.iterator_types else (first, first_map)
    head, tail = [_Part(op, _inverse(it).compose(host_map)) for op, it in ((first, first_map), (second, second_map))]
    if head.reductions and tail.reductions and head.reductions != tail.reductions:
        return Skip("the op on {} reduces other loops, or in another order", first)

    (inputs, outputs), (later_inputs, later_outputs) = head.operands(), tail.operands()
    links = [it for it in later_inputs if it.value.op is first]
    if any(it.value.op is first for it in later_outputs) or not all(
        it.map.is_permutation and it.map is outputs[it.value.index].map for it in links
    ):
        return Skip("it needs elements that the op on {} gives in other iterations", first)
    inputs += [it for it in later_inputs if it not in links]
    outputs += later_outputs
    if not determine_loops(inputs + outputs, len(host.iterator_types)):
        return None
    each = total([iteration_cost(first.body), iteration_cost(second.body)])
    if objection := objection_to_size(len({(it.value, it.map) for it in inputs}) + len(outputs), each):
        return objection
    delayed = _delayed_users(first, second)
    if isinstance(delayed, Skip):
        return delayed

    cost = nest_cost(inputs, outputs, each)
    rewriter.remark(cost.minus(total([op_cost(first) or Cost(), op_cost(second) or Cost()])).as_change)
    for part in (head, tail):
        for index in index_ops(part.op.body, rewriter):
            loop = (part.loops.projected_dims or ())[index.dim]
            rewriter.replace(index, rewriter.before(index).insert(Index.of(loop)).results)
    yielded = first.body.terminator.operands
    first.body.terminator.erase()
    body = concatenate(take_body(first), take_body(second), rewriter)
    merged = insert_generic(inputs, outputs, host.iterator_types, body, rewriter.rewriting(second))
    for link in links:
        rewriter.replace_uses(link.argument, yielded[link.value.index])
    rewriter.update(body.terminator, values=[*yielded, *body.terminator.operands])
    for op in delayed:
        rewriter.move(op)
        rewriter.notes.pop(runs_whenever, None)  # It may have passed an assertion.
    rewriter.replace(second, merged.results[len(yielded) :])
    rewriter.replace(first, merged.results[: len(yielded)])
    return CHANGED


def _inverse(permutation: AffineMap) -> AffineMap:
    assert permutation.inverse_permutation is not None
    return permutation.inverse_permutation


def _whole_inputs(op: Generic) -> Iterator[IndexedOperand]:
    """Those of which each iteration reads another element, where the ops of its block run in order."""
    assert op.block is not None and op.block.region is not None
    if not is_graph_region(op.block.region):
        yield from (it for it in indexed_operands(op)[0] if it.is_read and it.map.is_permutation and it.map.results)


@PATTERNS.pattern(Generic, fed_by=Generic, when=lambda op: op.has_tensors)
def merge_with_producer(op: Generic, rewriter: Rewriter) -> Outcome:
    """p = generic(x) { f }; c = generic(p) { g } -> p, c = generic(x) { f; g }, where either may also reduce."""

    def attempts() -> Iterator[Outcome]:
        for value, read, _ in _whole_inputs(op):
            if (producer := value.producer(Generic)) and producer.block is op.block:
                written = producer.indexing_maps[len(producer.inputs) + value.index]
                if written.is_permutation:
                    yield _try_merging(producer, written, op, read, rewriter)

    return first_to_fire(attempts())


def _twins(value: Value) -> list[Value]:
    """It, and the other results of its op that are indexed alike, and so have its shape."""
    op = value.producer(Generic)
    if op is None:
        return [value]
    maps = op.indexing_maps[len(op.inputs) :]
    return [
        it
        for it in op.results
        if it is value or (maps[it.index] is maps[value.index] and maps[it.index].projected_dims)
    ]


@PATTERNS.pattern(Generic, when=lambda op: op.has_tensors)
def merge_siblings(op: Generic, rewriter: Rewriter) -> Outcome:
    """a = generic(x) { f }; b = generic(x) { g } -> a, b = generic(x) { f; g }, also for two results of one op."""

    def attempts() -> Iterator[Outcome]:
        for value, read, _ in _whole_inputs(op):
            for twin in _twins(value):
                for other in [*twin.users] if len(twin.users) <= MOST_USERS else ():
                    if isinstance(other, Generic) and other.block is op.block and other.is_before(op):
                        shared = [it for it in _whole_inputs(other) if it.value is twin]
                        yield from (_try_merging(other, it.map, op, read, rewriter) for it in shared)

    return first_to_fire(attempts())
