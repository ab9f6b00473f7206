"""Canonicalizations that move what constants and casts tell about its operands into a slice op."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops import Cast
from tensoropt.dialects.tensor.ops.slices import ExtractSlice, InsertLike, SliceLike
from tensoropt.dialects.tensor.utils.building import cast_to, uncast
from tensoropt.dialects.tensor.utils.slice_building import before_insert
from tensoropt.dialects.utils.slice_rewrites import CONSTANTS_FIRST, OUT_OF_BOUNDS_WITHOUT_CAST, with_static_constants
from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import Slice


def _has_index_operands(op: SliceLike) -> bool:
    return not op.is_static


@canonicalization(ExtractSlice, fed_by=ConstantLike, when=_has_index_operands)
def extract_slice_with_constants(op: ExtractSlice, rewriter: Rewriter) -> Outcome:
    """extract_slice(x)[%c] -> cast(extract_slice(x)[c]), for constant offsets, sizes and strides."""
    slice_ = with_static_constants(op)
    if not isinstance(slice_, Slice):
        return slice_
    type_ = op.result.tensor_type
    extract = rewriter.insert(ExtractSlice.of(op.source, slice_, type_.with_shape(slice_.shape)))
    return cast_to(type_, extract.result, rewriter)


@canonicalization(ExtractSlice, fed_by=Cast)
def extract_slice_of_cast(op: ExtractSlice, rewriter: Rewriter) -> Outcome:
    """extract_slice(cast(x)) -> extract_slice(x), when the cast only forgets sizes."""
    cast = op.source.producer(Cast)
    if cast is None:
        return None
    if not cast.only_forgets_sizes:
        return Skip("the cast at {} does more than forget sizes", cast)
    if op.has_constant_indices:
        return CONSTANTS_FIRST
    slice_ = op.slice
    if not slice_.in_bounds(cast.source.shape):
        return OUT_OF_BOUNDS_WITHOUT_CAST
    return ExtractSlice.of(cast.source, slice_, op.result.type)


@canonicalization(InsertLike, fed_by=ConstantLike, when=_has_index_operands)
def insert_slice_with_constants(op: InsertLike, rewriter: Rewriter) -> Outcome:
    """insert_slice(x, dest)[%c] -> insert_slice(cast(x), dest)[c], for constant offsets, sizes and strides."""
    slice_ = with_static_constants(op, inlines_zero_strides=False)  # Such a write is not made to look static.
    if not isinstance(slice_, Slice):
        return slice_
    source = cast_to(op.source.tensor_type.with_shape(slice_.shape), op.source, before_insert(op, rewriter))
    return op.of(source, op.dest, slice_)


@canonicalization(InsertLike, fed_by=Cast)
def insert_slice_of_casts(op: InsertLike, rewriter: Rewriter) -> Outcome:
    """insert_slice(cast(x), cast(dest)) -> cast(insert_slice(x, dest)), for casts that only forget sizes."""
    source, dest = uncast(op.source), uncast(op.dest)
    if source is op.source and dest is op.dest:
        return Skip("the cast does more than forget sizes")
    if op.has_constant_indices:
        return CONSTANTS_FIRST
    if not _pairs_up_in_order(op.static_sizes, source.shape):
        return Skip("without the cast, a unit dim of the source could stand for another dim of the slice")
    if not _gains_only_leading_sizes(op.source.shape, source.shape):
        return Skip("the cast forgets a size that follows a dynamic one")
    slice_ = op.slice.with_shape(source.shape)
    if not slice_.in_bounds(dest.shape):
        return OUT_OF_BOUNDS_WITHOUT_CAST
    insert = rewriter.insert(op.of(source, dest, slice_))
    return [cast_to(op.dest.type, result, rewriter) for result in insert.results]


# mlir-opt folds the cast of an insert's source only under these two conditions, so they decide its output.


def _pairs_up_in_order(sizes: Shape, shape: Shape) -> bool:
    """Whether each size other than 1 finds a dim, when unit sizes take each unit dim that they come upon."""
    unpaired = list(reversed(shape))
    for size in sizes:
        if unpaired and (size == unpaired[-1] or (size != 1 and DYNAMIC in (size, unpaired[-1]))):
            unpaired.pop()
        elif size != 1:
            return False
    return not unpaired


def _gains_only_leading_sizes(old: Shape, new: Shape) -> bool:
    first_dynamic = (*new, DYNAMIC).index(DYNAMIC)
    return old[first_dynamic:] == new[first_dynamic:]
