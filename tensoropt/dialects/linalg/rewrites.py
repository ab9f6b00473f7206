"""The linalg dialect's folds and canonicalizations."""

from tensoropt.dialects.arith.building import materialize_constant
from tensoropt.dialects.linalg.patterns import no_ops, static_sizes

__all__ = ["materialize_constant", "no_ops", "static_sizes"]
