"""Values at run time."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from tensoropt.execute.interpreter.faults import DivergenceError, UndefinedBehaviourError
from tensoropt.ir.builtin.types import Shape

Data = NDArray[Any]

# What may be wrong with an element. A computed element has the worst flaw of those that it came from.
# UNSPECIFIED is one of several right answers, such as the sign of a NaN. UNDEFINED was never written.
# INEXACT may be rounded otherwise, and occurs only in the marking runs of `liberties.py`.
SOUND, INEXACT, UNSPECIFIED, UNDEFINED, POISON = map(np.uint8, range(5))
FLAW_NAMES = {UNDEFINED: "undefined", POISON: "poison"}

_MOST_RANK = 64  # NumPy's.
_MOST_VIEWED_ELEMENTS = 2**59  # NumPy counts the bytes of a view too, in 63 bits.


class Array:
    """A tensor, or a scalar as an array of rank 0. `integers.py` and `floats.py` say how elements are held.

    `flaws` has the shape of `data`, or is None if all elements are sound. Only a fresh copy is ever written to, so
    arrays share memory freely, and a splat is one element with strides of 0.
    """

    __slots__ = ("data", "flaws")

    def __init__(self, data: Data, flaws: Data | np.uint8 | None = None) -> None:
        self.data = data
        self.flaws: Data | None = None
        if flaws is not None:
            self.flaws = np.asarray(flaws) if flaws.shape == data.shape else np.broadcast_to(flaws, data.shape)

    @staticmethod
    def index(number: int) -> Array:
        return Array(np.array(number, np.int64))

    @property
    def shape(self) -> Shape:
        return self.data.shape

    @property
    def worst_flaw(self) -> np.uint8:
        return SOUND if self.flaws is None else compact(self.flaws).max(initial=SOUND)

    def flaws_or_sound(self) -> Data:
        return np.broadcast_to(SOUND, self.shape) if self.flaws is None else self.flaws

    def moved(self, move: Callable[[Data], Data]) -> Array:
        """After a change of layout, which takes each element's flaw along."""
        return Array(move(self.data), None if self.flaws is None else move(self.flaws))

    def __getitem__(self, key: tuple[Any, ...]) -> Array:
        return self.moved(lambda it: it[*key, ...])

    def __setitem__(self, key: tuple[Any, ...], part: Array) -> None:
        self.data[*key, ...] = part.data
        if self.flaws is None and part.flaws is not None:
            self.flaws = np.zeros(self.shape, np.uint8)
        if self.flaws is not None:
            self.flaws[*key, ...] = SOUND if part.flaws is None else part.flaws

    def copy(self) -> Array:
        return self.moved(np.ndarray.copy)

    def broadcast(self, shape: Sequence[int]) -> Array:
        return self if self.shape == shape else self.moved(lambda it: np.broadcast_to(it, shape))

    def reshape(self, shape: Sequence[int]) -> Array:
        return self.moved(lambda it: it.reshape(shape))

    def transpose(self, order: Sequence[int]) -> Array:
        return self.moved(lambda it: it.transpose(order))

    def require_defined(self, what: str) -> None:
        if self.flaws is not None and (flaw := self.worst_flaw) in FLAW_NAMES:
            raise UndefinedBehaviourError(f"{what} is {FLAW_NAMES[flaw]}")

    def uniform(self) -> Any:
        """The one element that all hold."""
        if not self.data.ndim:
            return self.data.item()
        data = compact(self.data)
        if (data != data.flat[0]).any():
            raise DivergenceError
        return data.item(0)


def compact(data: Data) -> Data:
    """With size 1 along each dim that only repeats an element, so that it broadcasts back."""
    if 0 not in data.strides:
        return data
    return data[tuple([slice(None) if stride else slice(1) for stride in data.strides])]


def strided(data: Data, shape: Sequence[int], strides: Sequence[int]) -> Data:
    # `as_strided` goes by way of a type code, which the types of ml_dtypes lack.
    plain = data if data.dtype.isbuiltin == 1 else data.view(f"u{data.itemsize}")
    view = as_strided(plain, shape, strides, writeable=False)
    return view if plain is data else view.view(data.dtype)


def stored_count(data: Data) -> int:
    return math.prod([size for size, stride in zip(data.shape, data.strides, strict=True) if stride])


def worst(flaws: Iterable[Data | None]) -> Data | None:
    """Element by element, in compact form."""
    present = [compact(it) for it in flaws if it is not None]
    return reduce(np.maximum, present) if present else None


def flaw_where(condition: Data, flaw: np.uint8) -> Data | None:
    return condition.astype(np.uint8) * flaw if condition.any() else None


def joined(parts: Sequence[Array], join: Callable[[list[Data]], Data]) -> Array:
    is_sound = all(part.flaws is None for part in parts)
    return Array(join([it.data for it in parts]), None if is_sound else join([it.flaws_or_sound() for it in parts]))


def grid(box: Sequence[range]) -> list[Data]:
    """For each dim of a box of indices, its indices, shaped to broadcast against the other dims'."""
    return [
        np.arange(span.start, span.stop).reshape([-1 if other == dim else 1 for other in range(len(box))])
        for dim, span in enumerate(box)
    ]


def is_viewable(shape: Shape) -> bool:
    return len(shape) <= _MOST_RANK and math.prod([size for size in shape if size > 0]) <= _MOST_VIEWED_ELEMENTS
