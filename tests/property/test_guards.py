"""The random programs reach each guard: they pass with it, and the checker finds a wrong result without it."""

import pytest
from random_programs import random_program
from test_meaning import verdicts

from tensoropt import MlirError
from tensoropt.passes.pipeline import Pipeline, parse_steps
from tensoropt.passes.table import PASSES

PIPELINE = Pipeline("any", parse_steps("cse,canonicalize", PASSES))

# The step, and what to put in the place of which guard.
GUARDS = [
    ("guarded_size", "tensor.canonicalize.pads.runs_whenever", lambda *_: True),
    ("guarded_trim", "linalg.canonicalize.packing.runs_whenever", lambda *_: True),
    ("guarded_promise", "affine.canonicalize.linearize._split_bounds", lambda op, run: op.bounds[run.inputs]),
    ("guarded_poison", "scf.canonicalize.conditionals.may_be_poison", lambda _: False),
    ("resizing_loop", "scf.canonicalize.for_loops.always_has_size", lambda *_: True),
    ("nested_generic", "linalg.ops.structured.Index.depends_on_parent", False),
]


@pytest.mark.parametrize(("step", "guard", "stand_in"), GUARDS, ids=[it[1] for it in GUARDS])
def test_a_missing_guard_is_found(step, guard, stand_in, monkeypatch):
    for seed in range(400):
        text = random_program(seed, only=step).text
        with monkeypatch.context() as patch:
            patch.setattr(f"tensoropt.dialects.{guard}", stand_in)
            try:
                verdicts(text, PIPELINE, inputs=12)
                continue
            except MlirError as error:
                assert "changed the meaning" in str(error)
        assert "different" not in verdicts(text, PIPELINE, inputs=12)
        return
    pytest.fail("no program needs the guard")
