"""`--bubble-up-extract-slice`: a slice of contiguous elements moves above a reshape."""

from __future__ import annotations

from tensoropt.dialects.affine.ops import LinearizeIndex
from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops import CollapseShape, ExpandShape
from tensoropt.dialects.tensor.ops.slices import ExtractSlice
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index, known_int
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.reassociation import box_of_range
from tensoropt.shapes.slices import Slice

PATTERNS = PatternSet()


def _why_not_plain(slice_: Slice) -> Skip | None:
    if not slice_.has_unit_strides:
        return Skip("a stride is not known to be 1")
    return Skip("the slice drops dims") if slice_.dropped else None


@PATTERNS.pattern(ExtractSlice, fed_by=ExpandShape)
def extract_slice_of_expand(op: ExtractSlice, rewriter: Rewriter) -> Outcome:
    """extract_slice(expand_shape(x)) -> expand_shape(extract_slice(x)), when each group's part is contiguous."""
    expand = op.source.producer(ExpandShape)
    if expand is None:
        return None
    slice_, groups = op.slice, expand.reassociation
    if skip := _why_not_plain(slice_):
        return skip
    for group in groups:
        spanning = [dim for dim in group if known_int(slice_.sizes[dim]) != 1]
        for dim in range(spanning[0] + 1, group[-1] + 1) if spanning else ():
            if known_int(slice_.offsets[dim]) != 0 or not are_equal_sizes(slice_.sizes[dim], DimOf(op.source, dim)):
                return Skip(f"it is not known to take all of dim {dim}, so its elements may not be contiguous")
    if not groups and op.result.shape != op.source.shape:
        return Skip("it does not take the one element of a tensor of rank 0")

    extents, shape = groups.split(mixed_sizes(rewriter, op.source)), groups.collapsed_shape(op.result.shape)
    offsets, sizes = [], []
    for group, basis, static_size in zip(groups, extents, shape, strict=True):
        size: Index = 1
        for dim in group:
            size = apply_folded(rewriter, DimExpr(0) * DimExpr(1), [size, slice_.sizes[dim]])
        # The expand needs a dynamic dim wherever its group has one, even one given by a constant.
        sizes.append(index_value(rewriter, size) if static_size == DYNAMIC else size)
        indices = [index_value(rewriter, slice_.offsets[dim]) for dim in group]
        offsets.append(rewriter.insert(LinearizeIndex.of(indices, basis, disjoint=True)).results[0])
    extract = rewriter.insert(ExtractSlice.of(expand.src, Slice.of(offsets, sizes)))
    return ExpandShape.of(extract.result, groups, slice_.sizes, op.result.type)


@PATTERNS.pattern(ExtractSlice, fed_by=CollapseShape)
def extract_slice_of_collapse(op: ExtractSlice, rewriter: Rewriter) -> Outcome:
    """extract_slice(collapse_shape(x)) -> collapse_shape(extract_slice(x)), when each range is a box in its group."""
    collapse = op.source.producer(CollapseShape)
    if collapse is None or not collapse.reassociation:
        return None
    slice_ = op.slice
    if skip := _why_not_plain(slice_):
        return skip
    ranges: list[tuple[Index, Index]] = []
    for dim, extents in enumerate(collapse.reassociation.split(collapse.src.shape)):
        box = box_of_range(slice_.offsets[dim], slice_.sizes[dim], extents)
        if box is None:
            return Skip(
                f"its range in dim {dim} is not one slice of the dims that the collapse at {{}} merges", collapse
            )
        ranges += box
    expanded = Slice.of([offset for offset, _ in ranges], [size for _, size in ranges])
    extract = rewriter.insert(ExtractSlice.of(collapse.src, expanded))
    return CollapseShape.of(extract.result, collapse.reassociation, op.result.type)
