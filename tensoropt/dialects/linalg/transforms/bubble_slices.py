"""Moves a slice above the structured op that it is taken from, which then computes only that part."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.affine.utils.building import apply_composed, apply_folded, max_folded, min_folded
from tensoropt.dialects.linalg.ops import Fill, Structured
from tensoropt.dialects.linalg.ops import Index as LoopIndex
from tensoropt.dialects.linalg.utils.operands import mixed_loop_sizes
from tensoropt.dialects.tensor.ops import ExtractSlice
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.dialects.tensor.utils.slice_building import extract_part
from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr, DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.cloning import Cloner, rebuild
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.traits import all_effects
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import Control, OpOperand, controlled, only_use
from tensoropt.rewrite.patterns import OrderedPatterns, Outcome, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_size
from tensoropt.shapes.arithmetic import D0, D1, S0, S1, S2
from tensoropt.shapes.loops import is_increasing_sum
from tensoropt.shapes.slices import Slice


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
    sizes = mixed_loop_sizes(producer, rewriter)
    offsets: list[Index] = [0] * len(sizes)
    for loop, offset, size in zip(loops, part.offsets, part.sizes, strict=True):
        offsets[loop], sizes[loop] = offset, size
    new = slice_structured(producer, offsets, sizes, rewriter)
    return cast_to(op.result.type, new.result, rewriter)


def _uses_any(expr: AffineExpr, loops: Sequence[int]) -> bool:
    return any(isinstance(it, DimExpr) and it.position in loops for it in expr.walk())


def slice_structured(
    op: Structured, offsets: Sequence[Index], sizes: Sequence[Index], rewriter: Rewriter
) -> Structured:
    """Inserts a copy of an op on tensors that runs only that box of its iterations, on slices of its operands.

    A dim that is not indexed by an increasing sum of loops is taken whole, so the box must cover its loops.
    """
    operands = [
        _accessed_part(operand, map_, offsets, sizes, rewriter) if map_.results else operand
        for operand, map_ in zip(op.operands, op.indexing_maps, strict=True)
    ]
    new = rewriter.insert(rebuild(op, operands, regions=[Cloner().region(op.regions[0])]))
    for index in [it for it in new.body if isinstance(it, LoopIndex) and known_int(offsets[it.dim]) != 0]:
        from_zero = rewriter.before(index).clone(index).result
        rewriter.replace(index, [apply_composed(rewriter, D0 + D1, [from_zero, offsets[index.dim]])])
    rewriter.after(new)
    return new


def _accessed_part(
    operand: Value, map_: AffineMap, offsets: Sequence[Index], sizes: Sequence[Index], rewriter: Rewriter
) -> Value:
    firsts, lasts = [ConstantExpr(0)] * len(sizes), [DimExpr(loop) - 1 for loop in range(len(sizes))]
    may_be_empty = not all((known_int(size) or 0) > 0 for size in sizes)
    starts: list[Index] = []
    lengths: list[Index] = []
    start: Index
    for dim, expr in enumerate(map_.results):
        if isinstance(expr, ConstantExpr) or not is_increasing_sum(expr):
            start, length = 0, mixed_size(rewriter, operand, dim)
        else:
            start = apply_folded(rewriter, map_.with_results([expr - expr.substitute(firsts)]), offsets)
            length = apply_folded(rewriter, map_.with_results([expr.substitute(lasts) + 1]), sizes)
            if may_be_empty and not isinstance(expr, DimExpr):
                # Without iterations, nothing says that the operand is that large.
                start = max_folded(rewriter, [S0, ConstantExpr(0)], [start])
                length = min_folded(rewriter, [S0, S1 - S2], [length, mixed_size(rewriter, operand, dim), start])
                length = max_folded(rewriter, [S0, ConstantExpr(0)], [length])
        starts.append(start)
        lengths.append(length)
    return extract_part(operand, Slice.of(starts, lengths), rewriter)


WITH_FILL = OrderedPatterns(swap_slice_with_fill.under(only_use))
THROUGH_STRUCTURED = OrderedPatterns(lift_slice_through_structured.under(only_use))
