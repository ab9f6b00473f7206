"""Which blocks and values dominate which."""

from __future__ import annotations

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value


def reverse_postorder(region: Region) -> list[Block]:
    """The blocks that the entry reaches."""
    order: list[Block] = []
    seen = {region.entry}
    path = [(region.entry, iter(region.entry.successors))]
    while path:
        successor = next((block for block in path[-1][1] if block not in seen), None)
        if successor is None:
            order.append(path.pop()[0])
        else:
            seen.add(successor)
            path.append((successor, iter(successor.successors)))
    return order[::-1]


class DominatorTree:
    """The dominator tree of a region's reachable blocks, by Cooper, Harvey and Kennedy's iteration."""

    def __init__(self, region: Region) -> None:
        order = reverse_postorder(region)
        number = {block: index for index, block in enumerate(order)}
        parents = {0: 0}
        changed = True
        while changed:
            changed = False
            for index, block in enumerate(order[1:], 1):
                # Deepest first, so that `common` only climbs: a block with many predecessors then costs linear time.
                sources = sorted((number[op.block] for op in block.predecessors if op.block in number), reverse=True)
                common, *others = [source for source in sources if source in parents]
                for other in others:
                    while common != other:
                        common, other = min(common, other), parents[max(common, other)]
                changed |= parents.get(index) != common
                parents[index] = common
        self.children: dict[Block, list[Block]] = {block: [] for block in order}
        sizes = [1] * len(order)
        for index in range(len(order) - 1, 0, -1):
            sizes[parents[index]] += sizes[index]
        # A block dominates those whose preorder numbers lie in its range.
        self._ranges = {order[0]: range(sizes[0])}
        next_free = {0: 1}
        for index, block in enumerate(order[1:], 1):
            self.children[order[parents[index]]].append(block)
            start = next_free[parents[index]]
            next_free[parents[index]] += sizes[index]
            next_free[index] = start + 1
            self._ranges[block] = range(start, start + sizes[index])

    def is_reachable(self, block: Block) -> bool:
        return block in self._ranges

    def dominates(self, first: Block, second: Block) -> bool:
        """Every block dominates an unreachable one."""
        return second not in self._ranges or self._ranges[second].start in self._ranges.get(first, ())


def is_graph_region(region: Region) -> bool:
    """Whether a use in it may precede its definition."""
    parent = region.parent
    return len(region.blocks) == 1 and parent is not None and parent.form.signature.has_graph_regions


class Dominance:
    """Tells what dominates what, in IR whose control flow does not change meanwhile."""

    def __init__(self) -> None:
        self._trees: dict[Region, DominatorTree] = {}

    def tree(self, region: Region) -> DominatorTree:
        if region not in self._trees:
            self._trees[region] = DominatorTree(region)
        return self._trees[region]

    def is_available(self, value: Value, user: Operation) -> bool:
        """Whether `user` may have `value` as an operand."""
        home = value.block
        if home is None or home.region is None:
            return False
        op: Operation | None = user
        while op is not None and op.block is not None and op.block.region is not home.region:
            op = op.parent
        if op is None or op.block is None:
            return False
        if op.block is not home:
            return self.tree(home.region).dominates(home, op.block)
        if value.op is None:
            return True
        if value.op is op:
            return op is user and is_graph_region(home.region)
        return is_graph_region(home.region) or value.op.is_before(op)
