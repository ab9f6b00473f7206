"""The bodies of the ops that fuse. No step goes over a long body, so that a chain of ops fuses in linear time."""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import NamedTuple

from tensoropt.dialects.linalg.ops import Index
from tensoropt.ir.blocks import Block
from tensoropt.ir.operation import NO_EFFECTS
from tensoropt.ir.traits import all_effects
from tensoropt.rewrite.rewriter import Rewriter


class BodyFacts(NamedTuple):
    """What a body may have. Rewrites inside it can only take these away."""

    effects: int
    has_indices: bool


def facts_about(body: Block, rewriter: Rewriter) -> BodyFacts:
    known: dict[Block, BodyFacts] = rewriter.notes.setdefault(BodyFacts, {})
    if body not in known:
        ops = body.ops()
        known[body] = BodyFacts(
            reduce(or_, map(all_effects, ops), NO_EFFECTS), any(isinstance(op, Index) for op in ops)
        )
    return known[body]


def index_ops(body: Block, rewriter: Rewriter) -> list[Index]:
    return [op for op in body if isinstance(op, Index)] if facts_about(body, rewriter).has_indices else []


def concatenate(head: Block, tail: Block, rewriter: Rewriter) -> Block:
    """One of the two blocks, with the ops of both. Those of the shorter one move."""
    facts = BodyFacts(*map(or_, facts_about(head, rewriter), facts_about(tail, rewriter)))
    in_head, in_tail = head.first, tail.first
    while in_head is not None and in_tail is not None:
        in_head, in_tail = in_head.next, in_tail.next
    source, target, before = (head, tail, tail.first) if in_head is None else (tail, head, None)
    for op in source:
        op.move_to(target, before)
    rewriter.notes[BodyFacts][target] = facts
    return target
