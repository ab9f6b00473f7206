"""Complex numbers, held as records of two parts. A part is held like a float or an integer of its type.

So an array of them has the tensor's shape and moves like any other. Arithmetic works on `parts`.
"""

from __future__ import annotations

import numpy as np

from tensoropt.execute.interpreter.arrays import Array, Data, compact
from tensoropt.ir.builtin.types import ComplexType, Type, element_type_of

PART_NAMES = ("real", "imaginary")


def is_complex(type_: Type) -> bool:
    """Of a scalar, or of the elements."""
    return isinstance(element_type_of(type_), ComplexType)


def parts(data: Data) -> Data:
    """With a last dim for the real and the imaginary part."""
    return np.stack([data[name] for name in PART_NAMES], -1)


def from_parts(pairs: Data) -> Data:
    data = np.empty(pairs.shape[:-1], [(name, pairs.dtype) for name in PART_NAMES])
    for position, name in enumerate(PART_NAMES):
        data[name] = pairs[..., position]
    return data


def split(value: Array) -> Array:
    """As `parts`, for a value. Both have the flaw of their number, and a splat still takes no memory."""
    data = np.broadcast_to(parts(compact(value.data)), (*value.shape, 2))
    return Array(data, None if value.flaws is None else value.flaws[..., None])


def joined(pairs: Array) -> Array:
    """The reverse, for a value without flaws."""
    kept = np.broadcast_to(data := compact(pairs.data), (*data.shape[:-1], 2))
    return Array(np.broadcast_to(from_parts(kept), pairs.shape[:-1]))
