"""Lists the rewrites that each pass can apply."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from tensoropt.passes.info import PassInfo
from tensoropt.passes.pipeline import PassStep
from tensoropt.rewrite.loading import load_all_rewrites
from tensoropt.rewrite.patterns import CANONICALIZATIONS, FOLDS, REPAIRS, PatternSet, Rewrite


def canonicalization_rewrites() -> list[Rewrite]:
    """Folds and patterns, of every dialect."""
    load_all_rewrites()
    return [*FOLDS.rewrites, *CANONICALIZATIONS.rewrites, *REPAIRS.rewrites]


def pattern_sets(passes: Mapping[str, PassInfo], steps: Iterable[PassStep] = ()) -> dict[str, PatternSet]:
    """By flag, under the options of these steps. The canonicalizations of a dialect appear as ops need them."""
    options = {step.info.name: step.options for step in steps}
    sets = {name: info.pattern_set(options.get(name, {})) for name, info in passes.items()}
    return {"canonicalize": CANONICALIZATIONS} | {name: it for name, it in sets.items() if it is not None}


def rewrites_by_pass(passes: Mapping[str, PassInfo]) -> dict[str, list[Rewrite]]:
    """In the stated order. Folds and repairs are listed under `canonicalize`, though every set applies them."""
    found = {"canonicalize": canonicalization_rewrites()}
    found |= {name: rewrites for name, info in passes.items() if (rewrites := _in_any_mode(info))}
    return {name: sorted(rewrites, key=lambda it: it.rank) for name, rewrites in found.items()}


def _in_any_mode(info: PassInfo) -> list[Rewrite]:
    modes = [{}, *[{name: not it.default} for name, it in info.options.items() if isinstance(it.default, bool)]]
    sets = filter(None, map(info.pattern_set, modes))
    return list({rewrite.name: rewrite for patterns in sets for rewrite in patterns.rewrites}.values())
