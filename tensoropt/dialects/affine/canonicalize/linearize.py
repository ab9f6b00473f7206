"""Canonicalizes `affine.linearize_index`."""

from __future__ import annotations

import math
from typing import NamedTuple

from tensoropt.dialects.affine.ops import Apply, Bounds, DelinearizeIndex, LinearizeIndex
from tensoropt.dialects.affine.utils.signs import is_within_bound
from tensoropt.dialects.arith.ops import Constant
from tensoropt.ir.affine.expressions import MAX_CONSTANT, ONE, AffineExpr, ConstantExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


class _Run(NamedTuple):
    """Consecutive inputs of a linearize_index that are consecutive results of `source`, with the same sizes."""

    source: DelinearizeIndex
    inputs: slice
    results: slice

    @property
    def is_whole(self) -> bool:
        return self.results == slice(0, len(self.source.results))


@canonicalization(LinearizeIndex, fed_by=DelinearizeIndex)
def linearize_of_delinearize(op: LinearizeIndex, rewriter: Rewriter) -> Outcome:
    """linearize([.., i, j, ..]) by (.., a, b, ..) -> linearize([.., k, ..]) by (.., a * b, ..)
    where .., i, j, .. = delinearize(x) into (.., a, b, ..) and .., k, .. = delinearize(x) into (.., a * b, ..)
    """
    runs = _find_runs(op)
    if not runs:
        return Skip("no two neighbouring inputs are neighbouring results with the same sizes")
    inputs, bounds = list(op.multi_index), op.bounds
    merges = [_merge(op, run, rewriter) for run in runs]
    for run, (index, bound, _) in reversed([*zip(runs, merges, strict=True)]):
        inputs[run.inputs], bounds[run.inputs] = [index], [bound]
    rewriter.replace(op, rewriter.before(op).insert(LinearizeIndex.of(inputs, bounds, disjoint=op.disjoint)).results)
    for run, (_, _, results) in zip(runs, merges, strict=True):
        if results:
            rewriter.replace(run.source, results)
    return CHANGED


def _find_runs(op: LinearizeIndex) -> list[_Run]:
    """At most one for each source, since merging a run replaces its source."""
    runs: dict[DelinearizeIndex, _Run] = {}
    start = 0
    while start < len(op.multi_index):
        run = _run_from(op, start)
        if run and run.source not in runs and _can_merge(op, run):
            runs[run.source] = run
            start = run.inputs.stop
        else:
            start += 1
    return list(runs.values())


def _run_from(op: LinearizeIndex, start: int) -> _Run | None:
    inputs, first = op.multi_index, op.multi_index[start].index
    source = inputs[start].producer(DelinearizeIndex)
    if source is None:
        return None
    ours, theirs = op.bounds[start:], source.bounds[first:]
    # The first bound does not matter at the front of both ops, and `disjoint` vouches for one that the source lacks.
    if ours[0] != theirs[0] and (start, first) != (0, 0) and not (op.disjoint and theirs[0] is None):
        return None
    length, longest = 1, min(len(ours), len(theirs))
    while (
        length < longest and inputs[start + length] is source.results[first + length] and ours[length] == theirs[length]
    ):
        length += 1
    return _Run(source, slice(start, start + length), slice(first, first + length)) if length > 1 else None


def _can_merge(op: LinearizeIndex, run: _Run) -> bool:
    """Whether the linearize_index's bounds for the run can be used, and multiplied, where its source stands."""
    for bounds in (op.bounds[run.inputs], _split_bounds(op, run)):
        numbers = [number for bound in bounds if bound is not None and (number := known_int(bound)) is not None]
        if abs(math.prod(numbers)) > MAX_CONSTANT:
            return False
    outer = op.bounds[run.inputs.start]
    if isinstance(outer, Value) and not Dominance().is_available(outer, run.source):
        return False
    return run.is_whole or min(numbers, default=1) > 0  # A delinearize_index takes positive ones only.


def _split_bounds(op: LinearizeIndex, run: _Run) -> Bounds:
    """The bounds by which new delinearize_index ops may split the run.

    Their first is a promise about all the source's results. The bound that the linearize_index gives is mere advice,
    and under `disjoint` a promise about that op's own result alone.
    """
    source = run.source
    ours, theirs = op.bounds[run.inputs], source.bounds[run.results]
    advised, promised = (None if it is None else known_int(it) for it in (ours[0], theirs[0]))
    if advised is None:
        return ours if ours[0] is None else theirs
    is_implied = promised is not None and advised >= promised
    stays_in_op = (
        is_within_bound(op, run.inputs.start)
        and all(user is op for result in source.results for user in result.users)
        and not source.dynamic_basis
        and 0 < advised * math.prod(source.static_basis) <= MAX_CONSTANT
    )
    return ours if is_implied or stays_in_op else theirs


def _merge(op: LinearizeIndex, run: _Run, rewriter: Rewriter) -> tuple[Value, Index | None, tuple[Value, ...]]:
    """The one index that stands for the run, its bound, and new values for the source's results if it needs any."""
    source, results = run.source, run.results
    product = _product(op.bounds[run.inputs], rewriter.before(source))
    if run.is_whole:
        return source.linear_index, product, ()
    bounds, coarse_bounds = _split_bounds(op, run), source.bounds
    coarse_bounds[results] = [product if bounds == op.bounds[run.inputs] else _product(bounds, rewriter)]
    coarse = rewriter.insert(DelinearizeIndex.of(source.linear_index, coarse_bounds)).results
    index = coarse[results.start]
    fine = rewriter.insert(DelinearizeIndex.of(index, bounds)).results
    return index, product, coarse[: results.start] + fine + coarse[results.start + 1 :]


def _product(bounds: Bounds, rewriter: Rewriter) -> Index | None:
    product: AffineExpr = ONE
    symbols: list[Value] = []
    for bound in bounds:
        if bound is None:
            return None
        if (number := known_int(bound)) is not None:
            product *= number
        elif isinstance(bound, Value):
            product *= SymbolExpr(len(symbols))
            symbols.append(bound)
    if isinstance(product, ConstantExpr):
        return product.value
    return rewriter.insert(Apply.of(AffineMap(0, len(symbols), [product]), symbols)).result


@canonicalization(LinearizeIndex, fed_by=ConstantLike, when=lambda op: op.multi_index)
def drop_leading_zero(op: LinearizeIndex, rewriter: Rewriter) -> Outcome:
    """linearize([0, xs]) by (a, bs) -> linearize([xs]) by (bs)"""
    if op.multi_index[0].constant_int != 0:
        return None
    return LinearizeIndex.of(op.multi_index[1:], op.bounds[1:], disjoint=op.disjoint)


@canonicalization(LinearizeIndex, when=lambda op: 1 in op.static_basis)
def drop_unit_inputs(op: LinearizeIndex, rewriter: Rewriter) -> Outcome:
    """linearize([x, y, z]) by (a, 1, b) -> linearize([x, z]) by (a, b), if it is disjoint or y is 0."""
    kept = [
        (index, bound)
        for position, (index, bound) in enumerate(zip(op.multi_index, op.bounds, strict=True))
        if bound != 1 or not (index.constant_int == 0 or is_within_bound(op, position))
    ]
    if len(kept) == len(op.multi_index):
        if op.disjoint:
            return Skip("the first input may be negative, even in a disjoint op")
        return Skip("the op is not disjoint, so an input whose size is 1 need not be 0")
    if not kept:
        return Constant.index(0)
    return LinearizeIndex.of([index for index, _ in kept], [bound for _, bound in kept], disjoint=op.disjoint)
