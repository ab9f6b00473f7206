"""Keeps rewrites from following producers for ever, in a graph region whose ops form a cycle.

On each cycle, some op uses a value that is not defined before it. That op is marked. `Value.producer` does not give a
marked op, and the matcher offers it no patterns.
"""

from __future__ import annotations

from collections import Counter

from tensoropt.ir.blocks import Block
from tensoropt.ir.operation import Operation

_Edge = tuple[Operation, Operation]


def mark_cycles(block: Block) -> bool:
    """Sets or clears `closes_cycle` on each op of a graph region's block. Returns whether there is a cycle."""
    edges: list[_Edge] = []
    for op in block:
        op.closes_cycle = False
        if op.is_registered:  # No rewrite looks through any other op.
            edges += [(op, it) for result in op.results for user in result.users if (it := _outermost(user, block))]
    if all(producer.is_before(user) for producer, user in edges):
        return False
    backwards = _after_cycles([(user, producer) for producer, user in _after_cycles(edges)])
    for user, producer in backwards:
        user.closes_cycle |= not producer.is_before(user)
    return bool(backwards)


def _outermost(op: Operation | None, block: Block) -> Operation | None:
    """The op of that block which is or encloses it."""
    while op is not None and op.block is not block:
        op = op.parent
    return op


def _after_cycles(edges: list[_Edge]) -> list[_Edge]:
    """Those that a cycle leads to."""
    targets: dict[Operation, list[Operation]] = {}
    for source, target in edges:
        targets.setdefault(source, []).append(target)
    incoming = Counter([target for _, target in edges])
    ready = [op for op in targets if not incoming[op]]
    for op in ready:
        for target in targets.get(op, ()):
            incoming[target] -= 1
            if not incoming[target]:
                ready.append(target)
    return [edge for edge in edges if incoming[edge[0]]]
