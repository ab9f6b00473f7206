"""What each binary integer op computes on constants. The index dialect's ops compute the same."""

from collections.abc import Callable

from tensoropt.dialects.arith import ops
from tensoropt.dialects.arith.utils import integers
from tensoropt.ir.operation import Operation


def _ceil_divide(width: int, lhs: int, rhs: int) -> int | None:
    """Like mlir-opt, this leaves an op alone that has the least integer as an operand."""
    return None if lhs and 1 << width >> 1 in (lhs, rhs) else integers.ceil_divide(width, lhs, rhs)


# Each takes the width, then the operands.
INTEGER_FUNCTIONS: dict[type[Operation], Callable[[int, int, int], int | None]] = {
    ops.AddI: lambda _, a, b: a + b,
    ops.SubI: lambda _, a, b: a - b,
    ops.MulI: lambda _, a, b: a * b,
    ops.AndI: lambda _, a, b: a & b,
    ops.OrI: lambda _, a, b: a | b,
    ops.XOrI: lambda _, a, b: a ^ b,
    ops.DivUI: lambda _, a, b: a // b if b else None,
    ops.CeilDivUI: lambda _, a, b: -(-a // b) if b else None,
    ops.RemUI: lambda _, a, b: a % b if b else None,
    ops.DivSI: integers.truncating_divide,
    ops.CeilDivSI: _ceil_divide,
    ops.FloorDivSI: integers.floor_divide,
    ops.RemSI: integers.signed_remainder,
    ops.MaxUI: lambda _, a, b: max(a, b),
    ops.MinUI: lambda _, a, b: min(a, b),
    ops.MaxSI: integers.signed_max,
    ops.MinSI: integers.signed_min,
}
SHIFTS: dict[type[Operation], Callable[[int, int, int], int]] = {
    ops.ShLI: lambda width, a, b: a << min(b, width),
    ops.ShRUI: lambda width, a, b: a >> min(b, width),
    ops.ShRSI: lambda width, a, b: integers.to_signed(width, a) >> min(b, width),
}
