"""Random schedules keep the values of random structured ops.

ROUNDS=n tries n times as many, and FIRST=n starts at that seed. A failure shows the step that is to blame, as a script.
"""

import os
from collections import Counter

import numpy as np
import pytest
from random_programs.builder import FLOATS, Builder
from random_programs.payloads import random_payload
from random_schedules import STEPS, random_step, with_script
from test_random_programs import ROUNDS

from tensoropt import MlirError, optimize, parse
from tensoropt.execute.equivalence.refinement import Mismatch, Tolerance
from tensoropt.execute.interpreter.exchange import _held
from tensoropt.execute.interpreter.functions import input_types, output_types
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.ir.verifier import verify
from tensoropt.passes.schedules.failures import SilenceableFailure
from tensoropt.shapes import tiles
from tensoropt.shapes.arithmetic import S0

FIRST, COUNT = int(os.environ.get("FIRST", "0")), 200 * ROUNDS
_TOLERANCE = Tolerance(relative=1e-12)  # Only an f64 can use it, as when it sums products of large integers.


def function_in(program):
    return next(it for it in program.root.walk() if it.name == "func.func")


def arrays_for(arguments, seed):
    """Floats are small whole numbers, so that their sums are exact in any order."""
    rng = np.random.default_rng(seed)

    def array(value):
        if value.number is not None:
            return np.array(bool(value.number) if value.type.element == "i1" else value.number)
        most = 1 if value.type.element == "i1" else 2 if value.type.element in FLOATS else 100
        return np.asarray(rng.integers(-most, most, value.type.shape or (), endpoint=most > 1))

    return [*map(array, arguments)]


def outputs(program, arrays):
    """Each with its name and type."""
    function, machine = function_in(program), Machine(program)
    given = [*map(_held, [it.copy() for it in arrays], input_types(function, machine.vscale))]
    return [*zip(machine.run(function, given), output_types(function, machine.vscale).items(), strict=True)]


def transformed(text):
    """The program, and the error if the step was refused. One that ends the script may leave any payload, so none."""
    program = parse(text)
    try:
        return optimize(program, "transform-interpreter"), None
    except SilenceableFailure as failure:
        verify(program.root)
        return program, failure
    except MlirError as error:
        is_invalid = any(note.message.startswith("after pass") for note in error.diagnostic.notes)
        if is_invalid or error.__cause__:  # The cause is a crash.
            raise
        return None, error


def check_schedule(seed):
    """Gives the name of each step, and whether it was applied, was refused, or left the payload unchanged."""
    payload, arguments = random_payload(seed)
    b, arrays = Builder(seed, lies=False), arrays_for(arguments, seed)
    program, outcomes = parse(payload), []
    payload, expected = str(function_in(program)), outputs(program, arrays)
    for _ in range(b.pick(1, 2, 2, 3, 3, 4)):
        if not (step := random_step(b, function_in(program))):
            break
        name, lines = step
        text = with_script(payload, lines)
        try:
            after, refusal = transformed(text)
            before, program = payload, after or program
            if (payload := str(function_in(program))) != before:
                assert_same(expected, outputs(program, arrays))
        except Exception as error:
            error.add_note(f"// Seed {seed}\n{text}")
            raise
        outcomes.append((name, "refused" if refusal else "applied" if payload != before else "unchanged"))
    return outcomes


def assert_same(expected, actual):
    for (old, (what, type_)), (new, _) in zip(expected, actual, strict=True):
        assert old.shape == new.shape, what
        assert not (mismatch := Mismatch(old, new, type_, _TOLERANCE)), f"{what} {mismatch}"


def test_schedules_keep_the_meaning():
    schedules = [check_schedule(seed) for seed in range(FIRST, FIRST + COUNT)]
    steps = [it for schedule in schedules for it in schedule]
    outcomes = Counter(outcome for _, outcome in steps)
    applying = sum(any(outcome == "applied" for _, outcome in it) for it in schedules)
    print(f"{applying} of {COUNT} schedules changed their payload. Their steps: {dict(outcomes)}")
    assert applying > 0.8 * COUNT
    assert outcomes["applied"] > 0.7 * len(steps)
    assert {name for name, outcome in steps if outcome == "applied"} == {take.__name__ for take, _ in STEPS}


def test_a_tiling_that_loses_an_iteration_is_caught(monkeypatch):
    tile_at = tiles.tile_at

    def short_tile_at(offset, step, extent, arithmetic):
        return tile_at(offset, step, arithmetic.apply(S0 - 1, [extent]), arithmetic)

    monkeypatch.setattr(tiles, "tile_at", short_tile_at)
    with pytest.raises(AssertionError, match=r"before and .* after"):
        for seed in range(20):
            check_schedule(seed)
