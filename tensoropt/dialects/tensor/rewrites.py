"""The tensor dialect's folds and canonicalizations."""

from tensoropt.dialects.arith.building import materialize_constant
from tensoropt.dialects.tensor import result_shapes
from tensoropt.dialects.tensor.patterns import casts, concats, elements, reshapes, sizes, slice_rewrites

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
