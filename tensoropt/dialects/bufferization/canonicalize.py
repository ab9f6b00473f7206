"""The bufferization dialect's folds and canonicalizations, but for those that take the memref dialect."""

from __future__ import annotations

from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.bufferization.ops import AllocTensor, MaterializeInDestination, ToBuffer, ToTensor
from tensoropt.dialects.tensor.ops import Cast, Dim
from tensoropt.dialects.tensor.utils.building import mixed_sizes, with_constant_sizes
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType
from tensoropt.ir.indices import Index, mixed, split_mixed
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.result_shapes import reify_result_shapes
from tensoropt.rewrite.rewriter import Rewriter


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


def _size(op: AllocTensor, dim: int, rewriter: Rewriter) -> Index:
    size = op.result.shape[dim]
    if size != DYNAMIC:
        return size
    if op.copy is not None:
        return rewriter.insert(Dim.of(op.copy, index_value(rewriter, dim))).result
    return op.dynamic_sizes[op.result.shape[:dim].count(DYNAMIC)]


@canonicalization(Dim, fed_by=AllocTensor, owner=AllocTensor.name)
def dim_of_alloc_tensor(op: Dim, rewriter: Rewriter) -> Outcome:
    """dim(alloc_tensor(sizes), i) -> sizes[i], and dim(alloc_tensor copy(x), i) -> dim(x, i)"""
    source, dim = op.source.producer(AllocTensor), op.constant_index
    if source is None or dim is None:
        return None
    size = _size(source, dim, rewriter)
    return size if isinstance(size, Value) else None


@canonicalization(AllocTensor, fed_by=ConstantLike, when=lambda op: op.dynamic_sizes)
def alloc_tensor_of_constant_sizes(op: AllocTensor, rewriter: Rewriter) -> Outcome:
    """alloc_tensor(constant c) : tensor<?> -> cast(alloc_tensor() : tensor<c>), for c >= 0."""
    type_ = op.result.tensor_type
    shape, sizes = split_mixed(with_constant_sizes(mixed(type_.shape, op.dynamic_sizes)))
    if shape == type_.shape:
        return None
    static = AllocTensor.build([sizes, None, None], [type_.with_shape(shape)], memory_space=op.memory_space)
    return Cast.of(rewriter.insert(static).result, type_)


@reify_result_shapes.register
def _alloc_tensor_shape(op: AllocTensor, rewriter: Rewriter) -> list[list[Index]] | None:
    type_ = op.result.type
    return [[_size(op, dim, rewriter) for dim in range(type_.rank)]] if isinstance(type_, RankedTensorType) else None


@reify_result_shapes.register
def _destination_shape(op: MaterializeInDestination, rewriter: Rewriter) -> list[list[Index]] | None:
    return [mixed_sizes(rewriter, op.dest)] if isinstance(op.dest.type, RankedTensorType) else None
