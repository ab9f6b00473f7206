"""The aggressive level of region simplification: merges equivalent blocks and drops redundant block arguments."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.structure import structural_key
from tensoropt.ir.traits import Branch
from tensoropt.ir.values import Value
from tensoropt.rewrite.rewriter import Rewriter


def _edges_into(block: Block) -> list[tuple[Branch, int]] | None:
    """Each as a branch and the index of its successor. None if some predecessor's operands cannot be changed."""
    edges = []
    for op in block.predecessors:
        if not isinstance(op, Branch):
            return None
        edges += [(op, index) for index, successor in enumerate(op.successors) if successor is block]
    return edges


def drop_arguments(block: Block, indices: Collection[int]) -> None:
    """With the operands that branches pass for them."""
    for branch, index in _edges_into(block) or ():
        operands = enumerate(branch.successor_operands(index))
        branch.set_successor_operands(index, [operand for position, operand in operands if position not in indices])
    block.erase_arguments(indices)


def drop_uniform_arguments(region: Region, rewriter: Rewriter) -> bool:
    """Replaces each block argument to which all branches pass one value."""
    changed = False
    for block in region.blocks[1:]:
        edges = _edges_into(block) or ()
        uniform = []
        for argument in block.arguments:
            values = {branch.successor_operands(index)[argument.index] for branch, index in edges}
            if len(values) == 1:
                rewriter.replace_uses(argument, values.pop())
                uniform.append(argument.index)
        if uniform:
            drop_arguments(block, uniform)
            changed = True
    return changed


def merge_equivalent_blocks(region: Region, rewriter: Rewriter) -> bool:
    """Merges blocks with the same ops and successors into the first. Operands that differ become arguments."""
    order = {block: index for index, block in enumerate(region.blocks)}
    entry, changed = region.entry, False
    pending = deque(_by_successors(region.blocks[1:]))
    while pending:
        clusters: defaultdict[object, list[Block]] = defaultdict(list)
        for block in pending.popleft():
            if block.region is region and (shape := _shape(block)) is not None:
                clusters[shape].append(block)
        for blocks in clusters.values():
            if len(blocks) > 1 and _merge(blocks, rewriter):
                changed = True
                # The predecessors now have a successor in common.
                sources = {op.block for op in blocks[0].predecessors if op.block and op.block is not entry}
                pending += _by_successors(sorted(sources, key=order.__getitem__))
    return changed


def _by_successors(blocks: Iterable[Block]) -> list[list[Block]]:
    groups: defaultdict[tuple[Block, ...], list[Block]] = defaultdict(list)
    for block in blocks:
        groups[block.successors].append(block)
    return [group for group in groups.values() if len(group) > 1]


def _shape(block: Block) -> tuple[object, ...] | None:
    """All about the block but which outside values it uses. None if it has regions or others use its values."""
    local: list[Value] = [*block.arguments, *(result for op in block for result in op.results)]
    if any(region.blocks for op in block for region in op.regions):
        return None
    if any(user.block is not block for value in local for user in value.users):
        return None
    return block.argument_types, block.successors, structural_key(block, block.arguments, outside=lambda _: None)


def _merge(blocks: Sequence[Block], rewriter: Rewriter) -> bool:
    leader = blocks[0]
    # For each way in which the blocks differ, the leader's operands that do so.
    places = defaultdict(list)
    for ops in zip(*blocks, strict=True):
        for position, values in enumerate(zip(*(op.operands for op in ops), strict=True)):
            if values[0].block is not leader and len(set(values)) > 1:
                places[values].append((ops[0], position))
    edges = [_edges_into(block) for block in blocks]
    if places and None in edges:
        return False
    for values, uses in places.items():
        argument = leader.add_argument(values[0].type)
        for op, position in uses:
            rewriter.set_operand(op, position, argument)
    for number, block_edges in enumerate(edges if places else ()):
        added = [values[number] for values in places]
        for branch, index in block_edges or ():
            branch.set_successor_operands(index, [*branch.successor_operands(index), *added])
    for block in blocks[1:]:
        for op in list(block.predecessors):
            op.set_successors([leader if successor is block else successor for successor in op.successors])
        rewriter.erase_block(block)
    return True
