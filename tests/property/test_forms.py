"""The passes that change an op's form keep the values of random programs that are written to make them fire."""

import pytest
from random_programs import random_program
from test_meaning import verdicts
from test_random_programs import seeds

from tensoropt import MlirError
from tensoropt.dialects.linalg.transforms.named_candidates import candidates
from tensoropt.passes.pipeline import Pipeline, parse_steps
from tensoropt.passes.table import PASSES

SPELLED_OUT = ["spelled_out_copy", "spelled_out_pointwise", "spelled_out_contraction"]
WITH_UNIT_DIMS = ["unit_loops", "unit_loops", "pad", "extract_slice", "insert_slice"]
STEPS = {
    "linalg-specialize-generic-ops": SPELLED_OUT,
    "linalg-morph-ops{generic-to-named named-to-category}": ["spelled_out_pointwise", "elementwise"],
    "linalg-fold-unit-extent-dims": WITH_UNIT_DIMS,
    "linalg-fold-unit-extent-dims{use-rank-reducing-slices}": WITH_UNIT_DIMS,
    "rank-reduce-contraction-ops,simplify-depthwise-conv": ["thin_named_op"],
    "reify-result-shapes": ["pad", "concat"],
}

# The pass, the step, and the guards that it needs.
GUARDS = [
    ("linalg-specialize-generic-ops", "spelled_out_copy", "named_candidates.reaches_each_element"),
    ("linalg-specialize-generic-ops", "spelled_out_contraction", "named_candidates._has_loops"),
    ("linalg-specialize-generic-ops", "spelled_out_contraction", "specialize._same_function"),
    ("linalg-fold-unit-extent-dims", "unit_loops", "unit_dims.inits.reaches_each_element"),
    ("linalg-fold-unit-extent-dims", "unit_loops", "unit_dims.dropping.are_equal_sizes"),
]


@pytest.mark.parametrize("passes", STEPS)
def test_random_programs(passes):
    pipeline, steps = Pipeline("any", parse_steps(passes, PASSES)), STEPS[passes]
    statuses = []
    for seed in seeds(200 + [*STEPS].index(passes), 20):
        print(text := random_program(seed, only=steps[seed % len(steps)]).text)
        statuses += verdicts(text, pipeline, inputs=6)
    assert statuses.count("same") > 0.9 * len(statuses)


@pytest.mark.parametrize(("passes", "step", "guard"), GUARDS, ids=[it[2] for it in GUARDS])
def test_a_missing_guard_is_found(passes, step, guard, monkeypatch):
    monkeypatch.setattr(f"tensoropt.dialects.linalg.transforms.{guard}", lambda *_: True)
    monkeypatch.setattr("tensoropt.dialects.linalg.transforms.specialize.candidates", candidates.__wrapped__)
    pipeline = Pipeline("any", parse_steps(passes, PASSES))
    for seed in range(400):
        try:
            verdicts(random_program(seed, only=step).text, pipeline, inputs=12)
        except MlirError as error:
            if "changed the meaning" in str(error):
                return
    pytest.fail("no program needs the guard")
