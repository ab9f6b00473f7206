"""Simplifies the values that pass between an op's operands, regions and results.

The first two patterns leave region arguments and results unused, and the last removes those. They are tried after
each op's own patterns.
"""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.scf.ops import ExecuteRegion, For, If, IndexSwitch, While
from tensoropt.dialects.scf.utils.building import drop_results
from tensoropt.ir.interfaces import Forwarding, RegionBranch
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, canonicalization
from tensoropt.rewrite.rewriter import Rewriter

# For each result and region argument, the ops that forward to it and the index among what they forward.
_Senders = dict[Value, tuple[Sequence[Forwarding], int]]

_BRANCHES = (ExecuteRegion, For, If, IndexSwitch, While)  # mlir-opt has these patterns for no other dialect.


def _carries_values(op: RegionBranch) -> bool:
    return bool(op.results) or (isinstance(op, Forwarding) and bool(op.forwarded))


def _carries_several(op: RegionBranch) -> bool:
    return len(op.results) > 1 or (isinstance(op, Forwarding) and len(op.forwarded) > 1)


def _only_origin(value: Value, senders: _Senders) -> Value | None:
    """The one value that can reach it, by way of other carried values."""
    origin = None
    pending, seen = [value], {value}
    while pending:
        sources, index = senders[pending.pop()]
        for source in sources:
            sent = source.operands[source.first_forwarded + index]
            if sent in senders:
                if sent not in seen:
                    seen.add(sent)
                    pending.append(sent)
            elif origin is None:
                origin = sent
            elif sent is not origin:
                return None
    return origin


@canonicalization(_BRANCHES, when=_carries_values, benefit=0)
def forward_invariant_value(op: RegionBranch, rewriter: Rewriter) -> Outcome:
    """r = for iter_args(a = x) { yield a } -> r = x and a = x, for any result or argument that only x reaches."""
    if isinstance(op, For) and all(value.op and value.op.parent is op for value in op.yielded_values):
        return None  # The usual loop, whose body computes each of them anew.
    senders: _Senders = {
        value: (sources, index)
        for sources, targets in op.flows()
        for target in targets
        for index, value in enumerate(op.inputs(target))
    }
    outcome = None
    for value in senders:
        if (
            value.users
            and (origin := _only_origin(value, senders))
            and (home := origin.block)
            and home.parent is not op
        ):
            rewriter.replace_uses(value, origin)
            outcome = CHANGED
    return outcome


@canonicalization(_BRANCHES, when=_carries_several, benefit=0)
def merge_duplicate_carried_values(op: RegionBranch, rewriter: Rewriter) -> Outcome:
    """r, s = for iter_args(a = x, b = x) { yield y, y } -> s = r and b = a, where both always get the same value."""
    outcome = None
    for sources, targets in op.flows():
        first_indices: dict[tuple[Value, ...], int] = {}
        for index, sent in enumerate(zip(*(source.forwarded for source in sources), strict=True)):
            first = first_indices.setdefault(sent, index)
            for inputs in map(op.inputs, targets if first != index else ()):
                if inputs[index].users:
                    rewriter.replace_uses(inputs[index], inputs[first])
                    outcome = CHANGED
    return outcome


@canonicalization(_BRANCHES, when=_carries_values, benefit=0)
def drop_unused_carried_values(op: RegionBranch, rewriter: Rewriter) -> Outcome:
    """r = for iter_args(a = x) { yield y } -> for { yield }, where neither r nor a is used."""
    if op.results and len(op.regions) == 1 and all(result.is_used for result in op.results):
        return None
    outcome, dropped_results = None, []
    for sources, targets in op.flows():
        receivers = zip(*map(op.inputs, targets), strict=True)
        unused = [index for index, values in enumerate(receivers) if not any(value.users for value in values)]
        if not unused or not sources:
            continue
        outcome = CHANGED
        for source in sources:
            operands = enumerate(source.operands, -source.first_forwarded)
            source.set_operands([operand for index, operand in operands if index not in unused])
            rewriter.notify_changed(source)
        for target in targets:
            if target is None:
                dropped_results = unused
            else:
                target.entry.erase_arguments([op.first_carried + index for index in unused])
    if dropped_results:
        drop_results(op, dropped_results, rewriter)
    return outcome
