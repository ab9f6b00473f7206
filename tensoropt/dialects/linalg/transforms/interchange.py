"""Puts the loops of a generic into another order."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.affine.ops import Apply
from tensoropt.dialects.linalg.ops import Generic, Index
from tensoropt.dialects.linalg.tiling.ordering import objection_to_order, reorders_floats
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.packing import inverse


def interchange(op: Generic, rewriter: Rewriter, order: Sequence[int]) -> Generic | Skip:
    """generic(loops) -> generic(the loop order[i] at each place i)"""
    steps = (1,) * len(order)  # The iterations run as tiles of that size would.
    if objection := objection_to_order(op, steps, order):
        return objection
    rewriter.changes_rounding = reorders_floats(op, steps, order)
    old_loops = AffineMap.projection(len(order), inverse(order))
    maps = [map_.compose(old_loops) for map_ in op.indexing_maps]
    rewriter.update(op, indexing_maps=maps, iterator_types=[op.iterator_types[loop] for loop in order])
    for index in [it for it in op.body if isinstance(it, Index)]:
        rewriter.rewriting(index)
        indices = [rewriter.insert(Index.of(loop)).result for loop in range(len(order))]
        old = Apply.of(old_loops.with_results([old_loops.results[index.dim]]), indices)
        rewriter.replace(index, rewriter.insert(old).results)
    return op
