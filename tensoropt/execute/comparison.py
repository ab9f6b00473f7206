"""Whether one run's results refine another's."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from tensoropt.execute import floats, literals
from tensoropt.execute.arrays import FLAW_NAMES, SOUND, UNDEFINED, Array, Data, compact
from tensoropt.execute.faults import spell_shape
from tensoropt.ir.types import FloatType, Type

# The liberties under which a result may be rounded otherwise: fastmath flags, a sum of products that went to BLAS, and
# a library function that was folded, and so computed by another library.
ROUNDING_LIBERTIES = frozenset({"reassoc", "contract", "arcp", "afn", "summation order", "library"})

DOUBLE_PRECISION = 53
_UNITS_ALLOWED = 2.0**10  # In the last place, but never more than half of the type's digits.


class Tolerance(NamedTuple):
    """Two floats agree if they differ by at most `absolute + relative * abs(before)`."""

    relative: float = 0
    absolute: float = 0
    precision: int = DOUBLE_PRECISION  # Under a rounding liberty, no type counts as having more bits than this.


def difference(
    before: Array, after: Array, type_: Type, tolerance: Tolerance, liberties: Collection[str]
) -> str | None:
    """In words that follow the result's name. An element that is flawed before may be anything after."""
    if before.shape != after.shape:
        return f"has shape {spell_shape(before.shape)} before and {spell_shape(after.shape)} after"
    scalar = literals.scalar_of(type_)
    parts = [before.data, after.data, before.flaws_or_sound(), after.flaws_or_sound()]
    old, new, old_flaws, new_flaws = np.broadcast_arrays(*[np.atleast_1d(compact(it)) for it in parts])
    agrees = _floats_agree(old, new, scalar, tolerance, liberties) if isinstance(scalar, FloatType) else old == new
    differs = (old_flaws == SOUND) & (~agrees | (new_flaws >= UNDEFINED))
    if not differs.any():
        return None
    position = np.unravel_index(differs.argmax(), differs.shape)
    was = literals.spell_element(old[*position, ...], scalar)
    now = FLAW_NAMES.get(new_flaws[position].max()) or literals.spell_element(new[*position, ...], scalar)
    place = f"at {[*map(int, position)]} " if before.shape else ""
    return f"{place}is {was} before and {now} after"


def _floats_agree(old: Data, new: Data, type_: FloatType, tolerance: Tolerance, liberties: Collection[str]) -> Data:
    """All NaNs are alike."""
    agrees: Data = floats.to_bits(old, type_) == floats.to_bits(new, type_)
    if agrees.all():
        return agrees
    x, y = floats.numbers(old, type_), floats.numbers(new, type_)
    agrees |= floats.is_nan(x) & floats.is_nan(y)
    if "nsz" in liberties:
        agrees |= x == y
    x, y = floats.as_doubles(x), floats.as_doubles(y)
    if tolerance.relative or tolerance.absolute:
        agrees |= np.isclose(y, x, tolerance.relative, tolerance.absolute)
    if ROUNDING_LIBERTIES.intersection(liberties):
        # Where terms cancel, the error is that of the terms, of which the largest element gives an idea.
        precision = min(type_.format.precision, tolerance.precision)
        relative = min(_UNITS_ALLOWED * 2.0**-precision, 2.0 ** (-precision / 2))
        agrees |= np.isclose(y, x, relative, relative * np.abs(x[np.isfinite(x)]).max(initial=0))
    return agrees
