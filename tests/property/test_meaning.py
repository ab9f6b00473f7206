"""Passes keep the values of random programs, and of the lit suite's. ROUNDS=n tries n times as many programs."""

import pytest
from lit_inputs import FILES, file_id, rewriting_cases
from random_programs import random_program
from test_random_programs import PATTERN_PASSES, seeds

from tensoropt import parse
from tensoropt.execute.equivalence.comparison import CheckOptions
from tensoropt.passes.instruments.check_rewrites import RewriteChecker
from tensoropt.passes.manager import PassManager
from tensoropt.passes.pipeline import Pipeline, parse_steps
from tensoropt.passes.table import AREAS, PASSES

PIPELINES = ["canonicalize,cse", "canonicalize{top-down=false}", ",".join(PATTERN_PASSES)]


def verdicts(text, pipeline, inputs):
    """A difference raises an error that names the pattern."""
    checker = RewriteChecker(CheckOptions(inputs=inputs))
    PassManager(pipeline, [checker], report=len).run(parse(text, allow_unregistered=True))
    return [verdict.status for verdict in checker.verdicts]


@pytest.mark.parametrize("passes", PIPELINES)
def test_random_programs(passes):
    pipeline = Pipeline("any", parse_steps(passes, PASSES))
    statuses = []
    for seed in seeds(100 + PIPELINES.index(passes), 60):
        print(text := random_program(seed).text)
        statuses += verdicts(text, pipeline, inputs=6)
    assert statuses.count("same") > 0.9 * len(statuses)


@pytest.mark.parametrize("path", [path for path in FILES if rewriting_cases(path)], ids=file_id)
def test_lit_cases(path):
    assert "different" not in [status for case in rewriting_cases(path) for status in verdicts(*case, inputs=10)]


@pytest.mark.parametrize("passes", [it.name for it in AREAS["fusion"] if it.name in PATTERN_PASSES and not it.options])
def test_fusion_of_random_generics(passes):
    pipeline = Pipeline("any", parse_steps(passes, PASSES))
    statuses = []
    for seed in seeds(200, 8):
        print(text := random_program(seed, only="fusion_chain").text)
        statuses += verdicts(text, pipeline, inputs=4)
    assert "same" in statuses
