"""Each proof holds, each broken twin is refuted, and the docs mark no rewrite that goes round the proved code."""

import sys
from collections import defaultdict

import pytest
from lit_inputs import FILES, rewriting_cases

from proofs import of_arith, of_rewrites
from proofs.catalog import OF_ARITH, OF_RULES, PROOFS
from proofs.solver import RefutedError, explore
from proofs.statements import check
from proofs.terms import taking_terms
from tensoropt import parse
from tensoropt.passes.manager import Instrumentation, PassManager
from tensoropt.rewrite.listeners import RewriteListener

TWINS = [
    pytest.param(proof, twin, id=f"{proof.name}-{number}")
    for proof in PROOFS
    for number, twin in enumerate(proof.twins)
]


@pytest.mark.parametrize("proof", PROOFS, ids=lambda it: it.name)
def test_proof_holds(proof):
    with taking_terms():
        check(proof)


@pytest.mark.parametrize(("proof", "twin"), TWINS)
def test_broken_twin_is_refuted(proof, twin):
    with taking_terms(), twin.in_place(), pytest.raises(RefutedError):
        explore(proof.run)


def test_each_integer_rewrite_of_arith_has_a_proof():
    def is_ariths(rewrite):
        module = rewrite.function.__module__
        is_shared_fold = rewrite.name in of_arith.REWRITES and module.startswith("tensoropt.rewrite.")
        return is_shared_fold or module.startswith("tensoropt.dialects.arith.")

    rewrites = of_arith.REWRITES | of_rewrites.REWRITES  # Those of the other passes too.
    wanted = {name for name, it in rewrites.items() if is_ariths(it) and of_arith.integer_roots(it)}
    assert wanted == {proof.name for proof in OF_ARITH}


class Calls(Instrumentation, RewriteListener):
    """Notes which functions these rewrites call when they fire."""

    def __init__(self, names):
        self.names = names
        self.by_rewrite = defaultdict(set)

    def attempt(self, rewrite, op, run):
        if rewrite.name not in self.names:
            return run()
        called, profiler = set(), sys.getprofile()
        sys.setprofile(lambda frame, *_: called.add(frame.f_code))
        try:
            fired = run()
        finally:
            sys.setprofile(profiler)
        if fired is True:
            self.by_rewrite[rewrite.name] |= called
        return fired


def test_marked_rewrites_call_the_proved_rules():
    calls = Calls({name for proof in OF_RULES for name in proof.rewrites})
    folders = "linalg", "memref", "scf", "tensor", "vector"
    for path in FILES:
        for text, pipeline in rewriting_cases(path) if path.parent.name in folders else ():
            PassManager(pipeline, [calls], report=len).run(parse(text, allow_unregistered=True))
    marks = [(name, proof) for proof in OF_RULES for name in proof.rewrites]
    assert not [
        (name, it.name) for name, it in marks if calls.by_rewrite[name].isdisjoint(r.__code__ for r in it.rules)
    ]
