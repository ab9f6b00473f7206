"""The arith dialect's folds and canonicalizations."""

from tensoropt.dialects.arith.canonicalize import (  # noqa: F401 - they register themselves
    arithmetic,
    cast_folds,
    casts,
    condition_folds,
    conditions,
    evaluation,
    float_folds,
    integer_folds,
)
from tensoropt.dialects.arith.utils.building import materialize_constant

__all__ = ["materialize_constant"]
