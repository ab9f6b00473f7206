"""Tests whether functions kept their meaning, by running both versions on the same inputs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, product, zip_longest
from typing import Literal, NamedTuple

import numpy as np

from tensoropt.execute import DEFAULT_VSCALE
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
from tensoropt.execute.equivalence.refinement import Mismatch, Tolerance
from tensoropt.execute.equivalence.search import InputSearch, Trial
from tensoropt.execute.equivalence.structure import changes_outside, with_callees
from tensoropt.execute.equivalence.thresholds import Thresholds
from tensoropt.execute.interpreter import literals
from tensoropt.execute.interpreter.arrays import Array, compact
from tensoropt.execute.interpreter.faults import (
    FailedAssertionError,
    RunError,
    TooCostlyError,
    UnsupportedError,
    print_shape,
)
from tensoropt.execute.interpreter.functions import functions_in, input_types, output_types, signature, signature_fault
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.execute.interpreter.weights import VARIANT_STEP, Weights, number_elided
from tensoropt.ir.builtin.types import Type, VectorType
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.symbols import symbol_name

_MOST_ELEMENTS = 2**26  # In one array.
_MOST_REPEATS = 40  # Of inputs that were already tried, in a row.
_MOST_SHRINKING_STEPS = 300_000
_MOST_PRINTED_ELEMENTS = 1000
_PERTURBED_RUNS = 16
_FUEL_FACTOR = 10  # How much longer the new version may take.


class CheckOptions(NamedTuple):
    seed: int = 0
    inputs: int = 100  # Random ones, or fewer if they are costly or hard to find. The constants call for more.
    tolerance: Tolerance = Tolerance()
    vscale: int = DEFAULT_VSCALE
    changes_rounding: bool = False  # Whether every float op may round otherwise.


class Version(NamedTuple):
    """A function, and for a copy that is in no module, an op from which its callees can be found."""

    function: Operation
    program: Program
    scope: Operation | None = None


class Counterexample(NamedTuple):
    spec: InputSpec
    arguments: list[tuple[Array, Type]]
    weights_seed: int | None  # If weights were made up.
    vscale: int | None = None  # If it matters.

    def literals(self) -> list[str]:
        return [literals.print(*argument) for argument in self.arguments]


class Verdict(NamedTuple):
    status: Literal["same", "different", "unchecked"]
    detail: str  # On how many inputs it is the same, what differs, or why it could not be checked.
    input_count: int = 0
    counterexample: Counterexample | None = None


def compare_programs(before: Program, after: Program, options: CheckOptions | None = None) -> dict[str, Verdict]:
    """A verdict for each function, but for the private ones that only one program has, and for what else differs."""
    return {name: check(options or CheckOptions()) for name, check in checks(before, after)}


def checks(before: Program, after: Program) -> Iterator[tuple[str, Callable[[CheckOptions], Verdict]]]:
    """What `compare_programs` does, for a caller that chooses functions or shows progress."""
    old, new = functions_in(before.root), functions_in(after.root)
    for name, function in old.items():
        if name in new:
            yield name, Comparison(Version(function, before), Version(new[name], after)).run
    for name, _, verdict in unrunnable_changes(before, after):
        yield name, partial(lambda found, _: found, verdict)


def unrunnable_changes(before: Program, after: Program) -> Iterator[tuple[str, Operation, Verdict]]:
    """What differs besides the functions that both programs define."""
    old, new = functions_in(before.root), functions_in(after.root)
    shared = {functions[name] for name in old.keys() & new.keys() for functions in (old, new)}
    for name, op in changes_outside(before, after, shared):
        reason = f"it changed, and '{op.name}' is not a function that can be run"
        if name in old or name in new:
            reason = f"it has no body {'afterwards' if name in old else 'before'}"
        elif symbol_name(op) is None:
            reason = "ops outside any function changed"
        yield name, op, Verdict("unchecked", reason)


def is_small(value: Array) -> bool:
    """Whether its literal is."""
    return compact(value.data).size == 1 or value.data.size <= _MOST_PRINTED_ELEMENTS


class _NoVerdictError(Exception):
    """Raised where an input shows neither agreement nor a difference."""


class Comparison:
    """Compares two versions of a function.

    The new version may refine the old: poison, undefined contents and undefined behaviour may become anything.
    """

    def __init__(self, before: Version, after: Version) -> None:
        self._versions = before, after
        self._type = signature(before.function)

    def run(self, options: CheckOptions, first: InputSpec | None = None) -> Verdict:
        """`first` is an input to try before all others."""
        before, after = self._versions
        if (changed := signature(after.function)) is not self._type:
            return Verdict("unchecked", f"its type changed from '{self._type}' to '{changed}'")
        if fault := signature_fault(before.function):
            return Verdict("unchecked", fault)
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
            machine.vscale = self._options.vscale
        self._search = InputSearch(self._old, self._versions[0].function, seed, self._thresholds)
        self._probes = Probes(self._search, self._thresholds, self._inputs)
        self._liberties: set[str] = set()
        self._tried: set[int] = set()
        self._agreed = self._repeats = 0
        self._obstacle = "no input was tried"
        return self._run_trials()

    def _run_trials(self) -> Verdict:
        first = [] if self._first is None else [self._search.run(self._first)]
        for trial in chain(first, self._search.trials()):
            if verdict := self._judge(trial):
                return verdict
            if self._agreed >= self._options.inputs or self._repeats > _MOST_REPEATS:
                break
        if not self._agreed:
            return Verdict("unchecked", self._obstacle)
        for trial in self._probes.trials(self._options.inputs):
            if verdict := self._judge(trial):
                return verdict
        count = f"no difference on {self._agreed} input{'s' * (self._agreed > 1)}"
        if untried := self._probes.untried:
            return Verdict("unchecked", f"its constants call for {untried}, which is too costly to try ({count})")
        allowing = f", allowing for {', '.join(sorted(self._liberties))}" if self._liberties else ""
        count += f", at vscale {self._options.vscale}" * self._is_scalable
        return Verdict("same", count + allowing, self._agreed)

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
        if self._weights.can_vary:
            new.constants.clear()
        new.leaves_gaps = old.leaves_gaps
        try:
            results = new.run(self._versions[1].function, trial.arguments, _FUEL_FACTOR * self._search.fuel)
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
        return next((f"{names[position]} {it}" for position, it in mismatches.items() if it), None)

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
        is_open = False
        for attempt, side in product(range(MARKING, _PERTURBED_RUNS), range(2)):
            if not allowed[side]:
                continue
            machine = machines[side]
            machine.leeway = Leeway(allowed[side], folded[side], attempt, extreme=trial.spec.has_extremes)
            try:
                results = machine.run(self._versions[side].function, trial.arguments, _FUEL_FACTOR * self._search.fuel)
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
        search, is_smaller = self._search, True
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
                    trial, found, is_smaller = simpler, still, True
                    break
        arguments = [*zip(trial.arguments, self._inputs, strict=True)]
        seed = self._options.seed + trial.spec.variant * VARIANT_STEP if self._weights.made_up else None
        vscale = self._options.vscale if self._is_scalable else None
        return Verdict("different", found, agreed, Counterexample(trial.spec, arguments, seed, vscale))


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
