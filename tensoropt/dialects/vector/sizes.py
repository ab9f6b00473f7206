"""What the vector ops ask of their operands."""

from __future__ import annotations

from tensoropt.dialects.vector.ops.elements import ScalableExtract, ScalableInsert
from tensoropt.rewrite.speculation import meets_preconditions


@meets_preconditions.register
def _depends_on_vscale(op: ScalableExtract | ScalableInsert) -> bool:
    return False
