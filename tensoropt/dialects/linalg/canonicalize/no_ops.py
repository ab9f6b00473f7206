"""Removes structured ops that do nothing, and the index of a loop that runs once."""

from __future__ import annotations

from tensoropt.dialects.linalg.canonicalize.static_sizes import DIALECT_WIDE
from tensoropt.dialects.linalg.ops import Generic, Index, Structured
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import INDEX, RankedTensorType, Shape, Type, are_compatible_shapes
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


@fold(Index)
def index_of_unit_loop(op: Index) -> Folded:
    """index(d) -> 0, where loop d has size 1."""
    parent = op.parent
    return IntegerAttr(0, INDEX) if isinstance(parent, Structured) and parent.loop_sizes[op.dim] == 1 else None


@canonicalization(Structured, when=lambda op: op.has_buffers and any(0 in it for it in op.shapes), owner=DIALECT_WIDE)
def erase_op_on_empty_buffer(op: Structured, rewriter: Rewriter) -> Outcome:
    """op(..., x : memref<0>, ...) -> nothing"""
    rewriter.erase(op)
    return CHANGED


def _has_one_map(op: Generic) -> bool:
    return len(set(op.indexing_maps)) == 1


@canonicalization(
    Generic, when=lambda op: op.has_buffers and len(op.inputs) == len(op.outputs) == 1 and _has_one_map(op)
)
def erase_generic_self_copy(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(ins x, outs x) { yield in } -> nothing, on a buffer."""
    body = op.body
    if body.first is not body.last or body.terminator.operands[0] not in body.arguments:
        return None
    if op.inputs != op.outputs:
        return Skip("it copies to another buffer")
    rewriter.erase(op)
    return CHANGED


@canonicalization(Generic, when=lambda op: op.has_tensors and _has_one_map(op))
def forward_generic_operands(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(ins x, outs y) { yield in } -> x, where all operands have one indexing map, which reaches all of y."""
    body = op.body
    if body.first is not body.last:
        return None
    if any(value not in body.arguments for value in body.terminator.operands):
        return Skip("it yields a value from outside its body")
    sources = [op.operands[argument.index] for argument in body.terminator.operands]
    for source, output in zip(sources, op.outputs, strict=True):
        if not _can_cast(source.type, output.type):
            return Skip("no cast leads from the operand's type to the result's")
        if source is not output and not _reaches_all(op.indexing_maps[0], source.shape, output.shape):
            return Skip("its indexing map leaves out some elements")
    return [cast_to(type_, source, rewriter) for type_, source in zip(op.result_types, sources, strict=True)]


def _can_cast(source: Type, result: Type) -> bool:
    if not isinstance(source, RankedTensorType) or not isinstance(result, RankedTensorType):
        return False
    # A change of sparsity takes a conversion.
    is_sparse = source.is_sparse or result.is_sparse
    return source is result or (not is_sparse and are_compatible_shapes(source.shape, result.shape))


def _reaches_all(map_: AffineMap, source: Shape, output: Shape) -> bool:
    """Each dim has a loop to itself, or just one element."""
    results = map_.results
    return all(
        (isinstance(expr, DimExpr) and results.index(expr) == dim) or source[dim] == output[dim] == 1
        for dim, expr in enumerate(results)
    )
