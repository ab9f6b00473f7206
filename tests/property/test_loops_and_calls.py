"""The passes over loops and calls act on random programs and keep their values, and need their guards for that."""

from itertools import islice

import pytest
from random_programs import random_program
from test_meaning import verdicts
from test_random_programs import ROUNDS, seeds

from tensoropt import MlirError
from tensoropt.passes.pipeline import Pipeline, parse_steps
from tensoropt.passes.table import PASSES

# With the step that gives each the most to do.
STEPS = {
    "loop-invariant-code-motion": "guarded_invariant",
    "loop-invariant-subset-hoisting": "carried_slices",
    "scf-for-loop-peeling{skip-partial=false}": "ragged_loop",
    "scf-for-loop-peeling{peel-front=true}": "ragged_loop",
    "scf-for-loop-canonicalization": "ragged_loop",
    "scf-forall-to-for": "tiled_loop",
    "inline{default-pipeline=}": "helper",
    "sccp": "helper",
    "duplicate-function-elimination": "helper",
}

# The pass, and what to put in the place of which guard.
GUARDS = [
    ("loop-invariant-code-motion", "rewrite.code_motion.find_undefined", lambda _: None),
    ("loop-invariant-subset-hoisting", "rewrite.subset_hoisting._are_disjoint", lambda *_: True),
    ("scf-for-loop-peeling{skip-partial=false}", "dialects.scf.transforms.peeling._is_idle", lambda _: True),
]


def statuses(passes, seed):
    print(text := random_program(seed, only=STEPS[passes]).text)
    return verdicts(text, Pipeline("any", parse_steps(passes, PASSES)), inputs=8)


@pytest.mark.parametrize("passes", STEPS)
def test_a_pass_acts_and_keeps_values(passes):
    """A difference raises an error. The search ends once enough changes have been checked."""
    checked = (status for seed in seeds(200, 60) for status in statuses(passes, seed) if status == "same")
    assert len([*islice(checked, 6 * ROUNDS)]) == 6 * ROUNDS


@pytest.mark.parametrize(("passes", "guard", "stand_in"), GUARDS, ids=[it[1] for it in GUARDS])
def test_a_missing_guard_is_found(passes, guard, stand_in, monkeypatch):
    monkeypatch.setattr(f"tensoropt.{guard}", stand_in)
    with pytest.raises(MlirError, match=r"pattern .* changed the meaning"):
        for seed in range(200):
            statuses(passes, seed)
