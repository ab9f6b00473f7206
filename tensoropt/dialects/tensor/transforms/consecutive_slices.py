"""`--merge-consecutive-insert-extract`: one slice op in place of two."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops.slices import ExtractSlice, InsertLike, InsertSlice
from tensoropt.dialects.tensor.utils.slice_building import compose_slices
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import dropped_dims

PATTERNS = PatternSet()


@PATTERNS.pattern(ExtractSlice, fed_by=ExtractSlice)
def merge_extract_slices(op: ExtractSlice, rewriter: Rewriter) -> Outcome:
    """extract_slice(extract_slice(x)[o1][_][s1])[o2][n][s2] -> extract_slice(x)[o1 + o2 * s1][n][s1 * s2]"""
    outer = op.source.producer(ExtractSlice)
    if outer is None:
        return None
    merged = compose_slices(outer.slice, op.slice, outer.source.shape, rewriter)
    if merged is None:
        return Skip("merged with the slice at {}, it would be out of bounds", outer)
    return ExtractSlice.of(outer.source, merged, op.result.type)


@PATTERNS.pattern(InsertLike, fed_by=InsertSlice)
def merge_insert_slices(op: InsertLike, rewriter: Rewriter) -> Outcome:
    """insert_slice(insert_slice(x, middle), dest) -> insert_slice(x, dest), when x covers the static `middle`."""
    inner = op.source.producer(InsertSlice)
    if inner is None:
        return None
    if not inner.slice.has_unit_strides:
        return Skip("the insert at {} has a stride that is not known to be 1", inner)
    if not op.slice.has_unit_strides:
        return Skip("a stride is not known to be 1")
    if not (inner.source.tensor_type.is_static and inner.dest.tensor_type.is_static):
        return Skip("the insert at {} has dynamic sizes, so it may leave part of its destination visible", inner)
    if dropped_dims(inner.dest.shape, inner.source.shape) is None:
        return Skip("the insert at {} leaves part of its destination visible", inner)
    # As many elements as the destination has fit only at offset 0, whatever operands give the offsets.
    return op.of(inner.source, op.dest, op.slice)
