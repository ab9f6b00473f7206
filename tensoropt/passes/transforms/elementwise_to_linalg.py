"""`--convert-elementwise-to-linalg`."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.dialects.linalg.transforms.from_elementwise import PATTERNS
from tensoropt.ir.operation import Operation
from tensoropt.passes.run import PassRun
from tensoropt.rewrite.driver import apply_by_walk
from tensoropt.rewrite.patterns import PatternSet


def patterns(options: Mapping[str, object]) -> PatternSet:
    return PATTERNS


def convert_elementwise_to_linalg(op: Operation, run: PassRun) -> None:
    # In MLIR's conversions, each op is folded against its producers as they were. So users go first.
    apply_by_walk(op, PATTERNS, run.listeners, backwards=True)
