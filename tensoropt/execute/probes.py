"""The inputs that a function's own constants call for, each a small change to an input on which it is defined."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from tensoropt.execute.faults import RunError, TooCostlyError
from tensoropt.execute.inputs import RANK, VALUE, Knob, Recipe, nearby
from tensoropt.execute.literals import scalar_of
from tensoropt.execute.search import InputSearch, Trial
from tensoropt.execute.thresholds import Thresholds
from tensoropt.ir.types import INDEX, Type

_BUDGET = 600_000  # In the machine's steps, for all probes of a function.
_RUNS_AFFORDED = 4  # Besides, of the longest that the search allowed for.
_RESERVE = 0.8  # Of the budget, for the probes that must not be left out.
_MOST_REPAIRS = 4  # For each knob that may have to follow the one that is probed.
_MOST_POSSIBLE_SIZE = 2**40  # No memory holds a tensor with a longer dim.
_MOST_STRAY_SIZES = 4


class Probes:
    """`untried` names an input that was called for, but could not be afforded."""

    def __init__(self, search: InputSearch, thresholds: Thresholds, types: Sequence[Type]) -> None:
        self._search = search
        self._thresholds = thresholds
        self._types = types
        self._agreed: list[Recipe] = []
        self._covered: set[tuple[Knob, int]] = set()
        self.untried: str | None = None

    def note(self, recipe: Recipe) -> None:
        """An input on which both versions returned, and agreed."""
        self._agreed.append(recipe)
        self._covered.update(recipe.numbers.items())

    def trials(self) -> Iterator[Trial]:
        search = self._search
        search.budget = self._budget = _BUDGET + _RUNS_AFFORDED * search.fuel
        base = min(self._agreed, key=_unfitness)
        yield from self._of_elements(base, mixed=True)
        wanted = {knob: self._numbers_for(knob) for knob in search.knobs}
        turns = [(knob, number) for knob in wanted for number in wanted[knob]]
        for knob, number in sorted(turns, key=lambda it: abs(it[1])):
            if (knob, number) not in self._covered:
                what = f"{number} as {'' if knob.part == VALUE else f'dim {knob.part} of '}argument {knob.argument}"
                yield from self._trying(base, {knob: number}, what)
        # Where several dims are tiled, a fault may lie in the corner alone.
        if len(largest := {knob: max(numbers) for knob, numbers in wanted.items() if numbers and knob.part >= 0}) > 1:
            yield from self._trying(base, largest)
        # A size that no op was seen to decide on may still be special.
        sizes = [knob for knob in search.knobs if knob.part >= 0 and not wanted[knob]]
        strays = sorted(it for it in self._thresholds.constants if isinstance(it, int) and 6 < it <= 1024)
        for turn, number in enumerate(strays[-_MOST_STRAY_SIZES:] if sizes else ()):
            yield from self._trying(base, {sizes[turn % len(sizes)]: number + 1})
        yield from self._of_elements(base, mixed=False)

    def _numbers_for(self, knob: Knob) -> list[int]:
        scalar = scalar_of(self._types[knob.argument]) if knob.part == VALUE else INDEX
        numbers = map(int, nearby(self._thresholds.wanted.get(knob, ()), scalar))
        return [it for it in numbers if knob.part == VALUE or 0 <= it <= _MOST_POSSIBLE_SIZE]

    def _of_elements(self, base: Recipe, *, mixed: bool) -> Iterator[Trial]:
        """An argument's thresholds go all into one tensor, and each into a splat, which a large tensor can spare."""
        for argument in self._search.filled:
            type_, numbers = self._types[argument], self._thresholds.wanted.get(Knob(argument, VALUE))
            near = tuple(nearby(numbers, scalar_of(type_))) if numbers else ()
            is_roomy = math.prod(base.shape(argument, type_)) >= len(near)
            if mixed and near and is_roomy:
                yield from self._trying(base.refilled({argument: near}), {}, f"certain elements in argument {argument}")
            for number in () if mixed else near:
                what = None if is_roomy else f"{number} in argument {argument}"
                yield from self._trying(base.refilled({argument: (number,)}), {}, what)

    def _trying(self, base: Recipe, numbers: Mapping[Knob, int], what: str | None = None) -> Iterator[Trial]:
        """The other knobs follow as they must. Where that does not help, the function is undefined there.

        Without `what` to call it, the probe is one that may be left out.
        """
        search, usual_fuel = self._search, self._search.fuel
        recipe = base.turned(numbers)
        for knob in numbers:
            if 0 <= knob.part >= recipe.numbers.get(rank := Knob(knob.argument, RANK), knob.part + 1):
                recipe = recipe.turned({rank: knob.part + 1})
        fuel = search.budget - search.cost_of_arguments(recipe) - (0 if what else self._budget * _RESERVE)
        is_too_costly = fuel <= 0
        if not is_too_costly:
            search.fuel = fuel / 2 if what else min(fuel, usual_fuel)
            trials = search.climb(recipe, numbers) if numbers else [search.run(recipe)]
            for trial in islice(trials, 1 + _MOST_REPAIRS * len(search.knobs)):
                yield trial
                is_spent = search.budget < 0 and isinstance(trial.outcome, RunError)
                if is_too_costly := is_spent or isinstance(trial.outcome, TooCostlyError):
                    break
            search.fuel = usual_fuel
        if is_too_costly:
            self.untried = self.untried or what


def _unfitness(recipe: Recipe) -> tuple[bool, bool, int]:
    """A good input to start from is small but not empty, and has ordinary elements."""
    sizes = [number for knob, number in recipe.numbers.items() if knob.part >= 0]
    distance = sum(abs(number - 2) for number in recipe.numbers.values())
    return 0 in sizes, any(fill != "random" for fill in recipe.fills.values()), distance
