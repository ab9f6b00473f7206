"""Canonicalizations of `bufferization.alloc_tensor`."""

from __future__ import annotations

from tensoropt.dialects.bufferization.ops import AllocTensor
from tensoropt.dialects.bufferization.sizes import allocated_size
from tensoropt.dialects.tensor.ops import Cast, Dim
from tensoropt.ir.indices import inline_constants, mixed, split_mixed
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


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
