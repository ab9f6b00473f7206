"""Canonicalizations of `scf.forall`. An insert belongs to the output that is its destination, wherever it stands."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.scf.ops import Forall
from tensoropt.dialects.scf.utils.building import drop_results, move_body
from tensoropt.dialects.tensor.ops import Cast, Dim, InsertSlice, ParallelInsertSlice
from tensoropt.ir.indices import inline_constants
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


def _inserts(op: Forall) -> list[ParallelInsertSlice]:
    return [it for it in op.body.terminator.regions[0].entry if isinstance(it, ParallelInsertSlice)]


@canonicalization(Dim, fed_by=Forall, owner=Forall.name)
def dim_of_forall(op: Dim, rewriter: Rewriter) -> Outcome:
    """dim(forall shared_outs(o = x), i) -> dim(x, i)"""
    loop = op.source.producer(Forall)
    if loop is None:
        return None
    rewriter.set_operand(op, 0, loop.tied_init(op.source))
    return CHANGED


@canonicalization(Forall, fed_by=Cast)
def forall_of_cast(op: Forall, rewriter: Rewriter) -> Outcome:
    """forall shared_outs(o = cast(x)) -> cast(forall shared_outs(o = x)), so that x's static sizes reach the body."""
    casts = [output.producer(Cast) for output in op.outputs]
    outputs = [it.source if it and it.only_forgets_sizes else old for it, old in zip(casts, op.outputs, strict=True)]
    if outputs == list(op.outputs):
        return None
    inserts = [(insert, insert.dest.index - op.rank) for insert in _inserts(op)]
    if not all(insert.slice.in_bounds(outputs[index].shape) for insert, index in inserts):
        return Skip("an insert would be out of bounds of the static sizes")

    def cast_back(values: Sequence[Value]) -> list[Value]:
        return [
            value if output is old else rewriter.insert(Cast.of(value, old.type)).result
            for value, output, old in zip(values, outputs, op.outputs, strict=True)
        ]

    loop = rewriter.insert(Forall.of(op.lower_bounds, op.upper_bounds, op.steps, outputs, op.mapping))
    rewriter.at_end(loop.body)
    move_body(op.body, loop.body, [*loop.induction_vars, *cast_back(loop.output_args)], rewriter)
    for insert, index in inserts:
        insert.update(dest=loop.output_args[index])
    rewriter.notify_changed(loop)
    rewriter.after(loop)
    return cast_back(loop.results)


@canonicalization(Forall, fed_by=ConstantLike)
def forall_constant_bounds(op: Forall, rewriter: Rewriter) -> Outcome:
    """forall (i) in (constant 4) -> forall (i) in (4), and likewise for lower bounds and steps."""
    for field, indices in (("lower_bounds", op.lower_bounds), ("upper_bounds", op.upper_bounds), ("steps", op.steps)):
        folded = [*inline_constants(indices)]
        if folded != indices:
            rewriter.update(op, **{field: folded})
            return CHANGED
    return None


@canonicalization(Forall, when=lambda op: op.results)
def drop_unused_forall_outputs(op: Forall, rewriter: Rewriter) -> Outcome:
    """r = forall shared_outs(o = x) -> forall, with x for o and r, where r is unused or nothing is inserted into o."""
    dropped = [
        (result, argument, output)
        for result, argument, output in zip(op.results, op.output_args, op.outputs, strict=True)
        if not result.users or not any(isinstance(user, ParallelInsertSlice) for user in argument.users)
    ]
    if not dropped:
        return None
    for _, argument, _ in dropped:
        for insert in reversed(_inserts(op)):
            if insert.dest is argument:
                rewriter.erase(insert)
    for result, argument, output in dropped:
        rewriter.replace_uses(argument, output)
        rewriter.replace_uses(result, output)
    indices = [result.index for result, _, _ in dropped]
    op.body.erase_arguments([op.rank + index for index in indices])
    rewriter.update(op, outputs=[output for index, output in enumerate(op.outputs) if index not in indices])
    drop_results(op, indices, rewriter)
    return CHANGED


@canonicalization(Forall, when=lambda op: not op.mapping)
def drop_trivial_forall_dims(op: Forall, rewriter: Rewriter) -> Outcome:
    """forall with a dim of no trips -> its outputs; a dim of one trip -> its lower bound; with no dims -> its body."""
    trips = op.trip_counts
    if 0 in trips:
        return op.outputs
    kept = [dim for dim, count in enumerate(trips) if count != 1]
    if kept and len(kept) == op.rank:
        return None
    bounds = op.lower_bounds, op.upper_bounds, op.steps
    values: dict[Value, Value] = {
        it: index_value(rewriter, bounds[0][it.index]) for it in op.induction_vars if it.index not in kept
    }
    if not kept:
        return _inline_only_trip(op, [*values.values()], rewriter)
    lower, upper, steps = ([indices[dim] for dim in kept] for indices in bounds)
    loop = Forall.of(lower, upper, steps, op.outputs, op.mapping)
    loop.set_attributes(op.attributes)
    rewriter.at_end(rewriter.insert(loop).body)
    values.update(zip([it for it in op.body.arguments if it not in values], loop.body.arguments, strict=True))
    for nested in op.body:
        rewriter.clone(nested, values)
    return loop


def _inline_only_trip(op: Forall, indices: Sequence[Value], rewriter: Rewriter) -> Outcome:
    terminator, results = op.body.terminator, list(op.outputs)
    inserts = [(insert, insert.dest.index - op.rank) for insert in _inserts(op)]
    rewriter.inline_block(op.body, [*indices, *op.outputs])
    rewriter.after(op)
    for insert, index in inserts:
        results[index] = rewriter.insert(InsertSlice.of(insert.source, results[index], insert.slice)).result
    for old, new in zip(op.results, results, strict=True):
        rewriter.replace_uses(old, new)
    rewriter.erase(terminator)
    rewriter.erase(op)
    return CHANGED


@canonicalization(Forall, when=lambda op: op.mapping)
def forall_single_trip_index(op: Forall, rewriter: Rewriter) -> Outcome:
    """forall (i) in (1) { use(i) } -> forall (i) in (1) { use(0) }, for a dim that a device mapping keeps."""
    outcome = None
    for variable, lower, trips in zip(op.induction_vars, op.lower_bounds, op.trip_counts, strict=True):
        if trips == 1 and variable.users:
            rewriter.replace_uses(variable, index_value(rewriter, lower))
            outcome = CHANGED
    return outcome
