"""Floats of every kind, held in NumPy's or ml_dtypes' type for it. tf32 is held in f32, and f80 and f128 as bits.

Arithmetic works on `numbers`: f32 and f64 as they are, narrower kinds in f64, and wider ones as in `rationals.py`.
f64 has over twice the precision of the narrower kinds, so rounding a sum, product, quotient or root twice is harmless.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np

from tensoropt.execute.interpreter import rationals
from tensoropt.execute.interpreter.arrays import Data
from tensoropt.ir.builtin.types import F32, F64, FloatType

NEAREST = "to_nearest_even"

TO_INTEGRAL: dict[str, Callable[[Data], Data]] = {
    NEAREST: np.rint,
    "downward": np.floor,
    "upward": np.ceil,
    "toward_zero": np.trunc,
    "to_nearest_away": lambda x: np.trunc(x) + np.trunc(2 * np.modf(x)[0]),
}

_DTYPES = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "tf32": np.float32, "f32": np.float32, "f64": np.float64}
_TF32_SPARE_BITS = 13


@cache
def dtype(type_: FloatType) -> np.dtype[Any]:
    if type_.width > 64:
        return np.dtype(object)
    kind: type = _DTYPES.get(type_.name) or getattr(ml_dtypes, f"float{type_.width}_{type_.name[2:].lower()}")
    return np.dtype(kind)


def each(function: Callable[..., object], *arrays: Data, into: type = object) -> Data:
    """A function of single Python numbers, on every element."""
    return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays), into)


def from_bits(bits: Data, type_: FloatType) -> Data:
    """The bits are an unsigned number."""
    if type_.width > 64:
        return bits.astype(object)
    words = bits.astype(f"u{dtype(type_).itemsize}", copy=False)
    return (np.asarray(words << _TF32_SPARE_BITS) if type_.name == "tf32" else words).view(dtype(type_))


def to_bits(data: Data, type_: FloatType) -> Data:
    if type_.width > 64:
        return data
    words = data.view(f"u{data.itemsize}")
    return np.asarray(words >> _TF32_SPARE_BITS) if type_.name == "tf32" else words


def numbers(data: Data, type_: FloatType) -> Data:
    if type_ is F32 or type_ is F64:
        return data
    if type_.width > 64:
        return each(lambda bits: rationals.from_bits(bits, type_.format), data)
    return data.astype(np.float64)


def as_rationals(values: Data) -> Data:
    return values if values.dtype == object else each(rationals.exact, values)


def as_doubles(values: Data) -> Data:
    return each(rationals.to_float, values, into=float) if values.dtype == object else values.astype(float, copy=False)


def stand_ins(values: Data) -> Data:
    """Numbers of the same sign and class, of which NumPy can ask `signbit`, `isnan` and `isinf`."""
    return each(rationals.stand_in, values, into=float) if values.dtype == object else values


def is_nan(values: Data) -> Data:
    return np.asarray(values != values)


def rounded(values: Data, type_: FloatType, mode: str = NEAREST) -> Data:
    """Numbers of any precision, as elements of the type."""
    format_ = type_.format
    if values.dtype == object or type_.width > 64:
        values = each(lambda it: rationals.rounded(it, format_, mode), as_rationals(values))
        if type_.width > 64:
            return each(lambda it: rationals.to_bits(it, format_), values)
        values = as_doubles(values) if mode == NEAREST else _clamped_to_doubles(values)
    if mode == NEAREST and (type_ is F32 or type_ is F64):
        return values.astype(dtype(type_), copy=False)
    # Not ml_dtypes' own conversion, which knows one mode, and rounds twice on its way through f32.
    values = values.astype(np.float64, copy=False)
    unit = np.maximum(np.frexp(values)[1] - 1, rationals.least_exponent(format_)) - format_.fraction_bits
    result = np.ldexp(TO_INTEGRAL[mode](np.ldexp(values, -unit)), unit)
    return np.asarray(_within_range(result, values, type_, mode)).astype(dtype(type_))


def _clamped_to_doubles(values: Data) -> Data:
    """A finite number stays finite."""
    doubles, largest = as_doubles(values), np.finfo(float).max
    return np.where(np.isinf(stand_ins(values)), doubles, np.clip(doubles, -largest, largest))


def _within_range(result: Data, exact: Data, type_: FloatType, mode: str) -> Data:
    format_ = type_.format
    largest = format_.to_float(format_.largest)
    if not format_.sign_bit:
        result = np.where(exact < 0, np.nan, np.maximum(result, format_.to_float(0)))
    if not (overflows := np.abs(result) > largest).any():
        return result
    rounds_inward = {"downward": exact > 0, "upward": exact < 0}.get(mode, mode == "toward_zero")
    beyond = {"ieee": np.inf, "none": largest}.get(format_.specials, np.nan)
    limit = np.where(rounds_inward & np.isfinite(exact), largest, beyond)
    return np.where(overflows, np.copysign(limit, exact), result)


def from_integers(values: Data, type_: FloatType) -> Data:
    """Rounded once."""
    if values.dtype != object and (np.abs(doubles := values.astype(np.float64)) < 2.0**53).all():
        return rounded(doubles, type_)
    return rounded(each(rationals.exact, values), type_)
