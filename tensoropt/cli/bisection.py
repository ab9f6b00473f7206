"""`--bisect`: finds the first rewrite after which the user's command fails."""

from __future__ import annotations

import gc
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import click

from tensoropt.cli.progress import showing_progress
from tensoropt.cli.signals import HeldSignals
from tensoropt.cli.user_command import Outcome, UserCommand
from tensoropt.debug.program_diff import diff_programs
from tensoropt.ir.cloning import clone_program
from tensoropt.ir.diagnostics import Diagnostic
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.passes.instruments.explain import title_of
from tensoropt.passes.instruments.rewrite_limit import RewriteLimit
from tensoropt.passes.instruments.statistics import NameInheritance
from tensoropt.passes.manager import Instrumentation, PassManager
from tensoropt.passes.pipeline import Pipeline
from tensoropt.passes.run import PassRun

_MOST_DIFF_LINES = 40  # Of a whole pass.


class Culprit(NamedTuple):
    remark: Diagnostic
    diff: list[str]
    last_good: Program


class _Stop(Exception):  # noqa: N818 - no error
    """Ends a pipeline early."""


class _Replay(Instrumentation):
    """A copy of the program after so many rewrites and so many runs of passes. A limit of -1 is none.

    One that `describes` its last rewrite gives new values new names, as `--explain` does.
    """

    def __init__(
        self, program: Program, pipeline: Pipeline, most_rewrites: int, most_passes: int, describes: bool
    ) -> None:
        self.program = clone_program(program)
        self.rewrites = RewriteLimit(most_rewrites, self.program if describes else None)
        self.passes: list[tuple[str, Operation]] = []  # Each with the op that it ran on.
        self.last_rewriting_pass = ""
        self._most_passes = most_passes
        naming = [] if describes else [NameInheritance()]
        with suppress(_Stop):
            PassManager(pipeline, [self, *naming, self.rewrites], report=len, show=len).run(self.program)

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        if len(self.passes) == self._most_passes:
            raise _Stop
        self.passes.append((run.step.info.name, op))
        count = self.rewrites.count
        yield
        if self.rewrites.count > count:
            self.last_rewriting_pass = run.step.info.name


class Bisection:
    """`printed` gives the text that the command is to judge. The program stays as it is."""

    def __init__(
        self, program: Program, pipeline: Pipeline, command: str, printed: Callable[[Program], Iterable[str]]
    ) -> None:
        self._program = program
        self._pipeline = pipeline
        self._command = UserCommand(command, "--bisect", program.source.name)
        self._printed = printed

    def find(self, most_rewrites: int) -> Culprit:
        with HeldSignals() as signals, self._command.session(signals):
            if (outcome := self._judge(self._program, "the input")).failure:
                raise click.ClickException(f"the command of '--bisect' fails before any pass has run; {outcome}")
            whole = self._replay(most_rewrites)
            count = whole.rewrites.count
            if not self._judge(whole.program, "the output").failure:
                raise click.ClickException(f"the command of '--bisect' still passes after all {count} rewrites")
            first = bisect_left(range(count), True, key=lambda it: self._fails(it, -1, f"{it} of {count} rewrites"))
            return self._rewrite_at(first, count) if first else self._first_failing_pass(len(whole.passes))

    def _rewrite_at(self, number: int, count: int) -> Culprit:
        replay = self._replay(number, describes=True)
        assert replay.rewrites.last is not None
        rewrite, op, diff, script_op = replay.rewrites.last
        message = f"the command first fails after rewrite {number} of {count}, in pass '{replay.last_rewriting_pass}'"
        title = title_of(rewrite, script_op, self._program.source)
        return Culprit(Diagnostic("remark", f"{message}: {title}", op), diff, self._replay(number - 1).program)

    def _first_failing_pass(self, count: int) -> Culprit:
        """For a fault in what passes do besides rewrites, such as `--cse` and the erasing of dead ops."""
        number = bisect_left(range(count), True, lo=1, key=lambda it: self._fails(0, it, f"{it} of {count} passes"))
        before, after = self._replay(0, number - 1), self._replay(0, number)
        name, op = after.passes[-1]
        diff = [line.rstrip("\n") for line in diff_programs(before.program, after.program)][2:]
        if len(diff) > _MOST_DIFF_LINES:
            diff[_MOST_DIFF_LINES:] = [f"  ... and {len(diff) - _MOST_DIFF_LINES} more lines"]
        message = f"the command first fails after pass '{name}', even if no fold or pattern fires"
        return Culprit(Diagnostic("remark", message, op), diff, before.program)

    def _replay(self, most_rewrites: int, most_passes: int = -1, describes: bool = False) -> _Replay:
        gc.collect()  # The commands collect no garbage by themselves, and each replay leaves a whole program.
        return _Replay(self._program, self._pipeline, most_rewrites, most_passes, describes)

    def _fails(self, most_rewrites: int, most_passes: int, what: str) -> bool:
        return bool(self._judge(self._replay(most_rewrites, most_passes).program, what).failure)

    def _judge(self, program: Program, what: str) -> Outcome:
        with showing_progress(f"bisecting: trying {what}"):
            return self._command.judge("".join(self._printed(program)))
