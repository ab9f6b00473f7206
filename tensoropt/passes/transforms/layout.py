"""`--test-linalg-transform-patterns`, whose options select pattern sets."""

from __future__ import annotations

from tensoropt.ir.operation import Operation
from tensoropt.passes.run import PassRun, selected_flags
from tensoropt.passes.table import COMBINED_LINALG_PATTERNS, PASSES


def apply_to_functions(op: Operation, run: PassRun) -> None:
    """mlir-opt runs it on each `func.func`, and heeds most options only alone."""
    flags = [flag for flag in selected_flags(run.step) if flag != run.step.info.name]
    if flags and flags[0] not in COMBINED_LINALG_PATTERNS.values():
        del flags[1:]
    children = [child for region in op.regions for child in region.ops()]
    for function in [it for it in (op, *children) if it.name == "func.func"]:
        for patterns in filter(None, [PASSES[flag].pattern_set({}) for flag in flags]):
            run.apply(function, patterns)
