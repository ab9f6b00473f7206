"""Fuses a reshape with a structured op by merging the op's loops, so that it works on the collapsed shape."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, wraps
from typing import NamedTuple

from tensoropt.dialects.arith.ops import DivSI, RemSI
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Copy, Generic, Structured
from tensoropt.dialects.linalg.ops import Index as IndexOp
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.dialects.linalg.transforms.fusion.bodies import index_ops
from tensoropt.dialects.linalg.transforms.fusion.reshapes import insert_with_loops, objection_to_reshaping
from tensoropt.dialects.linalg.utils.operands import init_use, mixed_loop_sizes, uses_fed_by
from tensoropt.dialects.tensor.ops import CollapseShape, ExpandShape
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC, MemRefType
from tensoropt.ir.indices import Index
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import Control, OpOperand, controlled, first_to_fire
from tensoropt.rewrite.patterns import CHANGED, OrderedPatterns, Outcome, Rewrite, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.reassociation import Reassociation
from tensoropt.shapes.strided_layout import has_identity_layout, strided_layout

Loops = tuple[int, ...]


class Collapsing(NamedTuple):
    op: Structured
    new_loops: list[Loops]  # For each, the old loops that it runs over, outermost first.
    maps: list[AffineMap]
    groupings: list[Reassociation]  # Of each operand's dims.


def plan_collapsing(op: Structured, wanted: Sequence[Loops]) -> Collapsing | Skip:
    """Merges each of these disjoint sequences of loops that can be merged."""
    if objection := objection_to_reshaping(op):
        return objection
    objections = {sequence: _objection_to_merging(op, sequence) for sequence in wanted if len(sequence) > 1}
    merged = [sequence for sequence, objection in objections.items() if objection is None]
    if not merged:
        return next(filter(None, objections.values()), None) or Skip("there are no loops to merge")
    others = set(range(len(op.iterator_types))).difference(*merged)
    new_loops = sorted(merged + [(loop,) for loop in others])
    starts = {sequence[0]: position for position, sequence in enumerate(new_loops)}
    dims = [[starts[loop] for loop in map_.projected_dims or () if loop in starts] for map_ in op.indexing_maps]
    maps = [AffineMap.projection(len(new_loops), it) for it in dims]
    groupings = [Reassociation.of_lengths([len(new_loops[dim]) for dim in it]) for it in dims]
    for value, groups in zip(op.operands, groupings, strict=True):
        if groups and not _can_collapse(value, groups):
            return Skip(f"the dims of its operand of type {value.type} may not lie one after the other")
    return Collapsing(op, new_loops, maps, groupings)


def _objection_to_merging(op: Structured, sequence: Loops) -> Skip | None:
    if len({op.iterator_types[loop] for loop in sequence}) > 1:
        return Skip(f"loops {[*sequence]} of the op on {{}} are not all of one kind", op)
    reductions = tuple([loop for loop, kind in enumerate(op.iterator_types) if kind == REDUCTION])
    if not _keeps_together(reductions, sequence):
        return Skip(f"merging loops {[*sequence]} of the op on {{}} would reorder its reduction", op)
    if not all(_keeps_together(map_.projected_dims or (), sequence) for map_ in op.indexing_maps):
        return Skip(f"an operand of the op on {{}} does not have loops {[*sequence]} side by side", op)
    return None


def _keeps_together(dims: Loops, sequence: Loops) -> bool:
    """Whether `dims` has all of the sequence in a row, or nothing of it."""
    start = next((position for position, dim in enumerate(dims) if dim in sequence), None)
    return start is None or dims[start : start + len(sequence)] == sequence


def _can_collapse(value: Value, groups: Reassociation) -> bool:
    type_ = value.type
    if not isinstance(type_, MemRefType) or has_identity_layout(type_) or len(groups) == type_.rank:
        return groups.can_collapse(value.shape)
    layout = strided_layout(type_)
    if layout is None or layout.collapsed(groups, type_.shape) is None:
        return False
    pairs = zip(groups.split(type_.shape), groups.split(layout.strides), strict=True)
    return all(len(sizes) == 1 or DYNAMIC not in sizes[1:] + strides for sizes, strides in pairs)


def collapse_loops(plan: Collapsing, rewriter: Rewriter) -> Structured:
    """Replaces the op by one with the merged loops, between collapses of its operands and expands of its results."""
    op = plan.op
    sizes = mixed_loop_sizes(op, rewriter.rewriting(op))
    operands = [_collapsed(value, groups, rewriter) for value, groups in zip(op.operands, plan.groupings, strict=True)]
    iterator_types = [op.iterator_types[sequence[0]] for sequence in plan.new_loops]
    new = insert_with_loops(op, operands, plan.maps, iterator_types, rewriter)
    if indices := index_ops(new.body, rewriter):
        values = _old_indices(plan.new_loops, sizes, rewriter.at_start(new.body))
        for index in indices:
            rewriter.replace(index, [values[index.dim]])

    rewriter.before(op)
    results: list[Value] = []
    for number, (result, type_) in enumerate(zip(new.results, op.result_types, strict=True), len(op.inputs)):
        if result.type is not type_:
            shape = [sizes[loop] for loop in op.indexing_maps[number].projected_dims or ()]
            result = rewriter.insert(ExpandShape.of(result, plan.groupings[number], shape, type_)).result
        results.append(result)
    rewriter.replace(op, results)
    return new


def _collapsed(value: Value, groups: Reassociation, rewriter: Rewriter) -> Value:
    if all(len(group) == 1 for group in groups):
        return value
    if not isinstance(value.type, MemRefType):
        return rewriter.insert(CollapseShape.of(value, groups)).result
    from tensoropt.dialects.memref.ops import CollapseShape as CollapseView  # Late, as most inputs have no memref.

    type_ = CollapseView.infer_type(value, groups)
    assert type_ is not None
    return rewriter.insert(CollapseView.of(value, groups, type_)).result


def _old_indices(new_loops: Sequence[Loops], sizes: Sequence[Index], rewriter: Rewriter) -> dict[int, Value]:
    values: dict[int, Value] = {}
    for position, (outermost, *inner) in enumerate(new_loops):
        rest = rewriter.insert(IndexOp.of(position)).result
        for loop in reversed(inner):
            size = index_value(rewriter, sizes[loop])
            values[loop] = rewriter.insert_folded(RemSI.of(rest, size))
            rest = rewriter.insert_folded(DivSI.of(rest, size))
        values[outermost] = rest
    return values


def _try_collapsing(use: OpOperand, link: OpOperand, rewriter: Rewriter, control: Control) -> Outcome:
    """`link` joins the op and a reshape, whose groups are those of the dims of `use`."""
    op, reshape = use.owner, link.producer if link is use else link.owner
    assert isinstance(op, Structured) and isinstance(reshape, CollapseShape | ExpandShape)
    dims = op.indexing_maps[use.number].projected_dims
    plan = control(link) or plan_collapsing(op, reshape.reassociation.split(dims) if dims else ())
    if isinstance(plan, Skip):
        return plan
    collapse_loops(plan, rewriter)
    return CHANGED


@controlled(Generic, fed_by=ExpandShape)
def sink_expand_by_collapsing(op: Generic, rewriter: Rewriter, control: Control) -> Outcome:
    """generic(expand(x), y) -> expand(generic(x, collapse(y))), with a loop for each dim of x."""
    uses = uses_fed_by(op, ExpandShape, inputs_only=False)
    return first_to_fire(_try_collapsing(use, use, rewriter, control) for use in uses)


@controlled(CollapseShape, fed_by=Generic)
def lift_collapse_by_collapsing(op: CollapseShape, rewriter: Rewriter, control: Control) -> Outcome:
    """collapse(generic(x)) -> generic(collapse(x)), with a loop for each collapsed dim."""
    return _try_collapsing(init_use(op.src), OpOperand(op, 0), rewriter, control)


def dimension_patterns(sequence: Loops) -> OrderedPatterns:
    pattern = wraps(collapse_given_loops)(partial(collapse_given_loops, sequence))
    return OrderedPatterns(Rewrite(pattern, (Generic, Copy)))


def collapse_given_loops(sequence: Loops, op: Structured, rewriter: Rewriter) -> Outcome:
    """op(x) -> expand(op(collapse(x))), with the given loops merged, for a generic or a copy."""
    if not sequence or max(sequence) >= len(op.iterator_types):
        return None
    plan = plan_collapsing(op, [sequence])
    if isinstance(plan, Skip):
        return plan
    collapse_loops(plan, rewriter)
    return CHANGED
