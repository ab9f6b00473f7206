"""Linear inequalities over the integers, decided by Fourier-Motzkin elimination."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

# A factor other than zero for each variable, which is a number from 0 up. The key CONSTANT has the constant term.
Linear = dict[int, int]
CONSTANT = -1

_MAX_INEQUALITIES = 200  # Elimination can square their number. Forgetting some only loses proofs.

# For each left side, the least `constant` with which `left side + constant >= 0` is known.
_System = dict[tuple[tuple[int, int], ...], int]


def combination(terms: Iterable[tuple[int, Linear]], constant: int = 0) -> Linear:
    """The sum of each term times its factor."""
    total = {CONSTANT: constant}
    for factor, term in terms:
        for variable, coefficient in term.items():
            total[variable] = total.get(variable, 0) + factor * coefficient
    return {variable: coefficient for variable, coefficient in total.items() if coefficient}


def is_contradictory(facts: Iterable[Linear]) -> bool:
    """Whether it can show that no integers make all of them at least 0."""
    return _is_contradictory(tuple([tuple(fact.items()) for fact in facts]))


@lru_cache(maxsize=4096)  # A tiled program asks the same few questions of each loop.
def _is_contradictory(facts: tuple[tuple[tuple[int, int], ...], ...]) -> bool:
    return _eliminate(map(dict, facts), CONSTANT).get((), 0) < 0


def only_value(term: Linear, facts: list[Linear]) -> int | None:
    """The number that the term is wherever all facts are at least 0, if it can show that there is one."""
    least, greatest = value_range(term, facts)
    return least if least == greatest else None


def value_range(term: Linear, facts: list[Linear]) -> tuple[int | None, int | None]:
    """The best bounds that it finds for the term where all facts are at least 0: below and above, both inclusive."""
    unknown = 1 + max(variable for it in (term, *facts, {CONSTANT: 0}) for variable in it)
    definition = [combination([(sign, term), (-sign, {unknown: 1})]) for sign in (1, -1)]
    system = _eliminate([*facts, *definition], unknown)
    above, below = system.get(((unknown, 1),)), system.get(((unknown, -1),))
    return None if above is None else -above, below


def _eliminate(facts: Iterable[Linear], kept: int) -> _System:
    system: _System = {}
    for fact in facts:
        _add(system, fact)
    while system.get((), 0) >= 0 and (variable := _cheapest_variable(system, kept)) is not None:
        lower: list[Linear] = []
        upper: list[Linear] = []
        for left in [*system]:
            fact = dict(left)
            if variable in fact:
                fact[CONSTANT] = system.pop(left)
                (lower if fact[variable] > 0 else upper).append(fact)
        for first in lower:
            for second in upper:
                if len(system) < _MAX_INEQUALITIES:
                    _add(system, combination([(-second[variable], first), (first[variable], second)]))
    return system


def _add(system: _System, fact: Linear) -> None:
    """Rounds as only integers allow: 4x >= 1 becomes x >= 1."""
    terms = sorted(it for it in fact.items() if it[0] != CONSTANT)
    divisor = math.gcd(*[factor for _, factor in terms]) or 1
    left = tuple([(variable, factor // divisor) for variable, factor in terms])
    constant = fact.get(CONSTANT, 0) // divisor
    system[left] = min(constant, system.get(left, constant))
    opposite = system.get(tuple([(variable, -factor) for variable, factor in left]))
    if left and opposite is not None and constant + opposite < 0:
        system[()] = -1


def _cheapest_variable(system: _System, kept: int) -> int | None:
    """The one whose elimination makes the fewest inequalities."""
    bounds = Counter((variable, factor > 0) for left in system for variable, factor in left if variable != kept)
    return min([it for it, _ in bounds], key=lambda it: bounds[it, True] * bounds[it, False], default=None)
