"""The affine dialect's folds and canonicalizations."""

from tensoropt.dialects.affine import folds
from tensoropt.dialects.affine.patterns import delinearize, linearize, maps
from tensoropt.dialects.arith.building import materialize_constant

__all__ = ["delinearize", "folds", "linearize", "maps", "materialize_constant"]
