"""`--cse`: replaces an op by an equal one that dominates it, and erases dead ops."""

from __future__ import annotations

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.locations import UNKNOWN_LOCATION
from tensoropt.ir.dominance import DominatorTree, is_graph_region
from tensoropt.ir.operation import FREES, NO_EFFECTS, READS, WRITES, Operation
from tensoropt.ir.structure import structural_key
from tensoropt.ir.traits import Commutative, all_effects
from tensoropt.passes.run import PassRun

# The ops in scope, by what they compute. Entries leave in the reverse of the order in which they came.
_Known = dict[tuple[object, ...], Operation]


def cse(root: Operation, run: PassRun) -> None:
    for op in merge_equal_ops(root):
        op.erase()


def merge_equal_ops(root: Operation) -> dict[Operation, Operation | None]:
    """Redirects the uses. Gives the ops that are left to erase, each with the one that took its place, if any."""
    eliminator = _Eliminator()
    for region in root.regions:
        eliminator.visit_region(region, {})
    return eliminator.unused


class _Eliminator:
    def __init__(self) -> None:
        # As in mlir-opt they stay until the end, and so still count when regions are compared.
        self.unused: dict[Operation, Operation | None] = {}
        self._structures: dict[Operation, tuple[object, ...]] = {}

    def visit_region(self, region: Region, known: _Known) -> int:
        """Returns the effects of its ops."""
        if len(region.blocks) > 1:
            return self._visit_dominator_tree(region, known)
        outer_count = len(known)
        effects = self._visit_block(region.blocks[0], known) if region.blocks else NO_EFFECTS
        _truncate(known, outer_count)
        return effects

    def _visit_dominator_tree(self, region: Region, known: _Known) -> int:
        tree, outer_count = DominatorTree(region), len(known)
        effects = NO_EFFECTS
        pending = [(region.entry, outer_count)]
        while pending:
            block, dominating_count = pending.pop()
            _truncate(known, dominating_count)
            effects |= self._visit_block(block, known)
            pending += [(child, len(known)) for child in reversed(tree.children[block])]
        _truncate(known, outer_count)
        for op in (op for block in region.blocks if not tree.is_reachable(block) for op in block):
            effects |= all_effects(op)
        return effects

    def _visit_block(self, block: Block, known: _Known) -> int:
        reads: _Known = {}  # Since the block's last write.
        block_effects = NO_EFFECTS
        for op in block:
            effects = own_effects = op.effects()
            for region in op.regions:
                nested = self.visit_region(region, {} if op.is_isolated or not op.is_registered else known)
                if op.has_recursive_effects:
                    effects |= nested
            block_effects |= effects
            if effects & WRITES:
                reads.clear()
            elif not op.is_terminator and not effects & FREES:
                for result in op.results:
                    if result.is_used:
                        break
                else:
                    self.unused[op] = None
                    continue
                if effects == NO_EFFECTS:
                    self._deduplicate(op, known)
                elif effects == own_effects == READS:
                    self._deduplicate(op, reads)
        return block_effects

    def _deduplicate(self, op: Operation, known: _Known) -> None:
        if op.regions and any(len(region.blocks) > 1 for region in op.regions):
            return
        key = _key(op)
        first = known.setdefault(key, op)
        # Regions are only compared once all else agrees.
        if first is not op and op.regions and self._structure(first) != self._structure(op):
            first = known.setdefault((key, self._structure(op)), op)
        if first is op:
            return
        assert op.block is not None and op.block.region is not None
        # Where a use may precede its definition, a user can be known already, and its key must not change.
        only_in = (lambda user: _key(user) not in known) if is_graph_region(op.block.region) else None
        for old, new in zip(op.results, first.results, strict=True):
            old.replace_uses_with(new, only_in)
        if only_in is None or not any(result.users for result in op.results):
            self.unused[op] = first
        if first.location is UNKNOWN_LOCATION:
            first.offset, first.location = op.offset, op.location

    def _structure(self, op: Operation) -> tuple[object, ...]:
        if op not in self._structures:
            self._structures[op] = structural_key([op])
        return self._structures[op]


def _key(op: Operation) -> tuple[object, ...]:
    if isinstance(op, Commutative):
        return op.form, *sorted(op.operands, key=id)
    return (op.form, op.operands, op.parent) if op.depends_on_parent else (op.form, op.operands)


def _truncate(known: _Known, count: int) -> None:
    for _ in range(len(known) - count):
        known.popitem()
