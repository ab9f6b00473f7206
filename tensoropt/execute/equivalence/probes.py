"""The inputs that a function's own constants call for, each a small change to an input on which it is defined."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product

from tensoropt.execute.equivalence.inputs import RANK, VALUE, InputSpec, Knob, nearby
from tensoropt.execute.equivalence.search import InputSearch, Trial
from tensoropt.execute.equivalence.thresholds import Thresholds
from tensoropt.execute.interpreter.faults import RunError, TooCostlyError
from tensoropt.execute.interpreter.literals import scalar_of
from tensoropt.ir.builtin.types import INDEX, Type

_BUDGET, _FUEL = 500_000, 80_000  # In the machine's steps: for all probes of a function, and for one.
_RUNS_AFFORDED = 4  # Besides, of the longest that the search allowed for.
_RESERVE = 0.8  # Of the budget, for the probes that must not be left out.
_MOST_REPAIRS = 30  # Of the knobs that have to follow the one that is probed.
_MOST_POSSIBLE_SIZE = 2**40  # No memory holds a tensor with a longer dim.
_LEAST_DERIVED = 12  # Of the numbers that only arithmetic on the constants leads to.
_MOST_CHANGED = 24
_MOST_RANDOM = 6  # Random inputs mostly have sizes and indices up to this.


class Probes:
    """The inputs that the constants call for.

    `untried` names an input that was called for, but could not be afforded.
    """

    def __init__(self, search: InputSearch, thresholds: Thresholds, types: Sequence[Type]) -> None:
        self._search = search
        self._thresholds = thresholds
        self._types = types
        self._agreed: list[InputSpec] = []
        self._covered: set[tuple[Knob, int]] = set()
        self.untried: str | None = None

    def note(self, spec: InputSpec) -> None:
        """An input on which both versions returned, and agreed."""
        self._agreed.append(spec)
        self._covered.update(spec.numbers.items())

    def trials(self, spare: int) -> Iterator[Trial]:
        """`spare` limits each kind of probe that random inputs are likely to stand in for."""
        search = self._search
        search.budget = self._budget = _BUDGET + _RUNS_AFFORDED * search.fuel
        base = min(self._agreed, key=_unfitness)
        wanted = {knob: self._numbers_for(knob) for knob in search.knobs}
        turns = sorted([(knob, it) for knob in wanted for it in wanted[knob]], key=lambda it: abs(it[1]))
        small = [it for it in turns if abs(it[1]) <= _MOST_RANDOM and it not in self._covered]
        extras: list[InputSpec] = []
        yield from self._of_elements(base, extras)
        large, written = [it for it in turns if abs(it[1]) > _MOST_RANDOM], self._thresholds.near_constants()
        derived = [it for it in large if it[1] not in written]
        thinned = set(derived[:: 1 + len(derived) // max(spare, _LEAST_DERIVED)])
        for knob, number in [*small[-spare:], *(it for it in large if it[1] in written or it in thinned)]:
            if (knob, number) not in self._covered:
                what = f"{number} as {'' if knob.part == VALUE else f'dim {knob.part} of '}argument {knob.argument}"
                yield from self._trying(base, {knob: number}, what)
        for numbers in islice(_combinations([it for it in large if it[1] in written]), 1 + spare // 2):
            yield from self._trying(base, numbers)
        # A size that no op was seen to decide on may still be special.
        sizes = [knob for knob in search.knobs if knob.part >= 0 and not wanted[knob]]
        strays = sorted(it for it in self._thresholds.constants if isinstance(it, int) and _MOST_RANDOM < it <= 1024)
        for knob, number in islice(product(sizes, strays[::-1]), spare // 4):
            yield from self._trying(base, {knob: number + 1})
        for spec in extras[:spare]:
            yield from self._trying(spec, {})

    def _numbers_for(self, knob: Knob) -> list[int]:
        scalar = scalar_of(self._types[knob.argument]) if knob.part == VALUE else INDEX
        numbers = map(int, nearby(self._thresholds.wanted.get(knob, ()), scalar))
        return [it for it in numbers if knob.part == VALUE or 0 <= it <= _MOST_POSSIBLE_SIZE]

    def _of_elements(self, base: InputSpec, extras: list[InputSpec]) -> Iterator[Trial]:
        """An argument's thresholds go all into one tensor, if it has room, and each into a splat."""
        for argument in self._search.filled:
            type_, numbers = self._types[argument], self._thresholds.wanted.get(Knob(argument, VALUE))
            near = tuple(nearby(numbers, scalar_of(type_))) if numbers else ()
            splats = {it: base.refilled({argument: (it,)}) for it in near}
            if 0 < len(near) <= math.prod(base.shape(argument, type_)):
                yield from self._trying(base.refilled({argument: near}), {}, f"certain elements in argument {argument}")
                # A tensor constant may hold a threshold for each position, which only a splat is sure to meet.
                changed = set(nearby(self._thresholds.changed, scalar_of(type_)))
                for spec in islice((splats[it] for it in near if it in changed), _MOST_CHANGED):
                    yield from self._trying(spec, {})
                extras += [splats[it] for it in near if it not in changed]
                continue
            for number, spec in splats.items():
                yield from self._trying(spec, {}, f"{number} in argument {argument}")

    def _trying(self, base: InputSpec, numbers: Mapping[Knob, int], what: str | None = None) -> Iterator[Trial]:
        """The other knobs follow as they must. Where that does not help, the function is undefined there.

        Without `what` to call it, the probe is one that may be left out.
        """
        search, usual_fuel = self._search, self._search.fuel
        spec = base.turned(numbers)
        for knob in numbers:
            if 0 <= knob.part >= spec.numbers.get(rank := Knob(knob.argument, RANK), knob.part + 1):
                spec = spec.turned({rank: knob.part + 1})
        fuel = search.budget - search.cost_of_arguments(spec) - (0 if what else self._budget * _RESERVE)
        is_too_costly = fuel <= 0
        if not is_too_costly:
            search.fuel = min(fuel, _FUEL + 2 * usual_fuel if what else usual_fuel)
            trials = search.climb(spec, numbers) if numbers else [search.run(spec)]
            repairs = min(_MOST_REPAIRS, 4 * len(search.knobs)) if max(numbers.values(), default=0) > 0 else 0
            for trial in islice(trials, 1 + repairs):
                yield trial
                is_spent = search.budget < 0 and isinstance(trial.outcome, RunError)
                if is_too_costly := is_spent or isinstance(trial.outcome, TooCostlyError):
                    break
            search.fuel = usual_fuel
        if is_too_costly and what and not self.untried:
            self.untried = what
            search.budget = min(search.budget, _BUDGET / 10)  # It can no longer pass, but may yet differ.


def _combinations(turns: Sequence[tuple[Knob, int]]) -> Iterator[dict[Knob, int]]:
    """For what shows only where several knobs act together."""
    choices: dict[Knob, list[int]] = {}
    for knob, number in turns:
        choices.setdefault(knob, []).append(number)
    # Where several dims are tiled, a fault may lie in the corner alone.
    if len(corner := {knob: max(numbers) for knob, numbers in choices.items() if knob.part >= 0}) > 1:
        yield corner
    # Knobs that meet the same number may do so as a product or a sum.
    for neutral, (knob, number) in product((1, 0), turns):
        if others := [it for it, numbers in choices.items() if it != knob and number in numbers]:
            yield {**dict.fromkeys(others, neutral), knob: number}
    for first, second in combinations(turns, 2):
        if first[0] != second[0]:
            yield dict((first, second))


def _unfitness(spec: InputSpec) -> tuple[bool, bool, int]:
    """A good input to start from is small but not empty, and has ordinary elements."""
    sizes = [number for knob, number in spec.numbers.items() if knob.part >= 0]
    distance = sum(abs(number - 2) for number in spec.numbers.values())
    return 0 in sizes, any(fill != "random" for fill in spec.fills.values()), distance
