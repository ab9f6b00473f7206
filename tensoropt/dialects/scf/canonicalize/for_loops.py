"""Canonicalizations of `scf.for`."""

from __future__ import annotations

from tensoropt.dialects.scf.ops import For
from tensoropt.dialects.scf.utils.building import is_defined_in, is_empty, move_body, replace_with_region, replace_yield
from tensoropt.dialects.scf.utils.kept_sizes import always_has_size
from tensoropt.dialects.tensor.ops import Cast
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


@canonicalization(For)
def trivial_for(op: For, rewriter: Rewriter) -> Outcome:
    """for with no trips -> its inits; with one trip -> its body; that only yields outer values -> those."""
    trips = op.trip_count
    if trips is None:
        return None
    if trips == 0:
        return op.init_args
    region = op.regions[0]
    if trips == 1:
        return replace_with_region(op, region, rewriter, [op.lower_bound, *op.init_args])
    if is_empty(region) and not any(is_defined_in(value, region) for value in op.yielded_values):
        return op.yielded_values
    return None


@canonicalization(For, fed_by=Cast)
def for_of_cast(op: For, rewriter: Rewriter) -> Outcome:
    """for iter_args(a = cast(x)) -> cast(for iter_args(a = x)), where the body provably keeps x's static sizes."""
    outcome = None
    for index, (init, result) in enumerate(zip(op.init_args, op.results, strict=True)):
        cast = init.producer(Cast)
        if cast is None or cast.source.type is init.type or not cast.only_forgets_sizes or not result.has_one_use:
            continue
        sizes = enumerate(cast.source.shape)
        if all(size == DYNAMIC or always_has_size(result, dim, size) for dim, size in sizes):
            return _carry_uncast(op, index, cast.source, rewriter)
        outcome = Skip("the body may change the sizes that the cast at {} forgets", cast)
    return outcome


def _carry_uncast(op: For, index: int, init: Value, rewriter: Rewriter) -> list[Value]:
    def cast_one(values: list[Value], position: int, like: Value) -> list[Value]:
        values[position] = rewriter.insert(Cast.of(values[position], like.type)).result
        return values

    inits, old = list(op.init_args), op.results[index]
    inits[index] = init
    types = [value.type for value in inits]
    loop = rebuild(op, [*op.operands[:3], *inits], types, [Region(Block([op.step.type, *types]))])
    body = rewriter.insert(loop).body
    rewriter.at_end(body)
    move_body(op.body, body, cast_one([*body.arguments], 1 + index, old), rewriter)
    rewriter.before(body.terminator)
    replace_yield(body, cast_one([*loop.yielded_values], index, init), rewriter)
    rewriter.after(loop)
    return cast_one([*loop.results], index, old)
