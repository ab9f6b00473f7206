"""Float arithmetic on whole dense constants, done by the hardware. `ieee.py` takes some microseconds an element.

Python's floats have over twice the precision of f16 and f32, so a sum, product or quotient that is rounded first to
f64 and then to one of those is the correctly rounded one.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable

from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import F16, F32, F64, Type

_STRUCT_CODES: dict[Type, str] = {F16: "e", F32: "f", F64: "d"}


def compute_natively(
    operation: Callable[[float, float], float], lhs: DenseElementsAttr, rhs: DenseElementsAttr
) -> DenseElementsAttr | None:
    """None for other types, for two splats, and where a result is not finite, since machines differ in their NaNs."""
    code, count = _STRUCT_CODES.get(lhs.type.element), lhs.type.element_count
    if code is None or lhs.type is not rhs.type or (lhs.is_splat and rhs.is_splat):
        return None
    layout = struct.Struct(f"<{count}{code}")
    try:
        results = [*map(operation, *(layout.unpack(it.data * count if it.is_splat else it.data) for it in (lhs, rhs)))]
        return DenseElementsAttr(layout.pack(*results), lhs.type) if all(map(math.isfinite, results)) else None
    except ArithmeticError:
        return None
