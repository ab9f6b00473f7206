"""Copies, transposes and broadcasts that do nothing, or that combine."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Broadcast, Copy, Transpose
from tensoropt.dialects.tensor.ops import Empty
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.rewrite.patterns import Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes


# mlir-opt tries the patterns of fills first.
@canonicalization(Copy, when=lambda op: op.operand_types[0] is op.operand_types[1], benefit=0)
def copy_onto_itself(op: Copy, rewriter: Rewriter) -> Outcome:
    """copy(x, x) -> x, or nothing for a memref."""
    source, init = op.operands
    return [source] * len(op.results) if source is init else None


@fold(Transpose, when=lambda op: op.results and op.permutation == tuple(sorted(op.permutation)))
def identity_transpose(op: Transpose) -> Folded:
    """transpose(x, [0, 1, ...]) -> x"""
    source, init = op.operands
    return source if source.type is init.type else Skip("the result has another encoding than the input")


@canonicalization(Transpose, fed_by=Transpose)
def transpose_of_transpose(op: Transpose, rewriter: Rewriter) -> Outcome:
    """transpose(transpose(x, p), q) -> transpose(x, [p[i] for i in q])"""
    source, init = op.operands
    inner = source.producer(Transpose)
    if inner is None:
        return None
    return Transpose.of(inner.operands[0], init, [inner.permutation[dim] for dim in op.permutation])


def _carried_dims(op: Broadcast) -> list[int]:
    """For each dim of the input, the dim of the result that it becomes."""
    return [dim for dim in range(len(op.operands[1].shape)) if dim not in op.dimensions]


@canonicalization(Transpose, fed_by=Broadcast)
def transpose_of_broadcast(op: Transpose, rewriter: Rewriter) -> Outcome:
    """transpose(broadcast(x)) -> broadcast(transpose(x)), which moves fewer elements."""
    wide, init = op.operands
    broadcast = wide.producer(Broadcast)
    if broadcast is None:
        return None
    if not wide.has_one_use:
        return Skip("the broadcast on {} has other uses", broadcast)
    source, carried = broadcast.operands[0], _carried_dims(broadcast)
    permutation = [carried.index(dim) for dim in op.permutation if dim in carried]
    sizes = mixed_sizes(rewriter, source)
    empty = rewriter.insert(Empty.of([sizes[dim] for dim in permutation], source.tensor_type.element))
    transposed = rewriter.insert(Transpose.of(source, empty.result, permutation))
    return Broadcast.of(transposed.results[0], init, [op.permutation.index(dim) for dim in broadcast.dimensions])


@canonicalization(Broadcast, when=lambda op: not op.dimensions)
def broadcast_without_dimensions(op: Broadcast, rewriter: Rewriter) -> Outcome:
    """broadcast(x, []) -> x, or nothing for a memref that is broadcast onto itself."""
    source, init = op.operands
    if op.results:
        return cast_to(init.type, source, rewriter)
    return [] if source is init else Skip("it copies one memref to another")


@canonicalization(Broadcast, fed_by=Broadcast)
def broadcast_of_broadcast(op: Broadcast, rewriter: Rewriter) -> Outcome:
    """broadcast(broadcast(x)) -> broadcast(x), along the dims that either adds."""
    source, init = op.operands
    inner = source.producer(Broadcast)
    if inner is None:
        return None
    carried = _carried_dims(op)
    return Broadcast.of(inner.operands[0], init, sorted([*op.dimensions, *[carried[dim] for dim in inner.dimensions]]))
