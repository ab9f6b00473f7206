"""Puts the body of a function in the place of one call, where that is legal."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.validity import is_top_level, is_valid_dim, is_valid_symbol
from tensoropt.dialects.cf.ops import Br, Target
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.locations import CallSiteLoc
from tensoropt.ir.interfaces import CallLike, FunctionLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import location_at, location_of
from tensoropt.ir.source import Source
from tensoropt.ir.traits import ReturnLike
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter

_CLOSED_DIALECTS = ("builtin", "vector")  # Their regions take no inlined ops.
_AFFINE_ACCESSES = ("affine.load", "affine.store", "affine.vector_load", "affine.vector_store")
_DIM_OPS = ("tensor.dim", "memref.dim")


def obstacle_to_inlining(call: CallLike, callee: FunctionLike) -> Skip | None:
    host, body = call.parent, callee.regions[0]
    assert host is not None
    if "no_inline" in call.properties or "no_inline" in callee.properties:
        return Skip("the call or its callee is marked no_inline")
    if not host.is_registered or host.dialect in _CLOSED_DIALECTS:
        return Skip("the op on {} takes no inlined ops", host)
    is_function = isinstance(host, FunctionLike)
    if not is_straight(body) and not is_function and host.name != "scf.execute_region":
        return Skip("the callee is not one block that returns, and the op on {} takes no more", host)
    for op in callee.walk():
        if not op.is_registered:
            return Skip("the callee holds the unknown op on {}", op)
        if op.dialect == "affine" and not is_function and host.dialect != "affine":
            return Skip("the affine op on {} could not stand in the op on {}", op, host)
    if host.dialect == "affine":
        for op in body.entry:
            if not _may_enter_affine_op(op, call):
                return Skip("the op on {} could not stand in the affine op on {}", op, host)
    return None


def is_straight(body: Region) -> bool:
    return len(body.blocks) == 1 and isinstance(body.entry.last, ReturnLike)


def _may_enter_affine_op(op: Operation, call: CallLike) -> bool:
    """Whether it has no effects, or is an access whose subscripts stay valid below the top level."""
    if op.name not in _AFFINE_ACCESSES:
        return not op.effects() and (not op.regions or op.dialect in ("linalg", "tensor"))
    map_ = op.properties["map"]
    assert isinstance(map_, AffineMap)
    for position, index in enumerate(op.operands[len(op.operands) - map_.input_count :]):
        if index.op is None:
            is_valid = (is_valid_dim if position < map_.dim_count else is_valid_symbol)(
                call.call_arguments[index.index]
            )
        elif index.op.name in _DIM_OPS:
            source = index.op.operands[0]
            is_valid = source.op is None and is_top_level(call.call_arguments[source.index])
        else:
            is_valid = index.op.is_constant
        if not is_valid:
            return False
    return True


def inline_body(body: Region, call: CallLike, source: Source | None, rewriter: Rewriter) -> None:
    """Moves the ops of a function's body, or of a copy, to the call's place."""
    _note_call_site(body, call, source)
    entry, *others = body.blocks
    if is_straight(body):
        end = entry.terminator
        rewriter.before(call).inline_block(entry, call.call_arguments)
        rewriter.replace(call, end.operands)
        rewriter.erase(end)
        return

    head, tail = _split_before(call, others)
    body.take_blocks()
    entry.region = None
    rewriter.at_end(head).inline_block(entry, call.call_arguments)
    for block in head, *others:
        if isinstance(end := block.terminator, ReturnLike):
            rewriter.rewriting(end).insert(Br.of(Target(tail, end.operands)))
            rewriter.erase(end)
    for result in call.results:
        argument = tail.add_argument(result.type)
        argument.offset, argument.location = call.offset, call.location
    rewriter.replace(call, tail.arguments)


def _split_before(call: Operation, between: list[Block]) -> tuple[Block, Block]:
    """The two halves of its block, with those blocks between them.

    The first half is the one that moves. Calls are taken from first to last, so each op then moves only once.
    """
    head, tail = Block(), call.block
    assert tail is not None and tail.region is not None
    head.arguments, tail.arguments = tail.arguments, []
    for argument in head.arguments:
        argument.owner = head
    for branch in [*tail.predecessors]:
        branch.set_successors([head if it is tail else it for it in branch.successors])
    while tail.first is not None and tail.first is not call:
        tail.first.move_to(head)
    position = tail.region.blocks.index(tail)
    tail.region.blocks[position:position] = [head, *between]
    for block in head, *between:
        block.region = tail.region
    return head, tail


def _note_call_site(body: Region, call: CallLike, source: Source | None) -> None:
    caller, ops = location_of(call, source), [nested for op in body.ops() for nested in op.walk()]
    for op, location in [(op, location_of(op, source)) for op in ops]:
        op.location = CallSiteLoc(location, caller)
    for block in (*body.blocks[1:], *[block for op in ops for region in op.regions for block in region.blocks]):
        for argument in block.arguments:
            argument.location = CallSiteLoc(argument.location or location_at(argument.offset, source), caller)
