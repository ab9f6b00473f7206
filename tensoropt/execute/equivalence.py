"""Tests whether functions kept their meaning, by running both versions on the same inputs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from tensoropt.execute import literals
from tensoropt.execute.arrays import Array, compact
from tensoropt.execute.comparison import ROUNDING_LIBERTIES, Tolerance, difference
from tensoropt.execute.faults import FailedAssertionError, RunError, TooCostlyError, UnsupportedError
from tensoropt.execute.functions import functions_in, signature, signature_fault
from tensoropt.execute.inputs import Fill, Recipe
from tensoropt.execute.machine import Machine
from tensoropt.execute.search import InputSearch, Trial
from tensoropt.execute.weights import Weights
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.symbols import symbol_visibility
from tensoropt.ir.types import Type

_MOST_ELEMENTS = 2**26  # In one array.
_MOST_REPEATS = 40  # Of inputs that were already tried, in a row.
_MOST_SHRINKING_STEPS = 300_000
_MOST_SPELLED_ELEMENTS = 1000
_FUEL_FACTOR = 10  # How much longer the new version may take.


class CheckOptions(NamedTuple):
    seed: int = 0
    inputs: int = 100  # Fewer are tried if they are costly or hard to find.
    tolerance: Tolerance = Tolerance()


class Version(NamedTuple):
    """A function, and for a copy that is in no module, an op from which its callees can be found."""

    function: Operation
    program: Program
    scope: Operation | None = None


class Counterexample(NamedTuple):
    recipe: Recipe
    arguments: list[tuple[Array, Type]]
    weights_seed: int | None  # If weights were made up.

    def literals(self) -> list[str]:
        return [literals.spell(*argument) for argument in self.arguments]


class Verdict(NamedTuple):
    status: Literal["same", "different", "unchecked"]
    detail: str  # On how many inputs it is the same, what differs, or why it could not be checked.
    input_count: int = 0
    counterexample: Counterexample | None = None


def compare_programs(before: Program, after: Program, options: CheckOptions | None = None) -> dict[str, Verdict]:
    """A verdict for each function of `before`, but for the private ones that `after` no longer has."""
    return {name: check(options or CheckOptions()) for name, check in checks(before, after)}


def checks(before: Program, after: Program) -> Iterator[tuple[str, Callable[[CheckOptions], Verdict]]]:
    """What `compare_programs` does, for a caller that chooses functions or shows progress."""
    new = functions_in(after.root)
    for name, function in functions_in(before.root).items():
        if name in new:
            yield name, Comparison(Version(function, before), Version(new[name], after)).run
        elif symbol_visibility(function) == "public":
            yield name, lambda _: Verdict("unchecked", "it has no body afterwards")


def is_small(value: Array) -> bool:
    """Whether its literal is."""
    return compact(value.data).size == 1 or value.data.size <= _MOST_SPELLED_ELEMENTS


class _NoVerdictError(Exception):
    """An input shows neither agreement nor a difference."""


class Comparison:
    """The new version may refine the old: poison, undefined contents and undefined behaviour may become anything."""

    def __init__(self, before: Version, after: Version) -> None:
        self._versions = before, after
        self._type = signature(before.function)

    def run(self, options: CheckOptions, first: Recipe | None = None) -> Verdict:
        """`first` is an input to try before all others."""
        before, after = self._versions
        if (changed := signature(after.function)) is not self._type:
            return Verdict("unchecked", f"its type changed from '{self._type}' to '{changed}'")
        if fault := signature_fault(before.function):
            return Verdict("unchecked", fault)
        self._options, self._weights = options, Weights(options.seed)
        self._old, self._new = (Machine(it.program, self._weights, it.scope) for it in self._versions)
        self._old.most_elements = self._new.most_elements = _MOST_ELEMENTS
        self._search = InputSearch(self._old, before.function, options.seed)
        self._liberties: set[str] = set()
        with np.errstate(all="ignore"):
            return self._run_trials(first)

    def _trials(self, first: Recipe | None) -> Iterator[Trial]:
        if first is not None:
            yield self._search.run(first)
        yield from self._search.trials()

    def _run_trials(self, first: Recipe | None) -> Verdict:
        tried: set[int] = set()
        agreed = repeats = 0
        obstacle = "no input was tried"
        for trial in self._trials(first):
            outcome = trial.outcome
            if isinstance(outcome, UnsupportedError):
                return Verdict("unchecked", self._describe(outcome, self._old))
            if isinstance(outcome, RunError):
                obstacle = f"found no input on which it returns; last, {self._describe(outcome, self._old)}"
                if not isinstance(outcome, FailedAssertionError):
                    continue
            repeats = repeats + 1 if (key := _fingerprint(trial.arguments)) in tried else 0
            if repeats > _MOST_REPEATS:
                break
            if repeats:
                continue
            tried.add(key)
            try:
                if found := self._difference(trial):
                    return self._refutation(trial, found, agreed)
                agreed += not isinstance(outcome, RunError)
            except (UnsupportedError, TooCostlyError) as error:
                return Verdict("unchecked", f"afterwards, {self._describe(error, self._new)}")
            except _NoVerdictError as error:
                obstacle = str(error)
            if agreed >= self._options.inputs:
                break
        if not agreed:
            return Verdict("unchecked", obstacle)
        allowing = f", allowing for {', '.join(sorted(self._liberties))}" if self._liberties else ""
        return Verdict("same", f"no difference on {agreed} input{'s' * (agreed > 1)}{allowing}", agreed)

    def _difference(self, trial: Trial) -> str | None:
        """Just after the old version's run, which returned or failed an assertion."""
        old, new, expected = self._old, self._new, trial.outcome
        try:
            results = new.run(self._versions[1].function, trial.arguments, _FUEL_FACTOR * self._search.fuel)
        except (UnsupportedError, TooCostlyError):
            raise
        except RunError as error:
            if isinstance(expected, RunError):
                return None
            return self._unless_excused(f"it returns before, but afterwards {self._describe(error, new)}", trial, set())
        if isinstance(expected, RunError):
            return self._unless_excused(
                f"it returns afterwards, but before {self._describe(expected, old)}", trial, set()
            )
        liberties = old.liberties & {*ROUNDING_LIBERTIES, "nsz"} | new.liberties & {"summation order"}
        if new.library_calls != old.library_calls:
            liberties.add("library")
        tolerance = self._options.tolerance._replace(precision=old.least_precision)
        for position, type_ in enumerate(self._type.results):
            pair = expected[position], results[position], type_, tolerance
            if difference(*pair, ()):
                if found := difference(*pair, liberties):
                    return self._unless_excused(f"result {position} {found}", trial, liberties)
                self._liberties |= liberties
        return None

    def _unless_excused(self, found: str, trial: Trial, liberties: set[str]) -> str:
        if "choice" in self._old.liberties:
            raise _NoVerdictError("its control flow depends on an unspecified value")
        # Next to an overflow or a zero, the least change in rounding or sign may change a result entirely.
        if liberties - {"library"} and {"edges", "small"}.intersection(trial.recipe.fills.values()):
            raise _NoVerdictError("it was only run on edge values, which its fastmath flags leave open")
        return found

    @staticmethod
    def _describe(error: RunError, machine: Machine) -> str:
        return f"{error} ({error.diagnostic.place(machine.program.source)})" if error.op else str(error)

    # Counterexamples.

    def _refutation(self, trial: Trial, found: str, agreed: int) -> Verdict:
        """Simplifies the input, one change at a time, as long as a difference remains."""
        steps_left, is_smaller = float(_MOST_SHRINKING_STEPS), True
        while is_smaller:
            is_smaller = False
            for recipe in _simplifications(trial):
                if steps_left < 0:
                    break
                simpler = self._search.run(recipe)
                steps_left -= 2 * self._old.steps + 100
                if isinstance(simpler.outcome, RunError) and not isinstance(simpler.outcome, FailedAssertionError):
                    continue
                try:
                    still = self._difference(simpler)
                except (RunError, _NoVerdictError):
                    continue
                if still:
                    trial, found, is_smaller = simpler, still, True
                    break
        arguments = [*zip(trial.arguments, self._type.inputs, strict=True)]
        seed = self._options.seed if self._weights.made_up else None
        return Verdict("different", found, agreed, Counterexample(trial.recipe, arguments, seed))


def _simplifications(trial: Trial) -> Iterator[Recipe]:
    recipe = trial.recipe
    # Sizes that are equal mostly have to be.
    for number in sorted(set(recipe.numbers.values()), key=abs, reverse=True):
        knobs = [knob for knob, it in recipe.numbers.items() if it == number]
        for group in [knobs] + [[knob] for knob in knobs] * (len(knobs) > 1):
            least = int(any(knob.part >= 0 for knob in group))
            for smaller in dict.fromkeys((least, 1, 2, number // 2, *([number - 1] * (number <= 16)))):
                if least <= abs(smaller) < abs(number):
                    yield recipe.turned(dict.fromkeys(group, smaller))
    plain: dict[int, Fill] = {it: "counting" if is_small(trial.arguments[it]) else "ones" for it in recipe.fills}
    if changes := {it: fill for it, fill in plain.items() if recipe.fills[it] not in (fill, "ones")}:
        yield recipe.refilled(changes)
        yield from (recipe.refilled({it: fill}) for it, fill in changes.items())


def _fingerprint(arguments: list[Array]) -> int:
    samples = [(it.shape, compact(it.data).flat[:256]) for it in arguments]
    return hash(tuple([(shape, tuple(data) if data.dtype == object else data.tobytes()) for shape, data in samples]))
