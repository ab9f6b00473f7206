"""The layout passes, on the random programs that aim at them. ROUNDS=n tries n times as many."""

from collections import Counter

import pytest
from random_programs import random_program
from test_meaning import verdicts
from test_random_programs import ROUNDS

from tensoropt import optimize, parse
from tensoropt.ir.diagnostics import MlirError
from tensoropt.passes.catalog import rewrites_by_pass
from tensoropt.passes.manager import Instrumentation, PassManager
from tensoropt.passes.pipeline import Pipeline, parse_steps
from tensoropt.passes.table import PASSES
from tensoropt.rewrite.listeners import RewriteListener

# Each pass, with the steps whose programs it rewrites.
TARGETS = {
    "linalg-propagate-layout": "pack_of_op op_of_unpack generic_of_slice",
    "linalg-fold-into-pack-and-unpack": "pack_of_op op_of_unpack transposed_tiles",
    "linalg-simplify-pack-and-unpack": "pack_of_op op_of_unpack",
    "linalg-decompose-pack": "pack_of_op",
    "linalg-decompose-unpack": "op_of_unpack",
    "linalg-lower-pack-and-unpack": "transposed_tiles",
    "linalg-decompose-pad": "pad",
    "swap-extract-slice-with-pad": "slice_of_op",
    "linalg-bubble-up-extract-slice": "slice_of_op",
    "linalg-swap-extract-slice-with-fill": "slice_of_op",
    "linalg-erase-unnecessary-inputs": "generic",
    "linalg-block-pack-matmul{block-factors=2,3,2}": "product",
    "linalg-block-pack-matmul{block-factors=2,1,4 mnk-order=2,0,1 mnk-padded-multiples=0,2,3}": "product",
}


class Hits(Instrumentation, RewriteListener):
    def __init__(self):
        self.names = set()

    def attempt(self, rewrite, op, run):
        fired = run()
        if fired is True:
            self.names.add(rewrite.name)
        return fired


def pipeline_of(passes):
    return Pipeline("any", parse_steps(passes, PASSES))


@pytest.mark.parametrize("passes", TARGETS)
def test_each_pattern_fires_and_keeps_the_meaning(passes):
    name, steps = passes.partition("{")[0], TARGETS[passes].split()
    checks_left = Counter({it.name: 2 * ROUNDS for it in rewrites_by_pass({name: PASSES[name]})[name]})
    for seed in range(3000 * ROUNDS):
        text, hits = random_program(seed, only=steps[seed % len(steps)]).text, Hits()
        PassManager(pipeline_of(passes), [hits], report=len).run(parse(text))
        if hits.names & checks_left.keys() and "same" in verdicts(text, pipeline_of(passes), inputs=4):
            checks_left -= Counter(hits.names)
        if not checks_left:
            return
    pytest.fail(f"too few programs reach {', '.join(checks_left)}")


@pytest.mark.parametrize("passes", TARGETS)
def test_impossible_sizes_leave_valid_ir(passes):
    steps = TARGETS[passes].split()
    for seed in range(10 * ROUNDS):
        text = random_program(seed, lies=True, only=steps[seed % len(steps)]).text
        assert not optimize(parse(text), passes).warnings, text


def test_padding_that_reaches_a_division_is_found(monkeypatch):
    monkeypatch.setattr("tensoropt.dialects.linalg.transforms.layout.loops.find_unsafe", lambda _: None)
    texts = (random_program(seed, only="generic_of_slice").text for seed in range(1000))
    with pytest.raises(MlirError, match="changed the meaning"):
        for text in texts:
            if "arith.ori" in text:
                verdicts(text, pipeline_of("linalg-propagate-layout"), inputs=6)
