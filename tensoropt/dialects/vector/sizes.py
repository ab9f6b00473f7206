"""What the vector ops ask of their operands."""

from __future__ import annotations

from tensoropt.dialects.vector.ops.elements import Extract, Insert, ScalableExtract, ScalableInsert
from tensoropt.ir.builtin.types import INDEX
from tensoropt.rewrite.facts import may_be_poison
from tensoropt.rewrite.speculation import meets_preconditions


@meets_preconditions.register
def _has_defined_position(op: Extract | Insert) -> bool:
    """One that is out of bounds only gives poison."""
    return not any(may_be_poison(it) for it in op.operands if it.type is INDEX)


@meets_preconditions.register
def _depends_on_vscale(op: ScalableExtract | ScalableInsert) -> bool:
    return False
