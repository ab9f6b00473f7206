"""Removes casts, and the copies and assumptions that do nothing."""

from __future__ import annotations

from tensoropt.dialects.memref.ops import (
    AssumeAlignment,
    AtomicRMW,
    Cast,
    Copy,
    Dealloc,
    DmaStart,
    DmaWait,
    Load,
    MemorySpaceCast,
    Prefetch,
    Store,
    are_cast_compatible,
)
from tensoropt.dialects.memref.utils.casts import skip_casts
from tensoropt.ir.builtin.types import (
    MemRefType,
    have_compatible_shapes,
)
from tensoropt.ir.operation import Operation
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


@fold(Cast, fed_by=Cast)
def memref_cast_of_cast(op: Cast) -> Folded:
    """cast(cast(m)) -> cast(m), for a ranked m."""
    return skip_casts(op, admits=lambda types: are_cast_compatible(types[0], op.result.type))


@fold(MemorySpaceCast, fed_by=MemorySpaceCast)
def chained_memory_space_casts(op: MemorySpaceCast) -> Folded:
    """memory_space_cast(memory_space_cast(m)) -> memory_space_cast(m)"""
    inner = op.source.producer(MemorySpaceCast)
    if inner is None:
        return None
    op.set_operand(0, inner.source)
    return CHANGED


@fold((Cast, MemorySpaceCast), when=lambda op: op.source.type is op.result.type)
def identity_memref_cast(op: Cast | MemorySpaceCast) -> Folded:
    """cast(m) -> m and memory_space_cast(m) -> m, where the type stays the same."""
    return op.source


@fold(AssumeAlignment, fed_by=AssumeAlignment)
def repeated_alignment(op: AssumeAlignment) -> Folded:
    """assume_alignment(assume_alignment(m, n), n) -> assume_alignment(m, n)"""
    inner = op.memref.producer(AssumeAlignment)
    if inner is None:
        return None
    return op.memref if inner.alignment == op.alignment else Skip("the two alignments differ")


@fold((Load, Store, AtomicRMW, Prefetch, Dealloc, DmaStart, DmaWait), fed_by=Cast)
def access_through_cast(op: Operation) -> Folded:
    """load(cast(m)) -> load(m), for a ranked m, and likewise for store, atomic_rmw, prefetch, dealloc and DMA."""
    return skip_casts(op, stored=op.value if isinstance(op, Store) else None)


@fold(Copy, fed_by=Cast)
def copy_through_cast(op: Copy) -> Folded:
    """copy(cast(a), cast(b)) -> copy(a, b), for casts that only forget."""
    for index, operand in enumerate(op.operands):
        if (cast := operand.producer(Cast)) and cast.only_forgets:
            if not have_compatible_shapes(cast.source.type, op.operand_types[1 - index]):
                return Skip("the shapes differ without the cast at {}", cast)
            op.set_operand(index, cast.source)
            return CHANGED
    return Skip("the cast does more than forget static numbers")


@canonicalization(Copy)
def erase_idle_copy(op: Copy, rewriter: Rewriter) -> Outcome:
    """copy(m, m) -> nothing, and copy(a, b) -> nothing, where a type has no elements."""
    is_empty = any(isinstance(type_, MemRefType) and 0 in type_.shape for type_ in op.operand_types)
    return [] if is_empty or op.source is op.target else None
