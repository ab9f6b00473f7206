"""What a rewrite must know before it moves a fact, or a test, from one op to another."""

from __future__ import annotations

from tensoropt.ir.blocks import Block
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.rewrite.rewriter import Rewriter

_MAX_POISON_SEARCH = 256  # How many values to look at. Beyond that, anything may be poison.


def runs_whenever(later: Operation, earlier: Operation, rewriter: Rewriter) -> bool:
    """Whether each run of `earlier` is followed by a run of `later`, which it dominates.

    A static cast or an in-bounds slice is a promise that holds only when its op runs. So only then may a rewrite
    carry such a promise from `later` up to `earlier`.
    """
    stops: dict[Operation, Operation | Block] = rewriter.notes.setdefault(runs_whenever, {})
    while (block := later.block) is not earlier.block:
        if block is None or (region := block.region) is None or (parent := region.parent) is None:
            return False
        if block is not region.entry or not parent.always_enters(region) or _last_stop(later, stops) is not block:
            return False
        later = parent
    return _last_stop(later, stops) is _last_stop(earlier, stops)


def is_always_reached(op: Operation, rewriter: Rewriter) -> bool:
    """Whether it runs each time that control enters its block."""
    return _last_stop(op, rewriter.notes.setdefault(runs_whenever, {})) is op.block


def _last_stop(op: Operation, known: dict[Operation, Operation | Block]) -> Operation | Block:
    """The nearest earlier op of its block that control may not get past, or else the block.

    `known` keeps this linear. An answer holds while its op is in the block, since no rewrite adds a place to stop.
    """
    block, passed = op.block, []
    assert block is not None
    while True:
        stop = known.get(op)
        if stop is not None and (stop.block if isinstance(stop, Operation) else stop) is block:
            break
        if not op.is_constant:  # Those get hoisted.
            passed.append(op)
        if op.previous is None or _may_stop(op.previous):
            stop = op.previous or block
            break
        op = op.previous
    known.update(dict.fromkeys(passed, stop))
    return stop


def _may_stop(op: Operation) -> bool:
    # Branches between blocks may form a loop without end.
    return any(it.may_stop() or it.successors for it in op.walk())


def may_be_poison(value: Value) -> bool:
    """Whether it may be poison or undefined. An op that must not branch on such a value cannot move above its guard."""
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        if isinstance(value, BlockArgument):
            parent = value.owner.parent
            if parent is None or not parent.defines_fully(value):
                return True
        elif value.op is None or value.op.may_make_poison() or len(seen) > _MAX_POISON_SEARCH:
            return True
        else:
            pending += set(value.op.operands) - seen
            seen.update(value.op.operands)
    return False
