"""What ops answer through their interfaces."""

import pytest

import tensoropt
from tensoropt.ir.affine.expressions import ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import INDEX
from tensoropt.ir.operation import NO_EFFECTS, READS, WRITES
from tensoropt.ir.traits import is_pure
from tensoropt.rewrite.constants import materialize
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.simulation import simulate_fold
from tensoropt.shapes.arithmetic import STATIC
from tensoropt.shapes.slices import Slice

ARGUMENTS = "%x: index, %y: index, %t: tensor<?xf32>, %a: memref<4xf32>, %b: memref<4xf32>, %p: i1"
CONSTANTS = "".join(f"%c{name} = arith.constant {value} : index\n" for name, value in [(0, 0), (1, 1), ("m1", -1)])


def last_op(text):
    program = tensoropt.parse(f"func.func @f({ARGUMENTS}) {{\n{CONSTANTS}{text}\nreturn\n}}")
    return program.root.regions[0].entry.first.regions[0].entry.last.previous


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("arith.divsi %x, %c1 : index", True),
        ("arith.divsi %x, %y : index", False),
        ("arith.divsi %x, %cm1 : index", False),
        ("arith.divui %x, %cm1 : index", True),
        ("arith.ceildivui %x, %c0 : index", False),
        ("tensor.dim %t, %c0 : tensor<?xf32>", True),
        ("tensor.dim %t, %x : tensor<?xf32>", False),
        ("scf.for %i = %x to %y step %c1 {}", True),
        ("scf.for %i = %x to %y step %x {}", False),
        ("scf.if %p { arith.addi %x, %y : index }", True),
        ("scf.if %p { arith.divsi %x, %y : index }", False),
        ("linalg.copy ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) -> tensor<?xf32>", True),
        ("linalg.copy ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)", False),
    ],
)
def test_purity(text, expected):
    assert is_pure(last_op(text)) == expected


def test_effects_on_values():
    copy = last_op("linalg.copy ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)")
    assert [copy.effects_on(it) for it in copy.operands] == [READS, READS | WRITES]
    store = last_op("bufferization.materialize_in_destination %t in writable %a : (tensor<?xf32>, memref<4xf32>) -> ()")
    assert [store.effects_on(it) for it in store.operands] == [NO_EFFECTS, WRITES]


def test_carried_values():
    loop = last_op("scf.for %i = %x to %y step %c1 iter_args(%s = %c0) -> index { scf.yield %i : index }")
    counter, argument = loop.body.arguments
    assert loop.induction_vars == [counter]
    assert loop.carried_value(counter) is None
    stages = loop.operands[3], argument, counter, loop.results[0]
    assert loop.carried_value(argument) == loop.carried_value(loop.results[0]) == stages


def test_simulated_folds_change_nothing():
    op = last_op("arith.addi %x, %y : index")
    x, y = op.operands

    def folded(numbers):
        constants = {value: materialize("arith", IntegerAttr(it, INDEX), INDEX) for value, it in numbers.items()}
        return simulate_fold(op, constants, Rewriter())

    assert folded({x: 2, y: 3}) == [IntegerAttr(5, INDEX)]
    assert folded({y: 0}) == [x]
    assert folded({x: 2}) is None  # The fold would swap the operands.
    assert op.operands == (x, y)
    assert [*x.users] == [*y.users] == [op]
    assert len([*op.block]) == 5


class Expressions:
    """The arithmetic of symbolic terms."""

    def apply(self, expr, operands):
        return (
            AffineMap(0, len(operands), [expr])
            .replace(dict(zip(map(SymbolExpr, range(3)), operands, strict=False)), 4, 0)
            .results[0]
        )

    def constant(self, term):
        return None


def test_a_rule_runs_on_any_arithmetic():
    d0, d1, two, three = DimExpr(0), DimExpr(1), ConstantExpr(2), ConstantExpr(3)
    composed = Slice.of([d0], [8], [two]).compose(Slice.of([d1], [2], [three]), Expressions())
    assert composed.offsets[0].evaluate([5, 1]) == 7
    assert Slice.of([5], [8], [2]).compose(Slice.of([1], [2], [3]), STATIC) == Slice.of([7], [2], [6])
