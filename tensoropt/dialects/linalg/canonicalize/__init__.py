"""The linalg dialect's folds and canonicalizations."""

from tensoropt.dialects.arith.utils.building import materialize_constant
from tensoropt.dialects.linalg.canonicalize import no_ops, relayout_rewrites, static_sizes, structured_shapes

__all__ = ["materialize_constant", "no_ops", "relayout_rewrites", "static_sizes", "structured_shapes"]
