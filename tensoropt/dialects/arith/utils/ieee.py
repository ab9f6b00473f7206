"""IEEE 754 arithmetic on the bits of any float format, rounding to nearest even.

A NaN operand is passed on, made quiet, with its sign and payload. A result is None where the format cannot hold it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, wraps
from typing import Literal

from tensoropt.ir.builtin.floats import FloatFormat

Rounding = Literal["down", "up", "toward_zero", "nearest_even", "nearest_away"]
_Binary = Callable[[FloatFormat, int, int], int | None]

# The outcomes of `order` under which each relation of a cmpf predicate holds.
_RELATIONS = {"eq": (0,), "ne": (-1, 1), "lt": (-1,), "le": (-1, 0), "gt": (1,), "ge": (0, 1)}


def ratio(format_: FloatFormat, bits: int) -> tuple[int, int]:
    """A finite value as a signed numerator and a positive denominator."""
    significand, exponent = format_.magnitude(bits)
    if format_.is_negative(bits):
        significand = -significand
    return (significand << exponent, 1) if exponent >= 0 else (significand, 1 << -exponent)


def is_finite(format_: FloatFormat, bits: int) -> bool:
    return not format_.is_nan(bits) and not format_.is_infinite(bits)


def is_normal(format_: FloatFormat, bits: int) -> bool:
    return is_finite(format_, bits) and format_.magnitude(bits)[0].bit_length() == format_.precision


def _quiet(format_: FloatFormat, bits: int) -> int:
    return bits | format_.nan()


def _is_signaling(format_: FloatFormat, bits: int) -> bool:
    return format_.is_nan(bits) and bits != _quiet(format_, bits)


def _invalid(format_: FloatFormat) -> int | None:
    return None if format_.specials == "none" else format_.nan()


def _passing_nans(operation: _Binary) -> _Binary:
    @wraps(operation)
    def checked(format_: FloatFormat, lhs: int, rhs: int) -> int | None:
        if format_.is_nan(lhs):
            return _quiet(format_, lhs)
        return _quiet(format_, rhs) if format_.is_nan(rhs) else operation(format_, lhs, rhs)

    return checked


def with_sign(format_: FloatFormat, bits: int, negative: bool) -> int | None:
    if not format_.sign_bit:
        return None if negative else bits
    if format_.specials == "negative_zero" and not bits & ~format_.sign_bit:
        return bits  # Its only zero, or its only NaN.
    return bits & ~format_.sign_bit | format_.sign_bit * negative


def negate(format_: FloatFormat, bits: int) -> int | None:
    return with_sign(format_, bits, not format_.is_negative(bits))


def _sum(format_: FloatFormat, lhs: int, rhs: int, *, subtracts: bool) -> int | None:
    lhs_negative, rhs_negative = format_.is_negative(lhs), format_.is_negative(rhs) != subtracts
    if format_.is_infinite(lhs):
        return format_.nan() if format_.is_infinite(rhs) and lhs_negative != rhs_negative else lhs
    if format_.is_infinite(rhs):
        return format_.infinity(rhs_negative)
    (a, b), (c, d) = ratio(format_, lhs), ratio(format_, rhs)
    total = a * d - c * b if subtracts else a * d + c * b
    if total < 0 and not format_.sign_bit:
        return None
    return format_.from_ratio(abs(total), b * d, total < 0 if total else lhs_negative and rhs_negative)


add = _passing_nans(partial(_sum, subtracts=False))
subtract = _passing_nans(partial(_sum, subtracts=True))


@_passing_nans
def multiply(format_: FloatFormat, lhs: int, rhs: int) -> int | None:
    negative = format_.is_negative(lhs) != format_.is_negative(rhs)
    if format_.is_infinite(lhs) or format_.is_infinite(rhs):
        return format_.nan() if format_.is_zero(lhs) or format_.is_zero(rhs) else format_.infinity(negative)
    (a, b), (c, d) = ratio(format_, lhs), ratio(format_, rhs)
    return format_.from_ratio(abs(a * c), b * d, negative)


@_passing_nans
def divide(format_: FloatFormat, lhs: int, rhs: int) -> int | None:
    negative = format_.is_negative(lhs) != format_.is_negative(rhs)
    if format_.is_infinite(rhs):
        return format_.nan() if format_.is_infinite(lhs) else format_.from_ratio(0, 1, negative)
    if format_.is_zero(rhs) and (format_.is_zero(lhs) or format_.specials == "none"):
        return _invalid(format_)
    if format_.is_infinite(lhs) or format_.is_zero(rhs):
        return format_.infinity(negative)
    (a, b), (c, d) = ratio(format_, lhs), ratio(format_, rhs)
    return format_.from_ratio(abs(a * d), abs(b * c), negative)


@_passing_nans
def remainder(format_: FloatFormat, lhs: int, rhs: int) -> int | None:
    """C's fmod: it has the dividend's sign."""
    if format_.is_infinite(lhs) or format_.is_zero(rhs):
        return _invalid(format_)
    if format_.is_infinite(rhs):
        return lhs
    (a, b), (c, d) = ratio(format_, lhs), ratio(format_, rhs)
    return format_.from_ratio(abs(a * d) % abs(c * b), b * d, format_.is_negative(lhs))


def _rank(format_: FloatFormat, bits: int) -> int:
    """Orders all values but NaNs, with -0 below +0."""
    return ~(bits & ~format_.sign_bit) if format_.is_negative(bits) else bits


def order(format_: FloatFormat, lhs: int, rhs: int) -> int | None:
    """-1, 0 or 1 as `lhs` is less than, equal to or greater than `rhs`. None if either is a NaN."""
    if format_.is_nan(lhs) or format_.is_nan(rhs):
        return None
    if lhs == rhs or (format_.is_zero(lhs) and format_.is_zero(rhs)):
        return 0
    return -1 if _rank(format_, lhs) < _rank(format_, rhs) else 1


def holds(predicate: str, outcome: int | None) -> bool:
    """Whether a cmpf predicate is true of an outcome of `order`."""
    if outcome is None:
        return predicate[0] in "ut"
    return predicate in ("ord", "true") or outcome in _RELATIONS.get(predicate[1:], ())


@_passing_nans
def maximum(format_: FloatFormat, lhs: int, rhs: int) -> int | None:
    return lhs if _rank(format_, lhs) > _rank(format_, rhs) else rhs


@_passing_nans
def minimum(format_: FloatFormat, lhs: int, rhs: int) -> int | None:
    return lhs if _rank(format_, lhs) < _rank(format_, rhs) else rhs


def _ignoring_quiet_nans(operation: _Binary) -> _Binary:
    def checked(format_: FloatFormat, lhs: int, rhs: int) -> int | None:
        for bits in (lhs, rhs):
            if _is_signaling(format_, bits):
                return _quiet(format_, bits)
        if format_.is_nan(lhs):
            return rhs
        return lhs if format_.is_nan(rhs) else operation(format_, lhs, rhs)

    return checked


max_number = _ignoring_quiet_nans(maximum)
min_number = _ignoring_quiet_nans(minimum)


def from_integer(format_: FloatFormat, number: int) -> int:
    return format_.from_ratio(abs(number), 1, number < 0)


def to_integer(format_: FloatFormat, bits: int, rounding: Rounding = "toward_zero") -> int | None:
    if not is_finite(format_, bits):
        return None
    numerator, denominator = ratio(format_, bits)
    below, rest = divmod(numerator, denominator)
    if rounding in ("nearest_even", "nearest_away"):
        return below + (2 * rest + (below & 1 if rounding == "nearest_even" else numerator > 0) > denominator)
    return below + (rest > 0 and (rounding == "up" or (rounding == "toward_zero" and numerator < 0)))


def round_to_integral(rounding: Rounding, format_: FloatFormat, bits: int) -> int:
    number = to_integer(format_, bits, rounding)
    if number is None:
        return _quiet(format_, bits) if format_.is_nan(bits) else bits
    return format_.from_ratio(abs(number), 1, format_.is_negative(bits))


def convert_exactly(source: FloatFormat, target: FloatFormat, bits: int) -> int | None:
    """The same value in another format. None if that loses anything, be it a zero's sign or a NaN's payload."""
    negative = source.is_negative(bits)
    if source.is_nan(bits):
        return _convert_nan(source, target, bits)
    if source.is_infinite(bits):
        return target.infinity(negative) if target.specials == "ieee" else None
    a, b = ratio(source, bits)
    converted = target.from_ratio(abs(a), b, negative)
    if not is_finite(target, converted) or target.is_negative(converted) != negative:
        return None
    c, d = ratio(target, converted)
    return converted if a * d == c * b else None


def _convert_nan(source: FloatFormat, target: FloatFormat, bits: int) -> int | None:
    negative = source.is_negative(bits) and source.specials != "negative_zero"
    if target.specials != "ieee":
        return None if source.specials == "ieee" or target.specials == "none" else target.nan(negative)
    payload, lost = divmod(bits % (1 << source.fraction_bits) << target.fraction_bits, 1 << source.fraction_bits)
    return None if lost or _is_signaling(source, bits) else target.nan(negative) | payload


def includes(wide: FloatFormat, narrow: FloatFormat) -> bool:
    """Whether each value of `narrow` is one of `wide`, and normal there if it is normal."""
    negative_zero = narrow.from_ratio(0, 1, True)
    return (
        wide.precision >= narrow.precision
        and _least_exponent(wide) <= _least_exponent(narrow)
        and all(convert_exactly(narrow, wide, bits) is not None for bits in (narrow.largest, negative_zero))
    )


def _least_exponent(format_: FloatFormat) -> int:
    return format_.magnitude(0)[1] + format_.fraction_bits
