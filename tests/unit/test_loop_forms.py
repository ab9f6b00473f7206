"""The mathematics of unit dims and of renamed loops, and the functions that other passes drive."""

import pytest

from tensoropt import parse, to_text
from tensoropt.dialects.linalg.ops import Generic
from tensoropt.dialects.linalg.transforms.specialize import specialize
from tensoropt.dialects.linalg.transforms.unit_dims.dropping import drop_unit_dims
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.loop_forms import loop_renaming, without_unit_loops
from tensoropt.shapes.reassociation import Reassociation

D0, D1, D2 = map(DimExpr, range(3))
COPY = """
func.func @f(%x: tensor<1x4x1xf32>, %y: tensor<1x4x1xf32>) -> tensor<1x4x1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]} ins(%x : tensor<1x4x1xf32>) outs(%y : tensor<1x4x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<1x4x1xf32>
  return %r : tensor<1x4x1xf32>
}"""


def maps(loop_count, *results):
    return tuple(AffineMap(loop_count, 0, it) for it in results)


def generic_in(program):
    return next(op for op in program.root.walk() if isinstance(op, Generic))


@pytest.mark.parametrize(
    ("dims", "joins_next", "groups"),
    [
        ([0, 2, 4], True, [(0, 1), (2, 3, 4)]),
        ([0, 2, 4], False, [(0, 1, 2), (3, 4)]),
        ([], True, [(0,), (1,), (2,), (3,), (4,)]),
        ([0, 1, 2, 3, 4], False, []),
    ],
)
def test_groups_that_drop_dims(dims, joins_next, groups):
    assert list(Reassociation.dropping(5, dims, joins_next=joins_next)) == groups


def test_a_nest_without_a_unit_loop():
    squeezed = without_unit_loops(maps(2, [D0 + D1, 0], [D0], [D0, D1]), ((9, 1), (1,), (DYNAMIC, 7)), (0,))
    assert squeezed.maps == maps(1, [D0], [], [0, D0])
    assert squeezed.dropped_dims == ((1,), (0,), ())
    assert (squeezed.shapes[2], squeezed.known_shapes[2]) == ((DYNAMIC, 7), (1, 7))
    assert squeezed.newly_tied == (((0, 0), (2, 1)),)


def test_loops_that_differ_in_their_numbers_only():
    product = maps(3, [D0, D2], [D2, D1], [D0, D1])
    assert loop_renaming(maps(3, [D1, D0], [D0, D2], [D1, D2]), product) == (2, 0, 1)
    assert loop_renaming(maps(3, [D0, D2], [D1, D2], [D0, D1]), product) is None
    assert loop_renaming(maps(2, [D0, D1]), maps(2, [D0, D0])) is None


def test_the_control_chooses_the_loops_that_go():
    op = generic_in(program := parse(COPY))
    rewriter = Rewriter().rewriting(op)
    assert drop_unit_dims(op, rewriter, lambda _: ()) is None
    assert to_text(program) == to_text(parse(COPY))
    rewriter.replace(op, drop_unit_dims(op, rewriter, lambda _: [1, 2]))
    assert generic_in(parse(to_text(program))).loop_sizes == (1, 4)


def test_specializing_gives_an_op_and_replaces_nothing():
    op = generic_in(parse(COPY))
    named = specialize(op)
    assert (named.name, named.operands, named.block) == ("linalg.copy", op.operands, None)
    assert op.result.users
