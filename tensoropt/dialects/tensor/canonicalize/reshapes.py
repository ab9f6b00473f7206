"""Merges reshapes with each other, and with the casts and constants that feed them."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops import (
    Cast,
    CollapseShape,
    Dim,
    ExpandShape,
    FromElements,
    ReassociativeReshape,
    Reshape,
    Splat,
)
from tensoropt.dialects.utils.reshape_rewrites import (
    IMPOSSIBLE_SHAPE,
    cancel_inverses,
    merge_collapse_of_expansion,
    merge_collapses,
    merge_expansion_of_collapse,
    merge_expansions,
)
from tensoropt.ir.builtin.elements import DenseElementsAttr, DenseStringElementsAttr
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType
from tensoropt.ir.indices import inline_constants
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

_NOT_FORGETTING = Skip("the cast does more than forget static sizes")


def _keeps_type(op: ReassociativeReshape | Reshape) -> bool:
    return op.operand_types[0] is op.result_types[0]


def _has_static_result(op: ReassociativeReshape) -> bool:
    return op.result.tensor_type.is_static


# Folds.


@fold(ReassociativeReshape, when=_keeps_type)
def identity_reassociation(op: ReassociativeReshape) -> Folded:
    """collapse(x) -> x and expand(x) -> x, where the type stays the same."""
    return op.src


@fold(ReassociativeReshape, fed_by=ConstantLike, when=_has_static_result)
def reassociated_constant(op: ReassociativeReshape) -> Folded:
    """collapse(constant) -> constant and expand(constant) -> constant"""
    constant, type_ = op.src.constant, op.result.tensor_type
    if isinstance(constant, DenseStringElementsAttr):
        return DenseStringElementsAttr(constant.strings, type_)
    return constant.reshaped(type_) if isinstance(constant, DenseElementsAttr) else None


@fold(ReassociativeReshape, fed_by=ReassociativeReshape)
def inverse_reassociations(op: ReassociativeReshape) -> Folded:
    """collapse(expand(x)) -> x and expand(collapse(x)) -> x, where the shape provably stays the same."""
    inner = op.src.producer(ReassociativeReshape)
    return None if inner is None else cancel_inverses(op, inner)


@fold(Reshape, fed_by=Reshape)
def reshape_of_reshape(op: Reshape) -> Folded:
    """reshape(reshape(x, s), t) -> reshape(x, t)"""
    inner = op.source.producer(Reshape)
    if inner is None:
        return None
    types = inner.source.type, op.result.type
    if len({it.element_count for it in types if isinstance(it, RankedTensorType) and it.is_static}) > 1:
        return Skip("the first and the last shape differ in their number of elements")
    op.set_operand(0, inner.source)
    return CHANGED


@fold(Reshape, when=lambda op: _keeps_type(op) and isinstance(op.result.type, RankedTensorType))
def identity_reshape(op: Reshape) -> Folded:
    """reshape(x, from_elements(the sizes of x)) -> x. Below rank 2, equal types are enough."""
    source, sizes = op.source, op.shape.producer(FromElements)
    if len(source.shape) <= 1 or (sizes and all(_is_size_of(source, *entry) for entry in enumerate(sizes.elements))):
        return source
    return Skip("the new sizes are not plainly the source's")


def _is_size_of(tensor: Value, dim: int, size: Value) -> bool:
    if query := size.producer(Dim):
        return query.source is tensor and query.constant_index == dim
    return size.constant_int == tensor.shape[dim] != DYNAMIC


# Two reshapes in a row.


@canonicalization(CollapseShape, fed_by=CollapseShape)
def collapse_of_collapse(op: CollapseShape, rewriter: Rewriter) -> Outcome:
    """collapse(collapse(x)) -> collapse(x)"""
    inner = op.src.producer(CollapseShape)
    return inner and merge_collapses(op, inner)


@canonicalization(ExpandShape, fed_by=ExpandShape)
def expand_of_expand(op: ExpandShape, rewriter: Rewriter) -> Outcome:
    """expand(expand(x)) -> expand(x)"""
    inner = op.src.producer(ExpandShape)
    return inner and merge_expansions(op, inner)


@canonicalization(CollapseShape, fed_by=ExpandShape)
def collapse_of_expand(op: CollapseShape, rewriter: Rewriter) -> Outcome:
    """collapse(expand(x)) -> collapse(x) or expand(x), where the groups of one lie within those of the other."""
    expand = op.src.producer(ExpandShape)
    return expand and merge_collapse_of_expansion(op, expand, Cast, rewriter)


@canonicalization(ExpandShape, fed_by=CollapseShape)
def expand_of_collapse(op: ExpandShape, rewriter: Rewriter) -> Outcome:
    """expand(collapse(x)) -> collapse(x) or expand(x), where one shape provably is a collapse of the other."""
    collapse = op.src.producer(CollapseShape)
    return collapse and merge_expansion_of_collapse(op, collapse)


# A reshape of a cast.


@canonicalization(CollapseShape, fed_by=Cast)
def collapse_of_cast(op: CollapseShape, rewriter: Rewriter) -> Outcome:
    """collapse(cast(x)) -> cast(collapse(x)), so that x's static sizes reach the collapse."""
    cast, groups = op.src.producer(Cast), op.reassociation
    if cast is None:
        return None
    if not cast.only_forgets_sizes:
        return _NOT_FORGETTING
    if not groups.can_collapse(cast.source.shape):
        return IMPOSSIBLE_SHAPE
    type_ = op.result.tensor_type.with_shape(groups.collapsed_shape(cast.source.shape))
    if type_ is op.result.type:
        rewriter.set_operand(op, 0, cast.source)
        return CHANGED
    return Cast.of(rewriter.insert(CollapseShape.of(cast.source, groups, type_)).result, op.result.type)


@canonicalization(ExpandShape, fed_by=Cast)
def expand_of_cast(op: ExpandShape, rewriter: Rewriter) -> Outcome:
    """expand(cast(x), cs) -> cast(expand(cast(x))), with the constant sizes cs static where x's size is."""
    cast, groups, type_ = op.src.producer(Cast), op.reassociation, op.result.tensor_type
    if cast is None:
        return None
    if not cast.only_forgets_sizes:
        return _NOT_FORGETTING
    sizes = op.mixed_output_shape
    known, shape = inline_constants(sizes, least=0), list(type_.shape)
    for dim in type_.dynamic_dims:
        size = known[dim]
        if groups and cast.source.shape[groups.group_of(dim)] != DYNAMIC and isinstance(size, int) and size >= 0:
            shape[dim] = sizes[dim] = size
    refined = type_.with_shape(shape)
    if refined is type_:
        return Skip("no size is constant in a dim that is static before the cast at {}", cast)
    if not groups.can_collapse(refined.shape):
        return IMPOSSIBLE_SHAPE
    source = rewriter.insert(Cast.of(op.src, op.src.tensor_type.with_shape(groups.collapsed_shape(refined.shape))))
    return Cast.of(rewriter.insert(ExpandShape.of(source.result, groups, sizes, refined)).result, type_)


# A reshape of a new tensor.


@canonicalization(ReassociativeReshape, fed_by=Splat)
def reassociated_splat(op: ReassociativeReshape, rewriter: Rewriter) -> Outcome:
    """collapse(splat(x)) -> splat(x) and expand(splat(x)) -> splat(x), for static shapes."""
    splat = op.src.producer(Splat)
    if splat is None:
        return None
    if splat.dynamic_sizes or not _has_static_result(op):
        return Skip("a shape is dynamic")
    return Splat.of(splat.input, op.result.type)


@canonicalization(ReassociativeReshape, fed_by=FromElements, when=_has_static_result)
def reassociated_from_elements(op: ReassociativeReshape, rewriter: Rewriter) -> Outcome:
    """collapse(from_elements(xs)) -> from_elements(xs), and likewise for expand."""
    source = op.src.producer(FromElements)
    return source and FromElements.of(source.elements, op.result.type)
