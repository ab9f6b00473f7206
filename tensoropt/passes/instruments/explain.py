"""`--explain`: describes each rewrite as it fires."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from tensoropt.ir.diagnostics import Diagnostic
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.source import Source
from tensoropt.ir.symbols import symbol_name
from tensoropt.ir.values import Value
from tensoropt.passes.manager import Instrumentation
from tensoropt.passes.run import PassRun
from tensoropt.rewrite.listeners import Attempt, RewriteListener
from tensoropt.rewrite.patterns import Rewrite, Skip
from tensoropt.syntax.printing.summaries import SummaryPrinter

_MOST_DIFF_LINES = 12


def title_of(rewrite: Rewrite, script_op: Operation | None, source: Source) -> str:
    """With the op of a transform script that applies it, if one does."""
    if script_op is None:
        return rewrite.title
    step = f"{script_op.name} at {Diagnostic('note', '', script_op).place(source)}"
    return step if rewrite.name == script_op.name else f"{rewrite.title} (by {step})"


class Focus:
    """Narrows explanations to some patterns, and to some functions, which are written `@name`."""

    def __init__(self, names: Collection[str]) -> None:
        self.patterns = {name for name in names if not name.startswith("@")}
        self.functions = {name[1:] for name in names if name.startswith("@")}

    def includes(self, rewrite: Rewrite, op: Operation, script_op: Operation | None = None) -> bool:
        if self.patterns and self.patterns.isdisjoint([rewrite.name, script_op and script_op.name]):
            return False
        scope: Operation | None = op
        while self.functions and scope is not None and symbol_name(scope) not in self.functions:
            scope = scope.parent
        return scope is not None


class RewriteDiff(RewriteListener):
    """What one attempt changed, as lines that begin with `-`, `+` or a space."""

    def __init__(self, program: Program) -> None:
        self._printer = SummaryPrinter(program)
        self._texts: dict[Operation, tuple[Form, tuple[Value, ...], str]] = {}
        self._root: Operation | None = None
        self._removed: dict[Operation, str] = {}
        self._added: dict[Operation, None] = {}
        self._replaced: list[tuple[Value, Value]] = []

    def record(self, op: Operation, run: Attempt) -> tuple[bool | Skip, list[str]]:
        # Once the rewrite has fired, it is too late to print the op as it was.
        known = self._texts.get(op)
        if known is None or known[0] is not op.form or known[1] != op.operands:
            known = self._texts[op] = op.form, op.operands, self._printer.op(op)
        self._root, self._removed, self._added, self._replaced = op, {op: known[2]}, {op: None}, []
        fired = run()
        self._root = None
        return fired, self._lines() if fired is True else []

    def _lines(self) -> list[str]:
        printer = self._printer
        added = {op: printer.op(op) for op in self._added if op.block is not None}
        same = {op for op, text in added.items() if self._removed.get(op) == text}
        lines = [f"{' ' if op in same else '-'} {text}" for op, text in self._removed.items()]
        lines += [f"+ {text}" for op, text in added.items() if op not in same]
        lines += [f"  {printer.value(old)} becomes {printer.value(new)}" for old, new in self._replaced]
        if len(lines) > _MOST_DIFF_LINES:
            lines[_MOST_DIFF_LINES:] = [f"  ... and {len(lines) - _MOST_DIFF_LINES} more lines"]
        return lines

    def inserted(self, op: Operation) -> None:
        if self._root is not None:
            self._added[op] = None

    def updating(self, op: Operation) -> None:
        self.erasing(op)
        self.inserted(op)

    def replacing(self, old: Value, new: Value) -> None:
        if self._root is not None and old.users:
            self._replaced.append((old, new))

    def erasing(self, op: Operation) -> None:
        is_news = self._root is not None and op not in self._removed and op not in self._added
        if is_news and op.parent not in self._removed and op.parent not in self._added:
            self._removed[op] = self._printer.outline(op)


class Explainer(Instrumentation, RewriteListener):
    """Describes each rewrite. `emit` takes a remark at the rewritten op, and the lines of its diff."""

    _program: Program | None = None
    _diff: RewriteDiff
    _figures = ""
    _is_in_step = False  # What an op of a script sets off is part of its change.

    def __init__(self, focus: Focus, emit: Callable[[Diagnostic, list[str]], None]) -> None:
        self._focus = focus
        self._emit = emit

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        if run.program is not self._program:
            self._program, self._diff = run.program, RewriteDiff(run.program)
        yield

    def attempt(self, rewrite: Rewrite, op: Operation, run: Attempt) -> bool | Skip:
        step = self.script_op
        if self._is_in_step or not self._focus.includes(rewrite, op, step):
            return run()
        self._figures, self._is_in_step = "", step is not None
        try:
            fired, lines = self._diff.record(op, run)
        finally:
            self._is_in_step = False
        if fired is True:
            assert self._program is not None
            self._emit(Diagnostic("remark", title_of(rewrite, step, self._program.source) + self._figures, op), lines)
        return fired

    def remarking(self, figures: str) -> None:
        self._figures = f" ({figures})"

    def inserted(self, op: Operation) -> None:
        self._diff.inserted(op)

    def updating(self, op: Operation) -> None:
        self._diff.updating(op)

    def replacing(self, old: Value, new: Value) -> None:
        self._diff.replacing(old, new)

    def erasing(self, op: Operation) -> None:
        self._diff.erasing(op)
