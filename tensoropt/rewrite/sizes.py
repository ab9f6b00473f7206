"""The sizes of a value, and those of an op's results in terms of its operands.

Each dialect's `sizes` module registers its own ops, here and in `size_equality.py`.
"""

from __future__ import annotations

from functools import singledispatch

from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import DYNAMIC, INDEX, BaseMemRefType
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import load_dialect
from tensoropt.ir.unregistered import op_kind
from tensoropt.ir.values import Value
from tensoropt.rewrite.constants import materialize
from tensoropt.rewrite.rewriter import Rewriter


def dim_value(rewriter: Rewriter, value: Value, dim: int) -> Value:
    """A `tensor.dim` or a `memref.dim`, or what it folds to."""
    index = materialize("arith", IntegerAttr(dim, INDEX), INDEX)
    assert index is not None
    kind = op_kind("memref.dim" if isinstance(value.type, BaseMemRefType) else "tensor.dim")
    return rewriter.insert_folded(kind.build([value, rewriter.insert(index).results[0]], [INDEX]))


def mixed_size(rewriter: Rewriter, value: Value, dim: int) -> Index:
    """An int where the type has one."""
    size = value.shape[dim]
    return dim_value(rewriter, value, dim) if size == DYNAMIC else size


def mixed_sizes(rewriter: Rewriter, value: Value) -> list[Index]:
    return [mixed_size(rewriter, value, dim) for dim in range(len(value.shape))]


@singledispatch
def result_shapes(op: Operation, rewriter: Rewriter) -> list[list[Index]] | None:
    """What a dialect registers to answer `reify_result_shapes`."""
    return None


def reify_result_shapes(op: Operation, rewriter: Rewriter) -> list[list[Index]] | None:
    """For each result its sizes, inserting the ops that compute them. None, with nothing inserted, if unknown."""
    load_dialect(op.package, "sizes")
    return result_shapes(op, rewriter)
