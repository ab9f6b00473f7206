"""What holds of every pass, on random programs. ROUNDS=n makes the search n times as long."""

import os

import pytest
from lit_inputs import LIT, valid_inputs
from random_programs import random_program

from tensoropt import optimize, parse, to_text
from tensoropt.passes.catalog import pattern_sets
from tensoropt.passes.table import PASSES

ROUNDS = int(os.environ.get("ROUNDS", "1"))
PATTERN_PASSES = [name for name in pattern_sets(PASSES) if name != "canonicalize"]
PIPELINES = [
    "canonicalize",
    "canonicalize{top-down=false region-simplify=aggressive}",
    "symbol-dce",
    *PATTERN_PASSES,
]


# As in mlir-opt, a second run of these may peel again, reverse the constants, or find more functions unused or equal.
UNSETTLED = ("scf-for-loop-peeling", "sccp", "inline", "duplicate-function-elimination")
UNSETTLED += ("linalg-fold-unit-extent-dims", "reify-result-shapes")  # They walk once, before anything has folded.


def seeds(purpose, count):
    """Each test has programs of its own."""
    return range(purpose * 10**6, purpose * 10**6 + count * ROUNDS)


def test_a_seed_decides_the_program():
    assert random_program(1).text == random_program(1).text != random_program(2).text


@pytest.mark.parametrize("passes", PIPELINES)
def test_a_pass_converges_on_valid_ir_and_then_changes_nothing(passes):
    for seed in seeds(PIPELINES.index(passes), 100 if passes.startswith("canonicalize") else 15):
        text = random_program(seed, lies=seed % 2).text
        program = optimize(parse(text), passes)
        assert not program.warnings, text
        once = to_text(program)
        parse(once)
        assert passes in UNSETTLED or to_text(optimize(program, passes)) == once, text


@pytest.mark.parametrize("options", ["", "top-down=false region-simplify=aggressive", "max-iterations=1"])
def test_functions_rewritten_one_by_one_end_as_they_would_together(options):
    """A limit on the rewrites in one sweep makes the driver take the module as a whole."""
    texts = [text for seed in seeds(50, 40) if (text := random_program(seed).text).count("@") == 1]
    branches = [case.text for case in valid_inputs(LIT / "cf" / "branches.mlir")]
    module = "\n".join(f"module {{\n{text}\n}}" for text in texts + branches)
    apart, together = (
        to_text(optimize(parse(module, allow_unregistered=True), f"canonicalize{{{options} max-num-rewrites={limit}}}"))
        for limit in (-1, 10**9)
    )
    assert apart == together
