"""`--canonicalize`."""

from __future__ import annotations

from tensoropt.ir.operation import Operation
from tensoropt.rewrite.driver import GreedyOptions, apply_greedily
from tensoropt.rewrite.patterns import CANONICALIZATIONS


def canonicalize(root: Operation) -> None:
    apply_greedily(root, CANONICALIZATIONS, GreedyOptions(top_down=True, region_simplification="normal"))
