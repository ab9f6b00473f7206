"""What must never pass for a proof."""

from itertools import product

import pytest

from proofs.elements import equal
from proofs.solver import RefutedError, UndecidedError, assume, choose, claim, explore, factor_of, unknown
from proofs.statements import check, proof


def test_one_wrong_value_on_one_path_is_found():
    def run():
        x = unknown("x")
        if choose([1, 2, 3]) == 2 and x > 2**70 and not x % 7:
            claim(x != 7 * 2**80)

    with pytest.raises(RefutedError, match=rf"\(x.0 {7 * 2**80}\).*after choosing \[2\]"):
        explore(run)


def test_a_question_that_is_too_hard_fails():
    def run():
        x, y, z = [unknown(name, 1) for name in "xyz"]
        claim(x * x * x + y * y * y != z * z * z)

    with pytest.raises(UndecidedError):
        explore(run, resource_limit=10_000)


@pytest.mark.parametrize("fault", ["assumption", "branch", "premise"])
def test_a_claim_that_no_values_reach_fails(fault):
    @proof("")
    def vacuous():
        """It has a claim that is met, too."""
        x = unknown("x", 0)
        claim(x >= 0)
        assume(x < 0 if fault == "assumption" else True)
        if fault != "branch" or x < 0:
            claim(x == 5, given=x < 0 if fault == "premise" else True)

    with pytest.raises(AssertionError, match="vacuous"):
        check(vacuous)


def test_a_divisor_that_may_be_zero_is_refuted():
    with pytest.raises(RefutedError):
        explore(lambda: unknown("x") // unknown("y", 0))


def test_what_is_assumed_of_factors_rules_out_no_values():
    def run():
        step = unknown("step")
        terms = step, factor_of(step), factor_of(step)
        values = choose(cases)
        claim(True, given=equal(terms, values), subjects=[values])

    cases = [*product([-2, -1, 0, 1, 3], repeat=3)]
    assert explore(run) >= {*cases}


def test_division_rounds_as_pythons():
    def run():
        x = unknown("x")
        assume(x == -7)
        claim((x // 2 == -7 // 2) & (x % 2 == -7 % 2) & (-(-x // 2) == -3))

    assert explore(run)


@pytest.mark.parametrize("use", [range, hash, float, [0, 1].__getitem__])
def test_a_term_is_never_taken_for_some_number(use):
    with pytest.raises(TypeError):
        explore(lambda: use(unknown("x")))
