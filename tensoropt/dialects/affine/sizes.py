"""What the affine ops say about sizes."""

from __future__ import annotations

import math

from tensoropt.dialects.affine.ops import Apply, DelinearizeIndex, Extremum, MapOp
from tensoropt.ir.affine.expressions import fits
from tensoropt.ir.indices import known_int
from tensoropt.rewrite.bounds import Bounds, bound_result
from tensoropt.rewrite.size_equality import Subexpression, Sum, index_definition
from tensoropt.rewrite.speculation import are_non_negative, meets_preconditions
from tensoropt.shapes.inequalities import Linear


def map_results(op: MapOp) -> list[Subexpression]:
    dims, symbols = op.operands[: op.map.dim_count], op.operands[op.map.dim_count :]
    return [Subexpression(result, dims, symbols) for result in op.map.results]


@index_definition.register
def _applied(op: Apply) -> Sum:
    return [(1, map_results(op)[0])]


@bound_result.register
def _bound_application(op: Apply, bounds: Bounds) -> Linear:
    return bounds.of(map_results(op)[0])


@bound_result.register
def _bound_extremum(op: Extremum, bounds: Bounds) -> Linear:
    return bounds.extremum(map_results(op), is_least=op.is_least)


@meets_preconditions.register
def _has_proper_basis(op: DelinearizeIndex) -> bool:
    """Each size must be positive, and their product must fit."""
    sizes = [known_int(size) or 0 for size in op.basis]
    if len(sizes) == 1:
        return are_non_negative([[(1, op.basis[0]), (-1, 1)]])
    return min(sizes, default=1) > 0 and fits(math.prod(sizes))
