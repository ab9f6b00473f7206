"""`--fold-tensor-subset-ops`. Its other patterns are in the vector dialect."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.tensor.ops.slices import InsertLike, InsertSlice
from tensoropt.dialects.tensor.utils.slice_building import before_insert, verifiable
from tensoropt.ir.affine.expressions import SymbolExpr
from tensoropt.ir.indices import inline_constants
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()


@PATTERNS.pattern(InsertLike, fed_by=InsertSlice)
def insert_of_covering_insert(op: InsertLike, rewriter: Rewriter) -> Outcome:
    """insert_slice(insert_slice(x, middle)[o2][n], dest)[o1][n] -> insert_slice(x, dest)[o1 + o2][n]"""
    insert = op.source.producer(InsertSlice)
    if insert is None:
        return None
    outer, inner = op.slice, insert.slice
    if not (outer.has_unit_strides and inner.has_unit_strides):
        return Skip("a stride is not known to be 1")
    if tuple(outer.kept_sizes) != inner.sizes:
        return Skip("the insert at {} has other sizes, so it may leave part of its destination visible", insert)
    inner_offsets = dict(zip(outer.kept_dims, inner.offsets, strict=True))
    before_insert(op, rewriter)
    offsets = [
        apply_folded(rewriter, SymbolExpr(0) + SymbolExpr(1), [offset, inner_offsets.get(dim, 0)])
        for dim, offset in enumerate(outer.offsets)
    ]
    merged = verifiable(outer._replace(offsets=inline_constants(offsets)), op.dest.shape, rewriter)
    return op.of(insert.source, op.dest, merged)
