"""`--canonicalize`."""

from __future__ import annotations

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.passes.catalog import canonicalization_rewrites
from tensoropt.passes.run import PassRun
from tensoropt.rewrite.patterns import CANONICALIZATIONS, FOLDS, REPAIRS, Rewrite


def canonicalize(op: Operation, run: PassRun) -> None:
    enabled, disabled = run.option("enable-patterns"), run.option("disable-patterns")
    for name in (*enabled, *disabled):
        _check_pattern_name(name)

    def is_enabled(pattern: Rewrite) -> bool:
        return pattern.name not in disabled and (not enabled or pattern.name in enabled)

    run.apply(
        op,
        CANONICALIZATIONS,
        must_converge=run.option("test-convergence"),
        top_down=run.option("top-down"),
        region_simplification=run.option("region-simplify"),
        max_iterations=run.option("max-iterations"),
        max_rewrites=run.option("max-num-rewrites"),
        is_enabled=is_enabled if enabled or disabled else None,
    )


def _check_pattern_name(name: str) -> None:
    known = {rewrite.name: rewrite for rewrite in canonicalization_rewrites()}
    if name not in known:
        raise MlirError(f"unknown pattern '{name}'{did_you_mean(name, known)}; see --list-patterns")
    if known[name] in FOLDS.rewrites:
        raise MlirError(f"'{name}' is a fold, and folds always apply")
    if known[name] in REPAIRS.rewrites:
        raise MlirError(f"'{name}' keeps the IR valid, and so always applies")
