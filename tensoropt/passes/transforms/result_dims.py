"""`--resolve-shaped-type-result-dims`."""

from __future__ import annotations

from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.memref import ops as memref
from tensoropt.dialects.tensor.ops import Dim
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import reify_result_shapes

PATTERNS = PatternSet()


@PATTERNS.pattern((Dim, memref.Dim))
def dim_of_result(op: Dim | memref.Dim, rewriter: Rewriter) -> Outcome:
    """dim(op(operands), c) -> that size, computed from the operands."""
    source, dim = op.source, op.constant_index
    producer = source.producer(Operation)
    if producer is None:
        return None
    if dim is None:
        return Skip("the index is not a constant dim of a ranked tensor")
    shapes = reify_result_shapes(producer, rewriter)
    if shapes is None:
        return Skip("the op at {} does not tell the sizes of its results", producer)
    return index_value(rewriter, shapes[source.index][dim])


@PATTERNS.pattern(Dim)
def dim_of_shared_output(op: Dim, rewriter: Rewriter) -> Outcome:
    """scf.forall shared_outs(%o = x) { dim(%o, i) } -> scf.forall shared_outs(%o = x) { dim(x, i) }"""
    source = op.source
    loop = source.block.parent if source.op is None and source.block is not None else None
    carried = loop.carried_value(source) if isinstance(loop, LoopLike) else None
    if carried is None or carried.yielded is not None:
        return None
    rewriter.set_operand(op, 0, carried.init)
    return CHANGED
