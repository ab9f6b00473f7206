"""Every pass, by its flag. A pass's code is imported when it runs."""

from __future__ import annotations

from importlib import import_module
from typing import NamedTuple

from tensoropt.ir.operation import Operation
from tensoropt.rewrite.driver import GreedyOptions, apply_greedily
from tensoropt.rewrite.patterns import PatternSet


class PassInfo(NamedTuple):
    """`target` is `module:name` under `tensoropt`: a PatternSet, applied greedily, or a function of the root op."""

    name: str
    summary: str
    target: str

    def run(self, root: Operation) -> None:
        module, _, name = self.target.partition(":")
        target = getattr(import_module(f"tensoropt.{module}"), name)
        if isinstance(target, PatternSet):
            apply_greedily(root, target, GreedyOptions())
        else:
            target(root)


_ROWS = (
    ("canonicalize", "Fold, erase dead ops and apply every canonicalization.", "passes.canonicalize:canonicalize"),
    (
        "fold-reassociative-reshapes",
        "Fold reshapes that only add or drop unit dims into slices.",
        "dialects.tensor.patterns.reassociative_reshapes:PATTERNS",
    ),
    (
        "merge-consecutive-insert-extract",
        "Merge an extract_slice of an extract_slice, and likewise inserts.",
        "dialects.tensor.patterns.consecutive_slices:PATTERNS",
    ),
    (
        "drop-redundant-insert-slice-rank-expansion",
        "Drop unit dims that one slice adds and the next removes.",
        "dialects.tensor.patterns.rank_expansion:PATTERNS",
    ),
    (
        "fold-tensor-subset-ops",
        "Fold an insert_slice into the insert that consumes it.",
        "dialects.tensor.patterns.subset_ops:PATTERNS",
    ),
    (
        "bubble-up-expand-shape",
        "Move an expand_shape above a collapse_shape of other dims.",
        "dialects.tensor.patterns.bubble_reshapes:PATTERNS",
    ),
    (
        "bubble-up-extract-slice",
        "Move an extract_slice above a reshape.",
        "dialects.tensor.patterns.bubble_slices:PATTERNS",
    ),
    (
        "fold-constant-extract-slice",
        "Fold a slice of a constant.",
        "dialects.tensor.patterns.constant_slices:PATTERNS",
    ),
    (
        "fold-extract-from-collapse-shape",
        "Extract an element from a collapse_shape's source.",
        "dialects.tensor.patterns.extract_from_collapse:PATTERNS",
    ),
    (
        "resolve-shaped-type-result-dims",
        "Compute the dims of results from the operands of their ops.",
        "passes.result_dims:PATTERNS",
    ),
    (
        "linalg-generalize-named-ops",
        "Turn named linalg ops into linalg.generic.",
        "dialects.linalg.patterns.generalize:PATTERNS",
    ),
)
PASSES = {row[0]: PassInfo(*row) for row in _ROWS}
