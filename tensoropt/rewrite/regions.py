"""Region simplification: removes unreachable blocks and dead code."""

from __future__ import annotations

from typing import Literal

from tensoropt.ir.blocks import Region
from tensoropt.ir.dominance import reverse_postorder
from tensoropt.ir.traits import is_dead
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
    changed = erase_unreachable_blocks(region, rewriter)
    for block in reversed(region.blocks):
        for op in reversed(block):
            if is_dead(op):
                rewriter.erase(op)
                changed = True
            else:
                for nested in op.regions:
                    changed |= simplify_region(nested, rewriter, level)
    return changed
