"""Finds the rewrites that are worth trying on an op."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import DIALECTS_IN_USE, load_dialect
from tensoropt.rewrite import trait_folds  # noqa: F401 - registers them
from tensoropt.rewrite.patterns import FOLDS, REPAIRS, Rewrite, RewriteSet

Candidates = tuple[list[Rewrite], list[Rewrite]]  # Folds, then patterns.


class Matcher:
    def __init__(self, patterns: RewriteSet, is_enabled: Callable[[Rewrite], bool] | None = None) -> None:
        self._patterns = patterns
        self._is_enabled = is_enabled
        self._loaded: set[str] = set()
        self._by_kind: dict[type[Operation], Candidates] = {}
        # For each form, its candidates; or, if they depend on producers, a dict for each operand in turn, keyed by
        # the kind of its producer. That costs less than building and hashing a tuple for each op.
        self._by_form: dict[Form, Any] = {}

    def candidates(self, op: Operation) -> Candidates:
        try:
            found = self._by_form[op.form]
            if type(found) is dict:
                for operand in op.operands:
                    found = found[type(operand.op)]
        except KeyError:
            return self._select(op)
        return found  # type: ignore[no-any-return]

    def _select(self, op: Operation) -> Candidates:
        folds, patterns = self._for_kind(type(op))
        found = [it for it in folds if it.may_apply(op)], [it for it in patterns if it.may_apply(op)]
        level: Any = self._by_form
        key: object = op.form
        for operand in op.operands if any(it.fed_by for it in folds + patterns) else ():
            level, key = level.setdefault(key, {}), type(operand.op)
        level[key] = found
        return found

    def _for_kind(self, kind: type[Operation]) -> Candidates:
        # A dialect's rewrites are imported once it has an op, which may be one that a rewrite just made.
        while missing := DIALECTS_IN_USE - self._loaded:
            for dialect in missing:
                load_dialect(dialect, "canonicalize")
            self._loaded |= missing
            self._by_kind.clear()
            self._by_form.clear()
        if kind not in self._by_kind:
            patterns = [*filter(self._is_enabled, self._patterns.for_kind(kind)), *REPAIRS.for_kind(kind)]
            self._by_kind[kind] = [] if kind.is_constant else FOLDS.for_kind(kind), patterns
        return self._by_kind[kind]
