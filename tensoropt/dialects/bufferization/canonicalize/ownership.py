"""Removes the clones and the deallocations that are not needed."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops import Constant, OrI
from tensoropt.dialects.bufferization.ops import Clone, Dealloc
from tensoropt.dialects.memref import ops as memref
from tensoropt.dialects.memref.utils.casts import skip_casts
from tensoropt.ir.builtin.attributes import FALSE
from tensoropt.ir.builtin.types import (
    MemRefType,
    Type,
)
from tensoropt.ir.interfaces import CallLike, ViewLike
from tensoropt.ir.operation import ALLOCATES, FREES, Operation
from tensoropt.ir.traits import ConstantLike, MemoryEffects
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


def _has_effect_on(op: Operation | None, value: Value, effect: int) -> bool:
    """Whether it is known to."""
    return isinstance(op, MemoryEffects) and bool(op.effects_on(value) & effect)


@fold(Clone, fed_by=memref.Cast)
def clone_of_cast(op: Clone) -> Folded:
    """clone(cast(m)) -> clone(m), for a ranked m."""
    return skip_casts(op)


@canonicalization(Clone)
def share_cloned_buffer(op: Clone, rewriter: Rewriter) -> Outcome:
    """c = clone(m); dealloc(c) -> m, and likewise where m is deallocated; an unused clone -> nothing."""
    source, clone = op.input, op.result
    if not clone.users:
        rewriter.erase(op)
        return CHANGED
    if source.type is not clone.type and not _can_cast(source.type, clone.type):
        return Skip("no cast to its type is sure to hold")
    base = source
    while view := base.producer(ViewLike):
        base = view.operands[0]
    frees = [[user for user in it.users if _has_effect_on(user, it, FREES)] for it in (clone, base)]
    blocks = [free.block for its in frees for free in its]
    if max(map(len, frees)) > 1 or len(set(blocks)) < len(blocks):
        return Skip("one is deallocated in several places, or both in one block")
    spare = next((free for its in frees for free in its if free.block is op.block), None)
    if spare is None:
        return None
    if not isinstance(spare, memref.Dealloc) or not _is_next_to_free(spare, op, (source, base)):
        return Skip("another op may free the buffer before {}", spare)
    shared = source if source.type is clone.type else rewriter.insert(memref.Cast.of(source, clone.type)).result
    rewriter.replace(op, [shared])
    rewriter.erase(spare)
    return CHANGED


def _can_cast(source: Type, result: Type) -> bool:
    """A clone may change the layout, which a cast would only assert."""
    if not memref.are_cast_compatible(source, result):
        return False
    if not isinstance(result, MemRefType):
        return True
    return isinstance(source, MemRefType) and (
        source.layout is result.layout or memref.keeps_layout_open(source, result)
    )


def _is_next_to_free(dealloc: Operation, start: Operation, sources: Sequence[Value]) -> bool:
    op = start.next
    while op is not None and op is not dealloc:
        for nested in op.walk():
            if isinstance(nested, Dealloc) or (isinstance(nested, MemoryEffects) and nested.effects() & FREES):
                return False
            if isinstance(nested, CallLike) and any(it in nested.operands for it in sources):
                return False
        op = op.next
    return op is dealloc


# Deallocations.


def _entries(op: Dealloc) -> list[tuple[Value, Value]]:
    return [*zip(op.memrefs, op.conditions, strict=True)]


def _keep(op: Dealloc, kept: list[tuple[Value, Value]], rewriter: Rewriter) -> Outcome:
    """Leaves it with these memrefs, each with its condition."""
    if kept == _entries(op):
        return None
    rewriter.update(op, memrefs=[it for it, _ in kept], conditions=[it for _, it in kept])
    return CHANGED


@canonicalization(Dealloc)
def merge_repeated_deallocations(op: Dealloc, rewriter: Rewriter) -> Outcome:
    """dealloc (m, m) if (a, b) -> dealloc (m) if (a | b)"""
    merged: dict[Value, Value] = {}
    for buffer, condition in _entries(op):
        if merged.setdefault(buffer, condition) is not condition:
            merged[buffer] = rewriter.insert(OrI.of(merged[buffer], condition)).result
    return _keep(op, [*merged.items()], rewriter)


@canonicalization(Dealloc)
def merge_repeated_retained(op: Dealloc, rewriter: Rewriter) -> Outcome:
    """dealloc retain (m, m) -> dealloc retain (m)"""
    retained = [*dict.fromkeys(op.retained)]
    if len(retained) == len(op.retained):
        return None
    new = rewriter.insert(Dealloc.build([op.memrefs, op.conditions, retained], op.result_types[: len(retained)]))
    results = dict(zip(retained, new.results, strict=True))
    return [results[it] for it in op.retained]


@canonicalization(Dealloc, when=lambda op: not op.memrefs)
def erase_empty_dealloc(op: Dealloc, rewriter: Rewriter) -> Outcome:
    """dealloc () retain (m) -> false"""
    return [rewriter.insert(Constant.of(FALSE)).result] * len(op.results)


@canonicalization(Dealloc, fed_by=ConstantLike)
def drop_false_deallocations(op: Dealloc, rewriter: Rewriter) -> Outcome:
    """dealloc (m, n) if (false, b) -> dealloc (n) if (b)"""
    return _keep(op, [it for it in _entries(op) if it[1].constant_int != 0], rewriter)


@canonicalization(Dealloc, fed_by=memref.ExtractStridedMetadata)
def deallocate_allocation_itself(op: Dealloc, rewriter: Rewriter) -> Outcome:
    """dealloc (the base buffer of alloc()) -> dealloc (alloc())"""

    def allocation(buffer: Value) -> Value:
        query = buffer.producer(memref.ExtractStridedMetadata)
        return query.source if query and _has_effect_on(query.source.op, query.source, ALLOCATES) else buffer

    return _keep(op, [(allocation(buffer), condition) for buffer, condition in _entries(op)], rewriter)


@canonicalization(Dealloc, fed_by=memref.AllocLike)
def erase_allocation_only_deallocated(op: Dealloc, rewriter: Rewriter) -> Outcome:
    """dealloc (alloc(), n) -> dealloc (n), where the allocation has no other use."""
    unused = {it: it.op for it in op.memrefs if isinstance(it.op, memref.AllocLike) and it.has_one_use}
    outcome = _keep(op, [it for it in _entries(op) if it[0] not in unused], rewriter)
    for allocation in unused.values():
        rewriter.erase(allocation)
    return outcome
