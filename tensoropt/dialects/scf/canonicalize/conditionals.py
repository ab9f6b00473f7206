"""The fold and canonicalizations of `scf.if`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from tensoropt.dialects.arith.ops import AndI, Constant, Select, XOrI
from tensoropt.dialects.scf.ops import If, Yield, yield_of
from tensoropt.dialects.scf.utils.building import (
    is_defined_in,
    is_empty,
    move_blocks,
    replace_with_region,
    replace_yield,
)
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import FALSE, TRUE
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.facts import may_be_poison
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

_FEW_USERS = 16
_LONG_RUN = 16  # So many ifs merge in one step. Pair by pair, as in mlir-opt, takes quadratic time.


def _has_results(op: If) -> bool:
    return bool(op.results)


def _negated(condition: Value) -> Value | None:
    """The `c` of `c xor true`."""
    xor = condition.producer(XOrI)
    return xor.lhs if xor is not None and xor.rhs.constant is TRUE else None


def _yielded(region: Region) -> Sequence[Value]:
    return yield_of(region).operands if region.blocks else ()


def _yielded_pairs(op: If) -> list[tuple[Value, Value]]:
    return [*zip(_yielded(op.then_region), _yielded(op.else_region), strict=True)]


@fold(If, fed_by=XOrI)
def if_of_not(op: If) -> Folded:
    """if !c { a } else { b } -> if c { b } else { a }"""
    condition = _negated(op.condition)
    if condition is None or not op.else_region.blocks:
        return None
    op.set_operand(0, condition)
    op.regions = op.regions[::-1]
    return CHANGED


def _is_same_test(op: If, other: If) -> bool:
    """Or the opposite one."""
    return other.condition in (op.condition, _negated(op.condition)) or _negated(other.condition) is op.condition


def _neighbours(op: If, step: Callable[[Operation], Operation | None]) -> list[If]:
    """The ifs on the same test that adjoin it in one direction."""
    found, other = [], step(op)
    while isinstance(other, If) and _is_same_test(op, other):
        found.append(other)
        other = step(other)
    return found


@canonicalization(If)
def merge_adjacent_ifs(op: If, rewriter: Rewriter) -> Outcome:
    """if c { a } else { b }; if c { d } else { e } -> if c { a; d } else { b; e }, and likewise with !c."""
    earlier = _neighbours(op, lambda it: it.previous)
    if not earlier:
        return None
    ifs = [*reversed(earlier), op, *_neighbours(op, lambda it: it.next)]
    if len(ifs) < _LONG_RUN:
        ifs = [earlier[0], op]
    is_negated = ifs[0].condition is not op.condition
    pairs = [it.regions[:: 1 if (it.condition is not op.condition) == is_negated else -1] for it in ifs]
    sides = [*zip(*pairs, strict=True)]
    for regions in sides:
        is_on_side = partial(_is_within, set(regions))
        for source, region in zip(ifs, regions, strict=True):
            for result, value in zip(source.results, _yielded(region), strict=True):
                rewriter.replace_uses(result, value, is_on_side)

    merged = If.of(ifs[0].condition, [type_ for it in ifs for type_ in it.result_types])
    rewriter.before(ifs[-1]).insert(merged)
    for regions, target in zip(sides, merged.regions, strict=True):
        _concatenate([region for region in regions if region.blocks], target, rewriter)
    results = iter(merged.results)
    for source in ifs:
        rewriter.replace(source, islice(results, len(source.results)))
    return CHANGED


def _is_within(regions: set[Region], op: Operation) -> bool:
    while op.block is not None and (region := op.block.region) is not None and region.parent is not None:
        if region in regions:
            return True
        op = region.parent
    return False


def _concatenate(regions: Sequence[Region], target: Region, rewriter: Rewriter) -> None:
    """Moves their ops into the empty `target`, which then yields all that they did."""
    values = [value for region in regions for value in _yielded(region)]
    for region in regions:
        if target.blocks:
            end = yield_of(target)
            rewriter.at_end(target.entry).inline_block(region.entry)
            rewriter.erase(end)
        else:
            move_blocks(region, target)
    if len(regions) > 1:
        replace_yield(target.entry, values, rewriter)


@canonicalization(If)
def merge_nested_ifs(op: If, rewriter: Rewriter) -> Outcome:
    """if c { if d { a } } -> if c & d { a }, where the else regions at most yield, and yield the same."""
    inner = op.then_region.entry.first
    if not isinstance(inner, If) or inner.next is not op.then_region.entry.last:
        return None
    if not is_empty(op.else_region) or not is_empty(inner.else_region):
        return Skip("an else region does work")
    pairs, inner_pairs = _yielded_pairs(op), _yielded_pairs(inner)
    if any(taken.op is inner and inner_pairs[taken.index][1] is not other for taken, other in pairs):
        return Skip("the else regions yield different values")
    if may_be_poison(inner.condition):
        return Skip("the inner condition may be poison where the outer one is false")
    merged = If.of(rewriter.insert(AndI.of(op.condition, inner.condition)).result, op.result_types)
    merged.then_region.append(Block())
    rewriter.before(rewriter.insert(merged))
    # A value from outside depends on the outer condition alone.
    results = [
        result if taken.op is inner else rewriter.insert(Select.of(op.condition, taken, other)).result
        for result, (taken, other) in zip(merged.results, pairs, strict=True)
    ]
    body = merged.then_region.entry
    rewriter.at_end(body).inline_block(inner.then_region.entry)
    replace_yield(body, [inner_pairs[taken.index][0] if taken.op is inner else taken for taken, _ in pairs], rewriter)
    if pairs:
        merged.else_region.append(Block())
        rewriter.at_end(merged.else_region.entry).insert(Yield.of([other for _, other in pairs]))
    return results


@canonicalization(If)
def propagate_if_condition(op: If, rewriter: Rewriter) -> Outcome:
    """if c { use(c) } else { use(c) } -> if c { use(true) } else { use(false) }"""
    condition = op.condition
    if len(condition.users) == 1 or condition.producer(ConstantLike):
        return None
    # Many ifs may share one condition, and then it is cheaper to look inside than to place each user.
    if len(condition.users) > _FEW_USERS and sum(condition in nested.operands for nested in op.walk()) == 1:
        return None
    constants: dict[Region, Value] = {}
    for user in [*reversed(condition.users)]:
        for region, truth in zip(op.regions, (TRUE, FALSE), strict=True):
            if region.encloses(user.block):
                if region not in constants:
                    constants[region] = rewriter.insert(Constant.of(truth)).result
                user.set_operands([constants[region] if it is condition else it for it in user.operands])
                rewriter.notify_changed(user)
    return CHANGED if constants else None


@canonicalization(If, when=_has_results)
def if_to_select(op: If, rewriter: Rewriter) -> Outcome:
    """if c { yield x } else { yield y } -> select(c, x, y), for each result whose x and y come from outside."""
    pairs = _yielded_pairs(op)
    kept = [
        index
        for index, (taken, other) in enumerate(pairs)
        if is_defined_in(taken, op.then_region) or is_defined_in(other, op.else_region)
    ]
    if len(kept) == len(pairs):
        return None
    rest = rewriter.insert(If.of(op.condition, [op.result_types[index] for index in kept]))
    for source, target in zip(op.regions, rest.regions, strict=True):
        move_blocks(source, target)
    results = dict(zip(kept, rest.results, strict=True))
    rewriter.before(rest)
    for index, (taken, other) in enumerate(pairs):
        if index not in results:
            results[index] = taken if taken is other else rewriter.insert(Select.of(op.condition, taken, other)).result
    for side, region in enumerate(rest.regions):
        replace_yield(region.entry, [pairs[index][side] for index in kept], rewriter)
    return [results[index] for index in range(len(pairs))]


@canonicalization(If, when=lambda op: not op.results)
def drop_empty_else(op: If, rewriter: Rewriter) -> Outcome:
    """if c { a } else { } -> if c { a }"""
    if not op.else_region.blocks or not is_empty(op.else_region):
        return None
    new = rewriter.insert(If(op.form, op.operands, (Region(), Region())))
    move_blocks(op.then_region, new.then_region)
    return new


@canonicalization(If, fed_by=ConstantLike)
def if_of_constant(op: If, rewriter: Rewriter) -> Outcome:
    """if true { a } else { b } -> a, and likewise for false."""
    condition = op.condition.constant_int
    if condition is None:
        return None
    region = op.then_region if condition else op.else_region
    return replace_with_region(op, region, rewriter) if region.blocks else []


@canonicalization(If, when=_has_results)
def if_yielding_condition(op: If, rewriter: Rewriter) -> Outcome:
    """if c { yield true } else { yield false } -> c, and !c for the reverse, for each such result."""
    outcome = None
    for result, (taken, other) in zip(op.results, _yielded_pairs(op), strict=True):
        if not result.users or {taken.constant, other.constant} != {TRUE, FALSE}:
            continue
        value = op.condition
        if taken.constant is FALSE:
            value = rewriter.insert(XOrI.of(value, rewriter.insert(Constant.of(TRUE)).result)).result
        result.replace_uses_with(value)  # As in mlir-opt, the users wait for the next sweep.
        outcome = CHANGED
    return outcome
