"""Moves reshapes through pads, and fuses a pad with the generic that it pads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.linalg.ops import Fill, Generic
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.dialects.linalg.transforms.fusion.bodies import objection_to_repeating
from tensoropt.dialects.linalg.transforms.fusion.reshapes import plan_hoisting
from tensoropt.dialects.linalg.utils.operands import init_use, overwrites
from tensoropt.dialects.tensor.ops import CollapseShape, Empty, ExpandShape, ExtractSlice, InsertSlice, Pad
from tensoropt.dialects.tensor.ops.slices import padded_shape
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.cloning import Cloner
from tensoropt.ir.indices import Index, inline_constants
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import Control, OpOperand, controlled
from tensoropt.rewrite.patterns import Outcome, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes, reify_result_shapes
from tensoropt.shapes.reassociation import Reassociation
from tensoropt.shapes.slices import Slice

_T = TypeVar("_T")


def _objection_to_padding(pad: Pad) -> Skip | None:
    value = pad.padding_value
    if value is None or value.block is pad.region.entry:
        return Skip("the pad on {} computes its padding", pad)
    if pad.source.tensor_type.encoding is not None or pad.result.tensor_type.encoding is not None:
        return Skip("the pad on {} has an encoding, which may hold for its shape alone", pad)
    return None


def objection_to_swapping(pad: Pad, reshape: CollapseShape | ExpandShape) -> Skip | None:
    """To putting a pad and the reshape next to it in the other order."""
    groups = reshape.reassociation
    if objection := _objection_to_padding(pad):
        return objection
    if len(pad.static_low) == len(groups):
        reshaped = [dim for dim, group in enumerate(groups) if len(group) > 1]
    else:
        reshaped = [dim for dim in range(len(pad.static_low)) if (dim,) not in groups]
    if not groups or any(pad.static_low[dim] or pad.static_high[dim] for dim in reshaped):
        return Skip("the reshape on {} changes a dim that may be padded", reshape)
    return None


def _spread(groups: Reassociation, collapsed: Sequence[_T], expanded: Sequence[_T]) -> list[_T]:
    """An entry for each expanded dim: from `collapsed` if the dim is a group of its own."""
    return [collapsed[at] if len(group) == 1 else expanded[dim] for at, group in enumerate(groups) for dim in group]


def _gathered(groups: Reassociation, expanded: Sequence[_T], collapsed: Sequence[_T]) -> list[_T]:
    """An entry for each group: from `expanded` if it has one dim."""
    return [expanded[group[0]] if len(group) == 1 else collapsed[at] for at, group in enumerate(groups)]


def _pad_reshaped(pad: Pad, source: Value, groups: Reassociation, rewriter: Rewriter) -> Value:
    """The same padding of `source`, which is the pad's own source in the shape on the other side of a reshape."""
    regroup = _spread if len(pad.static_low) == len(groups) else _gathered
    zeros: list[Index] = [0] * len(source.shape)
    low, high = [regroup(groups, inline_constants(it, least=0), zeros) for it in (pad.mixed_low, pad.mixed_high)]
    sizes = zip(padded_shape(source.shape, low, high), regroup(groups, pad.result.shape, source.shape), strict=True)
    type_ = source.tensor_type.with_shape([stated if known == DYNAMIC else known for known, stated in sizes])
    assert pad.padding_value is not None
    return rewriter.insert(Pad.of(source, low, high, pad.padding_value, type_, nofold=pad.nofold)).result


@controlled(Pad, fed_by=CollapseShape)
def sink_collapse_through_pad(op: Pad, rewriter: Rewriter, control: Control) -> Outcome:
    """pad(collapse(x)) -> collapse(pad(x)), where the merged dims are not padded."""
    if (collapse := op.source.producer(CollapseShape)) is None:
        return None
    if objection := objection_to_swapping(op, collapse) or control(OpOperand(op, 0)):
        return objection
    padded = _pad_reshaped(op, collapse.src, collapse.reassociation, rewriter)
    return cast_to(op.result.type, rewriter.insert(CollapseShape.of(padded, collapse.reassociation)).result, rewriter)


@controlled(ExpandShape, fed_by=Pad)
def lift_expand_through_pad(op: ExpandShape, rewriter: Rewriter, control: Control) -> Outcome:
    """expand(pad(x)) -> pad(expand(x)), where the split dims are not padded."""
    if (pad := op.src.producer(Pad)) is None:
        return None
    if objection := objection_to_swapping(pad, op) or control(OpOperand(op, 0)):
        return objection
    groups, source = op.reassociation, pad.source
    shape = _spread(groups, source.shape, op.result.shape)
    if groups.collapsed_shape(tuple(shape)) != source.shape:
        return Skip("the pad on {} changes which of the split dims are static", pad)
    # mlir-opt puts the new ops right after the pad's source and at the pad. Here they go only as far up as is safe.
    needed = [it for it in _spread(groups, [0] * len(groups), op.mixed_output_shape) if isinstance(it, Value)]
    assert source.block is not None
    first = source.op.next if source.op else source.block.first
    assert first is not None
    anchors = [it for it in (first, pad) if plan_hoisting(op, needed, it, rewriter) == []] or [op]
    rewriter.before(anchors[0])
    sizes = _spread(groups, mixed_sizes(rewriter, source), op.mixed_output_shape)
    expanded = rewriter.insert(ExpandShape.of(source, groups, sizes, source.tensor_type.with_shape(shape))).result
    padded = _pad_reshaped(pad, expanded, groups, rewriter.before(op if anchors == [op] else pad))
    return cast_to(op.result.type, padded, rewriter)


@controlled(Pad, fed_by=ExpandShape)
def sink_expand_through_pad(op: Pad, rewriter: Rewriter, control: Control) -> Outcome:
    """pad(expand(x)) -> expand(pad(x)), where the split dims are not padded."""
    if (expand := op.source.producer(ExpandShape)) is None:
        return None
    if objection := objection_to_swapping(op, expand) or control(OpOperand(op, 0)):
        return objection
    groups, sizes, low, high = expand.reassociation, expand.mixed_output_shape, op.mixed_low, op.mixed_high
    for dim in [group[0] for group in groups if len(group) == 1]:
        sizes[dim] = apply_folded(rewriter, DimExpr(0) + DimExpr(1) + DimExpr(2), [low[dim], high[dim], sizes[dim]])
    padded = _pad_reshaped(op, expand.src, groups, rewriter)
    shape = _spread(groups, padded.shape, expand.result.shape)
    expanded = rewriter.insert(ExpandShape.of(padded, groups, sizes, padded.tensor_type.with_shape(shape)))
    return cast_to(op.result.type, expanded.result, rewriter)


@controlled(CollapseShape, fed_by=Pad)
def lift_collapse_through_pad(op: CollapseShape, rewriter: Rewriter, control: Control) -> Outcome:
    """collapse(pad(x)) -> pad(collapse(x)), where the merged dims are not padded."""
    if (pad := op.src.producer(Pad)) is None:
        return None
    if objection := objection_to_swapping(pad, op) or control(OpOperand(op, 0)):
        return objection
    collapsed = rewriter.insert(CollapseShape.of(pad.source, op.reassociation)).result
    return cast_to(op.result.type, _pad_reshaped(pad, collapsed, op.reassociation, rewriter), rewriter)


def objection_to_fusing(pad: Pad, producer: Generic, rewriter: Rewriter) -> Skip | None:
    if REDUCTION in producer.iterator_types:
        return Skip("the op on {} is a reduction", producer)
    if not overwrites(producer, init_use(pad.source).number):
        return Skip("the result of the op on {} may depend on its init", producer)
    interior = Slice.of(inline_constants(pad.mixed_low), pad.source.shape)
    if pad.may_crop or not interior.in_bounds(pad.result.shape):
        return Skip("the pad crops its source")
    return _objection_to_padding(pad) or objection_to_repeating(producer, pad, rewriter)


def fuse_pad(pad: Pad, producer: Generic, rewriter: Rewriter) -> Value:
    """What replaces the pad: a fill, into whose interior a copy of the producer writes."""
    shapes = reify_result_shapes(pad, rewriter)
    assert shapes is not None and pad.padding_value is not None
    empty = rewriter.insert(Empty.of(shapes[0], pad.padding_value.type))
    filled = rewriter.insert(Fill.of(pad.padding_value, empty.result)).result
    interior = Slice.of(inline_constants(pad.mixed_low), mixed_sizes(rewriter, pad.source))
    init = rewriter.insert(ExtractSlice.of(filled, interior)).result
    copy = Cloner().op(producer)
    copy.set_operand(init_use(pad.source).number, init)
    result = rewriter.insert(copy).results[pad.source.index]
    return cast_to(pad.result.type, rewriter.insert(InsertSlice.of(result, filled, interior)).results[0], rewriter)


@controlled(Pad, fed_by=Generic)
def pad_into_producer(op: Pad, rewriter: Rewriter, control: Control) -> Outcome:
    """pad(generic(x), v) -> insert_slice(generic(x, outs extract_slice(fill(v))), fill(v))"""
    if (producer := op.source.producer(Generic)) is None:
        return None
    return objection_to_fusing(op, producer, rewriter) or control(OpOperand(op, 0)) or fuse_pad(op, producer, rewriter)
