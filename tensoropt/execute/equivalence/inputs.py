"""Describes a function's arguments by a few numbers, which a search can turn, and makes the arguments from those."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from tensoropt.execute.interpreter import complexes, floats, integers, literals, rationals
from tensoropt.execute.interpreter.arrays import Array, Data
from tensoropt.execute.interpreter.faults import TooCostlyError
from tensoropt.execute.interpreter.literals import Scalar
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.execute.interpreter.weights import lifelike
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    ComplexType,
    FloatType,
    RankedTensorType,
    RankedType,
    Shape,
    ShapedType,
    TensorType,
    Type,
)

# "counting" and "random" give distinct elements, so that a misplaced one shows. "small" ones are fit to be indices.
# "lifelike" ones are like the weights that are made up. A tuple holds the numbers to choose from.
Number = int | float | Fraction
Fill = Literal["counting", "random", "edges", "small", "ones", "lifelike"] | tuple[Number, ...]

VALUE, RANK = -1, -2
MOST_RANK = 6  # Of an unranked argument.

_PRECISIONS = (8, 11, 24, 53)  # Of bf16, f16, f32 and f64.


class Knob(NamedTuple):
    """A number of an argument that its type leaves open: the size of a dim, its RANK, or an integer's VALUE."""

    argument: int
    part: int


class InputSpec(NamedTuple):
    numbers: Mapping[Knob, int]
    fills: Mapping[int, Fill]  # For the arguments that are tensors or floats.
    seed: int
    variant: int = 0  # Of the weights that are made up.
    has_gaps: bool = False  # See `Machine.leaves_gaps`.

    @property
    def has_extremes(self) -> bool:
        """Whether an argument may hold zeros, infinities, or numbers near the limits of its type."""
        return any(fill in ("edges", "small") or isinstance(fill, tuple) for fill in self.fills.values())

    def turned(self, numbers: Mapping[Knob, int]) -> InputSpec:
        return self._replace(numbers={**self.numbers, **numbers})

    def refilled(self, fills: Mapping[int, Fill]) -> InputSpec:
        return self._replace(fills={**self.fills, **fills})

    def shape(self, argument: int, type_: Type) -> Shape:
        if not isinstance(type_, ShapedType):
            return ()
        sizes = type_.shape if isinstance(type_, RankedType) else [DYNAMIC] * self.numbers[Knob(argument, RANK)]
        return tuple([self.numbers[Knob(argument, dim)] if size == DYNAMIC else size for dim, size in enumerate(sizes)])

    def make(self, argument: int, type_: Type, machine: Machine) -> Array:
        scalar = literals.scalar_of(type_)
        if complexes.is_complex(type_):
            pairs = RankedTensorType([*self.shape(argument, type_), 2], scalar)
            return complexes.joined(self.make(argument, pairs, machine))
        if argument not in self.fills:
            return Array(
                integers.wrap(np.array([self.numbers[Knob(argument, VALUE)]], object), scalar.width).reshape(())
            )
        shape, fill = machine.shape(self.shape(argument, type_)), self.fills[argument]
        count = math.prod(shape)
        if fill == "ones":
            return Array(np.broadcast_to(_converted(np.array([1 + argument]), scalar).reshape(()), shape))
        if isinstance(fill, tuple) and len(fill) == 1:
            return Array(np.broadcast_to(_held(fill, scalar).reshape(()), shape))
        if count > machine.most_elements:
            raise TooCostlyError(f"argument {argument} has more than {machine.most_elements} elements")
        random = np.random.default_rng([self.seed, argument])
        if fill == "lifelike":
            return lifelike(shape, scalar, random)
        return Array(_elements(fill, count, 100 * argument, scalar, random).reshape(shape))


def knobs_of(argument: int, type_: Type) -> list[Knob]:
    if isinstance(type_, RankedType):
        return [Knob(argument, dim) for dim in type_.dynamic_dims]
    if isinstance(type_, TensorType):
        return [Knob(argument, part) for part in (RANK, *range(MOST_RANK))]
    return [] if isinstance(type_, FloatType | ComplexType) else [Knob(argument, VALUE)]


def _elements(fill: Fill, count: int, first: int, scalar: Scalar, random: np.random.Generator) -> Data:
    if isinstance(fill, tuple):
        return _held(fill, scalar)[random.permutation(max(count, len(fill)))[:count] % len(fill)]
    if fill == "small":
        return _converted(random.integers(0, random.integers(1, 5), count), scalar)
    if fill == "counting":
        return _converted(np.arange(first + 1, first + 1 + count), scalar)
    if isinstance(scalar, FloatType):
        values = random.standard_normal(count)
        # A type wider than f64 needs more digits, or nothing would be rounded.
        elements = floats.rounded(floats.as_rationals(values) * Fraction(8, 7) if scalar.width > 64 else values, scalar)
    else:
        elements = integers.wrap((random.permutation(count) - count // 2) * 7 + random.integers(-50, 50), scalar.width)
    if fill == "edges":
        edges = (
            _edge_floats(scalar)
            if isinstance(scalar, FloatType)
            else np.array(edge_integers(scalar.width), elements.dtype)
        )
        elements = np.where(random.random(count) < 0.85, edges[random.integers(len(edges), size=count)], elements)
    return elements


def _converted(numbers: Data, scalar: Scalar) -> Data:
    return (
        floats.from_integers(numbers, scalar) if isinstance(scalar, FloatType) else integers.wrap(numbers, scalar.width)
    )


def _held(numbers: Iterable[Number], scalar: Scalar) -> Data:
    if isinstance(scalar, FloatType):
        return floats.rounded(
            np.array([*map(rationals.exact, numbers)], object if scalar.width > 64 else float), scalar
        )
    return integers.wrap(np.array([*numbers], object), scalar.width)


def is_in_range(number: Number) -> bool:
    """Of a double."""
    return -sys.float_info.max <= number <= sys.float_info.max


def nearby(numbers: Iterable[Number], scalar: Scalar) -> list[Number]:
    """The values of the type that are those numbers, and for a float, those on either side too."""
    if not isinstance(scalar, FloatType):
        whole = [it if isinstance(it, int) else math.floor(it) + step for it in numbers for step in (-1, 0, 1)]
        return sorted(set(_held(whole, scalar).tolist()))
    bits = floats.to_bits(_held([it for it in numbers if is_in_range(it)], scalar), scalar).astype(object)
    beside = floats.from_bits(np.concatenate([bits - 1, bits, bits + 1]) % (1 << scalar.width), scalar)
    values = floats.numbers(beside, scalar)
    return sorted(set(values[np.isfinite(floats.stand_ins(values))].tolist()))


@cache
def edge_integers(width: int) -> list[int]:
    """The limits of this width and of narrower ones, and numbers that come out wrong if they are rounded twice."""
    least = integers.least(width)
    numbers = [0, 1, -1, 2, -2, least, least + 1, -least - 1, -least - 2, width - 1, width]
    numbers += [it for bits in (8, 16, 32, 64) if bits < width for it in (1 << bits - 1, ~(1 << bits - 1), 1 << bits)]
    numbers += [(1 << width - 2) + (1 << width - 2 - bits) + 1 for bits in _PRECISIONS if bits < width - 2]
    wrapped: list[int] = integers.wrap(np.array(numbers, object), width).tolist()
    return list(dict.fromkeys(wrapped))


@cache
def _edge_floats(type_: FloatType) -> Data:
    format_ = type_.format
    one, least_normal = format_.from_float(1), format_.from_ratio(1, 1 << format_.bias >> 1 or 1, False)
    magnitudes = [0, 0, 0, 1, least_normal, one, one + 1, format_.largest, format_.infinity(), format_.infinity()]
    magnitudes += map(format_.from_float, (0.5, 2.5, 2.0**31))
    # Just past a tie of a narrower type.
    magnitudes += [
        one + (1 << format_.fraction_bits - bits) + 1 for bits in _PRECISIONS if bits < format_.fraction_bits
    ]
    bits = [*magnitudes, *(it | format_.sign_bit for it in magnitudes), *[format_.nan()] * 4]
    return floats.from_bits(np.array(bits, object), type_)
