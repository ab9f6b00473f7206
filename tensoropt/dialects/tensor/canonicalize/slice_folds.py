"""Folds of `extract_slice` and `insert_slice`."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops.slices import ExtractSlice, InsertSlice, SliceLike
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import known_int
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import CHANGED, Folded, Skip, fold


def _has_static_result(op: ExtractSlice) -> bool:
    return op.result.tensor_type.is_static


def _keeps_static_type(op: SliceLike) -> bool:
    return op.part.type is op.whole.type and op.whole.tensor_type.is_static


def _may_be_empty(op: InsertSlice) -> bool:
    return 0 in op.static_sizes or DYNAMIC in op.static_sizes


@fold(ExtractSlice, fed_by=ConstantLike, when=_has_static_result)
def extract_slice_of_splat_constant(op: ExtractSlice) -> Folded:
    """extract_slice(dense<c>) -> dense<c>"""
    constant = op.source.constant
    if not isinstance(constant, DenseElementsAttr):
        return None
    if not constant.is_splat:
        return Skip("the constant is not a splat; --fold-constant-extract-slice slices such constants")
    return constant.reshaped(op.result.tensor_type)


@fold((ExtractSlice, InsertSlice), when=_keeps_static_type)
def slice_of_whole_tensor(op: ExtractSlice | InsertSlice) -> Folded:
    """extract_slice(x) -> x, and insert_slice(x, dest) -> x, when the slice is the whole tensor."""
    if not op.slice.covers(op.whole.shape):
        return Skip("the slice has the tensor's shape, but not zero offsets and unit strides")
    return op.source


@fold(ExtractSlice, fed_by=InsertSlice)
def extract_slice_of_same_insert(op: ExtractSlice) -> Folded:
    """extract_slice(insert_slice(x, dest)[s])[s] -> x"""
    insert = op.source.producer(InsertSlice)
    if insert is None:
        return None
    if not op.has_same_slice(insert):
        return Skip("the insert at {} writes another slice", insert)
    if insert.source.type is not op.result.type:
        return Skip("the insert at {} takes a tensor of another type", insert)
    if op.slice.repeats_elements:
        return Skip("with its stride of 0, the insert at {} overwrites its own elements", insert)
    return insert.source


@fold(InsertSlice, fed_by=InsertSlice)
def insert_slice_over_same_insert(op: InsertSlice) -> Folded:
    """insert_slice(y, insert_slice(x, dest)[s])[s] -> insert_slice(y, dest)[s]"""
    earlier = op.dest.producer(InsertSlice)
    if earlier is None:
        return None
    if not op.has_same_slice(earlier):
        return Skip("the insert at {} writes another slice", earlier)
    if earlier.source.type is not op.source.type:
        return Skip("the insert at {} takes a tensor of another type", earlier)
    op.set_operand(1, earlier.dest)
    return CHANGED


@fold(InsertSlice, fed_by=ExtractSlice)
def insert_slice_of_same_extract(op: InsertSlice) -> Folded:
    """insert_slice(extract_slice(x)[s], x)[s] -> x"""
    extract = op.source.producer(ExtractSlice)
    if extract is None or extract.source is not op.dest:
        return None
    if not op.has_same_slice(extract):
        return Skip("the extract at {} reads another slice", extract)
    return op.dest


@fold(InsertSlice, when=_may_be_empty)
def insert_of_empty_slice(op: InsertSlice) -> Folded:
    """insert_slice(x, dest) -> dest, when a size is 0."""
    return op.dest if 0 in op.static_sizes or 0 in map(known_int, op.sizes) else None
