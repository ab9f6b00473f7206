"""`--decompose-concat`."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.tensor.ops import Concat
from tensoropt.dialects.tensor.utils.building import cast_to, insert_empty
from tensoropt.dialects.tensor.utils.slice_building import insert_part
from tensoropt.ir.affine.expressions import SymbolExpr
from tensoropt.ir.indices import Index
from tensoropt.rewrite.patterns import Outcome, PatternSet
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.slices import Slice

PATTERNS = PatternSet()


@PATTERNS.pattern(Concat)
def decompose_concat(op: Concat, rewriter: Rewriter) -> Outcome:
    """concat(x, y) -> insert_slice(y, insert_slice(x, empty)), each input after those before it."""
    dim, type_ = op.dim, op.result.tensor_type
    parts: list[Slice] = []
    end: Index = 0
    for value in op.inputs:
        sizes = mixed_sizes(rewriter, value)
        parts.append(Slice.of([end if it == dim else 0 for it in range(type_.rank)], sizes))
        end = apply_folded(rewriter, SymbolExpr(0) + SymbolExpr(1), [end, sizes[dim]]) if parts[1:] else sizes[dim]
    whole = insert_empty([*parts[0].sizes[:dim], end, *parts[0].sizes[dim + 1 :]], type_.element, rewriter)
    for value, part in zip(op.inputs, parts, strict=True):
        whole = insert_part(value, whole, part, rewriter)
    return cast_to(type_, whole, rewriter)
