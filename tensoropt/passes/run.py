"""One pass running on one op."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.passes.pipeline import PassStep
from tensoropt.passes.table import PASSES
from tensoropt.rewrite.driver import GreedyOptions, apply_greedily
from tensoropt.rewrite.listeners import RewriteListener
from tensoropt.rewrite.patterns import PatternSet


class PassRun(NamedTuple):
    """One run of a pass. `_replace(listeners=...)` gives one that repeats it, on a copy, with other listeners."""

    step: PassStep
    program: Program
    listeners: Sequence[RewriteListener]
    report: Callable[[str], object]  # Takes what the pass writes beside the IR.
    show: Callable[[str], object]  # Takes what it writes to standard output, ahead of the IR.
    notes: dict[object, Any]  # What passes leave for the later ones of their pipeline.

    def option(self, name: str) -> Any:
        return self.step.options[name]

    def execute(self, op: Operation) -> None:
        target = self.step.info.load()
        if isinstance(target, PatternSet):
            self.apply(op, target, must_converge=bool(self.step.options.get("error-on-pattern-iteration-limit")))
        else:
            target(op, self)

    @property
    def patterns(self) -> PatternSet:
        """Those that the pass's options select."""
        patterns = self.step.info.pattern_set(self.step.options)
        assert patterns is not None
        return patterns

    def apply(self, op: Operation, patterns: PatternSet, *, must_converge: bool = False, **options: Any) -> None:
        greedy = GreedyOptions(listeners=self.listeners, **options)
        if apply_greedily(op, patterns, greedy):
            return
        message = f"'{self.step.info.name}' did not converge within max-iterations={greedy.max_iterations}"
        if must_converge:
            raise MlirError(message, op)
        if (greedy.max_iterations, greedy.max_rewrites) == (GreedyOptions().max_iterations, -1):
            self.program.warnings.append(Diagnostic("warning", message, op))


def selected_flags(step: PassStep) -> list[str]:
    """The plain flags that a step stands for."""
    flags = [flag for option, flag in step.info.plain_flags.items() if not option or step.options.get(option)]
    return flags or [step.info.name]


def apply_selected(op: Operation, run: PassRun) -> None:
    """A test pass, whose options select pattern sets."""
    for flag in selected_flags(run.step):
        if isinstance(patterns := PASSES[flag].load(), PatternSet):
            run.apply(op, patterns)


def apply_patterns(op: Operation, run: PassRun) -> None:
    run.apply(op, run.patterns)
