"""Region simplification: removes unreachable blocks and dead code, and at the aggressive level merges blocks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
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
    sweep = _DeadCodeSweep(rewriter)
    sweep.visit(region)
    changed = sweep.changed
    for branching in sweep.branching_regions if level == "aggressive" else ():
        changed |= merge_equivalent_blocks(branching, rewriter)
        changed |= drop_uniform_arguments(branching, rewriter)
    return changed


class _DeadCodeSweep:
    """It leaves to the driver's next iteration what mlir-opt leaves, since that decides the order of constants."""

    def __init__(self, rewriter: Rewriter) -> None:
        self.changed = False  # Dropping block arguments does not count.
        self.branching_regions: list[Region] = []
        self._rewriter = rewriter
        self._spared: set[Value] = set()  # What the terminators inside erased ops needed.

    def visit(self, region: Region) -> None:
        blocks = region.blocks
        if len(blocks) > 1:
            self.changed |= erase_unreachable_blocks(region, self._rewriter)
        # Users come after their producers, so going backwards finds all that is dead, other than cycles.
        for block in reversed(blocks):
            op = block.last
            while op is not None:
                previous = op.previous
                for result in op.results:
                    if result.is_used:
                        break
                else:
                    if not op.form.signature.is_terminator and is_removable(op) and self._spared.isdisjoint(op.results):
                        self._erase(op)
                if op.regions and op.block is block:
                    for nested in op.regions:
                        self.visit(nested)
                op = previous
        if len(blocks) > 1:
            self.branching_regions.append(region)
        if len(blocks) > 1 or is_graph_region(region):
            self._erase_dead_cycles(region)

    def _erase(self, op: Operation) -> None:
        for nested in reversed([*op.walk()]) if op.regions else ():
            if nested.is_terminator or not self._spared.isdisjoint(nested.results):
                self._spared.update(nested.operands)
        self._rewriter.erase(op)
        self.changed = True

    def _erase_dead_cycles(self, region: Region) -> None:
        """Erases the region's own ops and block arguments on which no effect and no branch depends."""
        removable = [op for op in region.ops() if is_removable(op)]
        if not removable and len(region.blocks) == 1:
            return
        live = _live_values(region, set(removable), self._spared)
        for block in region.blocks[1:]:
            if dead := [argument.index for argument in block.arguments if argument not in live]:
                drop_arguments(block, dead)
        for op in removable:
            if live.isdisjoint(op.results):
                self._erase(op)


def _live_values(region: Region, unvisited: set[Operation], roots: Iterable[Value]) -> set[Value]:
    """`unvisited` starts as the ops that only their results can keep."""
    pending = list(roots)
    needs: defaultdict[Value, list[Value]] = defaultdict(list)  # What a block argument needs, if it is live.
    for op in region.ops():
        if isinstance(op, Branch):
            own = list(op.operands)
            for index, successor in enumerate(op.successors):
                for argument, operand in zip(successor.arguments, op.successor_operands(index), strict=True):
                    needs[argument].append(operand)
                    own.remove(operand)
            pending += own
        elif op not in unvisited:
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
