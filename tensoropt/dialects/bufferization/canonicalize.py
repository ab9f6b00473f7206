"""The bufferization dialect's folds and canonicalizations, but for those that take the memref dialect."""

from __future__ import annotations

from tensoropt.dialects.bufferization.ops import AllocTensor, ToBuffer, ToTensor
from tensoropt.dialects.bufferization.sizes import allocated_size
from tensoropt.dialects.tensor.ops import Cast, Dim
from tensoropt.ir.indices import inline_constants, mixed, split_mixed
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Folded, Outcome, Skip, canonicalization, fold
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


@canonicalization(Dim, fed_by=AllocTensor, owner=AllocTensor.name)
def dim_of_alloc_tensor(op: Dim, rewriter: Rewriter) -> Outcome:
    """dim(alloc_tensor(sizes), i) -> sizes[i], and dim(alloc_tensor copy(x), i) -> dim(x, i)"""
    source, dim = op.source.producer(AllocTensor), op.constant_index
    if source is None or dim is None:
        return None
    size = allocated_size(source, dim, rewriter)
    return size if isinstance(size, Value) else None


@canonicalization(AllocTensor, fed_by=ConstantLike, when=lambda op: op.dynamic_sizes)
def alloc_tensor_of_constant_sizes(op: AllocTensor, rewriter: Rewriter) -> Outcome:
    """alloc_tensor(constant c) : tensor<?> -> cast(alloc_tensor() : tensor<c>), for c >= 0."""
    type_ = op.result.tensor_type
    shape, sizes = split_mixed(inline_constants(mixed(type_.shape, op.dynamic_sizes), least=0))
    if shape == type_.shape:
        return None
    static = AllocTensor.build([sizes, None, None], [type_.with_shape(shape)], memory_space=op.memory_space)
    return Cast.of(rewriter.insert(static).result, type_)
