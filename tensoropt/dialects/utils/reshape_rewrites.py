"""Merges two reshapes in a row, of tensors or of memrefs."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.utils.reshape_ops import Expansion, Reassociative
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    Type,
)
from tensoropt.ir.indices import Index, inline_constants, split_mixed
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Folded, Outcome, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.reassociation import MAX_SIZE, Reassociation, direct_groups, size_product

IMPOSSIBLE_SHAPE = Skip("the static sizes cannot collapse this way")


def _collapse(like: Reassociative, source: Value, groups: Reassociation, type_: Type) -> Operation:
    return like.build([source], [type_], reassociation=groups)


def _expand(like: Expansion, source: Value, groups: Reassociation, sizes: Sequence[Index], type_: Type) -> Operation:
    return like.build([source], [type_], reassociation=groups, mixed_output_shape=sizes)


def cancel_inverses(op: Reassociative, inner: Reassociative) -> Folded:
    if type(inner) is type(op) or inner.src.type is not op.result.type:
        return None
    shape, groups = op.result.shape, op.reassociation
    # The number of elements, unless it is 0, fixes a lone dynamic size.
    if shape.count(DYNAMIC) <= (0 not in shape):
        return inner.src
    if groups == inner.reassociation and (isinstance(inner, Expansion) or groups.determines(shape)):
        return inner.src
    return Skip("the dynamic sizes may differ from those before the reshape at {}", inner)


def merge_collapses(op: Reassociative, inner: Reassociative) -> Outcome:
    groups = op.reassociation.compose(inner.reassociation)
    if not groups.can_collapse(inner.src.shape):
        return IMPOSSIBLE_SHAPE
    return _collapse(op, inner.src, groups, op.result.type)


def merge_expansions(op: Expansion, inner: Expansion) -> Outcome:
    groups = inner.reassociation.compose(op.reassociation)
    if not groups.can_collapse(op.result.shape):
        return IMPOSSIBLE_SHAPE
    return _expand(op, inner.src, groups, op.mixed_output_shape, op.result.type)


def merge_collapse_of_expansion(
    op: Reassociative, expand: Expansion, cast: type[Operation], rewriter: Rewriter
) -> Outcome:
    source, type_ = expand.src, op.result.ranked_type
    if source.type is type_:
        return None
    loses_rank = len(source.shape) > type_.rank
    fine, coarse = (expand, op) if loses_rank else (op, expand)
    groups = fine.reassociation.refinement(coarse.reassociation)
    if groups is None:
        return Skip("the groups straddle those of the expansion at {}", expand)
    if loses_rank:
        return _collapse(op, source, groups, type_)
    if len(source.shape) == type_.rank:
        return cast.build([source], [type_])
    factors = op.reassociation.split(inline_constants(expand.mixed_output_shape, least=0))
    if any(abs(_static_factor(group)) > MAX_SIZE for group in factors):
        return IMPOSSIBLE_SHAPE
    return _expand(expand, source, groups, [_multiply(group, rewriter) for group in factors], type_)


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


def merge_expansion_of_collapse(op: Expansion, collapse: Reassociative) -> Outcome:
    source, type_ = collapse.src, op.result.ranked_type
    if len(source.shape) == type_.rank:
        return Skip("the rank is as before the collapse at {}", collapse)
    before, after = (source.shape, collapse.reassociation), (type_.shape, op.reassociation)
    loses_rank = len(source.shape) > type_.rank
    groups = direct_groups(*before, *after) if loses_rank else direct_groups(*after, *before)
    if groups is None:
        return Skip("no one reshape provably does the same as this and the collapse at {}", collapse)
    if loses_rank:
        return _collapse(collapse, source, groups, type_)
    return _expand(op, source, groups, op.mixed_output_shape, type_)
