"""`--linalg-fold-unit-extent-dims`: one walk drops the dims, and a greedy run then cancels the reshapes between ops."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from types import ModuleType

from tensoropt.dialects.arith.ops import Constant
from tensoropt.dialects.linalg.canonicalize import fills, pad_into_fill
from tensoropt.dialects.linalg.transforms.unit_dims import inits
from tensoropt.dialects.linalg.transforms.unit_dims.dropping import dropping_patterns
from tensoropt.dialects.linalg.transforms.unit_dims.operands import RankReduction
from tensoropt.dialects.tensor.canonicalize import reshapes, sizes
from tensoropt.dialects.tensor.ops import Empty
from tensoropt.dialects.tensor.transforms import empties, unit_slices
from tensoropt.ir.operation import Operation
from tensoropt.passes.run import PassRun
from tensoropt.passes.transforms import result_dims
from tensoropt.rewrite.driver import apply_by_walk
from tensoropt.rewrite.patterns import CANONICALIZATIONS, OrderedPatterns, PatternSet, Rewrite


def _defined_in(*modules: ModuleType) -> list[Rewrite]:
    names = [module.__name__ for module in modules]
    return [it for it in CANONICALIZATIONS.rewrites if it.function.__module__ in names]


@cache
def cleanup_patterns(by_slices: bool) -> PatternSet:
    """They move the reshapes or slices that dropping leaves into their producers, and resolve the sizes they need."""
    return OrderedPatterns(
        *inits.PATTERNS.rewrites,
        *([] if by_slices else unit_slices.PATTERNS.rewrites + _defined_in(reshapes)),
        *_defined_in(fills, pad_into_fill),
        *CANONICALIZATIONS.pick(sizes.cast_of_empty, sizes.dim_of_empty),
        Rewrite(sizes.constant_sizes_into_type, Empty, fed_by=Constant),
        *empties.PATTERNS.rewrites,
        *result_dims.PATTERNS.rewrites,
    )


@cache
def _stages(by_slices: bool) -> tuple[PatternSet, PatternSet]:
    return dropping_patterns(reduction=RankReduction(by_slices)), cleanup_patterns(by_slices)


def patterns(options: Mapping[str, object]) -> PatternSet:
    dropping, cleanup = _stages(options["use-rank-reducing-slices"])
    return OrderedPatterns(*dropping.rewrites, *cleanup.rewrites)


def fold_unit_extent_dims(op: Operation, run: PassRun) -> None:
    dropping, cleanup = _stages(run.option("use-rank-reducing-slices"))
    notes: dict[object, object] = {}
    apply_by_walk(op, dropping, run.listeners, notes=notes)
    run.apply(op, cleanup, notes=notes)
