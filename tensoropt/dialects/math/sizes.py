"""What the math ops ask of their operands."""

from __future__ import annotations

from tensoropt.dialects.arith.ops.families import constant_elements
from tensoropt.dialects.arith.sizes import shapes_agree
from tensoropt.dialects.math.ops import IPowI
from tensoropt.rewrite.speculation import meets_preconditions


@meets_preconditions.register
def _raises_safely(op: IPowI) -> bool:
    """A negative power of 0 divides by it."""
    bases, exponents = map(constant_elements, op.operands)
    return shapes_agree(op) and (min(exponents, default=-1) >= 0 or (bool(bases) and 0 not in bases))
