"""`--scf-forall-to-for`."""

from __future__ import annotations

from collections import Counter

from tensoropt.dialects.affine.ops import Apply
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.scf.ops import For, Forall, Yield
from tensoropt.dialects.tensor.ops import ExtractSlice, InsertSlice, ParallelInsertSlice
from tensoropt.ir.affine.expressions import DimExpr, SymbolExpr, split_constant
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.values import Value
from tensoropt.rewrite.bounds import Bounds
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import Slice

PATTERNS = PatternSet(is_greedy=False)


@PATTERNS.pattern(Forall)
def forall_to_for(op: Forall, rewriter: Rewriter) -> Outcome:
    """forall (i, j) shared_outs(o = x) { parallel_insert(v, o) } -> for i (o = x) { for j { yield insert(v, o) } }"""
    lower_forall(op, rewriter)
    return CHANGED


def lower_forall(op: Forall, rewriter: Rewriter) -> list[For]:
    """Replaces it by a nest of loops, and returns them from the outermost in."""
    rewriter.rewriting(op)
    bounds = [[index_value(rewriter, it) for it in its] for its in (op.lower_bounds, op.upper_bounds, op.steps)]
    loops: list[For] = []
    carried: list[Value] = list(op.outputs)
    for lower, upper, step in zip(*bounds, strict=True):
        loops.append(rewriter.insert(For.of(lower, upper, step, carried)))
        carried = list(loops[-1].iter_args)
        rewriter.at_end(loops[-1].body)

    terminator = op.body.terminator
    inserts = [
        (it, it.dest.index - op.rank) for it in terminator.regions[0].entry if isinstance(it, ParallelInsertSlice)
    ]
    _read_own_slices_in_place(op, inserts, carried, rewriter)
    rewriter.inline_block(op.body, [*[loop.induction_var for loop in loops], *op.outputs])
    for insert, index in inserts:
        carried[index] = rewriter.insert(InsertSlice.of(insert.source, carried[index], insert.slice)).result
    for loop in reversed(loops):
        rewriter.at_end(loop.body).insert(Yield.of(carried))
        carried = list(loop.results)
    rewriter.erase(terminator)
    rewriter.replace(op, carried)
    return loops


def _read_own_slices_in_place(
    op: Forall, inserts: list[tuple[ParallelInsertSlice, int]], carried: list[Value], rewriter: Rewriter
) -> None:
    """A thread sees each output as it was before the loop.

    A slice that it alone overwrites is still like that in the carried tensor. Reading it from there lets
    bufferization work in place.
    """
    counts = Counter(index for _, index in inserts)
    for insert, index in inserts:
        if counts[index] == 1 and all(_separates_threads(op, it, insert.slice) for it in op.induction_vars):
            for user in [*insert.dest.users]:
                if isinstance(user, ExtractSlice) and user.has_same_slice(insert):
                    rewriter.set_operand(user, 0, carried[index])


def _separates_threads(op: Forall, variable: Value, slice_: Slice) -> bool:
    """Whether each step of the induction variable moves the slice by at least its own size, along some dim."""
    step = known_int(op.steps[variable.index]) or 0
    for offset, size, stride in zip(slice_.offsets, slice_.sizes, slice_.strides, strict=True):
        scale = _scale_of(variable, offset)
        if step > 0 and scale and known_int(stride) == 1 and Bounds().is_at_most(size, scale * step):
            return True
    return op.trip_counts[variable.index] == 1


def _scale_of(variable: Value, offset: Index) -> int | None:
    """c, if the offset is the variable times c."""
    if offset is variable:
        return 1
    apply = offset.producer(Apply) if isinstance(offset, Value) else None
    if apply is None or apply.operands != (variable,) or not (scaled := split_constant("*", apply.map.results[0])):
        return None
    return scaled[1] if isinstance(scaled[0], DimExpr | SymbolExpr) and scaled[1] > 0 else None
