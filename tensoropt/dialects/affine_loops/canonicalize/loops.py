"""Folds `affine.for` and `affine.parallel`, and keeps the uses of their induction variables valid."""

from __future__ import annotations

from itertools import groupby

from tensoropt.dialects.affine.ops import Apply, Min
from tensoropt.dialects.affine.utils.composition import compose, compose_canonically
from tensoropt.dialects.affine.utils.operands import Application, demote_symbols
from tensoropt.dialects.affine.utils.validity import has_dim_as_symbol
from tensoropt.dialects.affine_loops.ops import For, Parallel
from tensoropt.dialects.affine_loops.ops.control import constant_of
from tensoropt.dialects.scf.utils.building import is_empty
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.affine.ranges import without_dominated_results
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, fold, repair
from tensoropt.rewrite.rewriter import Rewriter


def _evaluated(bound: Application, *, is_least: bool) -> Application:
    results = bound.map.evaluate([operand.constant_int for operand in bound.operands])
    numbers = [result for result in results if result is not None]
    if len(numbers) < len(results) or constant_of(bound.map) is not None:
        return bound
    return Application(AffineMap(0, 0, [min(numbers) if is_least else max(numbers)]), ())


def _pruned(bound: Application, *, is_least: bool) -> Application:
    if not bound.operands:
        return bound
    return Application(without_dominated_results(bound.map, bound.ranges, is_least=is_least), bound.operands)


def _without_repeats(bound: Application) -> Application:
    """Like mlir-opt, it looks at neighbours only."""
    return Application(bound.map.with_results([result for result, _ in groupby(bound.map.results)]), bound.operands)


@fold(For)
def simplify_loop_bounds(op: For) -> Folded:
    """for i = max(f)(x) to min(g)(y) -> the same, with each bound a constant, or composed and simplified."""
    lower, upper = _evaluated(op.lower_bound, is_least=False), _evaluated(op.upper_bound, is_least=True)
    # As in mlir-opt, the upper bound is pruned before it is composed, and the lower one after.
    new_lower = _without_repeats(_pruned(compose_canonically(*lower), is_least=False))
    new_upper = _without_repeats(compose_canonically(*_pruned(upper, is_least=True)))
    # It also keeps the operands of a bound whose map stays.
    lower, upper = (old if new.map is old.map else new for old, new in ((lower, new_lower), (upper, new_upper)))
    if (lower, upper) == (op.lower_bound, op.upper_bound):
        return None
    op.update(
        lower_bound_map=lower.map,
        lower_bound_operands=lower.operands,
        upper_bound_map=upper.map,
        upper_bound_operands=upper.operands,
    )
    return CHANGED


@fold(For, when=lambda op: op.results)
def trivial_affine_for(op: For) -> Folded:
    """for with no trips -> its inits; that only yields outer values and what it carries -> those."""
    trips = op.trip_count
    if trips == 0:
        return op.init_args
    if not is_empty(op.region) or op.induction_var in op.yielded_values:
        return None
    inits: dict[Value, Value] = dict(zip(op.iter_args, op.init_args, strict=True))
    pairs = zip(op.yielded_values, op.iter_args, strict=True)
    changes = [value for value, argument in pairs if value is not argument]
    if (changes and trips is None) or (trips != 1 and any(value in inits for value in changes)):
        return Skip("the results depend on the number of trips")
    return [inits.get(value, value) for value in op.yielded_values]


@fold(Parallel)
def compose_band_bounds(op: Parallel) -> Folded:
    """parallel (i) = (f(apply(g)(x))) to ... -> parallel (i) = ((f . g)(x)) to ..., and the same for upper bounds."""
    lower, upper = compose(*op.lower), compose(*op.upper)
    if (lower, upper) == (op.lower, op.upper):
        return None
    op.update(lower_bounds_map=lower.map, upper_bounds_map=upper.map, map_operands=lower.operands + upper.operands)
    return CHANGED


@repair(Apply, when=lambda op: op.map.symbol_count)
def demote_induction_variable(op: Apply, rewriter: Rewriter) -> Outcome:
    """apply(f)[i] -> apply(f)(i), for an induction variable; or min(f)[i], which may multiply and divide by one."""
    if not has_dim_as_symbol(op, op.map):
        return None
    demoted = demote_symbols(op.map, op.operands)
    return (Min if demoted.map is op.map else Apply).of(*demoted)
