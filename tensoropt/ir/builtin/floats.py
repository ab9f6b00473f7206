"""Binary floating-point formats: exact conversion between bits, rationals and text."""

from __future__ import annotations

import math
from typing import Literal

# Which bit patterns are not finite: IEEE's top exponent, only all ones, the pattern of -0, or none.
Specials = Literal["ieee", "all_ones", "negative_zero", "none"]


class FloatFormat:
    """A float kind. Values of it are held as their bits, so that no NaN payload or signed zero is lost."""

    def __init__(
        self,
        exponent_bits: int,
        fraction_bits: int,
        specials: Specials = "ieee",
        *,
        bias: int | None = None,
    ) -> None:
        self.exponent_bits = exponent_bits
        self.fraction_bits = fraction_bits
        self.specials = specials
        self.bias = (1 << exponent_bits - 1) - 1 if bias is None else bias
        self.width = 1 + exponent_bits + fraction_bits
        self.precision = fraction_bits + 1
        self.sign_bit = 1 << self.width - 1
        self._top_exponent = ((1 << exponent_bits) - 1) << fraction_bits
        largest = {"ieee": self._top_exponent - 1, "all_ones": self.sign_bit - 2}
        self.largest = largest.get(specials, self.sign_bit - 1)

    def is_negative(self, bits: int) -> bool:
        return bool(bits & self.sign_bit)

    def is_nan(self, bits: int) -> bool:
        if self.specials == "negative_zero":
            return bits == self.sign_bit
        return bits & ~self.sign_bit > self.largest and not self.is_infinite(bits)

    def is_infinite(self, bits: int) -> bool:
        return self.specials == "ieee" and bits & ~self.sign_bit == self._top_exponent

    def is_zero(self, bits: int) -> bool:
        return not bits & ~self.sign_bit and not self.is_nan(bits)

    def nan(self, negative: bool = False) -> int:
        """The default quiet NaN; the largest value in a format that has none."""
        if self.specials == "negative_zero":
            return self.sign_bit
        quiet = self._top_exponent | 1 << self.fraction_bits - 1 if self.specials == "ieee" else self.sign_bit - 1
        return quiet | self.sign_bit * negative

    def infinity(self, negative: bool = False) -> int:
        """What an overflow rounds to."""
        return self._top_exponent | self.sign_bit * negative if self.specials == "ieee" else self.nan(negative)

    def magnitude(self, bits: int) -> tuple[int, int]:
        """(m, e) such that a finite value's magnitude is m * 2**e."""
        exponent, fraction = divmod(bits & ~self.sign_bit, 1 << self.fraction_bits)
        if exponent:
            fraction |= 1 << self.fraction_bits
        return fraction, max(exponent, 1) - self.bias - self.fraction_bits

    def from_ratio(self, numerator: int, denominator: int, negative: bool) -> int:
        """The bits nearest to the magnitude numerator / denominator, ties to even."""
        rounded = 0
        if numerator:
            exponent = numerator.bit_length() - denominator.bit_length()
            exponent -= (numerator << max(-exponent, 0)) < (denominator << max(exponent, 0))
            exponent = max(exponent, 1 - self.bias)
            shift = self.fraction_bits - exponent
            denominator <<= max(-shift, 0)
            significand, rest = divmod(numerator << max(shift, 0), denominator)
            significand += 2 * rest + (significand & 1) > denominator
            rounded = (exponent + self.bias - 1 << self.fraction_bits) + significand
        if rounded > self.largest:
            return self.infinity(negative)
        if not rounded and self.specials == "negative_zero":
            return 0
        return rounded | self.sign_bit * negative

    def from_float(self, value: float) -> int:
        negative = math.copysign(1.0, value) < 0
        if math.isnan(value):
            return self.nan(negative)
        if math.isinf(value):
            return self.infinity(negative)
        return self.from_ratio(*abs(value).as_integer_ratio(), negative)

    def to_float(self, bits: int) -> float:
        """Exact for formats up to f64."""
        if self.is_nan(bits):
            value = math.nan
        elif self.is_infinite(bits):
            value = math.inf
        else:
            try:
                value = math.ldexp(*self.magnitude(bits))
            except OverflowError:
                value = math.inf
        return -value if self.is_negative(bits) else value

    def print(self, bits: int) -> str:
        """Six digits where they give the bits back, else all significant digits, else hex."""
        # A decimal is read as an f64, so it cannot stand for any other value of a wider format.
        survives = self.width <= 64 or self.from_float(self.to_float(bits)) == bits
        if survives and not self.is_nan(bits) and not self.is_infinite(bits):
            negative = self.is_negative(bits)
            sign = "-" * negative
            if self.is_zero(bits):
                return f"{sign}0.000000e+00"
            digits, exponent = _decimal_digits(*self.magnitude(bits), 6)
            ratio = int(digits) * 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
            if self.from_ratio(*ratio, negative) == bits:
                return f"{sign}{digits[0]}.{digits[1:]:0<6}e{exponent + len(digits) - 1:+03}"
            count = 2 + self.precision * 59 // 196
            text = _positional_or_scientific(*_decimal_digits(*self.magnitude(bits), count), count)
            if "." in text:
                return sign + text
        return f"0x{bits:0{(self.width + 3) // 4}X}"


class _ExtendedFormat(FloatFormat):
    """x87's 80 bits. They store the leading bit, and are a NaN where that contradicts the exponent."""

    _LEADING_BIT = 1 << 63

    def __init__(self) -> None:
        super().__init__(15, 63)
        self._implicit = FloatFormat(15, 63)
        self.width, self.sign_bit = 80, 1 << 79
        self._top_exponent, self.largest = self._explicit(self._top_exponent), self._explicit(self.largest)

    def _explicit(self, bits: int) -> int:
        sign_and_exponent, fraction = divmod(bits, self._LEADING_BIT)
        return sign_and_exponent << 64 | self._LEADING_BIT * bool(sign_and_exponent & 0x7FFF) | fraction

    def is_nan(self, bits: int) -> bool:
        return super().is_nan(bits) or bool(bits >> 64 & 0x7FFF and not bits & self._LEADING_BIT)

    def magnitude(self, bits: int) -> tuple[int, int]:
        exponent, significand = divmod(bits & ~self.sign_bit, 1 << 64)
        return significand, max(exponent, 1) - self.bias - self.fraction_bits

    def from_ratio(self, numerator: int, denominator: int, negative: bool) -> int:
        return self._explicit(self._implicit.from_ratio(numerator, denominator, negative))


class _PowerOfTwoFormat(FloatFormat):
    """An exponent alone. With no sign and no zero, a negative value is NaN and a tiny one is the least."""

    def __init__(self) -> None:
        super().__init__(8, 0, "all_ones")
        self.width, self.sign_bit = 8, 0

    def is_zero(self, bits: int) -> bool:
        return False

    def nan(self, negative: bool = False) -> int:
        return 0xFF

    def magnitude(self, bits: int) -> tuple[int, int]:
        return 1, bits - self.bias

    def from_ratio(self, numerator: int, denominator: int, negative: bool) -> int:
        if not numerator:
            return 0
        # The exponent of 4/3 of the value: from 1.5 times a power of two on, it rounds up.
        scaled = (4 * numerator << self.bias) // (3 * denominator)
        bits = max(scaled.bit_length() - 1, 0)
        return self.nan() if negative or bits > self.largest else bits


def _decimal_digits(significand: int, exponent: int, count: int) -> tuple[str, int]:
    """At most `count` digits and their power of ten. Like LLVM, it truncates before it rounds."""
    zeros = (significand & -significand).bit_length() - 1
    significand, exponent = significand >> zeros, exponent + zeros
    number, power = (significand << exponent, 0) if exponent >= 0 else (significand * 5**-exponent, exponent)
    truncated = max(0, number.bit_length() - (196 * count + 58) // 59) * 59 // 196
    number //= 10**truncated
    surplus = max(0, len(str(number)) - count)
    text = str((number + 10**surplus // 2) // 10**surplus)
    digits = text.rstrip("0")
    return digits, power + truncated + surplus + len(text) - len(digits)


def _positional_or_scientific(digits: str, exponent: int, count: int) -> str:
    leading = exponent + len(digits) - 1
    if leading < -3 or exponent > 3 or (exponent >= 0 and leading >= count):
        return f"{digits[0]}.{digits[1:] or '0'}E{leading:+}"
    if exponent >= 0:
        return digits + "0" * exponent
    if leading >= 0:
        return f"{digits[: leading + 1]}.{digits[leading + 1 :]}"
    return "0." + "0" * (-leading - 1) + digits


FLOAT_FORMATS = {
    "f16": FloatFormat(5, 10),
    "bf16": FloatFormat(8, 7),
    "tf32": FloatFormat(8, 10),
    "f32": FloatFormat(8, 23),
    "f64": FloatFormat(11, 52),
    "f80": _ExtendedFormat(),
    "f128": FloatFormat(15, 112),
    "f8E5M2": FloatFormat(5, 2),
    "f8E4M3": FloatFormat(4, 3),
    "f8E3M4": FloatFormat(3, 4),
    "f8E4M3FN": FloatFormat(4, 3, "all_ones"),
    "f8E5M2FNUZ": FloatFormat(5, 2, "negative_zero", bias=16),
    "f8E4M3FNUZ": FloatFormat(4, 3, "negative_zero", bias=8),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, "negative_zero", bias=11),
    "f8E8M0FNU": _PowerOfTwoFormat(),
    "f6E2M3FN": FloatFormat(2, 3, "none"),
    "f6E3M2FN": FloatFormat(3, 2, "none"),
    "f4E2M1FN": FloatFormat(2, 1, "none"),
}
