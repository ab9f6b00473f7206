"""`--drop-redundant-insert-slice-rank-expansion`: an insert that only adds unit dims, next to an extract."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops.slices import ExtractSlice, InsertSlice
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes
from tensoropt.shapes.slices import Slice

PATTERNS = PatternSet()


def _why_not_cast_like(insert: InsertSlice) -> Skip | None:
    """None if its result is just its source with unit dims added.

    The offsets need no look: a slice with unit strides and the destination's sizes fits only at offset 0.
    """
    slice_ = insert.slice
    for dim in slice_.dropped:
        if insert.dest.shape[dim] != 1:
            return Skip(f"dim {dim} of the destination of the insert at {{}} is not statically 1", insert)
    for source_dim, dim in enumerate(slice_.kept_dims):
        if not are_equal_sizes(DimOf(insert.source, source_dim), DimOf(insert.dest, dim)):
            return Skip(f"the insert at {{}} is not known to fill dim {dim} of its destination", insert)
    return None if slice_.keeps_order else Skip("the insert at {} has a stride that is not known to be 1", insert)


@PATTERNS.pattern(ExtractSlice, fed_by=InsertSlice)
def extract_of_rank_expansion(op: ExtractSlice, rewriter: Rewriter) -> Outcome:
    """extract_slice(insert_slice(x, dest)) -> extract_slice(x), when it drops the unit dims that the insert adds."""
    insert = op.source.producer(InsertSlice)
    if insert is None:
        return None
    slice_, added = op.slice, insert.slice.dropped
    if not slice_.dropped and not added:
        return None
    if slice_.dropped != added:
        return Skip(f"it drops dims {list(slice_.dropped)}, but the insert at {{}} adds dims {list(added)}", insert)
    if not op.source.has_one_use:
        return Skip("the insert at {} has other users", insert)
    if skip := _why_not_cast_like(insert):
        return skip
    slice_ = slice_.without_dropped_dims()
    if not slice_.in_bounds(insert.source.shape):
        return Skip("the slice is out of bounds of the source of the insert at {}", insert)
    rewriter.replace(op, rewriter.insert(ExtractSlice.of(insert.source, slice_, op.result.type)).results)
    rewriter.erase(insert)
    return CHANGED


@PATTERNS.pattern(InsertSlice, fed_by=ExtractSlice)
def rank_expansion_of_extract(op: InsertSlice, rewriter: Rewriter) -> Outcome:
    """insert_slice(extract_slice(x), dest) -> extract_slice(x), when it only adds unit dims that the extract drops."""
    extract = op.source.producer(ExtractSlice)
    if extract is None:
        return None
    if not op.source.has_one_use:
        return Skip("the extract at {} has other users", extract)
    if skip := _why_not_cast_like(op):
        return skip
    slice_ = _restoring(extract.slice, op.slice)
    if slice_ is None:
        return Skip("it adds unit dims where the extract at {} drops none", extract)
    type_ = op.result.tensor_type
    merged = rewriter.insert(ExtractSlice.of(extract.source, slice_, type_.with_shape(slice_.shape)))
    rewriter.replace(op, [cast_to(type_, merged.result, rewriter)])
    rewriter.erase(extract)
    return CHANGED


def _restoring(extracted: Slice, inserted: Slice) -> Slice | None:
    """`extracted`, keeping one of its dropped dims for each dim that `inserted` adds at that place in the shape."""
    still_dropped, position = [], 0
    for dim in range(extracted.rank):
        is_added = position in inserted.dropped
        if dim in extracted.dropped and not is_added:
            still_dropped.append(dim)
        elif is_added and dim not in extracted.dropped:
            return None
        else:
            position += 1
    return extracted._replace(dropped=tuple(still_dropped)) if position == inserted.rank else None
