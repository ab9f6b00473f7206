"""Canonicalizes `affine.delinearize_index`. An outer bound is a promise that the first result is below it."""

from __future__ import annotations

from itertools import takewhile

from tensoropt.dialects.affine.ops import DelinearizeIndex, LinearizeIndex
from tensoropt.dialects.affine.utils.signs import is_within_bound
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


def _disjoint_source(op: DelinearizeIndex) -> LinearizeIndex | Skip | None:
    source = op.linear_index.producer(LinearizeIndex)
    if source is None:
        return None
    return source if source.disjoint else Skip("the linearize_index at {} is not disjoint", source)


def _convert_leading(
    source: LinearizeIndex, dropped_inputs: int, op: DelinearizeIndex, dropped_results: int, rewriter: Rewriter
) -> tuple[Value, ...]:
    """Repeats both ops without their last components."""
    inputs, bounds = source.multi_index[:-dropped_inputs], source.bounds[:-dropped_inputs]
    linear_index = rewriter.insert(LinearizeIndex.of(inputs, bounds, disjoint=True)).result
    return rewriter.insert(DelinearizeIndex.of(linear_index, op.bounds[:-dropped_results])).results


@canonicalization(DelinearizeIndex, fed_by=LinearizeIndex)
def delinearize_of_linearize(op: DelinearizeIndex, rewriter: Rewriter) -> Outcome:
    """delinearize(linearize disjoint [xs, y] by (as, c)) into (bs, c) -> delinearize(linearize [xs]) into (bs), y"""
    source = _disjoint_source(op)
    if not isinstance(source, LinearizeIndex):
        return source
    if source.bounds == op.bounds and op.static_basis:
        return source.multi_index
    last_to_first = zip(reversed(source.basis), reversed(op.basis), strict=False)
    shared = len([*takewhile(lambda sizes: sizes[0] == sizes[1], last_to_first)])
    if 0 < shared == source.component_count and not op.has_outer_bound and not is_within_bound(source, 0):
        shared -= 1  # A negative first index would borrow from the results before it.
    if not shared:
        return Skip("the two bases end differently")
    return _convert_leading(source, shared, op, shared, rewriter) + source.multi_index[-shared:]


@canonicalization(DelinearizeIndex, when=lambda op: 1 in op.static_basis)
def drop_unit_results(op: DelinearizeIndex, rewriter: Rewriter) -> Outcome:
    """delinearize(x) into (a, 1, b) -> i, 0, j where i, j = delinearize(x) into (a, b)"""
    zero = index_value(rewriter, 0)
    bounds = [bound for bound in op.bounds if bound != 1]
    others = iter(rewriter.insert(DelinearizeIndex.of(op.linear_index, bounds)).results if bounds else ())
    return [zero if bound == 1 else next(others) for bound in op.bounds]


@canonicalization(DelinearizeIndex, fed_by=LinearizeIndex)
def split_last_linearized(op: DelinearizeIndex, rewriter: Rewriter) -> Outcome:
    """delinearize(linearize disjoint [xs, y] by (as, c * d)) into (bs, c, d)
    -> delinearize(linearize [xs]) into (bs), delinearize(y) into (c, d)
    """
    source = _disjoint_source(op)
    if not isinstance(source, LinearizeIndex) or not source.static_basis:
        return None
    size, product, tail = source.static_basis[-1], 1, op.static_basis[:0]
    for factor in reversed(op.static_basis):
        if factor == DYNAMIC or product >= size:
            break
        product, tail = product * factor, (factor, *tail)
    if product != size or len(tail) < 2:
        return Skip("the last sizes do not multiply to the last one of the linearize_index at {}", source)
    leading = _convert_leading(source, 1, op, len(tail), rewriter)
    return leading + rewriter.insert(DelinearizeIndex.of(source.multi_index[-1], tail)).results
