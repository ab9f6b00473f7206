"""Runs that use the liberties of a function's float ops, to learn which elements of its results those can change.

A marking run flags each element that an op may round otherwise, and the flag spreads with the data like any flaw.
A perturbed run moves each such element by its error bound, and flips the zeros whose sign is left open. How far a
result then moves is its own tolerance, whatever cancels or is masked on the way.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from functools import reduce

import numpy as np

from tensoropt.execute.interpreter import floats, rationals
from tensoropt.execute.interpreter.arrays import INEXACT, UNSPECIFIED, Data
from tensoropt.ir.builtin.types import FloatType
from tensoropt.ir.operation import Operation

SUMMATION_ORDER = "summation order"  # A sum of products went to BLAS, which adds in an order of its own.
LIBRARY = "library"  # A math function was folded, and so computed by another library.
CHANGED_ROUNDING = "changed rounding"  # A pattern that declares it has fired. It holds for every float op.
ROUNDING_LIBERTIES = frozenset({"reassoc", "contract", "arcp", "afn", SUMMATION_ORDER, LIBRARY})

MARKING = -1

Flag = Callable[[Data, np.uint8], None]


class Leeway:
    """How one run uses its liberties. `attempt` is MARKING, or the number of a perturbed run.

    `folded` holds the library calls that the other version does not make. Where the inputs are `extreme`, any number
    near the limits of its type may overflow or vanish in another order.
    """

    def __init__(self, allowed: Collection[str], folded: Collection[Operation], attempt: int, *, extreme: bool) -> None:
        self._allowed = frozenset(allowed)
        self._folded = folded
        self._attempt = attempt
        self._is_extreme = extreme
        self._random = np.random.default_rng(attempt + 1)

    def of(self, op: Operation, *others: str) -> frozenset[str]:
        """Those of an op's liberties that this run uses."""
        held = [*(getattr(op, "fastmath", None) or ()), *others, CHANGED_ROUNDING, *[LIBRARY] * (op in self._folded)]
        return self._allowed.intersection(held)

    def zeros(self, values: Data) -> Data:
        """With either sign."""
        if self._attempt == MARKING:
            return values
        zeros = np.copysign(0.0, self._directions(values.shape))
        return np.where(values == 0, zeros.astype(values.dtype), values)

    def rounding(self, values: Data, magnitudes: Data, terms: int, type_: FloatType, flag: Flag) -> Data:
        """For results of so many terms, whose absolute values add up to `magnitudes`."""
        format_ = type_.format
        largest = min(format_.to_float(format_.largest), np.finfo(float).max)
        if self._attempt == MARKING:
            flag(np.ones(values.shape, bool), INEXACT)
            flag(magnitudes >= largest / 2 if self._is_extreme else magnitudes > 2 * largest, UNSPECIFIED)
            return values
        relative = min(4 * math.sqrt(terms) * 2.0**-format_.precision, 2.0 ** (-format_.precision / 2))
        least = 2.0 ** (rationals.least_exponent(format_) - format_.fraction_bits)
        bounds = np.where(np.isfinite(magnitudes) & (magnitudes > 0), relative * magnitudes + terms * least, 0)
        errors = bounds * self._directions(np.broadcast(values, bounds).shape)
        if values.dtype == object:
            return floats.each(rationals.add, values, floats.as_rationals(errors))
        return np.where(np.isfinite(values), np.clip(values + errors, -largest, largest), values)

    def arithmetic(
        self, values: Data, operands: list[Data], type_: FloatType, held: Collection[str], flag: Flag, *, adds: bool
    ) -> Data:
        """For the result of one op."""
        sizes = [np.abs(floats.as_doubles(it)) for it in (values, *operands)]
        if self._attempt == MARKING and self._is_extreme and set(held) != {LIBRARY}:
            limit = 2.0 ** (min(type_.format.bias, 1023) / 2)
            for size in sizes:
                if not adds:
                    flag((size > limit) | ((size > 0) & (size < 1 / limit)), UNSPECIFIED)
                if "reassoc" in held or CHANGED_ROUNDING in held:  # It may cancel the terms that made a NaN.
                    flag(~np.isfinite(size), UNSPECIFIED)
        return self.rounding(values, reduce(np.maximum, sizes) if adds else sizes[0], 1, type_, flag)

    def _directions(self, shape: tuple[int, ...]) -> Data:
        """All up, then all down, then at random."""
        if self._attempt < 2:
            return np.full(shape, 1.0 - 2 * self._attempt)
        return np.asarray(self._random.uniform(0.5, 1, shape) * self._random.choice((-1, 1), shape))
