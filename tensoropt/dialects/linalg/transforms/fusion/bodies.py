"""The bodies of the ops that fuse. No step goes over a long body, so that a chain of ops fuses in linear time."""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import NamedTuple

from tensoropt.dialects.linalg.ops import Index, Structured
from tensoropt.ir.blocks import Block
from tensoropt.ir.operation import FREES, NO_EFFECTS, READS, WRITES, Operation
from tensoropt.ir.traits import all_effects
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter


class BodyFacts(NamedTuple):
    """What a body may have. Rewrites inside it can only take these away."""

    effects: int  # Other than those of its assertions.
    has_assertions: bool
    has_indices: bool


def facts_about(body: Block, rewriter: Rewriter) -> BodyFacts:
    known: dict[Block, BodyFacts] = rewriter.notes.setdefault(BodyFacts, {})
    if body not in known:
        ops = [nested for op in body for nested in op.walk()]
        others = [op.effects() for op in ops if op.name != "cf.assert"]
        has_indices = any(isinstance(op, Index) for op in ops)
        known[body] = BodyFacts(reduce(or_, others, NO_EFFECTS), len(others) < len(ops), has_indices)
    return known[body]


def objection_to_repeating(producer: Structured, user: Operation, rewriter: Rewriter) -> Skip | None:
    """To running iterations of the producer again, as part of `user`. An assertion that held will hold again."""
    effects = facts_about(producer.body, rewriter).effects
    if not effects:
        return None
    if effects != READS:
        return Skip("the body of the op on {} has effects, which would be repeated", producer)
    op = producer.next if producer.block is user.block else None
    while op is not None and not all_effects(op) & (WRITES | FREES):
        if op is user:
            return None
        op = op.next
    return Skip("the memory that the op on {} reads may have changed by then", producer)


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
