"""Builds tensor ops on behalf of any dialect's rewrites."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from tensoropt.dialects.tensor.ops import Cast, Empty, ExpandShape, Pad
from tensoropt.dialects.tensor.ops.slices import padded_shape
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType, Shape, Type, have_compatible_shapes
from tensoropt.ir.indices import Index
from tensoropt.ir.values import Value
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.reassociation import Reassociation


def cast_to(type_: Type, value: Value, rewriter: Rewriter) -> Value:
    """The value itself if it has that type. Sizes that contradict it, in code that cannot run, are forgotten first."""
    if value.type is type_:
        return value
    if not have_compatible_shapes(value.type, type_):
        value = forget_sizes(value, rewriter)
    return rewriter.insert(Cast.of(value, type_)).result


def forget_sizes(value: Value, rewriter: Rewriter) -> Value:
    return cast_to(value.tensor_type.with_shape([DYNAMIC] * len(value.shape)), value, rewriter)


def as_size(size: Index, rewriter: Rewriter) -> Index:
    """A negative number becomes an operand, since no type can hold it."""
    if not isinstance(size, int) or size >= 0:
        return size
    from tensoropt.dialects.arith.utils.building import index_value  # Late, as the input may have no arith op.

    return index_value(rewriter, size)


def insert_empty(sizes: Iterable[Index], element: Type, rewriter: Rewriter) -> Value:
    return rewriter.insert(Empty.of([as_size(size, rewriter) for size in sizes], element)).result


def expand_to(type_: RankedTensorType, value: Value, groups: Reassociation, rewriter: Rewriter) -> Value:
    """An expansion whose dynamic sizes are computed from the source's. The groups must determine them."""
    from tensoropt.dialects.arith.ops import DivSI  # Late, as the input may have no arith op.
    from tensoropt.dialects.arith.utils.building import index_value

    value = cast_to(value.tensor_type.with_shape(groups.collapsed_shape(type_.shape)), value, rewriter)
    wholes = mixed_sizes(rewriter, value)
    sizes: list[Index] = [*type_.shape]
    for dim in type_.dynamic_dims:
        if not groups:
            sizes[dim] = index_value(rewriter, 1)
            continue
        whole = index_value(rewriter, wholes[group := groups.group_of(dim)])
        others = math.prod([type_.shape[it] for it in groups[group] if it != dim])
        sizes[dim] = rewriter.insert_folded(DivSI.of(whole, index_value(rewriter, others)))
    return rewriter.insert(ExpandShape.of(value, groups, sizes, type_)).result


def pad_high(
    source: Value, high: Sequence[Index], shape: Shape, padding: Value, rewriter: Rewriter, *, nofold: bool = False
) -> Value:
    """Its type has the sizes of `shape` that the amounts do not decide."""
    low, high = [0] * len(high), [as_size(amount, rewriter) for amount in high]
    shape = tuple(
        [new if old == DYNAMIC else old for old, new in zip(padded_shape(source.shape, low, high), shape, strict=True)]
    )
    return rewriter.insert(
        Pad.of(source, low, high, padding, source.tensor_type.with_shape(shape), nofold=nofold)
    ).result


def constant_padding(op: Pad, rewriter: Rewriter) -> Value:
    """The pad's `padding_value`, copied if it is a constant inside its region."""
    value = op.padding_value
    assert value is not None
    return rewriter.clone(value.op).results[0] if value.op and op.encloses(value.op) else value


def uncast(value: Value) -> Value:
    """The source of the cast that gives the value, if that only forgets sizes. Otherwise the value."""
    cast = value.producer(Cast)
    return cast.source if cast and cast.only_forgets_sizes else value
