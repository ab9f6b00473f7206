"""Decimal text for integers of thousands of digits, which `str` and `int` refuse, and convert in quadratic time."""

from __future__ import annotations

WIDE_BITS = 2048  # Python converts narrower numbers under any setting of its limit.
_WIDE_DIGITS = 600


class WideInteger(int):
    """An int whose `str` works at any length, so that it can go into a name or a message."""

    def __repr__(self) -> str:
        from decimal import MAX_EMAX, MAX_PREC, Context, Decimal

        exact = Context(prec=MAX_PREC, Emax=MAX_EMAX)

        def convert(number: int) -> Decimal:
            if number.bit_length() < WIDE_BITS:
                return Decimal(number)
            half = number.bit_length() // 2
            return exact.fma(convert(number >> half), exact.power(2, half), convert(number & (1 << half) - 1))

        return str(convert(int(self)))


def printable(number: int) -> int:
    return number if number.bit_length() < WIDE_BITS else WideInteger(number)


def from_digits(digits: str) -> int:
    if len(digits) < _WIDE_DIGITS:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return from_digits(digits[:-half]) * scale + from_digits(digits[-half:])
