"""Frees a generic of the inits that it reads, once no loop is a reduction any more."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Generic
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.dialects.linalg.transforms.unit_dims.dropping import known_shapes
from tensoropt.dialects.linalg.utils.operands import IndexedOperand, indexed_operands, insert_generic, take_body
from tensoropt.dialects.tensor.ops import Empty
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.loops import reaches_each_element, reaches_no_element_twice

PATTERNS = PatternSet()


@PATTERNS.pattern(Generic, when=lambda op: op.has_tensors and REDUCTION not in op.iterator_types)
def move_init_to_input(op: Generic, rewriter: Rewriter) -> Outcome:
    """generic(ins x, outs y) { f(in, out) } -> generic(ins x y, outs empty) { f(in, in2) }, with no reduction."""
    inputs, outputs = indexed_operands(op)
    if not any(it.is_read for it in outputs):
        return None
    shapes, sizes = known_shapes(rewriter).get(op, op.shapes)[len(inputs) :], op.loop_sizes
    moved = [
        it
        for it, shape in zip(outputs, shapes, strict=True)
        if it.is_read and reaches_each_element(it.map, shape, sizes) and reaches_no_element_twice(it.map, sizes)
    ]
    if not moved:
        return Skip("it may not write each element of the init exactly once")
    body = take_body(op)
    outputs = [
        IndexedOperand(_empty_like(it.value, rewriter), it.map, body.add_argument(it.argument.type))
        if it in moved
        else it
        for it in outputs
    ]
    new = insert_generic(inputs + moved, outputs, op.iterator_types, body, rewriter.before(op))
    new.set_attributes(op.attributes)
    return new


def _empty_like(tensor: Value, rewriter: Rewriter) -> Value:
    """Right after the tensor's definition."""
    if tensor.op is not None:
        rewriter.after(tensor.op)
    else:
        assert tensor.block is not None
        rewriter.at_start(tensor.block)
    type_ = tensor.tensor_type
    return rewriter.insert(Empty.of(mixed_sizes(rewriter, tensor), type_.element, type_.encoding)).result
