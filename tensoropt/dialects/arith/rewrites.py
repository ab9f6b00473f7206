"""The arith dialect's folds and canonicalizations."""

from tensoropt.dialects.arith.building import materialize_constant

__all__ = ["materialize_constant"]
