"""Shows that an index is not negative."""

from __future__ import annotations

from tensoropt.dialects.affine.ops import DelinearizeIndex, LinearizeIndex
from tensoropt.ir.values import BlockArgument, Value

_MAX_DEPTH = 8
_NEVER_NEGATIVE = {"tensor.dim", "tensor.rank", "linalg.index"}


def is_within_bound(op: LinearizeIndex, position: int) -> bool:
    """Whether that input is known to lie from 0 up to its bound. `disjoint` lets the first one be negative."""
    return op.disjoint and (position > 0 or is_non_negative(op.multi_index[0]))


def is_non_negative(value: Value, depth: int = _MAX_DEPTH) -> bool:
    op = value.op
    if (number := value.constant_int) is not None:
        return number >= 0
    if not depth:
        return False
    if isinstance(value, BlockArgument):
        start = value.owner.parent.lower_bound_of(value) if value.owner.parent else None
        return start is not None and (is_non_negative(start, depth - 1) if isinstance(start, Value) else start >= 0)
    if isinstance(op, DelinearizeIndex):
        return value.index > 0 or op.has_outer_bound or is_non_negative(op.linear_index, depth - 1)
    if isinstance(op, LinearizeIndex):
        return op.disjoint and all(is_non_negative(first, depth - 1) for first in op.multi_index[:1])
    return op is not None and op.name in _NEVER_NEGATIVE
