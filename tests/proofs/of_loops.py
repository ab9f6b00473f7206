"""Proofs of the rules for which elements a nest of loops reaches."""

from proofs.elements import any_index, equal
from proofs.solver import all_of, choose, claim
from proofs.statements import Twin, proof
from proofs.terms import evaluate, some_type_of, unknowns
from tensoropt.ir.affine.expressions import ConstantExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.shapes import loops
from tensoropt.shapes.arithmetic import D0, D1, D2


@proof(
    "Two loops; maps of rank 2, over 6 index expressions",
    Twin(loops.reaches_no_element_twice, "(0, 1)", "(0, 1, 2)"),
    Twin(loops._scaled_loop, 'expr.operator in "+*" and ', ""),
    rewrites="move_init_to_input",
)
def elements_reached_once():
    """Where loops are said to reach no element twice, two iterations that index the same one are the same."""
    exprs = [choose([D0, D1 * 3 + 1, D0 + D1, D0 % 2]), choose([D1, D0, ConstantExpr(0)])]
    sizes = unknowns("extent", 2, 0)
    if loops.reaches_no_element_twice(AffineMap(2, 0, exprs), some_type_of(sizes)):
        first, second = any_index(sizes), any_index(sizes)
        claim(equal(first, second), given=all_of(evaluate(it, first) == evaluate(it, second) for it in exprs))


@proof(
    "Sums of three loops, with coefficients 0, 1, 2 and 6",
    Twin(loops._digits, "stride * sizes[loop] >", "stride * (sizes[loop] - 1) >"),
)
def revisiting_loops():
    """Two iterations that index the same element differ only in the loops that are said to revisit it."""
    expr = D0 * choose([0, 1, 2]) + D1 * choose([0, 1, 6]) + D2 * choose([0, 2])
    sizes = unknowns("extent", 3, 1)
    revisiting = loops.revisiting_loops(AffineMap(3, 0, [expr]), some_type_of(sizes))
    first, second = any_index(sizes), any_index(sizes)
    others = [first[loop] == second[loop] for loop in range(3) if loop not in revisiting]
    claim(all_of(others), given=evaluate(expr, first) == evaluate(expr, second))
