"""Lists the rewrites that each pass can apply."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.passes.table import PassInfo
from tensoropt.rewrite.loading import load_all_rewrites
from tensoropt.rewrite.patterns import CANONICALIZATIONS, FOLDS, REPAIRS, PatternSet, Rewrite


def canonicalization_rewrites() -> list[Rewrite]:
    """Folds and patterns, of every dialect."""
    load_all_rewrites()
    return [*FOLDS.rewrites, *CANONICALIZATIONS.rewrites, *REPAIRS.rewrites]


def pattern_sets(passes: Mapping[str, PassInfo]) -> dict[str, PatternSet]:
    """By flag. The canonicalizations of a dialect appear as ops need them."""
    targets = {name: info.load() for name, info in passes.items()}
    return {"canonicalize": CANONICALIZATIONS} | {
        name: it for name, it in targets.items() if isinstance(it, PatternSet)
    }


def rewrites_by_pass(passes: Mapping[str, PassInfo]) -> dict[str, list[Rewrite]]:
    """In the stated order. Folds and repairs are listed under `canonicalize`, though every set applies them."""
    found = {name: patterns.rewrites for name, patterns in pattern_sets(passes).items()}
    found["canonicalize"] = canonicalization_rewrites()
    return {name: sorted(rewrites, key=lambda it: it.rank) for name, rewrites in found.items()}
