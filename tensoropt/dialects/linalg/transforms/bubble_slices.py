"""Moves a slice above the structured op that it is taken from, which then computes only that part."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.linalg.ops import Fill, Structured
from tensoropt.dialects.linalg.tiling.structured import StructuredTiling
from tensoropt.dialects.tensor.ops import ExtractSlice
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.affine.expressions import AffineExpr, DimExpr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import known_int
from tensoropt.ir.traits import all_effects
from tensoropt.rewrite.control import Control, OpOperand, controlled, only_use
from tensoropt.rewrite.patterns import OrderedPatterns, Outcome, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.loops import is_increasing_sum


@controlled(ExtractSlice, fed_by=Fill)
def swap_slice_with_fill(op: ExtractSlice, rewriter: Rewriter, control: Control) -> Outcome:
    """extract_slice(fill(v, init)) -> fill(v, extract_slice(init))"""
    fill = op.source.producer(Fill)
    if fill is None:
        return None
    if objection := control(OpOperand(op, 0)):
        return objection
    return Fill.of(fill.value, rewriter.insert(ExtractSlice.of(fill.output, op.slice, op.result.type)).result)


@controlled(ExtractSlice, fed_by=Structured)
def lift_slice_through_structured(op: ExtractSlice, rewriter: Rewriter, control: Control) -> Outcome:
    """extract_slice(op(x, init)) -> op(extract_slice(x), extract_slice(init)), for a structured op."""
    producer, part = op.source.producer(Structured), op.slice
    if producer is None:
        return None
    if part.dropped or not part.has_unit_strides:
        return Skip("it drops a dim or has a stride")
    loops = producer.indexing_maps[-1].projected_dims
    if len(producer.results) > 1 or loops is None:
        return Skip("the op on {} has several results, or a dim of its result has no loop of its own", producer)
    if all_effects(producer):
        return Skip("the body of the op on {} has effects", producer)
    for number, map_ in enumerate(producer.indexing_maps):
        if any(_uses_any(expr, loops) and not is_increasing_sum(expr) for expr in map_.results):
            return Skip(f"the op on {{}} reads operand {number} backwards, or by a quotient or a remainder", producer)
    if objection := control(OpOperand(op, 0)):
        return objection
    tiling = StructuredTiling(producer)
    tile = tiling.tile_for_slice(0, part, (DYNAMIC,) * part.rank, rewriter)
    if not all((known_int(size) or 0) > 0 for size in tile.sizes):
        tile = tile._replace(idle_loops=frozenset(range(tiling.loop_count)))
    return cast_to(op.result.type, tiling.tiled(tile, rewriter).values[0], rewriter)


def _uses_any(expr: AffineExpr, loops: Sequence[int]) -> bool:
    return any(isinstance(it, DimExpr) and it.position in loops for it in expr.walk())


WITH_FILL = OrderedPatterns(swap_slice_with_fill.under(only_use))
THROUGH_STRUCTURED = OrderedPatterns(lift_slice_through_structured.under(only_use))
