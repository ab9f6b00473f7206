"""Finds the rewrites that are worth trying on an op.

The op's kind and the kinds of its producers select the rewrites whose roots and `fed_by=` fit. Only their `when=`
filters then depend on its form, so a form that is seen once costs little.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import lru_cache
from typing import Final

from tensoropt.ir.blocks import Block
from tensoropt.ir.operation import Operation, operands_of
from tensoropt.ir.registry import DIALECTS_IN_USE
from tensoropt.rewrite import trait_folds  # noqa: F401 - registers them
from tensoropt.rewrite.cycles import mark_cycles
from tensoropt.rewrite.loading import load_rewrites
from tensoropt.rewrite.patterns import FOLDS, REPAIRS, Rewrite, RewriteSet

Candidates = tuple[list[Rewrite], list[Rewrite]]  # Folds, then patterns.

_CHECKS_FILTERS: Final = bool(os.environ.get("TENSOROPT_CHECK_FILTERS"))


class _Selection:
    """The rewrites for one kind of op and one set of kinds of producers."""

    def __init__(self, producers: frozenset[type[Operation]]) -> None:
        self.producers = producers
        self.with_producer: dict[type, _Selection] = {}  # The selection once one more operand is counted.
        self.rewrites: Candidates | None = None  # Found on first need.
        self.filtered: list[Rewrite] = []  # Those with a `when=`.
        self.by_verdicts: dict[tuple[bool, ...], Candidates] = {}  # So that forms share their lists.

    def filter(self, rewrites: Candidates, op: Operation) -> Candidates:
        verdicts = tuple([rewrite.accepts_form(op) for rewrite in self.filtered])
        found = self.by_verdicts.get(verdicts)
        if found is None:
            refused = [rewrite for rewrite, accepts in zip(self.filtered, verdicts, strict=True) if not accepts]
            found = [it for it in rewrites[0] if it not in refused], [it for it in rewrites[1] if it not in refused]
            self.by_verdicts[verdicts] = found
        return found


class Matcher:
    def __init__(self, patterns: RewriteSet, is_enabled: Callable[[Rewrite], bool] | None = None) -> None:
        self._patterns = patterns
        self._is_enabled = is_enabled
        self._has_met_cycles = False
        self._dialect_count = len(DIALECTS_IN_USE)
        self._by_kind: dict[type[Operation], _Selection] = {}
        self._selections: dict[tuple[type[Operation], frozenset[type[Operation]]], _Selection] = {}

    def guard_cycles(self, block: Block) -> None:
        """Call it before rewriting the block of a graph region."""
        if mark_cycles(block):
            self._has_met_cycles = True

    def candidates(self, op: Operation) -> Candidates:
        # A step for each operand costs less than building and hashing a set for each op.
        selection = self._by_kind.get(op.form.kind)
        for operand in operands_of(op):
            if selection is not None:
                selection = selection.with_producer.get(type(operand.op))
        if selection is None:
            selection = self._select(op)
        rewrites = selection.rewrites
        if rewrites is None:
            rewrites = self._find_rewrites(type(op), selection)
        if _CHECKS_FILTERS:
            for rewrite in selection.filtered:
                rewrite.check_filter(op)
        if self._has_met_cycles and (op.closes_cycle or any(it.op and it.op.closes_cycle for it in op.operands)):
            return _candidates_at_cycle(op, rewrites)
        if not selection.filtered:
            return rewrites
        found: Candidates | None = op.form.cache.get(selection)
        if found is None:
            found = op.form.cache[selection] = selection.filter(rewrites, op)
        return found

    def _select(self, op: Operation) -> _Selection:
        kind = type(op)
        selection = self._by_kind[kind] = self._selection(kind, frozenset())
        for operand in op.operands:
            producers = selection.producers if operand.op is None else selection.producers | {type(operand.op)}
            selection = selection.with_producer.setdefault(type(operand.op), self._selection(kind, producers))
        return selection

    def _selection(self, kind: type[Operation], producers: frozenset[type[Operation]]) -> _Selection:
        return self._selections.setdefault((kind, producers), _Selection(producers))

    def _find_rewrites(self, kind: type[Operation], selection: _Selection) -> Candidates:
        producers = selection.producers
        if self._dialect_count != len(DIALECTS_IN_USE):
            # A rewrite made an op of a new dialect, whose table may have more for the kinds that were already seen.
            self._dialect_count = len(DIALECTS_IN_USE)
            self._by_kind.clear()
            self._selections.clear()
        load_rewrites(kind, producers)
        folds = [] if kind.is_constant else [it for it in FOLDS.for_kind(kind) if it.accepts_producers(producers)]
        patterns = [*filter(self._is_enabled, self._patterns.for_kind(kind)), *REPAIRS.for_kind(kind)]
        patterns = [it for it in patterns if it.accepts_producers(producers)]
        selection.filtered = [it for it in folds + patterns if it.when is not None]
        selection.rewrites = folds, patterns
        return folds, patterns


def _candidates_at_cycle(op: Operation, rewrites: Candidates) -> Candidates:
    producers = [type(it.op) for it in op.operands if it.op is not None and not it.op.closes_cycle]
    folds, patterns = [
        [it for it in its if it.accepts_producers(producers) and it.accepts_form(op)] for its in rewrites
    ]
    return folds, [] if op.closes_cycle else patterns


def shared_matcher(patterns: RewriteSet) -> Matcher:
    """One matcher serves all the chunks and functions that a set runs on, until there are more rewrites to know of."""
    counts = len(patterns.rewrites), len(FOLDS.rewrites), len(REPAIRS.rewrites), len(DIALECTS_IN_USE)
    return _matcher(patterns, counts)


@lru_cache(maxsize=32)
def _matcher(patterns: RewriteSet, counts: tuple[int, ...]) -> Matcher:
    return Matcher(patterns)
