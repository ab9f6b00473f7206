"""Region simplification: removes unreachable blocks and dead code, and at the aggressive level merges blocks."""

from __future__ import annotations

from collections import defaultdict
from typing import Literal

from tensoropt.ir.blocks import Region
from tensoropt.ir.dominance import is_graph_region, reverse_postorder
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import Branch, is_removable
from tensoropt.ir.values import Value
from tensoropt.rewrite.block_merging import drop_arguments, drop_uniform_arguments, merge_equivalent_blocks
from tensoropt.rewrite.rewriter import Rewriter

SimplificationLevel = Literal["disabled", "normal", "aggressive"]


def erase_unreachable_blocks(region: Region, rewriter: Rewriter) -> bool:
    """In this region alone."""
    if len(region.blocks) < 2:
        return False
    reachable = set(reverse_postorder(region))
    unreachable = [block for block in region.blocks if block not in reachable]
    for block in unreachable:
        rewriter.erase_block(block)
    return bool(unreachable)


def simplify_region(region: Region, rewriter: Rewriter, level: SimplificationLevel) -> bool:
    """With all nested regions. Returns whether anything changed."""
    branching: list[Region] = []
    changed = _erase_dead_code(region, rewriter, branching)
    if level == "aggressive":
        for each in branching:
            changed |= merge_equivalent_blocks(each, rewriter)
            changed |= drop_uniform_arguments(each, rewriter)
    return changed


def _erase_dead_code(region: Region, rewriter: Rewriter, branching: list[Region]) -> bool:
    """Adds the regions that have several blocks to `branching`."""
    blocks = region.blocks
    changed = len(blocks) > 1 and erase_unreachable_blocks(region, rewriter)
    # Users come after their producers, so one backward sweep finds all that is dead, other than cycles.
    for block in reversed(blocks):
        op = block.last
        while op is not None:
            previous = op.previous
            for result in op.results:
                if result.users:
                    break
            else:
                if not op.is_terminator and is_removable(op):
                    rewriter.erase(op)
                    changed, op = True, previous
                    continue
            for nested in op.regions:
                changed |= _erase_dead_code(nested, rewriter, branching)
            op = previous
    if len(blocks) > 1:
        branching.append(region)
    elif not is_graph_region(region):
        return changed
    return _erase_dead_cycles(region, rewriter) or changed


def _erase_dead_cycles(region: Region, rewriter: Rewriter) -> bool:
    """Erases the region's own ops and block arguments on which no effect and no branch depends."""
    live = _live_values(region)
    changed = False
    for block in region.blocks[1:]:
        dead = [argument.index for argument in block.arguments if argument not in live]
        if dead and all(isinstance(op, Branch) for op in block.predecessors):
            drop_arguments(block, dead)
            changed = True
    for op in [op for op in region.ops() if live.isdisjoint(op.results) and is_removable(op)]:
        rewriter.erase(op)
        changed = True
    return changed


def _live_values(region: Region) -> set[Value]:
    pending: list[Value] = []
    needs: defaultdict[Value, list[Value]] = defaultdict(list)  # What a block argument needs, if it is live.
    unvisited: set[Operation | None] = set()
    for op in region.ops():
        if isinstance(op, Branch):
            own = list(op.operands)
            for index, successor in enumerate(op.successors):
                for argument, operand in zip(successor.arguments, op.successor_operands(index), strict=True):
                    needs[argument].append(operand)
                    own.remove(operand)
            pending += own
        elif is_removable(op):
            unvisited.add(op)
        else:
            pending += _used_values(op)
            pending += [argument for successor in op.successors for argument in successor.arguments]
    live: set[Value] = set()
    while pending:
        value = pending.pop()
        if value not in live:
            live.add(value)
            pending += needs.get(value, ())
            if value.op is not None and value.op in unvisited:
                unvisited.remove(value.op)
                pending += _used_values(value.op)
    return live


def _used_values(op: Operation) -> list[Value]:
    """Its operands, and those of the ops inside it that can see out."""
    if op.is_isolated or not op.regions:
        return list(op.operands)
    return [operand for nested in op.walk() for operand in nested.operands]
