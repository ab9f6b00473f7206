"""Fuses a reshape with a structured op by splitting the op's loops, so that it works on the expanded shape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Index as IndexOp
from tensoropt.dialects.linalg.ops import Structured
from tensoropt.dialects.linalg.transforms.fusion.bodies import index_ops
from tensoropt.dialects.linalg.transforms.fusion.reshapes import (
    insert_with_loops,
    objection_to_reshaping,
    plan_hoisting,
)
from tensoropt.dialects.linalg.utils.operands import init_use, mixed_loop_sizes, uses_fed_by
from tensoropt.dialects.tensor.ops import CollapseShape, ExpandShape
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.affine.expressions import DimExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import Control, OpOperand, controlled, first_to_fire
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.reassociation import Reassociation, size_product

_Size = TypeVar("_Size", int, Index)


class Expansion(NamedTuple):
    op: Structured
    number: int  # The operand that `reshape` gives, or whose result it takes.
    reshape: CollapseShape | ExpandShape
    hoisted: list[Operation]  # What computes the sizes of an expand, and must move above the op.


def plan_expansion(use: OpOperand, reshape: CollapseShape | ExpandShape, rewriter: Rewriter) -> Expansion | Skip:
    """`use` is the input that a collapse gives, or the output whose result an expand takes."""
    op = use.owner
    assert isinstance(op, Structured)
    if objection := objection_to_reshaping(op):
        return objection
    if not reshape.reassociation:
        return Skip("the reshape on {} has no dim to split", reshape)
    plan = Expansion(op, use.number, reshape, [])
    expanded = reshape.static_output_shape if isinstance(reshape, ExpandShape) else reshape.src.shape
    loop_shapes = _split_loops(plan, expanded, op.loop_sizes)
    for map_, shape in zip(op.indexing_maps, op.shapes, strict=True):
        if tuple([size_product(loop_shapes[loop]) for loop in _loops_of(map_)]) != shape:
            return Skip("the operands of the op on {} differ in which sizes are static", op)
    if isinstance(reshape, CollapseShape):
        return plan
    hoisted = plan_hoisting(reshape, reshape.output_shape, op, rewriter)
    return hoisted if isinstance(hoisted, Skip) else plan._replace(hoisted=hoisted)


def _loops_of(map_: AffineMap) -> tuple[int, ...]:
    assert map_.projected_dims is not None
    return map_.projected_dims


def _split_loops(plan: Expansion, expanded: Sequence[_Size], loop_sizes: Sequence[_Size]) -> list[tuple[_Size, ...]]:
    """For each loop, the sizes of the loops that it becomes."""
    loops = _loops_of(plan.op.indexing_maps[plan.number])
    split = dict(zip(loops, plan.reshape.reassociation.split(expanded), strict=True))
    return [split.get(loop, (size,)) for loop, size in enumerate(loop_sizes)]


def expand_loops(plan: Expansion, rewriter: Rewriter) -> Structured:
    """Replaces the op by one with the split loops, between expands of its operands and collapses of its results."""
    op, reshape = plan.op, plan.reshape
    rewriter.rewriting(op)
    for moved in plan.hoisted:
        rewriter.move(moved)
    expanded = reshape.mixed_output_shape if isinstance(reshape, ExpandShape) else mixed_sizes(rewriter, reshape.src)
    sizes = _split_loops(plan, expanded, mixed_loop_sizes(op, rewriter))
    new_loops = Reassociation.of_lengths(map(len, sizes))
    operands, maps, groupings = [], [], []
    for number, (value, map_) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
        loops = _loops_of(map_)
        groups = Reassociation.of_lengths([len(sizes[loop]) for loop in loops])
        if number == plan.number and isinstance(reshape, CollapseShape):
            value = reshape.src
        elif any(len(group) > 1 for group in groups):
            value = rewriter.insert(ExpandShape.of(value, groups, [it for loop in loops for it in sizes[loop]])).result
        operands.append(value)
        maps.append(AffineMap.projection(sum(map(len, sizes)), [it for loop in loops for it in new_loops[loop]]))
        groupings.append(groups)
    iterator_types = [kind for kind, group in zip(op.iterator_types, new_loops, strict=True) for _ in group]
    new = insert_with_loops(op, operands, maps, iterator_types, rewriter)
    for index in index_ops(new.body, rewriter):
        if new_loops[index.dim] != (index.dim,):
            rewriter.replace(index, [_linear_index(new_loops[index.dim], sizes[index.dim], rewriter.after(index))])

    rewriter.before(op)
    results = [
        result if result.type is type_ else rewriter.insert(CollapseShape.of(result, groups, type_)).result
        for result, type_, groups in zip(new.results, op.result_types, groupings[len(op.inputs) :], strict=True)
    ]
    if isinstance(reshape, ExpandShape):
        result = new.results[reshape.src.index]
        rewriter.replace(reshape, [cast_to(reshape.result.type, result, rewriter)])
    rewriter.replace(op, results)
    return new


def _linear_index(loops: Sequence[int], sizes: Sequence[Index], rewriter: Rewriter) -> Value:
    inner = [rewriter.insert(IndexOp.of(loop)).result for loop in loops[1:]]
    linear: Index = rewriter.insert(IndexOp.of(loops[0])).result
    for index, size in zip(inner, sizes[1:], strict=True):
        linear = apply_folded(rewriter, DimExpr(0) + DimExpr(1) * SymbolExpr(0), [index, linear, size])
    return index_value(rewriter, linear)


def _try_expansion(
    use: OpOperand, link: OpOperand, reshape: Operation, rewriter: Rewriter, control: Control
) -> Outcome:
    assert isinstance(reshape, CollapseShape | ExpandShape)
    plan = control(link) or plan_expansion(use, reshape, rewriter)
    if isinstance(plan, Skip):
        return plan
    expand_loops(plan, rewriter)
    return CHANGED


@controlled(Structured, fed_by=CollapseShape)
def sink_collapse_by_expansion(op: Structured, rewriter: Rewriter, control: Control) -> Outcome:
    """op(collapse(x), y) -> collapse(op(x, expand(y))), with a loop for each dim of x."""
    uses = uses_fed_by(op, CollapseShape)
    return first_to_fire(_try_expansion(use, use, use.producer, rewriter, control) for use in uses)


@controlled(ExpandShape, fed_by=Structured)
def lift_expand_by_expansion(op: ExpandShape, rewriter: Rewriter, control: Control) -> Outcome:
    """expand(op(x)) -> op(expand(x)), with a loop for each expanded dim."""
    return _try_expansion(init_use(op.src), OpOperand(op, 0), op, rewriter, control)
