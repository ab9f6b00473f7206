"""Whether one run's result refines another's, element by element."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from tensoropt.execute.interpreter import complexes, floats, literals
from tensoropt.execute.interpreter.arrays import FLAW_NAMES, INEXACT, SOUND, UNDEFINED, Array, Data, compact
from tensoropt.execute.interpreter.literals import Scalar
from tensoropt.ir.builtin.types import FloatType, Type

_UNITS_ALLOWED = 2.0**10  # In the last place, but never more than half of the type's digits.
_SPREAD_FACTOR = 3  # A few perturbed runs do not reach the worst case.


class Tolerance(NamedTuple):
    """How far floats may differ. Two floats agree if they differ by at most `absolute + relative * abs(before)`."""

    relative: float = 0
    absolute: float = 0


class Mismatch:
    """The elements at which two results of one shape differ. An element that is flawed before may be anything after."""

    def __init__(self, before: Array, after: Array, type_: Type, tolerance: Tolerance) -> None:
        self._scalar = scalar = literals.scalar_of(type_)
        self.shape = before.shape
        self._is_complex = complexes.is_complex(type_)
        before, after = self._scalars(before), self._scalars(after)
        parts = [before.data, after.data, before.flaws_or_sound(), after.flaws_or_sound()]
        self._old, self._new, old_flaws, self._new_flaws = np.broadcast_arrays(*map(_elements, parts))
        agrees = _are_identical(self._old, self._new, scalar)
        if any(tolerance) and isinstance(scalar, FloatType):
            agrees |= np.isclose(_doubles(self._new, scalar), _doubles(self._old, scalar), *tolerance)
        self._is_defined = self._new_flaws < UNDEFINED
        self._differs = (old_flaws == SOUND) & ~(agrees & self._is_defined)

    def _scalars(self, value: Array) -> Array:
        return complexes.split(value) if self._is_complex else value

    def __bool__(self) -> bool:
        return bool(self._differs.any())

    def __str__(self) -> str:
        """In words that follow the result's name."""
        position = np.unravel_index(self._differs.argmax(), self._differs.shape)
        parts = self._old, self._new, self._new_flaws
        old, new, flaw = [np.broadcast_to(it, self._differs.shape)[*position, ...] for it in parts]
        was = literals.print_element(old, self._scalar)
        now = FLAW_NAMES.get(flaw.max()) or literals.print_element(new, self._scalar)
        place = f"at {[*map(int, position[: len(self.shape)])]} " if self.shape else ""
        if self._is_complex:
            place += f"in its {complexes.PART_NAMES[position[-1]]} part "
        return f"{place}is {was} before and {now} after"

    def extent(self) -> str:
        """How many elements differ, and by how much at most."""
        scalar, differs = self._scalar, self._differs
        total = math.prod(self.shape) * (1 + self._is_complex)
        errors = np.abs(_doubles(self._new, scalar) - _doubles(self._old, scalar))
        errors = errors[differs & self._is_defined & ~np.isnan(errors)]
        largest = f", by at most {errors.max():.3g}" if errors.size else ""
        return f"{int(differs.sum()) * total // differs.size} of {total} elements differ{largest}"

    def excuse_marked(self, marked: Array) -> bool:
        """Given the result of a marking run. Tells whether that leaves a differing element wholly open."""
        flaws, scalar = _elements(self._scalars(marked).flaws_or_sound()), self._scalar
        is_open = self._differs & (flaws > INEXACT)
        self._differs = self._differs & ~is_open
        if isinstance(scalar, FloatType):
            precision = scalar.format.precision
            relative = min(_UNITS_ALLOWED * 2.0**-precision, 2.0 ** (-precision / 2))
            is_close = np.isclose(_doubles(self._new, scalar), _doubles(self._old, scalar), relative, 0)
            self._differs &= ~(is_close & (flaws == INEXACT) & self._is_defined)
        return bool(is_open.any())

    def excuse_perturbed(self, perturbed: Array, *, is_after: bool) -> None:
        """Given the result of a perturbed run of either version."""
        perturbed = self._scalars(perturbed)
        scalar, moved = self._scalar, _elements(perturbed.data)
        own, other = (self._new, self._old) if is_after else (self._old, self._new)
        x, y, z = [_doubles(it, scalar) for it in (own, other, moved)]
        is_within = (np.abs(y - x) <= _SPREAD_FACTOR * np.abs(z - x)) | _are_identical(other, moved, scalar)
        is_excused = ~_are_identical(own, moved, scalar) & is_within & self._is_defined
        if not is_after:
            is_excused = is_excused | (_elements(perturbed.flaws_or_sound()) >= UNDEFINED)
        self._differs = self._differs & ~is_excused


def _elements(data: Data) -> Data:
    return np.atleast_1d(compact(data))


def _doubles(data: Data, scalar: Scalar) -> Data:
    return floats.as_doubles(floats.numbers(data, scalar) if isinstance(scalar, FloatType) else data)


def _are_identical(first: Data, second: Data, scalar: Scalar) -> Data:
    """All NaNs are alike."""
    if not isinstance(scalar, FloatType):
        return np.asarray(first == second)
    agrees = np.asarray(floats.to_bits(first, scalar) == floats.to_bits(second, scalar))
    if not agrees.all():
        agrees |= floats.is_nan(floats.numbers(first, scalar)) & floats.is_nan(floats.numbers(second, scalar))
    return agrees
