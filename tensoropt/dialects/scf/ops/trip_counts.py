"""How often a loop runs, counted in unbounded integers."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import AddI
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.indices import Index


def trip_count(lower: Index, upper: Index, step: Index, *, unsigned: bool = False) -> int | None:
    """None if unknown. A step that is not positive is undefined behaviour, and counts as no trips."""
    if lower is upper:
        return 0
    stride = _number(step, unsigned)
    if stride is not None and stride <= 0:
        return 0
    distance = _distance(lower, upper, unsigned)
    if distance is not None and distance <= 0:
        return 0
    return None if distance is None or stride is None else -(-distance // stride)


def _number(index: Index, unsigned: bool) -> int | None:
    if isinstance(index, int):
        return index
    constant = index.constant
    if not isinstance(constant, IntegerAttr):
        return None
    return constant.unsigned if unsigned else constant.signed


def _distance(lower: Index, upper: Index, unsigned: bool) -> int | None:
    start, stop = _number(lower, unsigned), _number(upper, unsigned)
    if start is not None or stop is not None:
        return None if start is None or stop is None else stop - start
    offset = None if isinstance(upper, int) else upper.producer(AddI)
    if offset is None or offset.lhs is not lower or ("nuw" if unsigned else "nsw") not in offset.overflow_flags:
        return None
    return _number(offset.rhs, unsigned)
