"""Ops that only rearrange the elements of a fill, and so give another fill."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import ExtUI, FPToUI, UIToFP
from tensoropt.dialects.linalg.ops import Copy, Fill, Pack, Transpose
from tensoropt.dialects.tensor.ops import CollapseShape, Concat, Empty, ExpandShape, Extract, Pad
from tensoropt.dialects.tensor.ops.slices import padded_shape
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import are_equal, inline_constants
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import reify_result_shapes


def filled_value(tensor: Value) -> Value | None:
    """The value of every element, if a fill produces the tensor."""
    fill = tensor.producer(Fill)
    return fill.value if fill else None


def _unfilled(tensor: Value) -> Value:
    """The init of the fill that produces the tensor."""
    assert isinstance(tensor.op, Fill)
    return tensor.op.output


@canonicalization(Extract, fed_by=Fill, owner=Fill.name)
def extract_of_fill(op: Extract, rewriter: Rewriter) -> Outcome:
    """extract(fill(v), i) -> v"""
    return filled_value(op.operands[0])


@canonicalization((CollapseShape, ExpandShape), fed_by=Fill, owner=Fill.name)
def reshape_of_fill(op: CollapseShape | ExpandShape, rewriter: Rewriter) -> Outcome:
    """reshape(fill(v, init)) -> fill(v, reshape(init)), for a collapse or an expand."""
    source = op.operands[0]
    if (value := filled_value(source)) is None:
        return None
    reshape = rewriter.clone(op, {source: _unfilled(source)})
    reshape.set_attributes(EMPTY_DICTIONARY)
    return Fill.of(value, reshape.result)


@canonicalization(Concat, fed_by=Fill, owner=Fill.name)
def concat_of_fills(op: Concat, rewriter: Rewriter) -> Outcome:
    """concat(fill(v, a), fill(v, b)) -> fill(v, concat(a, b))"""
    if (value := filled_value(op.operands[0])) is None:
        return None
    for index, operand in enumerate(op.operands):
        other = filled_value(operand)
        if other is None:
            return Skip(f"input {index} is not a fill")
        if other is not value and (value.constant is None or other.constant is not value.constant):
            return Skip(f"input {index} may be filled with another value than input 0")
    inits = rewriter.insert(Concat.of(op.dim, list(map(_unfilled, op.inputs)), op.result.type))
    return Fill.of(value, inits.result)


@canonicalization(Pad, fed_by=Fill, owner=Fill.name)
def pad_of_fill(op: Pad, rewriter: Rewriter) -> Outcome:
    """pad(fill(v), v) -> fill(v, empty)"""
    if (value := filled_value(op.source)) is None:
        return None
    if op.padding_value is not value:
        return Skip("the padding may differ from the filled value")
    amounts = inline_constants(op.mixed_low), inline_constants(op.mixed_high)
    if any(DYNAMIC < size < 0 for size in padded_shape(op.source.shape, *amounts)):
        return Skip("the padded tensor would have a negative size")
    shapes = reify_result_shapes(op, rewriter)
    assert shapes is not None
    empty = rewriter.insert(Empty.of(shapes[0], value.type))
    return cast_to(op.result.type, rewriter.insert(Fill.of(value, empty.result)).results[0], rewriter)


@canonicalization(Pack, fed_by=Fill, benefit=0)  # mlir-opt tries a pack's own patterns first.
def pack_of_fill(op: Pack, rewriter: Rewriter) -> Outcome:
    """pack(fill(v), dest) -> fill(v, dest), if any padding is v too."""
    if (value := filled_value(op.source)) is None:
        return None
    if op.padding_value is not None and not are_equal(op.padding_value, value):
        return Skip("the padding may differ from the filled value")
    if not op.dest.has_one_use:
        return Skip("the destination has other uses")
    return _refill(value, op.dest)


@canonicalization((Copy, Transpose), fed_by=Fill, owner=Fill.name)
def copy_of_fill(op: Copy | Transpose, rewriter: Rewriter) -> Outcome:
    """copy(fill(v), init) -> fill(v, init), and likewise for a transpose."""
    value = filled_value(op.operands[0])
    return value and _refill(value, op.dps_inits[0])


def _refill(value: Value, init: Value) -> Fill | Skip:
    if init.tensor_type.element is not value.type:
        return Skip(f"the element type changes from {value.type} to {init.tensor_type.element}")
    return Fill.of(value, init)


@canonicalization(Copy, fed_by=Fill, owner=Fill.name)
def copy_into_fill(op: Copy, rewriter: Rewriter) -> Outcome:
    """copy(x, fill(v, init)) -> copy(x, init), since the copy overwrites every element."""
    source, init = op.operands
    if (fill := init.producer(Fill)) is None:
        return None
    # mlir-opt always drops the `cast` property. We keep it where it changes the result.
    sign_matters = any(isinstance(nested, ExtUI | FPToUI | UIToFP) for nested in op.walk())
    return Copy.of(source, fill.output, "cast_unsigned" if sign_matters else None)
