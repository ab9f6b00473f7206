"""Simplifies subviews, transposes and views of bytes."""

from __future__ import annotations

from tensoropt.dialects.memref.ops import (
    Cast,
    SubView,
    Transpose,
    View,
    layout_of,
)
from tensoropt.dialects.memref.ops.constraints import BYTES
from tensoropt.dialects.memref.utils.casts import cast_back
from tensoropt.dialects.utils.slice_rewrites import CONSTANTS_FIRST, OUT_OF_BOUNDS_WITHOUT_CAST, with_static_constants
from tensoropt.ir.builtin.types import (
    DYNAMIC,
)
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.strided_layout import has_identity_layout


def _keeps_type(op: SubView | Transpose | View) -> bool:
    return op.source.type is op.result.type


@fold(SubView, when=_keeps_type)
def subview_of_same_type(op: SubView) -> Folded:
    """subview(m) -> m, where a static type stays the same, or m is a subview of the same sizes and this takes all."""
    type_, slice_ = op.result.memref_type, op.slice
    if type_.is_static and (type_.layout is None or DYNAMIC not in layout_of(op.result).numbers):
        return op.source
    inner = op.source.producer(SubView)
    if inner and inner.slice.sizes == slice_.sizes and slice_.has_zero_offsets and slice_.has_unit_strides:
        return op.source
    return Skip("it may take less than all of its source, or in another order")


def _more_static(op: SubView, source: Value, slice_: Slice, rewriter: Rewriter) -> Outcome:
    if not SubView.has_layout(source, slice_, layout_of(source).sliced(slice_)):
        return Skip("the new type would not show which unit dims are dropped")
    return cast_back(op, SubView.of(source, slice_), rewriter)


@canonicalization(SubView, fed_by=ConstantLike)
def subview_with_constants(op: SubView, rewriter: Rewriter) -> Outcome:
    """subview(m)[%c] -> cast(subview(m)[c]), for constant offsets, sizes and strides."""
    slice_ = with_static_constants(op)
    if not isinstance(slice_, Slice):
        return slice_
    return Skip("a stride is 0") if 0 in slice_.strides else _more_static(op, op.source, slice_, rewriter)


@canonicalization(SubView, fed_by=Cast)
def subview_of_cast(op: SubView, rewriter: Rewriter) -> Outcome:
    """subview(cast(m)) -> cast(subview(m)), when the cast only forgets static numbers."""
    cast, slice_ = op.source.producer(Cast), op.slice
    if cast is None:
        return None
    if op.has_constant_indices:
        return CONSTANTS_FIRST
    if not cast.only_forgets:
        return Skip("the cast at {} does more than forget static numbers", cast)
    if not slice_.in_bounds(cast.source.shape):
        return OUT_OF_BOUNDS_WITHOUT_CAST
    return _more_static(op, cast.source, slice_, rewriter)


@canonicalization(SubView, when=lambda op: len(op.source.shape) == len(op.result.shape))
def subview_of_whole(op: SubView, rewriter: Rewriter) -> Outcome:
    """subview(m)[0][the static sizes of m][1] -> cast(m)"""
    if not op.slice.covers(op.source.shape):
        return None
    return op.source if _keeps_type(op) else Cast.of(op.source, op.result.type)


@fold(Transpose, when=lambda op: op.permutation.is_identity and _keeps_type(op))
def identity_memref_transpose(op: Transpose) -> Folded:
    """transpose(m, identity) -> m, where the type stays the same."""
    return op.source


@fold(Transpose, fed_by=Transpose)
def chained_memref_transposes(op: Transpose) -> Folded:
    """transpose(transpose(m, p), q) -> transpose(m, q after p)"""
    inner = op.source.producer(Transpose)
    if inner is None:
        return None
    op.update(source=inner.source, permutation=op.permutation.compose(inner.permutation))
    return CHANGED


@fold(View, when=lambda op: _keeps_type(op) and op.result.memref_type.is_static)
def identity_view(op: View) -> Folded:
    """view(m)[0] -> m, where a static type stays the same."""
    return op.source if op.byte_shift.constant_int == 0 else Skip("its shift may not be 0")


@canonicalization(View, fed_by=Cast)
def view_of_cast(op: View, rewriter: Rewriter) -> Outcome:
    """view(cast(m)) -> view(m)"""
    cast = op.source.producer(Cast)
    if cast is None:
        return None
    if not BYTES.accepts(cast.source.type) or not has_identity_layout(cast.source.memref_type):
        return Skip("the source of the cast at {} is unranked, or has a layout", cast)
    return View.build([cast.source, op.byte_shift, op.dynamic_sizes], op.result_types)
