"""Integers of any width, held as signed numbers: in int64 up to 64 bits, and beyond as Python's. So `true` is -1."""

from __future__ import annotations

import numpy as np

from tensoropt.execute.interpreter.arrays import Data


def dtype(width: int) -> type:
    return np.int64 if width <= 64 else object


def least(width: int) -> int:
    return -(1 << width >> 1)


def wrap(numbers: Data, width: int) -> Data:
    """The low bits of any integers."""
    if width > 64 or numbers.dtype == object:
        wrapped = (numbers.astype(object) - least(width)) % (1 << width) + least(width)
        return np.asarray(wrapped, dtype(width))
    numbers = numbers.astype(np.int64, copy=False)
    return numbers if width == 64 else np.asarray(numbers << 64 - width >> 64 - width)


def unsigned(data: Data, width: int) -> Data:
    return data.view(np.uint64) if width == 64 else np.asarray(data & (1 << width) - 1, data.dtype)


def widened(numbers: Data, bits: int) -> Data:
    """In a type that has room for results of that many bits and a sign."""
    return numbers if bits < 64 else numbers.astype(object)


def from_truth(truth: Data) -> Data:
    return -truth.astype(np.int64)
