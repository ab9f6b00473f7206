"""Positions within a vector, and the constants and splats that rewrites look for."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from tensoropt.dialects.vector.ops import Broadcast
from tensoropt.dialects.vector.ops.constraints import MOST_ELEMENTS
from tensoropt.ir.builtin.elements import DenseElementsAttr, element_size
from tensoropt.ir.builtin.types import RankedType, Shape, VectorType
from tensoropt.ir.values import Value

_ALWAYS_FOLDED = 256  # In elements. A larger constant is only folded where that leaves no second copy.


def linear_position(position: Sequence[int], shape: Shape) -> int:
    """In row-major order, of the first element that the leading indices select."""
    return sum(index * math.prod(shape[dim + 1 :]) for dim, index in enumerate(position))


def position_of(linear: int, shape: Shape) -> list[int]:
    return [linear // math.prod(shape[dim + 1 :]) % size for dim, size in enumerate(shape)]


def box_positions(offsets: Sequence[int], sizes: Sequence[int], shape: Shape) -> Iterator[int]:
    """The linear positions of a slice's elements, in order."""
    ranges = [range(offset, offset + size) for offset, size in zip(offsets, sizes, strict=True)]
    return (linear_position(position, shape) for position in product(*ranges))


def dense_constant(value: Value) -> DenseElementsAttr | None:
    constant = value.constant
    return constant if isinstance(constant, DenseElementsAttr) else None


def picked(dense: DenseElementsAttr, positions: Iterable[int], type_: RankedType) -> DenseElementsAttr:
    """The constant of the elements at these linear positions."""
    if dense.is_splat:
        return dense.reshaped(type_)
    size = element_size(type_.element)
    return DenseElementsAttr(b"".join([dense.data[it * size : (it + 1) * size] for it in positions]), type_)


def overwritten(whole: DenseElementsAttr, positions: Iterable[int], part: DenseElementsAttr) -> DenseElementsAttr:
    """With the elements of `part` at these linear positions."""
    size = element_size(whole.type.element)
    data = bytearray(whole.data * whole.type.element_count if whole.is_splat else whole.data)
    for number, position in enumerate(positions):
        start = 0 if part.is_splat else number * size
        data[position * size : (position + 1) * size] = part.data[start : start + size]
    return DenseElementsAttr(bytes(data), whole.type)


def is_too_large_to_copy(value: Value) -> bool:
    """For a fold that makes a constant of its type."""
    return value.ranked_type.element_count > (MOST_ELEMENTS if value.has_one_use else _ALWAYS_FOLDED)


def splat_source(value: Value) -> Value | None:
    """The scalar of which it is a broadcast."""
    broadcast = value.producer(Broadcast)
    return broadcast.source if broadcast and not isinstance(broadcast.source.type, VectorType) else None


def common_splat_source(first: Value, second: Value) -> Value | None:
    scalar = splat_source(first)
    return scalar if scalar is splat_source(second) else None
