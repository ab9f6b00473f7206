"""Merges reshapes with each other, and with the casts and constants that feed them."""

from __future__ import annotations

from collections.abc import Sequence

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
from tensoropt.ir.builtin.elements import DenseElementsAttr, DenseStringElementsAttr
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType, Shape
from tensoropt.ir.indices import Index, inline_constants, split_mixed
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.reassociation import MAX_SIZE, Reassociation, size_product

_IMPOSSIBLE_SHAPE = Skip("the static sizes cannot collapse this way")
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
    if inner is None or type(inner) is type(op) or inner.src.type is not op.result.type:
        return None
    shape, groups = op.result.shape, op.reassociation
    # The number of elements, unless it is 0, fixes a lone dynamic size.
    if shape.count(DYNAMIC) <= (0 not in shape):
        return inner.src
    if groups == inner.reassociation and (isinstance(op, CollapseShape) or groups.determines(shape)):
        return inner.src
    return Skip("the dynamic sizes may differ from those before the reshape at {}", inner)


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
    if inner is None:
        return None
    groups = op.reassociation.compose(inner.reassociation)
    if not groups.can_collapse(inner.src.shape):
        return _IMPOSSIBLE_SHAPE
    return CollapseShape.of(inner.src, groups, op.result.type)


@canonicalization(ExpandShape, fed_by=ExpandShape)
def expand_of_expand(op: ExpandShape, rewriter: Rewriter) -> Outcome:
    """expand(expand(x)) -> expand(x)"""
    inner = op.src.producer(ExpandShape)
    if inner is None:
        return None
    groups = inner.reassociation.compose(op.reassociation)
    if not groups.can_collapse(op.result.shape):
        return _IMPOSSIBLE_SHAPE
    return ExpandShape.of(inner.src, groups, op.mixed_output_shape, op.result.type)


@canonicalization(CollapseShape, fed_by=ExpandShape)
def collapse_of_expand(op: CollapseShape, rewriter: Rewriter) -> Outcome:
    """collapse(expand(x)) -> collapse(x) or expand(x), where the groups of one lie within those of the other."""
    expand = op.src.producer(ExpandShape)
    if expand is None or expand.src.type is op.result.type:
        return None
    source, type_ = expand.src, op.result.tensor_type
    loses_rank = len(source.shape) > type_.rank
    fine, coarse = (expand, op) if loses_rank else (op, expand)
    groups = fine.reassociation.refinement(coarse.reassociation)
    if groups is None:
        return Skip("the groups straddle those of the expansion at {}", expand)
    if loses_rank:
        return CollapseShape.of(source, groups, type_)
    if len(source.shape) == type_.rank:
        return Cast.of(source, type_)
    factors = op.reassociation.split(inline_constants(expand.mixed_output_shape, least=0))
    if any(abs(_static_factor(group)) > MAX_SIZE for group in factors):
        return _IMPOSSIBLE_SHAPE
    return ExpandShape.of(source, groups, [_multiply(group, rewriter) for group in factors], type_)


def _static_factor(sizes: Sequence[Index]) -> int:
    return size_product([size for size in sizes if isinstance(size, int)])


def _multiply(sizes: Sequence[Index], rewriter: Rewriter) -> Index:
    from tensoropt.dialects.arith.ops import MulI  # Late, as the input may have no arith op.
    from tensoropt.dialects.arith.utils.building import index_value

    static, values = _static_factor(sizes), split_mixed(sizes)[1]
    if not values:
        return static
    product = values[0]
    for value in values[1:]:
        product = rewriter.insert(MulI.of(product, value)).result
    return product if static == 1 else rewriter.insert(MulI.of(product, index_value(rewriter, static))).result


@canonicalization(ExpandShape, fed_by=CollapseShape)
def expand_of_collapse(op: ExpandShape, rewriter: Rewriter) -> Outcome:
    """expand(collapse(x)) -> collapse(x) or expand(x), where one shape provably is a collapse of the other."""
    collapse = op.src.producer(CollapseShape)
    if collapse is None:
        return None
    source, type_ = collapse.src, op.result.tensor_type
    if len(source.shape) == type_.rank:
        return Skip("the rank is as before the collapse at {}", collapse)
    before, after = (source.shape, collapse.reassociation), (type_.shape, op.reassociation)
    loses_rank = len(source.shape) > type_.rank
    groups = _direct_groups(*before, *after) if loses_rank else _direct_groups(*after, *before)
    if groups is None:
        return Skip("no one reshape provably does the same as this and the collapse at {}", collapse)
    if loses_rank:
        return CollapseShape.of(source, groups, type_)
    return ExpandShape.of(source, groups, op.mixed_output_shape, type_)


def _direct_groups(
    high: Shape, high_groups: Reassociation, low: Shape, low_groups: Reassociation
) -> Reassociation | None:
    """The collapse of `high` into `low`, given that their groups collapse both into one shape."""
    if not high_groups:
        return Reassociation.between(high, low)
    if not low_groups.determines(low):
        return None
    lengths: list[int] = []
    for many, few in zip(high_groups.split(high), low_groups.split(low), strict=True):
        groups = Reassociation.of_lengths([1] * len(few)) if many == few else Reassociation.between(many, few)
        if groups is None:
            return None
        lengths += map(len, groups)
    return Reassociation.of_lengths(lengths)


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
        return _IMPOSSIBLE_SHAPE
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
        return _IMPOSSIBLE_SHAPE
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
