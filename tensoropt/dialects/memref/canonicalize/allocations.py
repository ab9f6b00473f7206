"""Makes allocations static, removes those that are never read, and loosens the scopes of those on the stack."""

from __future__ import annotations

from tensoropt.dialects.memref.ops import (
    Alloca,
    AllocaScope,
    AllocLike,
    Dealloc,
    Realloc,
    Store,
    View,
)
from tensoropt.dialects.memref.utils.casts import cast_back
from tensoropt.ir.indices import inline_constants, split_mixed
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import UNKNOWN_EFFECTS, Operation
from tensoropt.ir.traits import AutomaticAllocationScope, ConstantLike
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


@canonicalization((AllocLike, View), fed_by=ConstantLike, when=lambda op: op.dynamic_sizes)
def memref_of_constant_sizes(op: AllocLike | View, rewriter: Rewriter) -> Outcome:
    """alloc(constant c) : memref<?> -> cast(alloc() : memref<c>), for c >= 0, and likewise for alloca and view."""
    shape, sizes = split_mixed(inline_constants(op.mixed_sizes, least=0))
    if shape == op.result.shape:
        return None
    types = [op.result.memref_type.with_shape(shape)]
    if isinstance(op, View):
        return cast_back(op, View.build([op.source, op.byte_shift, sizes], types), rewriter)
    return cast_back(op, op.build([sizes, op.symbol_operands], types, alignment=op.alignment), rewriter)


@canonicalization((AllocLike, Realloc))
def erase_unread_allocation(op: AllocLike | Realloc, rewriter: Rewriter) -> Outcome:
    """m = alloc(); store(x, m); dealloc(m) -> nothing"""
    memref = op.result
    if not all(isinstance(it, Dealloc) or (isinstance(it, Store) and it.value is not memref) for it in memref.users):
        return None
    for user in [*reversed(memref.users), op]:
        rewriter.erase(user)
    return CHANGED


# Scopes.


def _may_allocate_on_stack(scope: Operation) -> bool:
    """Whether an op in it may, other than within a scope of its own."""
    return any(
        isinstance(op, Alloca)
        or op.effects() == UNKNOWN_EFFECTS
        or (not isinstance(op, AutomaticAllocationScope) and _may_allocate_on_stack(op))
        for region in scope.regions
        for op in region.ops()
    )


def _comes_last(op: Operation) -> bool:
    """Whether only the terminator of its region follows it, so that no memory would be held for longer."""
    block, following = op.block, op.next
    assert block is not None and block.region is not None
    is_terminator = following is not None and (following.is_terminator or not following.is_registered)
    return is_terminator and following is block.last and len(block.region.blocks) == 1


@canonicalization(AllocaScope)
def inline_alloca_scope(op: AllocaScope, rewriter: Rewriter) -> Outcome:
    """alloca_scope { a } -> a, where a allocates nothing on the stack, or the enclosing scope ends with it."""
    if _may_allocate_on_stack(op) and not (isinstance(op.parent, AutomaticAllocationScope) and _comes_last(op)):
        return Skip("what it allocates would be held for longer")
    terminator = op.body.entry.terminator
    rewriter.inline_block(op.body.entry)
    rewriter.replace(op, terminator.operands)
    rewriter.erase(terminator)
    return CHANGED


@canonicalization(AllocaScope)
def hoist_allocas(op: AllocaScope, rewriter: Rewriter) -> Outcome:
    """op { alloca_scope { m = alloca() } } -> m = alloca(); op { alloca_scope { } }, where each comes last."""
    outermost: Operation = op
    while not isinstance(parent := outermost.parent, AutomaticAllocationScope):
        if parent is None or not _comes_last(outermost):
            return None
        outermost = parent
    if outermost is op or not _comes_last(outermost):
        return None
    allocas = [
        it
        for it in op.walk()
        if isinstance(it, Alloca)
        and not any(region.encloses(size.block) for region in outermost.regions for size in it.operands)
    ]
    if not allocas:
        return None
    hoisted = [it for it in allocas if _may_hoist(it, op, outermost)]
    if not hoisted:
        return Skip("an alloca is private to an iteration, or its size is valid only where it runs")
    for alloca in hoisted:
        rewriter.replace(alloca, rewriter.before(outermost).clone(alloca).results)
    return CHANGED


def _may_hoist(alloca: Alloca, scope: AllocaScope, outermost: Operation) -> bool:
    """Trips of a loop may share a buffer only if they run in turn, and each ends its life, as those of a `for` do."""
    op: Operation = alloca
    while op is not outermost:
        assert op.block is not None and op.block.region is not None and op.parent is not None
        region, op = op.block.region, op.parent
        repeats = len(region.blocks) > 1 or (isinstance(op, LoopLike) and not op.name.endswith(".for"))
        if op.is_isolated or (repeats and scope.encloses(op)):
            return False
        if alloca.dynamic_sizes and op.is_registered and not op.always_enters(region):
            return False
    return True
