"""Folds and canonicalizes `affine.if`."""

from __future__ import annotations

from tensoropt.dialects.affine.ops import Apply
from tensoropt.dialects.affine.utils.composition import compose
from tensoropt.dialects.affine.utils.operands import canonicalize_operands
from tensoropt.dialects.affine_loops.ops import If
from tensoropt.dialects.scf.utils.building import is_empty, replace_with_region
from tensoropt.ir.affine.expressions import ONE, ZERO
from tensoropt.ir.affine.maps import IntegerSet
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

# The only sets that mlir-opt takes to be everything and nothing.
_ALWAYS, _NEVER = ((ZERO, True),), ((ONE, True),)


@fold(If)
def compose_condition(op: If) -> Folded:
    """if set(apply(g)(x)) -> if (set . g)(x), with its operands made canonical."""
    map_, operands = op.condition.as_map, op.operands
    if any(operand.producer(Apply) for operand in operands):
        map_, operands = compose(map_, operands)
    map_, operands = canonicalize_operands(map_, operands)
    constraints = zip(map_.results, [is_equality for _, is_equality in op.condition.constraints], strict=True)
    condition = IntegerSet(map_.dim_count, map_.symbol_count, constraints)
    if condition is op.condition and operands == op.operands:
        return None
    op.update(condition=condition, condition_operands=operands)
    return CHANGED


@canonicalization(If, when=lambda op: not op.results)
def drop_empty_affine_else(op: If, rewriter: Rewriter) -> Outcome:
    """if set { a } else { } -> if set { a }"""
    if not op.else_region.blocks or not is_empty(op.else_region):
        return None
    rewriter.erase_block(op.else_region.entry)
    rewriter.notify_changed(op)
    return CHANGED


@canonicalization(If, when=lambda op: op.condition.constraints in (_ALWAYS, _NEVER))
def affine_if_of_trivial_set(op: If, rewriter: Rewriter) -> Outcome:
    """if (0 == 0) { a } else { b } -> a, and if (1 == 0) { a } else { b } -> b"""
    region = op.then_region if op.condition.constraints == _ALWAYS else op.else_region
    return replace_with_region(op, region, rewriter) if region.blocks else []
