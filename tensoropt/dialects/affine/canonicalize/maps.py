"""Canonicalizes `affine.apply`, `affine.min` and `affine.max`."""

from __future__ import annotations

from functools import cache

from tensoropt.dialects.affine.ops import Apply, Extremum, MapOp
from tensoropt.dialects.affine.utils.composition import concatenate, simplify_fully
from tensoropt.dialects.affine.utils.operands import Application, demote_symbols
from tensoropt.dialects.affine.utils.validity import has_dim_as_symbol
from tensoropt.ir.affine.flattening import CONSTANT, FlatExpr, NotFlattenableError
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


@canonicalization(Extremum, when=lambda op: len(op.map.results) == 1)
def extremum_of_one_result(op: Extremum, rewriter: Rewriter) -> Outcome:
    """min(f) -> apply(f), and the same for max."""
    if has_dim_as_symbol(op, op.map) and demote_symbols(op.map, op.operands).map is op.map:
        return Skip("an apply may not multiply or divide by an induction variable")
    return Apply.of(op.map, op.operands)


@canonicalization(Extremum, when=lambda op: len(set(op.map.results)) < len(op.map.results))
def drop_repeated_results(op: Extremum, rewriter: Rewriter) -> Outcome:
    """min(f, g, f) -> min(f, g), and the same for max."""
    return op.of(op.map.with_results(dict.fromkeys(op.map.results)), op.operands)


@canonicalization(Extremum, fed_by=Extremum)
def merge_extrema(op: Extremum, rewriter: Rewriter) -> Outcome:
    """min(min(f, g), h) -> min(h, f, g), and the same for max."""
    outer = Application(op.map, op.operands)
    kept, merged = [], []
    for result in op.map.results:
        operand = outer.operand_named(result)
        inner = operand and operand.producer(type(op))
        if inner:
            merged.append(Application(inner.map, inner.operands))
        else:
            kept.append(result)
    return op.of(*concatenate([Application(op.map.with_results(kept), op.operands), *merged])) if merged else None


@canonicalization(MapOp)
def compose_and_simplify_map(op: MapOp, rewriter: Rewriter) -> Outcome:
    """apply(f)(apply(g)(x)) -> apply(f . g)(x), simplified, and the same for min and max of an apply.

    Constant operands move into the map, unused and repeated ones go, and dims become symbols where they may.
    """
    map_, operands = simplify_fully(op.map, op.operands)
    return None if map_ is op.map and operands == op.operands else op.of(map_, operands)


@cache
def _in_order(map_: AffineMap) -> AffineMap:
    try:
        flat = {result: FlatExpr(result, map_.dim_count, map_.symbol_count) for result in map_.results}
    except NotFlattenableError:
        return map_
    if any(it.locals for it in flat.values()):  # Those have no order among themselves.
        return map_
    columns = [*range(map_.input_count), CONSTANT]
    return map_.with_results(sorted(map_.results, key=lambda it: [flat[it].row.get(column, 0) for column in columns]))


@canonicalization(Extremum, when=lambda op: _in_order(op.map) is not op.map)
def sort_results(op: Extremum, rewriter: Rewriter) -> Outcome:
    """min(d0, 4) -> min(4, d0): linear results go in the order of their coefficients. The same for max."""
    return op.of(_in_order(op.map), op.operands)
