"""Affine maps, the builders of index arithmetic, and expressions of unusual size."""

import pytest

import tensoropt
from tensoropt.dialects.affine.utils.building import apply_composed, apply_folded, max_folded, min_folded
from tensoropt.ir.affine.expressions import ONE, ZERO, DimExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.affine.ranges import UNKNOWN, simplify_with_ranges
from tensoropt.ir.affine.simplify import simplify
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.types import DYNAMIC, INDEX
from tensoropt.rewrite.rewriter import Rewriter

d0, d1, d2 = map(DimExpr, range(3))
s0, s1 = map(SymbolExpr, range(2))


def test_inverse_permutation_takes_the_first_result_for_each_dim():
    assert AffineMap(2, 0, [d1, d0 + d1, d1, d0]).inverse_permutation is AffineMap.projection(4, [3, 0])
    assert AffineMap(2, 0, [d0, d0 + d1]).inverse_permutation is None


def test_concatenation_shares_dims_but_not_symbols():
    maps = [AffineMap(1, 1, [d0 + s0]), AffineMap(2, 1, [d1, s0])]
    assert AffineMap.concatenation(maps) is AffineMap(2, 2, [d0 + s0, d1, s1])


def test_compose_puts_the_inner_symbols_last():
    assert AffineMap(1, 1, [d0 * s0]).compose(AffineMap(2, 1, [d1 + s0])) is AffineMap(2, 2, [(d1 + s1) * s0])


def test_evaluate_gives_none_for_what_is_unknown_or_undefined():
    map_ = AffineMap(2, 1, [d0.ceildiv(2), d0 % 4, d1 + 1, d0 % s0, d0 * 2**62])
    assert map_.evaluate([-5, None, 0]) == [-2, 3, None, None, -(2**62)]


@pytest.fixture
def block():
    return Block([INDEX, INDEX])


@pytest.fixture
def rewriter(block):
    return Rewriter().at_end(block)


def test_folded_arithmetic_makes_no_op_when_it_need_not(block, rewriter):
    x, y = block.arguments
    assert apply_folded(rewriter, s0 * s1 + 1, [3, 4]) == 13
    assert apply_folded(rewriter, d0 + d1 * s0, [x, y, 0]) is x
    assert apply_folded(rewriter, s0 - s1, [y, y]) == 0
    assert min_folded(rewriter, [s0, s1], [3, 4]) == 3
    assert max_folded(rewriter, [s0, s1], [3, 4]) == 4
    assert block.first is None


def test_folded_arithmetic_composes(block, rewriter):
    x = block.arguments[0]
    doubled = apply_folded(rewriter, s0 * 2, [x])
    assert apply_folded(rewriter, s0.floordiv(2), [doubled]) is x
    least = min_folded(rewriter, [s0 + 1, s1], [doubled, 8]).op
    assert (least.name, least.map, least.operands) == ("affine.min", AffineMap(0, 1, [s0 * 2 + 1, 8]), (x,))


def test_apply_composed_makes_an_op_even_for_a_constant(rewriter):
    assert apply_composed(rewriter, s0 + 1, [2]).op.map is AffineMap(0, 0, [3])


def test_a_folded_number_is_never_the_dynamic_marker(rewriter):
    assert apply_folded(rewriter, s0 * 2, [DYNAMIC // 2]).op.map is AffineMap(0, 0, [DYNAMIC])


def test_a_sum_of_thousands_of_terms():
    symbols = [*map(SymbolExpr, range(3000))]
    total = sum([symbol * 4 for symbol in reversed(symbols)], ZERO)
    simplified = simplify(total.floordiv(2), 0, len(symbols))
    assert repr(simplified) == " + ".join(f"{symbol} * 2" for symbol in symbols)
    assert (total + 1) % 4 is ONE


@pytest.mark.parametrize(
    "nest",
    [
        lambda inner: (inner + s1).floordiv(3),
        lambda inner: (inner * 3 + s1) % 1009,
        lambda inner: (inner + 1) * s1,
        lambda inner: (inner * 5) % s1 + 1,
    ],
)
def test_deep_nesting(nest):
    expr = s0
    for _ in range(200):
        expr = nest(expr)
    (simplified,) = simplify_with_ranges(AffineMap(0, 2, [simplify(expr, 0, 2)]), (UNKNOWN,) * 2).results
    assert simplified.evaluate((), [10**9, 7]) == expr.evaluate((), [10**9, 7])
    assert simplified.size < 2 * expr.size


def test_composition_stops_before_the_map_explodes():
    step = "affine_map<()[s0] -> (s0 floordiv 2 + s0 ceildiv 3)>"
    body = "\n".join(f"%v{index + 1} = affine.apply {step}()[%v{index}]" for index in range(60))
    program = tensoropt.parse(f"func.func @f(%v0: index) -> index {{\n{body}\nreturn %v60 : index\n}}")
    ops = [op for op in tensoropt.optimize(program, "canonicalize").root.walk() if op.dialect == "affine"]
    value = expected = 10**15
    for op in ops:
        (value,) = op.map.evaluate([value])
    for _ in range(60):
        expected = expected // 2 - (-expected // 3)
    assert value == expected
    assert 1 < len(ops) < 60
