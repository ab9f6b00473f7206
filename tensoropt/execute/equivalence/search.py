"""Looks for inputs on which a function is defined.

A start is drawn at random. If the run has undefined behaviour, the error says which numbers did not fit, and the search
turns the knobs that the failing op depends on. It keeps each change after which the run gets at least as far.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from random import Random
from typing import NamedTuple

from tensoropt.execute.equivalence.inputs import (
    MOST_RANK,
    RANK,
    VALUE,
    Fill,
    InputSpec,
    Knob,
    edge_integers,
    knobs_of,
    nearby,
)
from tensoropt.execute.equivalence.thresholds import Thresholds
from tensoropt.execute.interpreter.arrays import Array, stored_count
from tensoropt.execute.interpreter.faults import FailedAssertionError, RunError, TooCostlyError, UnsupportedError
from tensoropt.execute.interpreter.functions import has_open_layout, input_types
from tensoropt.execute.interpreter.literals import scalar_of
from tensoropt.execute.interpreter.machine import ELEMENTS_PER_STEP, Machine
from tensoropt.execute.interpreter.weights import VARIANT_STEP
from tensoropt.ir.builtin.types import INDEX, BaseMemRefType, ComplexType, FloatType, ShapedType
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value

# In the machine's steps, of which it takes some 100,000 a second.
_BUDGET, _BUDGET_PER_OP = 150_000, 1000  # For all runs of a function.
_FUEL, _FUEL_PER_OP = 4000, 50  # For one run, at first.
_STEPS_PER_ARGUMENT, _STEPS_PER_ELEMENT = 5, 10 / ELEMENTS_PER_STEP

_MOST_REPAIRS = 40  # In a row without progress.
_MOST_BARREN_STARTS = 25
_MOST_SIZE = 2**16
_MOST_DRAWN_SIZE = 256
_LIFELIKE_SIZES = (3, 1)  # An export may have taken a dynamic size to be 1.
_FILLS: tuple[Fill, ...] = ("random", "edges", "counting", "edges")
_REPAIR_FILLS: tuple[Fill, ...] = ("small", "small", "small", "counting", "random", "edges", "ones")


class Trial(NamedTuple):
    spec: InputSpec
    arguments: list[Array]
    outcome: list[Array] | RunError


class InputSearch:
    """The search for one function's inputs.

    `given` holds arguments that are not to be chosen. A `tame` search avoids edge values and empty tensors.
    """

    def __init__(
        self,
        machine: Machine,
        function: Operation,
        seed: int,
        thresholds: Thresholds,
        given: Mapping[int, Array] = {},
        *,
        tame: bool = False,
    ) -> None:
        self._machine = machine
        self._function = function
        self._random = Random(seed)
        self._given = given
        self._is_tame = tame
        self._types = input_types(function, machine.vscale)
        self._may_leave_gaps = has_open_layout(function) and not tame
        chosen = [(position, it) for position, it in enumerate(self._types) if position not in given]
        self.knobs = [knob for argument in chosen for knob in knobs_of(*argument)]
        self.filled = [position for position, it in chosen if isinstance(it, ShapedType | FloatType | ComplexType)]
        self._thresholds = thresholds
        self._numbers = sorted(thresholds.constants, key=lambda it: (it, isinstance(it, int)))
        self._constants = [it for it in self._numbers if isinstance(it, int)] or [1]
        self._pinned: Collection[Knob] = ()
        self._weights_seed = machine.weights.seed or 0
        self._decks: dict[Knob, list[int]] = {}
        self._sources: dict[Operation, set[int]] = {}
        op_count = sum(1 for _ in function.walk())
        self.budget: float = _BUDGET + _BUDGET_PER_OP * op_count
        self.fuel = math.inf if tame else _FUEL + _FUEL_PER_OP * op_count
        self.longest_run: float = _FUEL  # Of those that returned.
        self._defined: list[InputSpec] = []

    def run(self, spec: InputSpec) -> Trial:
        machine, arguments = self._machine, []
        if machine.weights.can_vary:
            machine.weights.reseed(self._weights_seed + spec.variant * VARIANT_STEP)
            machine.constants.clear()
        machine.steps = 0
        if self._may_leave_gaps:
            machine.leaves_gaps = spec.has_gaps
        try:
            for position, type_ in enumerate(self._types):
                arguments.append(self._given.get(position) or spec.make(position, type_, machine))
            outcome: list[Array] | RunError = machine.run(self._function, arguments, self.fuel)
            self.longest_run = max(self.longest_run, machine.steps)
        except RunError as error:
            outcome = error
        elements = sum(stored_count(it.data) for it in arguments)
        self.budget -= machine.steps + _STEPS_PER_ARGUMENT * len(arguments) + _STEPS_PER_ELEMENT * elements
        return Trial(spec, arguments, outcome)

    def cost_of_arguments(self, spec: InputSpec) -> float:
        return _STEPS_PER_ELEMENT * sum(math.prod(spec.shape(it, self._types[it])) for it in self.filled)

    def trials(self) -> Iterator[Trial]:
        """Every run that it makes, until the budget is spent or no defined input turns up any more."""
        barren = 0
        for number in count():
            found = len(self._defined)
            for trial in self.climb(self._start(number)):
                yield trial
                # However costly the first input was, edge values get a run too.
                is_spent = self.budget < 0 and not (number == 0 and self._defined)
                has_choices = self.knobs or self.filled or self._machine.weights.can_vary
                if is_spent or not (has_choices or isinstance(trial.outcome, TooCostlyError)):
                    return
            barren = 0 if len(self._defined) > found else barren + 1
            if barren > _MOST_BARREN_STARTS:
                return

    def climb(self, spec: InputSpec, pinned: Collection[Knob] = ()) -> Iterator[Trial]:
        """The runs on the way from a start to a defined input. The `pinned` knobs are not turned."""
        self._pinned = pinned
        best: tuple[tuple[int, int], InputSpec, RunError] | None = None
        repairs = 0
        while repairs < _MOST_REPAIRS:
            trial = self.run(spec)
            error, ops_run = trial.outcome, self._machine.ops_run
            yield trial
            if not isinstance(error, RunError):
                self._defined.append(spec)
                return
            if isinstance(error, TooCostlyError | UnsupportedError):
                if not self._defined:
                    self.fuel = min(4 * self.fuel, max(self.fuel, self.budget))
                return
            score = ops_run, -len(getattr(error, "misfits", ()))
            repairs = 0 if best is None or score > best[0] else repairs + 1
            if best is None or score >= best[0]:
                best = score, spec, error
            if (repaired := self._repair(*best[1:])) is None:
                return
            spec = repaired

    # Starts.

    def lifelike_starts(self) -> Iterator[InputSpec]:
        """Those that do not drive a network's results to NaN, which would hide any difference."""
        for size in _LIFELIKE_SIZES if self.knobs else _LIFELIKE_SIZES[:1]:
            numbers = {knob: 1 if knob.part == VALUE else size for knob in self.knobs}
            yield InputSpec(numbers, dict.fromkeys(self.filled, "lifelike"), self._random.getrandbits(32))

    def _start(self, number: int) -> InputSpec:
        random = self._random
        fill: Fill = "random" if self._is_tame else _FILLS[number % len(_FILLS)]
        fills = dict.fromkeys(self.filled, fill)
        if self._defined and number % 3 == 2 and self.knobs:
            # Where few inputs are defined, most lie near one that is.
            numbers = {**random.choice(self._defined).numbers}
            numbers.update({knob: self._draw(knob, is_wild=True) for knob in random.sample(self.knobs, 1)})
        elif number % 6 == 3:
            size = random.randint(1, 4)
            numbers = {knob: random.choice((0, 1, size)) if knob.part == VALUE else size for knob in self.knobs}
        else:
            is_wild = fill == "edges"
            numbers = {knob: self._draw(knob, is_wild=is_wild) for knob in self.knobs}
        spec = InputSpec(numbers, fills, random.getrandbits(32), number * self._machine.weights.can_vary)
        spec = spec._replace(has_gaps=self._may_leave_gaps and number > 0 and random.random() < 0.5)
        return self._near_constants(spec) if number % 5 == 4 and not self._is_tame else spec

    def _near_constants(self, spec: InputSpec) -> InputSpec:
        """Several arguments at once near the constants that they meet, or else near any."""
        random, wanted = self._random, self._thresholds.wanted
        numbers: dict[Knob, int] = {}
        fills: dict[int, Fill] = {}
        for knob in [*self.knobs, *(Knob(it, VALUE) for it in self.filled)]:
            choices = sorted(wanted.get(knob, ()))
            if not choices or random.random() < 0.2:
                number = random.choice([0, *self._numbers])
                choices = [number - 1, number, number + 1] if isinstance(number, int) else [number]
            scalar = scalar_of(self._types[knob.argument]) if knob.part == VALUE else INDEX
            near = nearby(random.sample(choices, min(len(choices), 8)), scalar) or [0]
            if knob not in spec.numbers:
                fills[knob.argument] = tuple(near)
            elif knob.part != RANK:
                number = int(random.choice(near))
                if knob.part == VALUE or 0 <= number <= _MOST_DRAWN_SIZE ** (1 / max(1, len(self.knobs) - 1)):
                    numbers[knob] = number
        return spec.turned(numbers).refilled(fills)

    def _draw(self, knob: Knob, *, is_wild: bool = False) -> int:
        random, chance = self._random, self._random.random()
        is_wild &= not self._is_tame
        if knob.part == RANK:
            return random.randint(0, 4)
        if knob.part != VALUE:
            if is_wild and chance < 0.25:
                return random.choice([0, 1, *(it for it in self._constants if 0 <= it <= 64)])
            return random.randint(1 + self._is_tame, 3 if len(self.knobs) > 8 else 6)
        if not is_wild:
            return random.randint(0, 5)
        width = scalar_of(self._types[knob.argument]).width
        if chance < 0.55:
            # Dealt from a deck, so that few draws reach every one.
            edges = edge_integers(width)
            self._decks[knob] = self._decks.get(knob) or random.sample(edges, len(edges))
            return self._decks[knob].pop()
        if chance < 0.75:
            return random.choice(self._constants) * random.choice((1, 1, -1)) + random.randint(-1, 1)
        return random.randint(-9, 20) if chance < 0.9 else random.getrandbits(width) - (1 << width >> 1)

    # Repairs.

    def _repair(self, spec: InputSpec, error: RunError) -> InputSpec | None:
        random = self._random
        sources = self._arguments_behind(error.op)
        knobs = [knob for knob in self.knobs if knob.argument in sources and knob not in self._pinned]
        if spec.variant % 2 and random.random() < 0.5:
            return spec._replace(variant=spec.variant + 1)
        filled = [it for it in self.filled if it in sources]
        if not isinstance(error, FailedAssertionError):
            filled = [it for it in filled if not isinstance(scalar_of(self._types[it]), FloatType)]
        if filled and (not knobs or random.random() < 0.25):
            fills = [it for it in _REPAIR_FILLS if it != "edges" or not self._is_tame]
            changed = filled if random.random() < 0.5 else random.sample(filled, 1)
            return spec.refilled(dict.fromkeys(changed, random.choice(fills)))._replace(seed=random.getrandbits(32))
        if not knobs:
            return None
        turns = self._turns(spec, knobs, error) or {(knob := random.choice(knobs)): self._draw(knob)}
        most = max([_MOST_SIZE, *(2 * spec.numbers[it] for it in self._pinned)])
        limits = {knob: MOST_RANK if knob.part == RANK else most for knob in turns}
        return spec.turned({it: new for it, new in turns.items() if it.part == VALUE or 0 <= new <= limits[it]})

    def _turns(self, spec: InputSpec, knobs: list[Knob], error: RunError) -> dict[Knob, int]:
        """A guess at how the knobs lead to one of the numbers that did not fit."""
        random, numbers = self._random, spec.numbers
        misfits: list[tuple[int, int]] = getattr(error, "misfits", [])
        if (chance := random.random()) < 0.15 or not misfits:
            # An assertion does not say what it wants, but it mostly wants two sizes to be equal.
            wanted = random.choice([numbers[random.choice([*knobs, *self._pinned])], random.choice(self._constants)])
            return {random.choice(knobs): wanted} if random.random() < 0.6 else {}
        have, want = random.sample(random.choice(misfits), 2)
        if chance < 0.65 and not (alike := [knob for knob in knobs if numbers[knob] == have]):
            have, want = want, have
        if chance < 0.65 and (alike := [knob for knob in knobs if numbers[knob] == have]):
            return dict.fromkeys(alike if random.random() < 0.4 else random.sample(alike, 1), want)
        old = numbers[knob := random.choice(knobs)]
        guesses = [old + want - have, *([-(-old * want // have)] * 2 if have else [])]
        new = random.choice(guesses)
        return {it: new for it in knobs if it == knob or (numbers[it] == old and chance > 0.9)}

    def _arguments_behind(self, op: Operation | None) -> set[int]:
        """Those that may decide whether the op runs, and on what."""
        function = self._function
        if op is None or not function.encloses(op) or len(function.regions[0].blocks) > 1:
            return set(range(len(self._types)))
        if op not in self._sources:
            pending, enclosing = [*op.operands], op.parent
            while enclosing is not None and enclosing is not function:
                pending += enclosing.operands
                enclosing = enclosing.parent
            seen: set[Value] = set()
            while pending:
                if (value := pending.pop()) not in seen:
                    seen.add(value)
                    if isinstance(value.type, BaseMemRefType):  # Any user may have written to it.
                        pending += [it for user in value.users for it in (*user.operands, *user.results)]
                    owner = value.op or (value.block and value.block.parent)
                    if owner and owner is not function:
                        pending += [operand for nested in owner.walk() for operand in nested.operands]
            self._sources[op] = {it.index for it in function.regions[0].entry.arguments if it in seen}
        return self._sources[op]
