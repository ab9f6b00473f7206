"""Loop-invariant code motion, out of any loop."""

from __future__ import annotations

from tensoropt.ir.blocks import Region
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import all_effects, is_pure
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.speculation import find_undefined, runs_with_loop

PATTERNS = PatternSet(is_greedy=False)


def hoist_invariant_code(loop: LoopLike, rewriter: Rewriter) -> None:
    """From this loop alone. To clear a nest, start with its innermost loop."""
    for region in loop.regions:
        for block in region.blocks:
            for op in block.ops():
                if _is_invariant(op, region):
                    rewriter.apply_first(PATTERNS, op)


def _is_invariant(op: Operation, region: Region) -> bool:
    """Of an op that stands directly in the region, so that a value in scope is either defined likewise or outside."""
    if op.is_terminator or op.depends_on_parent or _any_defined_in(op.operands, region):
        return False
    return not op.regions or not any(_any_defined_in(nested.operands, region) for nested in op.walk())


def _any_defined_in(values: tuple[Value, ...], region: Region) -> bool:
    for value in values:
        block = value.block
        if block is not None and block.region is region:
            return True
    return False


@PATTERNS.pattern(Operation)
def hoist_invariant_op(op: Operation, rewriter: Rewriter) -> Outcome:
    """loop { y = op(x) } -> y = op(x); loop { }, where x comes from outside the loop.

    The op must be pure. If some x makes it undefined, the loop must be sure to run it.
    """
    loop, region = op.parent, op.block.region if op.block else None
    if not isinstance(loop, LoopLike) or region is None or not _is_invariant(op, region):
        return None
    if not op.is_constant:
        if not is_pure(op):
            return Skip("it may touch memory") if all_effects(op) else Skip("it is not speculatable")
        if not runs_with_loop(op, rewriter) and (partial := find_undefined(op)):
            return Skip("the loop may not run it, and the op on {} may then be undefined", partial)
    rewriter.before(loop).move(op)
    return CHANGED
