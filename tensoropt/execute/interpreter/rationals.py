"""Float arithmetic on single numbers, without rounding, for where f64 is too narrow.

A number is a Fraction, or a float if it is a zero, an infinity or a NaN.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from tensoropt.ir.builtin.floats import FloatFormat

Number = Fraction | float

_HALF = Fraction(1, 2)
_GUARD_BITS = 256  # More than twice any format's precision, so that a root is never mistaken for a tie.

TO_INTEGER: dict[str, Callable[[Fraction], int]] = {
    "to_nearest_even": round,
    "downward": math.floor,
    "upward": math.ceil,
    "toward_zero": math.trunc,
    "to_nearest_away": lambda x: math.trunc(x + _HALF if x > 0 else x - _HALF),
}


def exact(value: Number) -> Number:
    return Fraction(value) if value and (not isinstance(value, float) or math.isfinite(value)) else float(value)


def stand_in(number: Number) -> float:
    """A float of the same sign and class."""
    return number if isinstance(number, float) else 1.0 if number > 0 else -1.0


def from_bits(bits: int, format_: FloatFormat) -> Number:
    if format_.is_nan(bits) or format_.is_infinite(bits) or format_.is_zero(bits):
        return format_.to_float(bits)
    significand, exponent = format_.magnitude(bits)
    return exact(significand * Fraction(2) ** exponent * (-1 if format_.is_negative(bits) else 1))


def to_bits(number: Number, format_: FloatFormat) -> int:
    """Of a number that is already rounded."""
    if isinstance(number, float):
        return format_.from_float(number)
    return format_.from_ratio(abs(number.numerator), number.denominator, number < 0)


def to_float(number: Number) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf * stand_in(number)


def to_integral(number: Number, mode: str) -> Number:
    if isinstance(number, float):
        return number
    return Fraction(TO_INTEGER[mode](number)) or 0.0 * stand_in(number)


def rounded(number: Number, format_: FloatFormat, mode: str) -> Number:
    """To the format's precision, as if its exponents had no upper limit."""
    if isinstance(number, float):
        return number
    exponent = number.numerator.bit_length() - number.denominator.bit_length()
    exponent -= abs(number) < Fraction(2) ** exponent
    unit = Fraction(2) ** (max(exponent, least_exponent(format_)) - format_.fraction_bits)
    count = to_integral(number / unit, mode)
    return count * unit if count else count


def least_exponent(format_: FloatFormat) -> int:
    """Of a normal number. A format without a fraction has no subnormal ones."""
    return bool(format_.fraction_bits) - format_.bias


def add(x: Number, y: Number) -> Number:
    if isinstance(x, Fraction) and isinstance(y, Fraction):
        return exact(x + y)
    if bool(x) != bool(y):
        return x or y
    return stand_in(x) + stand_in(y)


def subtract(x: Number, y: Number) -> Number:
    return add(x, -y)


def multiply(x: Number, y: Number) -> Number:
    return x * y if isinstance(x, Fraction) and isinstance(y, Fraction) else stand_in(x) * stand_in(y)


def divide(x: Number, y: Number) -> Number:
    return x / y if isinstance(x, Fraction) and isinstance(y, Fraction) else _by_class(np.divide, x, y)


def fmod(x: Number, y: Number) -> Number:
    if isinstance(x, Fraction) and isinstance(y, Fraction):
        return x - math.trunc(x / y) * y or 0.0 * stand_in(x)
    return x if isinstance(x, Fraction) and math.isinf(y) else _by_class(np.fmod, x, y)


def fma(x: Number, y: Number, z: Number) -> Number:
    return add(multiply(x, y), z)


def sqrt(x: Number) -> Number:
    if isinstance(x, float) or x < 0:
        return _by_class(np.sqrt, x)
    square = x.numerator * x.denominator << 2 * _GUARD_BITS
    root = math.isqrt(square)
    return Fraction(root | (root * root != square), x.denominator << _GUARD_BITS)


def _by_class(function: Callable[..., Any], *numbers: Number) -> float:
    return float(function(*map(stand_in, numbers)))
