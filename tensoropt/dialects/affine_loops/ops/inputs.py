"""Verifies the operands of a map or a set."""

from collections.abc import Sequence

from tensoropt.dialects.affine.utils.validity import is_in_unknown_op, is_valid_dim, is_valid_symbol
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value


def verify_inputs(op: Operation, operands: Sequence[Value], dim_count: int, message: str = "") -> None:
    """That the first `dim_count` are valid dims, and the others valid symbols."""
    for position, operand in enumerate(operands):
        is_dim = position < dim_count
        if not (is_valid_dim if is_dim else is_valid_symbol)(operand, in_doubt=True) and not is_in_unknown_op(op):
            raise op.error(message or f"operand cannot be used as a {'dimension id' if is_dim else 'symbol'}")
