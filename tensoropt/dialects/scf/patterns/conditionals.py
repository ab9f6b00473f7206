"""The fold and canonicalizations of `scf.if`."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops import AndI, Constant, Select, XOrI
from tensoropt.dialects.scf.building import (
    is_defined_in,
    is_empty,
    may_feed_itself,
    move_blocks,
    replace_with_region,
    replace_yield,
)
from tensoropt.dialects.scf.ops import If, Yield, yield_of
from tensoropt.ir.attributes import FALSE, TRUE
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

_FEW_USERS = 16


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
    if condition is None or not op.else_region.blocks or (op.condition.op and may_feed_itself(op.condition.op)):
        return None
    op.set_operand(0, condition)
    op.regions = op.regions[::-1]
    return CHANGED


@canonicalization(If)
def merge_adjacent_ifs(op: If, rewriter: Rewriter) -> Outcome:
    """if c { a } else { b }; if c { d } else { e } -> if c { a; d } else { b; e }, and likewise with !c."""
    first = op.previous
    if not isinstance(first, If):
        return None
    if op.condition is first.condition:
        later_regions = op.regions
    elif _negated(op.condition) is first.condition or _negated(first.condition) is op.condition:
        later_regions = op.regions[::-1]
    else:
        return None
    for earlier, later in zip(first.regions, later_regions, strict=True):
        for result, value in zip(first.results, _yielded(earlier), strict=True):
            rewriter.replace_uses(result, value, lambda user: later.encloses(user.block))  # noqa: B023
    merged = rewriter.insert(If.of(first.condition, first.result_types + op.result_types))
    for earlier, later, target in zip(first.regions, later_regions, merged.regions, strict=True):
        move_blocks(earlier, target)
        if not target.blocks:
            move_blocks(later, target)
        elif later.blocks:
            end, values = yield_of(target), [*_yielded(target), *_yielded(later)]
            rewriter.at_end(target.entry).inline_block(later.entry)
            rewriter.erase(end)
            replace_yield(target.entry, values, rewriter)
    rewriter.replace(first, merged.results[: len(first.results)])
    return merged.results[len(first.results) :]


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
