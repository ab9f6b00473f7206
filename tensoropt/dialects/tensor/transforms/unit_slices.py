"""Makes slices drop their unit dims, so that the reshapes which restore them can cancel with others."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops import CollapseShape, ExtractSlice
from tensoropt.dialects.tensor.ops.slices import InsertLike, SliceLike
from tensoropt.dialects.tensor.utils.slice_building import before_insert
from tensoropt.dialects.tensor.utils.unit_dims import expand_unit_dims
from tensoropt.rewrite.patterns import Outcome, PatternSet
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.reassociation import Reassociation

PATTERNS = PatternSet()


def _unit_dims(op: SliceLike) -> list[int]:
    """Of the part. An encoding may depend on the rank, so a tensor with one keeps them."""
    type_ = op.part.tensor_type
    return [dim for dim, size in enumerate(type_.shape) if size == 1 and type_.encoding is None]


@PATTERNS.pattern(ExtractSlice, when=_unit_dims)
def rank_reduce_extract_slice(op: ExtractSlice, rewriter: Rewriter) -> Outcome:
    """extract_slice(x) : 1x4 -> expand(extract_slice(x) : 4)"""
    type_ = op.result.tensor_type.with_shape([size for size in op.result.shape if size != 1])
    reduced = rewriter.insert(ExtractSlice.of(op.source, op.slice, type_))
    return expand_unit_dims(reduced.result, _unit_dims(op), rewriter, joins_next=True)


@PATTERNS.pattern(InsertLike, when=_unit_dims)
def rank_reduce_insert_slice(op: InsertLike, rewriter: Rewriter) -> Outcome:
    """insert_slice(x : 1x4, y) -> insert_slice(collapse(x) : 4, y), and likewise for a parallel insert."""
    groups = Reassociation.dropping(len(op.source.shape), _unit_dims(op), joins_next=True)
    collapse = before_insert(op, rewriter).insert(CollapseShape.of(op.source, groups))
    return op.of(collapse.result, op.dest, op.slice)
