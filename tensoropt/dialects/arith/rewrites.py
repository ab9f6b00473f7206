"""The arith dialect's folds and canonicalizations."""

import tensoropt.dialects.arith.folds.casts
import tensoropt.dialects.arith.folds.conditions
import tensoropt.dialects.arith.folds.evaluation
import tensoropt.dialects.arith.folds.floats
import tensoropt.dialects.arith.folds.integers
import tensoropt.dialects.arith.patterns.arithmetic
import tensoropt.dialects.arith.patterns.casts
import tensoropt.dialects.arith.patterns.conditions  # noqa: F401
from tensoropt.dialects.arith.building import materialize_constant

__all__ = ["materialize_constant"]
