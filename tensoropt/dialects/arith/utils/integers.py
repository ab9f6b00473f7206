"""Arithmetic on integers of a given width.

Arguments are bit patterns, read as unsigned. A result may be any int that is right modulo 2**width, or None where
the operation is undefined.
"""

from __future__ import annotations

import operator
from collections.abc import Callable

_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}


def to_signed(width: int, bits: int) -> int:
    return bits - (1 << width) if width and bits >> width - 1 else bits


def value_range(width: int, *, signed: bool) -> tuple[int, int]:
    """The least and the greatest number that the width holds."""
    low = -((1 << width) // 2) if signed else 0
    return low, low + (1 << width) - 1


def fits(width: int, number: int, *, signed: bool) -> bool:
    low, high = value_range(width, signed=signed)
    return low <= number <= high


def compare(predicate: str, width: int, lhs: int, rhs: int) -> bool:
    if predicate[0] == "s":
        lhs, rhs = to_signed(width, lhs), to_signed(width, rhs)
    return _RELATIONS[predicate[-2:]](lhs, rhs)


def signed_max(width: int, lhs: int, rhs: int) -> int:
    return max(to_signed(width, lhs), to_signed(width, rhs))


def signed_min(width: int, lhs: int, rhs: int) -> int:
    return min(to_signed(width, lhs), to_signed(width, rhs))


def signed_high_product(width: int, lhs: int, rhs: int) -> int:
    return to_signed(width, lhs) * to_signed(width, rhs) >> width


def floor_divide(width: int, lhs: int, rhs: int) -> int | None:
    return _signed_quotient(operator.floordiv, width, lhs, rhs)


def ceil_divide(width: int, lhs: int, rhs: int) -> int | None:
    return _signed_quotient(lambda a, b: -(-a // b), width, lhs, rhs)


def truncating_divide(width: int, lhs: int, rhs: int) -> int | None:
    return _signed_quotient(lambda a, b: a // b if (a < 0) == (b < 0) else -(-a // b), width, lhs, rhs)


def _signed_quotient(divide: Callable[[int, int], int], width: int, lhs: int, rhs: int) -> int | None:
    if not rhs:
        return None
    quotient = divide(to_signed(width, lhs), to_signed(width, rhs))
    return quotient if fits(width, quotient, signed=True) else None


def signed_remainder(width: int, lhs: int, rhs: int) -> int | None:
    """It has the dividend's sign."""
    if not rhs:
        return None
    dividend = to_signed(width, lhs)
    remainder = abs(dividend) % abs(to_signed(width, rhs))
    return -remainder if dividend < 0 else remainder


def power(width: int, base: int, exponent: int) -> int | None:
    """Signed. Under a negative exponent, the fraction is rounded toward zero."""
    base, exponent = to_signed(width, base), to_signed(width, exponent)
    if exponent >= 0 or abs(base) == 1:
        return pow(base, abs(exponent), 1 << width)
    return 0 if base else None


def trailing_zeros(width: int, bits: int) -> int:
    return (bits & -bits).bit_length() - 1 if bits else width
