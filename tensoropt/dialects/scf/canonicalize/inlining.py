"""Inlines the regions of `scf.execute_region` and `scf.index_switch`."""

from __future__ import annotations

from tensoropt.dialects.cf.ops import Br, Target
from tensoropt.dialects.scf.ops import ExecuteRegion, IndexSwitch, Yield
from tensoropt.dialects.scf.utils.building import replace_with_region
from tensoropt.dialects.ub.ops import Unreachable
from tensoropt.ir.blocks import Block
from tensoropt.ir.interfaces import FunctionLike
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


def _may_inline(op: ExecuteRegion) -> bool:
    return not op.no_inline


@canonicalization(ExecuteRegion, when=_may_inline)
def inline_single_block(op: ExecuteRegion, rewriter: Rewriter) -> Outcome:
    """execute_region { ops; yield x } -> ops; x"""
    if len(op.region.blocks) > 1:
        return None
    end = op.region.entry.terminator
    # Control never gets past `ub.unreachable`, so to carry on from there changes nothing.
    if not isinstance(end, Yield) and (not isinstance(end, Unreachable) or op.results):
        return Skip("the region does not end in a yield")
    return replace_with_region(op, op.region, rewriter)


@canonicalization(ExecuteRegion, when=_may_inline)
def inline_several_blocks(op: ExecuteRegion, rewriter: Rewriter) -> Outcome:
    """execute_region { blocks } -> br to its blocks, whose yields branch to the ops after it."""
    head = op.block
    if head is None or head.region is None or not isinstance(op.parent, FunctionLike | ExecuteRegion):
        return Skip("the enclosing op does not take several blocks")
    tail = Block(op.result_types)
    region = tail.region = head.region
    blocks = op.region.take_blocks()
    position = region.blocks.index(head) + 1
    region.blocks[position:position] = [*blocks, tail]
    while op.block is head:
        rewriter.at_start(tail).move(head.terminator)
    rewriter.at_end(head).insert(Br.of(Target(blocks[0], ())))
    for block in blocks:
        block.region = region
        if isinstance(end := block.last, Yield):
            rewriter.rewriting(end).insert(Br.of(Target(tail, end.operands)))
            rewriter.erase(end)
    for argument in tail.arguments:
        argument.offset, argument.location = op.offset, op.location
    return tail.arguments


@canonicalization(IndexSwitch, fed_by=ConstantLike)
def index_switch_of_constant(op: IndexSwitch, rewriter: Rewriter) -> Outcome:
    """index_switch 1 case 1 { a } default { b } -> a"""
    value = op.arg.constant_int
    if value is None:
        return None
    region = op.region_for(value)
    if region.entry.arguments:
        return Skip("nothing gives the region's arguments a value")
    return replace_with_region(op, region, rewriter)
