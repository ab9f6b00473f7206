"""The tensor dialect's folds and canonicalizations."""

from tensoropt.dialects.arith.utils.building import materialize_constant
from tensoropt.dialects.tensor.canonicalize import (
    casts,
    concats,
    elements,
    reshapes,
    result_shapes,
    sizes,
    slice_rewrites,
)

__all__ = [
    "casts",
    "concats",
    "elements",
    "materialize_constant",
    "reshapes",
    "result_shapes",
    "sizes",
    "slice_rewrites",
]
