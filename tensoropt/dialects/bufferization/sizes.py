"""The sizes of the bufferization ops' results."""

from __future__ import annotations

from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.bufferization.ops import AllocTensor, MaterializeInDestination
from tensoropt.dialects.tensor.ops import Dim
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType
from tensoropt.ir.indices import Index
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes, result_shapes


def allocated_size(op: AllocTensor, dim: int, rewriter: Rewriter) -> Index:
    size = op.result.shape[dim]
    if size != DYNAMIC:
        return size
    if op.copy is not None:
        return rewriter.insert(Dim.of(op.copy, index_value(rewriter, dim))).result
    return op.dynamic_sizes[op.result.shape[:dim].count(DYNAMIC)]


@result_shapes.register
def _alloc_tensor_shape(op: AllocTensor, rewriter: Rewriter) -> list[list[Index]] | None:
    type_ = op.result.type
    return (
        [[allocated_size(op, dim, rewriter) for dim in range(type_.rank)]]
        if isinstance(type_, RankedTensorType)
        else None
    )


@result_shapes.register
def _destination_shape(op: MaterializeInDestination, rewriter: Rewriter) -> list[list[Index]] | None:
    return [mixed_sizes(rewriter, op.dest)] if isinstance(op.dest.type, RankedTensorType) else None
