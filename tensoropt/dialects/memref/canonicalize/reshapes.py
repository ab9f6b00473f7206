"""Merges reshapes of memrefs with each other, and with the casts that feed them."""

from __future__ import annotations

from tensoropt.dialects.memref.ops import (
    Cast,
    CollapseShape,
    ExpandShape,
    ReassociativeView,
    are_cast_compatible,
)
from tensoropt.dialects.memref.utils.casts import cast_back
from tensoropt.dialects.utils.reshape_rewrites import (
    cancel_inverses,
    merge_collapse_of_expansion,
    merge_collapses,
    merge_expansion_of_collapse,
    merge_expansions,
)
from tensoropt.ir.builtin.types import (
    DYNAMIC,
)
from tensoropt.ir.indices import inline_constants
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import static_entries
from tensoropt.shapes.strided_layout import has_identity_layout

_NOT_FORGETTING = Skip("the cast does more than forget static numbers")


@fold(ReassociativeView, when=lambda op: op.src.type is op.result.type)
def identity_memref_reassociation(op: ReassociativeView) -> Folded:
    """collapse(m) -> m and expand(m) -> m, where the type stays the same."""
    return op.src


@fold(ReassociativeView, fed_by=ReassociativeView)
def inverse_memref_reassociations(op: ReassociativeView) -> Folded:
    """collapse(expand(m)) -> m and expand(collapse(m)) -> m, where the type stays the same, and provably the shape."""
    inner = op.src.producer(ReassociativeView)
    return None if inner is None else cancel_inverses(op, inner)


@canonicalization(ReassociativeView, fed_by=ReassociativeView)
def merge_memref_reassociations(op: ReassociativeView, rewriter: Rewriter) -> Outcome:
    """Two collapses or expansions in a row -> one, where their layouts are the identity and their groups allow it."""
    inner = op.src.producer(ReassociativeView)
    if inner is None:
        return None
    if not all(has_identity_layout(it.memref_type) for it in (inner.src, op.src, op.result)):
        return Skip("a layout is not the identity")
    if isinstance(op, ExpandShape):
        return merge_expansions(op, inner) if isinstance(inner, ExpandShape) else merge_expansion_of_collapse(op, inner)
    if isinstance(inner, ExpandShape):
        return merge_collapse_of_expansion(op, inner, Cast, rewriter)
    return merge_collapses(op, inner)


@canonicalization(CollapseShape, fed_by=Cast)
def collapse_of_memref_cast(op: CollapseShape, rewriter: Rewriter) -> Outcome:
    """collapse(cast(m)) -> cast(collapse(m)), so that m's static numbers reach the collapse."""
    cast, groups = op.src.producer(Cast), op.reassociation
    if cast is None:
        return None
    if not cast.only_forgets:
        return _NOT_FORGETTING
    type_ = CollapseShape.infer_type(cast.source, groups) if groups.can_collapse(cast.source.shape) else None
    if type_ is None or not are_cast_compatible(type_, op.result.type):
        return Skip("the dims are not contiguous before the cast at {}", cast)
    if type_ is op.result.type:
        rewriter.set_operand(op, 0, cast.source)
        return CHANGED
    return cast_back(op, CollapseShape.of(cast.source, groups, type_), rewriter)


@canonicalization(ExpandShape, fed_by=Cast)
def expand_of_memref_cast(op: ExpandShape, rewriter: Rewriter) -> Outcome:
    """expand(cast(m), cs) -> cast(expand(m)), where the sizes cs are constants just where m's size is static."""
    cast, groups = op.src.producer(Cast), op.reassociation
    if cast is None:
        return None
    if not cast.only_forgets:
        return _NOT_FORGETTING
    sizes = inline_constants(op.mixed_output_shape, least=0)
    shape = static_entries(sizes)
    if groups.collapsed_shape(shape) != cast.source.shape or any(DYNAMIC < size < 0 for size in shape):
        return Skip("the constant sizes do not make up the static ones before the cast at {}", cast)
    type_ = ExpandShape.infer_type(cast.source, groups, shape)
    if type_ is op.result.type:
        rewriter.set_operand(op, 0, cast.source)
        return CHANGED
    return cast_back(op, ExpandShape.of(cast.source, groups, sizes, type_), rewriter)
