"""What elimination proves holds at every point of a small box, and it proves most of what holds there."""

import random
from itertools import product

from tensoropt.shapes.inequalities import CONSTANT, is_contradictory, only_value

RANK, REACH = 3, 3
BOX = [{variable: sign, CONSTANT: REACH} for variable in range(RANK) for sign in (1, -1)]
POINTS = list(product(range(-REACH, REACH + 1), repeat=RANK))


def random_term(rng):
    factors = {variable: rng.choice([0, 0, 1, -1, 2, -3, 4]) for variable in range(RANK)}
    return {variable: factor for variable, factor in factors.items() if factor} | {CONSTANT: rng.randint(-6, 3)}


def value_at(term, point):
    return sum(factor * (1 if variable == CONSTANT else point[variable]) for variable, factor in term.items())


def test_against_every_point():
    rng, empty, proved, pinned = random.Random(0), 0, 0, 0
    for _ in range(300):
        facts, term = [random_term(rng) for _ in range(rng.randint(1, 4))], random_term(rng)
        solutions = [point for point in POINTS if all(value_at(fact, point) >= 0 for fact in facts)]
        empty += not solutions
        if is_contradictory(BOX + facts):
            proved += 1
            assert not solutions, facts
        elif (number := only_value(term, BOX + facts)) is not None:
            pinned += 1
            assert all(value_at(term, point) == number for point in solutions), (facts, term)
    assert proved > 0.9 * empty > 0 and pinned


def test_only_integers_count():
    """1 <= 4x <= 3 has a rational solution."""
    assert is_contradictory([{0: 4, CONSTANT: -1}, {0: -4, CONSTANT: 3}])
