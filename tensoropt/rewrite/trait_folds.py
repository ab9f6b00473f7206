"""The folds that an op has by its traits."""

from __future__ import annotations

from tensoropt.ir.traits import Commutative, ConstantLike
from tensoropt.rewrite.patterns import CHANGED, Folded, fold


@fold(Commutative, fed_by=ConstantLike, benefit=0)
def move_constants_right(op: Commutative) -> Folded:
    """op(c, x) -> op(x, c), for a commutative op."""
    operands = tuple(sorted(op.operands, key=lambda operand: operand.producer(ConstantLike) is not None))
    if operands == op.operands:
        return None
    op.set_operands(operands)
    return CHANGED
