"""The proofs' model of arith agrees with the interpreter. One with too much poison would prove too much."""

import numpy as np
import pytest

from proofs import bit_vectors, of_arith
from proofs.solver import Fact, claim, explore
from tensoropt import parse, parse_type
from tensoropt.execute.interpreter.arrays import SOUND
from tensoropt.execute.interpreter.faults import UndefinedBehaviourError
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.ir.blocks import Region

BINARY = ("evaluate_integer_op", "evaluate_shift", "evaluate_extended_op", "evaluate_integer_comparison")
CASES = [*[(name, "root c d", "i2") for name in BINARY], ("evaluate_cast", "root c", "i1 i2 i4 index")]


@pytest.mark.parametrize(("name", "case", "types"), [*CASES, ("evaluate_select", "root k c d", "i2")])
def test_model_agrees_with_the_interpreter(name, case, types):
    roots, types = of_arith.integer_roots(of_arith.REWRITES[name]), [*map(parse_type, types.split())]

    program = parse("")

    def run():
        block, _ = of_arith.build(case, roots, types)
        outcome = bit_vectors.run(block, {})
        try:
            with np.errstate(all="ignore"):
                results = Machine(program).run_region(Region(block))
        except UndefinedBehaviourError:
            claim(outcome.is_undefined)
            return
        for lane, result, type_ in zip(outcome.lanes, results, block.last.operand_types, strict=True):
            bits = f"(_ bv{int(result.data) % (1 << type_.width)} {type_.width})"
            is_same = ~Fact(lane.is_poison) & Fact(f"(= {lane.bits} {bits})")
            claim(~outcome.is_undefined & (is_same if result.worst_flaw == SOUND else Fact(lane.is_poison)))

    assert explore(run)
