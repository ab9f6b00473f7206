"""The fusion passes that are more than one set of patterns, applied bottom-up."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from tensoropt.dialects.linalg.transforms.fusion import collapsing, sets
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.passes.run import PassRun, selected_flags
from tensoropt.passes.table import PASSES
from tensoropt.rewrite.patterns import PatternSet


def elementwise_patterns(options: Mapping[str, Any]) -> PatternSet:
    return sets.ELEMENTWISE_OPS


def fuse_elementwise_ops(op: Operation, run: PassRun) -> None:
    run.apply(op, sets.ELEMENTWISE_OPS, top_down=True)


def dimension_patterns(options: Mapping[str, Any]) -> PatternSet:
    words = options["dimensions"]
    loops = tuple([int(word) for word in words if re.fullmatch("[0-9]{1,9}", word)])
    if len(set(loops)) < len(words):
        raise MlirError(f"invalid loops to collapse '{','.join(words)}': expected distinct loop numbers")
    return collapsing.dimension_patterns(loops)


def collapse_dimensions(op: Operation, run: PassRun) -> None:
    run.apply(op, dimension_patterns(run.step.options))


def apply_first_selected(op: Operation, run: PassRun) -> None:
    """Of several options, mlir-opt heeds one."""
    selected = PASSES[selected_flags(run.step)[0]]
    if patterns := selected.pattern_set({"dimensions": run.option("collapse-dimensions-control")}):
        run.apply(op, patterns)
