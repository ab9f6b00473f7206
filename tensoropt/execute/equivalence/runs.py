"""Compares two versions of a function by running both, whole, on the same inputs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain, product, zip_longest

import numpy as np

from tensoropt.execute.equivalence.inputs import Fill, InputSpec
from tensoropt.execute.equivalence.liberties import (
    CHANGED_ROUNDING,
    LIBRARY,
    MARKING,
    ROUNDING_LIBERTIES,
    SUMMATION_ORDER,
    Leeway,
)
from tensoropt.execute.equivalence.probes import Probes
from tensoropt.execute.equivalence.refinement import Mismatch
from tensoropt.execute.equivalence.search import InputSearch, Trial
from tensoropt.execute.equivalence.structure import with_callees
from tensoropt.execute.equivalence.thresholds import Thresholds
from tensoropt.execute.equivalence.verdicts import CheckOptions, Counterexample, Verdict, Version
from tensoropt.execute.interpreter.arrays import Array, compact
from tensoropt.execute.interpreter.faults import (
    FailedAssertionError,
    RunError,
    TooCostlyError,
    UnsupportedError,
    print_shape,
)
from tensoropt.execute.interpreter.functions import input_types, output_types, signature
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.execute.interpreter.weights import VARIANT_STEP, Weights, number_elided
from tensoropt.ir.builtin.types import VectorType
from tensoropt.ir.operation import Operation

_MOST_ELEMENTS = 2**26  # In one array.
_MOST_REPEATS = 40  # Of inputs that were already tried, in a row.
_MOST_SHRINKING_STEPS = 300_000
_MOST_PRINTED_ELEMENTS = 1000
_PERTURBED_RUNS = 16
_FUEL_FACTOR = 10  # How much longer the new version may take.
_LARGE_FUEL, _LARGE_BUDGET = 4_000_000, 100_000  # In the machine's steps: for one run, and for further inputs.
_LARGE_INPUTS = 4  # Where all sizes are static.
_LARGE_PERTURBED_RUNS = (0, 2, 3)


def is_small(value: Array) -> bool:
    """Whether its literal is."""
    return compact(value.data).size == 1 or value.data.size <= _MOST_PRINTED_ELEMENTS


class _NoVerdictError(Exception):
    """Raised where an input shows neither agreement nor a difference."""


class Runs:
    """The runs of two versions of a function, which have one type.

    One that `is_large` is a model or a piece of one. Its runs may be long, so that they are fewer.
    """

    def __init__(self, before: Version, after: Version, *, is_large: bool = False) -> None:
        self._versions = before, after
        self._type = signature(before.function)
        self._is_large = is_large

    def run(self, options: CheckOptions, first: InputSpec | None = None) -> Verdict:
        """`first` is an input to try before all others."""
        before = self._versions[0]
        self._options, self._first = options, first
        self._inputs = input_types(before.function, options.vscale)
        self._outputs = output_types(before.function, options.vscale)
        reached = [with_callees(it.function, it.scope) for it in self._versions]
        self._thresholds = Thresholds(*reached)
        old, new = [number_elided(ops, it.program) for ops, it in zip(reached, self._versions, strict=True)]
        with np.errstate(all="ignore"):
            return self._run_with_elided(old, new) if any([*old.values(), *new.values()]) else self._run_with({}, {})

    def _run_with_elided(self, old: dict[Operation, int], new: dict[Operation, int]) -> Verdict:
        """Several elided weights have one type. Only after a pass does each keep its place in the text."""
        before, after = self._versions
        places = {(op.offset, op.constant_value()): number for op, number in old.items()}
        kept = {op: (op.offset, op.constant_value()) for op in new}
        reason = "elided weights of one type cannot be told apart"
        if before.program.source is after.program.source and places.keys() >= set(kept.values()):
            verdict = self._run_with(old, {op: places[place] for op, place in kept.items()})
            if verdict.status != "different" or places.keys() == set(kept.values()):
                return verdict
            reason = "elided weights of one type were merged, which is right only if they were equal"
        verdict = self._run_with({}, {})
        return Verdict("unchecked", reason) if verdict.status == "same" else verdict

    def _run_with(self, *weight_numbers: dict[Operation, int]) -> Verdict:
        seed = self._options.seed
        self._weights = Weights(seed)
        self._old, self._new = machines = [Machine(it.program, self._weights, it.scope) for it in self._versions]
        for machine, numbers in zip(machines, weight_numbers, strict=True):
            machine.most_elements, machine.weight_numbers = _MOST_ELEMENTS, numbers
            machine.vscale, machine.deadline = self._options.vscale, self._options.deadline
        self._search = InputSearch(self._old, self._versions[0].function, seed, self._thresholds)
        self._probes = Probes(self._search, self._thresholds, self._inputs)
        self._liberties: set[str] = set()
        self._tried: set[int] = set()
        self._agreed = self._repeats = 0
        self._obstacle = "no input was tried"
        return self._run_trials()

    def _run_trials(self) -> Verdict:
        search, most = self._search, self._options.inputs
        first = [] if self._first is None else [self._first]
        if self._is_large:
            first += search.lifelike_starts()
            search.fuel, search.budget = _LARGE_FUEL, _LARGE_BUDGET
            most = most if search.knobs else min(most, _LARGE_INPUTS)
        for trial in chain(map(search.run, first), search.trials()):
            if verdict := self._judge(trial):
                return verdict
            if self._agreed >= most or self._repeats > _MOST_REPEATS:
                break
        if not self._agreed:
            return Verdict("unchecked", self._obstacle)
        if self._is_large:
            search.fuel = min(search.fuel, 2 * search.longest_run)
        for trial in self._probes.trials(most):
            if verdict := self._judge(trial):
                return verdict
        count = f"no difference on {self._agreed} input{'s' * (self._agreed > 1)}"
        if untried := self._probes.untried:
            return Verdict("unchecked", f"its constants call for {untried}, which is too costly to try ({count})")
        allowing = f", allowing for {', '.join(sorted(self._liberties))}" if self._liberties else ""
        count += f", at vscale {self._options.vscale}" * self._is_scalable
        return Verdict("same", count + allowing, self._agreed, liberties=frozenset(self._liberties))

    @property
    def _new_fuel(self) -> float:
        return _LARGE_FUEL if self._is_large else _FUEL_FACTOR * self._search.fuel

    @property
    def _is_scalable(self) -> bool:
        vectors = [it for it in self._type.inputs if isinstance(it, VectorType)]
        return self._old.is_scalable or self._new.is_scalable or any(it.scalable_dims for it in vectors)

    def _judge(self, trial: Trial) -> Verdict | None:
        """A verdict, if this input settles it."""
        outcome = trial.outcome
        if isinstance(outcome, UnsupportedError):
            return Verdict("unchecked", self._describe(outcome, self._old))
        if isinstance(outcome, RunError):
            self._obstacle = f"found no input on which it returns; last, {self._describe(outcome, self._old)}"
            if not isinstance(outcome, FailedAssertionError):
                return None
        self._repeats = self._repeats + 1 if (key := _fingerprint(trial)) in self._tried else 0
        if self._repeats:
            return None
        self._tried.add(key)
        try:
            if found := self._difference(trial):
                return self._refutation(trial, found, self._agreed)
            if not isinstance(outcome, RunError):
                self._agreed += 1
                self._probes.note(trial.spec)
        except (UnsupportedError, TooCostlyError) as error:
            return Verdict("unchecked", f"afterwards, {self._describe(error, self._new)}")
        except _NoVerdictError as error:
            self._obstacle = str(error)
        return None

    def _difference(self, trial: Trial) -> str | None:
        """Just after the old version's run, which returned or failed an assertion."""
        old, new, expected = self._old, self._new, trial.outcome
        self._extent = ""
        if self._weights.can_vary:
            new.constants.clear()
        new.leaves_gaps = old.leaves_gaps
        try:
            results = new.run(self._versions[1].function, trial.arguments, self._new_fuel)
        except (UnsupportedError, TooCostlyError):
            raise
        except RunError as error:
            if isinstance(expected, RunError):
                return None
            return self._unless_chosen(f"it returns before, but afterwards {self._describe(error, new)}")
        if isinstance(expected, RunError):
            return self._unless_chosen(f"it returns afterwards, but before {self._describe(expected, old)}")
        mismatches = {}
        names = [*self._outputs]
        for position, (was, now, type_) in enumerate(zip(expected, results, self._outputs.values(), strict=True)):
            if was.shape != now.shape:
                shapes = f"{print_shape(was.shape)} before and {print_shape(now.shape)} after"
                return self._unless_chosen(f"{names[position]} has shape {shapes}")
            if mismatch := Mismatch(was, now, type_, self._options.tolerance):
                mismatches[position] = mismatch
        if found := self._difference_in_globals() or self._difference_in_printing():
            return self._unless_chosen(found)
        if not mismatches:
            return None
        self._unless_chosen("")
        self._excuse(trial, mismatches)
        for position, mismatch in mismatches.items():
            if mismatch:
                self._extent = mismatch.extent()
                return f"{names[position]} {mismatch}"
        return None

    def _difference_in_globals(self) -> str | None:
        """One that a version does not use keeps its first contents."""
        old, new = self._old.memory.globals, self._new.memory.globals
        for name, (memref, first) in (new | old).items():
            was, now = [it[name][0].load() if name in it else first for it in (old, new)]
            if was.shape != now.shape:
                return f"global @{name} has shape {print_shape(was.shape)} before and {print_shape(now.shape)} after"
            if mismatch := Mismatch(was, now, memref.element, self._options.tolerance):
                if self._may_round_otherwise:
                    raise _NoVerdictError(f"global @{name} differs, which other rounding may account for")
                return f"global @{name} {mismatch}"
        return None

    def _difference_in_printing(self) -> str | None:
        for was, now in zip_longest(self._old.printed, self._new.printed, fillvalue=""):
            if isinstance(was, str) or isinstance(now, str) or was.type is not now.type:
                if was != now:
                    return f"it prints {str(was)!r} before and {str(now)!r} after"
            elif mismatch := Mismatch(was.value, now.value, was.type, self._options.tolerance):
                if self._may_round_otherwise:
                    raise _NoVerdictError("a printed value differs, which other rounding may account for")
                return f"a printed value {mismatch}"
        return None

    @property
    def _may_round_otherwise(self) -> bool:
        return bool(self._old.liberties or self._old.library_calls or self._options.changes_rounding)

    def _unless_chosen(self, found: str) -> str:
        if "choice" in self._old.liberties:
            raise _NoVerdictError("its control flow depends on an unspecified value")
        return found

    def _excuse(self, trial: Trial, mismatches: dict[int, Mismatch]) -> None:
        """Strikes out the elements that a liberty accounts for. The new version's own flags give it none."""
        old, new = machines = self._old, self._new
        folded = [_calls_missing(old, new), _calls_missing(new, old)]
        allowed = [old.liberties & {*ROUNDING_LIBERTIES, "nsz"}, new.liberties & {SUMMATION_ORDER}]
        for liberties, calls in zip(allowed, folded, strict=True):
            liberties.update([LIBRARY] * bool(calls))
        allowed[0].update([CHANGED_ROUNDING] * self._options.changes_rounding)
        if self._is_large and allowed == [{SUMMATION_ORDER}] * 2 and old.blas_calls == new.blas_calls:
            return  # Whatever order BLAS adds in, it is the same for both.
        is_open = False
        attempts = _LARGE_PERTURBED_RUNS if self._is_large else range(_PERTURBED_RUNS)
        for attempt, side in product([MARKING, *attempts], range(2)):
            if not allowed[side]:
                continue
            machine = machines[side]
            machine.leeway = Leeway(allowed[side], folded[side], attempt, extreme=trial.spec.has_extremes)
            try:
                results = machine.run(self._versions[side].function, trial.arguments, self._new_fuel)
            except RunError:
                continue
            finally:
                machine.leeway = None
                self._search.budget -= machine.steps
            for position, mismatch in mismatches.items():
                if attempt == MARKING:
                    is_open |= mismatch.excuse_marked(results[position]) or "choice" in machine.liberties
                elif results[position].shape == mismatch.shape:
                    mismatch.excuse_perturbed(results[position], is_after=machine is new)
            if not any(mismatches.values()):
                self._liberties.update(*allowed)
                if is_open:
                    raise _NoVerdictError("it was only run on edge values, which its liberties leave open")
                return

    @staticmethod
    def _describe(error: RunError, machine: Machine) -> str:
        return f"{error} ({error.diagnostic.place(machine.program.source)})" if error.op else str(error)

    # Counterexamples.

    def _refutation(self, trial: Trial, found: str, agreed: int) -> Verdict:
        """Simplifies the input, one change at a time, as long as a difference remains."""
        search, is_smaller = self._search, not self._is_large
        extent = self._extent
        search.budget = _MOST_SHRINKING_STEPS
        while is_smaller:
            is_smaller = False
            for spec in _simplifications(trial):
                if search.budget < 0:
                    break
                simpler = search.run(spec)
                search.budget -= self._new.steps + 100
                if isinstance(simpler.outcome, RunError) and not isinstance(simpler.outcome, FailedAssertionError):
                    continue
                try:
                    still = self._difference(simpler)
                except (RunError, _NoVerdictError):
                    continue
                if still:
                    trial, found, extent, is_smaller = simpler, still, self._extent, True
                    break
        arguments = [*zip(trial.arguments, self._inputs, strict=True)]
        seed = self._options.seed + trial.spec.variant * VARIANT_STEP if self._weights.made_up else None
        vscale = self._options.vscale if self._is_scalable else None
        return Verdict("different", found, agreed, Counterexample(trial.spec, arguments, seed, vscale, extent))


def _simplifications(trial: Trial) -> Iterator[InputSpec]:
    spec = trial.spec
    if spec.has_gaps:
        yield spec._replace(has_gaps=False)
    # Sizes that are equal mostly have to be.
    for number in sorted(set(spec.numbers.values()), key=abs, reverse=True):
        knobs = [knob for knob, it in spec.numbers.items() if it == number]
        for group in [knobs] + [[knob] for knob in knobs] * (len(knobs) > 1):
            least = int(any(knob.part >= 0 for knob in group))
            for smaller in dict.fromkeys((least, 1, 2, number // 2, *([number - 1] * (number <= 16)))):
                if least <= abs(smaller) < abs(number):
                    yield spec.turned(dict.fromkeys(group, smaller))
    plain: dict[int, Fill] = {it: "counting" if is_small(trial.arguments[it]) else "ones" for it in spec.fills}
    if changes := {it: fill for it, fill in plain.items() if spec.fills[it] not in (fill, "ones")}:
        yield spec.refilled(changes)
        yield from (spec.refilled({it: fill}) for it, fill in changes.items())


def _calls_missing(machine: Machine, other: Machine) -> set[Operation]:
    """The ops whose calls of a library function the other run did without."""
    counts = Counter(op.name for op, _ in machine.library_calls) - Counter(op.name for op, _ in other.library_calls)
    made = {call for _, call in other.library_calls}
    return {op for op, call in machine.library_calls if op.name in counts and call not in made}


def _fingerprint(trial: Trial) -> int:
    parts = [(it.shape, compact(it.data)) for it in trial.arguments]
    held = [(shape, tuple(data.flat) if data.dtype == object else hash(data.tobytes())) for shape, data in parts]
    return hash((trial.spec.variant, trial.spec.has_gaps, *held))
