"""Moves ops across the conversions between tensors and buffers, and cancels those."""

from __future__ import annotations

from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.bufferization.ops import ToBuffer, ToTensor
from tensoropt.dialects.memref import ops as memref
from tensoropt.dialects.memref.utils.casts import cast_back
from tensoropt.dialects.tensor.ops import Cast, Dim, Extract
from tensoropt.ir.builtin.types import (
    BaseMemRefType,
    MemRefType,
    RankedTensorType,
)
from tensoropt.ir.interfaces import FunctionLike
from tensoropt.ir.operation import WRITES, Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.strided_layout import layout_map


@fold(ToTensor, fed_by=ToBuffer)
def to_tensor_of_to_buffer(op: ToTensor) -> Folded:
    """to_tensor(to_buffer(x)) -> x, if nothing comes between the two."""
    source = op.buffer.producer(ToBuffer)
    if source is None:
        return None
    if source.next is not op:
        return Skip("an op after the to_buffer at {} may write to the buffer", source)
    return source.tensor if source.tensor.type is op.result.type else Skip("the two tensor types differ")


@fold(ToBuffer, fed_by=ToTensor)
def to_buffer_of_to_tensor(op: ToBuffer) -> Folded:
    """to_buffer(to_tensor(m)) -> m"""
    source = op.tensor.producer(ToTensor)
    if source is None:
        return None
    return source.buffer if source.buffer.type is op.result.type else Skip("the two buffer types differ")


@canonicalization(Dim, fed_by=ToTensor, owner=ToTensor.name)
def dim_of_to_tensor(op: Dim, rewriter: Rewriter) -> Outcome:
    """tensor.dim(to_tensor(m), i) -> memref.dim(m, i)"""
    source = op.source.producer(ToTensor)
    return source and memref.Dim.of(source.buffer, op.index)


@canonicalization(memref.Dim, fed_by=ToBuffer, owner=ToBuffer.name)
def dim_of_to_buffer(op: memref.Dim, rewriter: Rewriter) -> Outcome:
    """memref.dim(to_buffer(x), i) -> tensor.dim(x, i)"""
    source = op.source.producer(ToBuffer)
    return source and Dim.of(source.tensor, op.index)


@canonicalization(memref.Load, fed_by=ToBuffer, owner=ToBuffer.name)
def load_of_to_buffer(op: memref.Load, rewriter: Rewriter) -> Outcome:
    """load(to_buffer(x)[i]) -> extract(x[i]), where nothing writes to the buffer."""
    source = op.memref.producer(ToBuffer)
    if source is None:
        return None
    written: dict[Value, bool] = rewriter.notes.setdefault(_may_be_written, {})
    if source.tensor not in written:
        written[source.tensor] = _may_be_written(source.tensor)
    if written[source.tensor] and not source.read_only:
        return Skip("the buffer from {} may be written to", source)
    return Extract.build([source.tensor, op.indices])


def _may_be_written(tensor: Value) -> bool:
    """Whether its buffer, or a view of that, is written to or goes where we cannot follow."""
    aliases, seen = [tensor], {tensor}
    for alias in aliases:
        for user in alias.users:
            if isinstance(alias.type, BaseMemRefType):
                effects = user.effects_on(alias)
                if effects & WRITES or (not effects and _hands_on_operands(user)):
                    return True
            elif not isinstance(user, ToBuffer):
                continue
            found = [it for it in user.results if isinstance(it.type, BaseMemRefType) or isinstance(user, ToTensor)]
            aliases += set(found) - seen
            seen.update(found)
    return False


def _hands_on_operands(op: Operation) -> bool:
    """Into memory, a region or a block. What a function returns is written only after all its loads."""
    leaves_function = not op.successors and isinstance(op.parent, FunctionLike)
    return bool(op.effects() or op.regions) or (op.is_terminator and not leaves_function)


@canonicalization(ToBuffer, fed_by=Cast)
def to_buffer_of_cast(op: ToBuffer, rewriter: Rewriter) -> Outcome:
    """to_buffer(tensor.cast(x)) -> memref.cast(to_buffer(x)), for a ranked x."""
    cast, type_ = op.tensor.producer(Cast), op.result.type
    if cast is None:
        return None
    if not isinstance(cast.source.type, RankedTensorType):
        return Skip("the source of the cast at {} is unranked", cast)
    assert isinstance(type_, BaseMemRefType)
    layout = type_.layout if isinstance(type_, MemRefType) else None
    buffer = MemRefType(cast.source.shape, type_.element, layout, type_.memory_space)
    return cast_back(op, ToBuffer.build([cast.source], [buffer], read_only=op.read_only), rewriter)


@canonicalization(ToBuffer, fed_by=ToTensor)
def convert_buffer(op: ToBuffer, rewriter: Rewriter) -> Outcome:
    """to_buffer(to_tensor(m)) -> cast(m), where that is sure to hold, and otherwise a copy of m."""
    source, type_ = op.tensor.producer(ToTensor), op.result.type
    if source is None:
        return None
    buffer = source.buffer
    if memref.are_cast_compatible(buffer.type, type_) and memref.keeps_layout_open(buffer.type, type_):
        return memref.Cast.of(buffer, type_)
    if not isinstance(type_, MemRefType) or layout_map(type_).symbol_count:
        return Skip("no cast leads to its type, and an allocation would need more than sizes")
    sizes = [rewriter.insert(memref.Dim.of(buffer, index_value(rewriter, dim))).result for dim in type_.dynamic_dims]
    copy = rewriter.insert(memref.Alloc.of(type_, sizes)).result
    rewriter.insert(memref.Copy.build([buffer, copy]))
    return copy
