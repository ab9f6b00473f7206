"""The releases before the ub dialect."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import Constant
from tensoropt.dialects.ub.ops import Poison
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import IndexType, IntegerType
from tensoropt.syntax.releases.dialect import ReleaseSyntax, become
from tensoropt.syntax.releases.downgrade import Downgrade

RELEASES = ReleaseSyntax("ub")


@RELEASES.downgrades(Poison)
def refine_created_poison(op: Poison, downgrade: Downgrade) -> None:
    """Any value may stand for poison that a pass made, and 1 is also valid as a step or a size."""
    is_created = not downgrade.input_line(op).startswith(op.name)
    if is_created and not downgrade.has_op(Poison) and isinstance(op.result.type, IndexType | IntegerType):
        become(op, Constant, [], value=IntegerAttr(1, op.result.type))
