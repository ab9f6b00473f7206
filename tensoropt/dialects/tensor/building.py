"""Builds tensor ops on behalf of any dialect's rewrites."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensoropt.dialects.arith.ops import Constant, DivSI
from tensoropt.dialects.tensor.ops import Cast, Dim, ExpandShape
from tensoropt.dialects.tensor.reassociation import Reassociation
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.types import DYNAMIC, RankedTensorType, Shape, Type
from tensoropt.ir.values import Value
from tensoropt.rewrite.rewriter import Rewriter


def cast_to(type_: Type, value: Value, rewriter: Rewriter) -> Value:
    """The value itself if it has that type."""
    return value if value.type is type_ else rewriter.insert(Cast.of(value, type_)).result


def uncast(value: Value) -> Value:
    """The source of the cast that gives the value, if that only forgets sizes. Otherwise the value."""
    cast = value.op
    return cast.source if isinstance(cast, Cast) and cast.only_forgets_sizes else value


def dim_value(rewriter: Rewriter, value: Value, dim: int) -> Value:
    """A `tensor.dim`, or what it folds to."""
    return rewriter.insert_folded(Dim.of(value, rewriter.insert(Constant.index(dim)).result))


def mixed_size(rewriter: Rewriter, value: Value, dim: int) -> Index:
    """An int where the type has one."""
    size = value.shape[dim]
    return dim_value(rewriter, value, dim) if size == DYNAMIC else size


def mixed_sizes(rewriter: Rewriter, value: Value) -> list[Index]:
    return [mixed_size(rewriter, value, dim) for dim in range(len(value.shape))]


def with_constant_sizes(sizes: Sequence[Index]) -> list[Index]:
    """Puts in the numbers that constants give, except negative ones, which no type can hold."""
    return [number if (number := known_int(size)) is not None and number >= 0 else size for size in sizes]


def expanded_sizes(rewriter: Rewriter, sizes: Sequence[Index], groups: Reassociation, shape: Shape) -> list[Index]:
    """The sizes of `shape`, given those of its collapsed form. `groups.determines(shape)` must hold."""
    if not groups:
        return [1] * len(shape)
    expanded: list[Index] = []
    for total, group in zip(sizes, groups.split(shape), strict=True):
        quotient = total
        if DYNAMIC in group:
            divisor = math.prod([size for size in group if size != DYNAMIC])
            if isinstance(total, int):
                quotient = total // divisor
            else:
                quotient = rewriter.insert_folded(DivSI.of(total, rewriter.insert(Constant.index(divisor)).result))
        expanded += [quotient if size == DYNAMIC else size for size in group]
    return expanded


def expand_to(type_: RankedTensorType, value: Value, groups: Reassociation, rewriter: Rewriter) -> Value:
    """An `expand_shape` whose sizes follow from the value's. `groups.determines(type_.shape)` must hold."""
    sizes = expanded_sizes(rewriter, mixed_sizes(rewriter, value), groups, type_.shape)
    return rewriter.insert(ExpandShape.of(value, groups, sizes, type_)).result
