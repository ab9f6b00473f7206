"""The affine dialect's folds and canonicalizations."""

from tensoropt.dialects.affine.canonicalize import delinearize, folds, linearize, maps
from tensoropt.dialects.arith.utils.building import materialize_constant

__all__ = ["delinearize", "folds", "linearize", "maps", "materialize_constant"]
