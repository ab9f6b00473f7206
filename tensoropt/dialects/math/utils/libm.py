"""The C library's math functions, on bits.

mlir-opt folds with these. Python's `math` lacks the f32 ones, and those do not always give the rounded f64 result.
"""

from __future__ import annotations

import ctypes
import os
import struct
from collections.abc import Callable
from functools import cache

# By width: C's type, the suffix of its functions, and its `struct` code.
_C_TYPES = {32: (ctypes.c_float, "f", "<f"), 64: (ctypes.c_double, "", "<d")}
_LIBRARY = ctypes.CDLL("ucrtbase" if os.name == "nt" else None)  # The interpreter is linked with libm.


@cache
def c_function(name: str, width: int) -> Callable[..., int]:
    """`name` is that of the function for doubles."""
    c_type, suffix, code = _C_TYPES[width]
    function = _LIBRARY[name + suffix]
    function.restype = c_type

    def call(*operands: int) -> int:
        arguments = [c_type.from_buffer_copy(bits.to_bytes(width // 8, "little")) for bits in operands]
        return int.from_bytes(struct.pack(code, function(*arguments)), "little")

    return call
