"""The passes that visit each loop once, from the innermost out."""

from __future__ import annotations

from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.passes.run import PassRun
from tensoropt.rewrite.code_motion import hoist_invariant_code
from tensoropt.rewrite.driver import step_rewriter


def hoist_from_loops(root: Operation, run: PassRun) -> None:
    rewriter = step_rewriter(run.listeners)
    for loop in root.walk_inside_out(LoopLike):
        hoist_invariant_code(loop, rewriter)


def apply_inside_out(root: Operation, run: PassRun) -> None:
    rewriter, patterns = step_rewriter(run.listeners), run.patterns
    for loop in root.walk_inside_out(LoopLike):
        rewriter.apply_first(patterns, loop)
