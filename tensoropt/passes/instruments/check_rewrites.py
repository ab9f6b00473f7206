"""`--check-rewrites`: runs the functions that a pass changed, and blames a difference on one rewrite."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from time import monotonic

from tensoropt.execute.equivalence.comparison import CheckOptions, Comparison, Verdict, Version, unrunnable_changes
from tensoropt.execute.equivalence.pieces import Verdicts
from tensoropt.execute.equivalence.reproduction import input_flags, run_command
from tensoropt.execute.equivalence.structure import print_name, structure, with_callees
from tensoropt.execute.interpreter.functions import functions_in
from tensoropt.ir.cloning import clone_program
from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.symbols import SymbolLookup, is_internal
from tensoropt.ir.verifier import verify
from tensoropt.passes.instruments.rewrite_limit import FiredRewrite, RewriteLimit
from tensoropt.passes.manager import Instrumentation
from tensoropt.passes.run import PassRun


class RewriteChecker(Instrumentation):
    """Checks each pass by running the IR.

    A difference is an MlirError. A change that cannot be checked is a warning, and sets the exit status.
    """

    def __init__(
        self,
        options: CheckOptions | None = None,
        progress: Callable[[str], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        self._options = options or CheckOptions()
        self._progress = progress
        self._known: Verdicts = {}
        self.verdicts: list[Verdict] = []  # One for each function that a pass changed.

    @property
    def exit_status(self) -> int:
        """For a run with no error: 2 if a changed function was not checked."""
        return 2 if any(verdict.status == "unchecked" for verdict in self.verdicts) else 0

    def report(self) -> str:
        counts = [verdict.input_count for verdict in self.verdicts if verdict.status == "same"]
        unchecked = sum(verdict.status == "unchecked" for verdict in self.verdicts)
        return (
            f"check-rewrites: changes to functions: {len(counts)} passed on {sum(counts)} inputs, "
            f"{unchecked} not checked, {len(self.verdicts) - len(counts) - unchecked} wrong\n"
        )

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        original = clone_program(run.program.rooted_at(op))
        yield
        verify(op)
        current, pass_name = run.program.rooted_at(op), run.step.info.name
        old, new = functions_in(original.root), functions_in(op)
        symbols, options = SymbolLookup(), self._options
        for name, function in old.items():
            if name not in new or (run.step.info.relies_on_callers and is_internal(function, original.root)):
                continue
            was = structure(with_callees(function, op, symbols), run.program)
            if was == structure(with_callees(new[name], None, symbols), run.program):
                continue
            before = Version(function, run.program, op)
            with self._progress(f"checking @{name} after {pass_name}"):
                comparison = Comparison(before, Version(new[name], run.program), self._known)
                verdict = comparison.run(options)
                # Only now is it worth watching the pass.
                if verdict.status == "different" and _repeated(run, original, -1)[1].changed_rounding:
                    verdict = comparison.run(options._replace(changes_rounding=True))
                self._record(run, name, function, verdict)
                if verdict.status == "different":
                    raise self._blame(run, original, name, before, verdict)
        for name, changed, verdict in unrunnable_changes(original, current):
            self._record(run, name, changed, verdict)

    def _record(self, run: PassRun, name: str, op: Operation, verdict: Verdict) -> None:
        self.verdicts.append(verdict)
        if verdict.status == "unchecked":
            message = f"could not check {print_name(name)} after pass '{run.step.info.name}': {verdict.detail}"
            run.program.warnings.append(Diagnostic("warning", message, op))
            if verdict.suspects:
                run.program.warnings.append(Diagnostic("note", "the first op that may differ", verdict.suspects[0]))

    def _blame(self, run: PassRun, original: Program, name: str, before: Version, verdict: Verdict) -> MlirError:
        """Repeats the pass with only its first so many rewrites, and bisects that number."""
        assert verdict.counterexample is not None and before.scope is not None
        spec = verdict.counterexample.spec

        @cache
        def replay(limit: int) -> tuple[RewriteLimit, Verdict]:
            program, rewrites = _repeated(run, original, limit)
            after = Version(functions_in(program.root)[name], program, before.scope)
            options = self._options._replace(changes_rounding=True) if rewrites.changed_rounding else self._options
            return rewrites, Comparison(before, after, self._known).run(options, spec)

        def is_wrong(limit: int) -> bool:
            return replay(limit)[1].status == "different"

        pass_name = run.step.info.name
        error = MlirError(f"pass '{pass_name}' changed the meaning of @{name}", before.function)
        if is_wrong(-1):
            limit = bisect_left(range(replay(-1)[0].count + 1), True, key=is_wrong)
            rewrites, found = replay(limit)
            # A replay that ran out of time clears no rewrite, so then the bisection shows nothing.
            if found.status == "different" and monotonic() <= self._options.deadline:
                verdict = found
            if verdict is found and rewrites.last is not None:
                error = _accusation(rewrites.last, pass_name, name)
        assert verdict.counterexample is not None
        source = run.program.source.name
        entry = next((key for key, it in functions_in(run.program.root).items() if it is before.scope), name)
        command = run_command("-" if source == "<stdin>" else source, entry, input_flags(verdict.counterexample))
        return error.with_note(f"{verdict.detail}\n  {command}", -1)


def _accusation(culprit: FiredRewrite, pass_name: str, function: str) -> MlirError:
    """Under a transform script, it is at the op of the script."""
    rewrite, op, lines, step = culprit
    verdict, change = f"changed the meaning of @{function}", "\n  ".join([rewrite.title, *lines])
    if step is None:
        return MlirError(f"pattern '{rewrite.name}' of pass '{pass_name}' {verdict}", op).with_note(change, -1)
    pattern = "" if rewrite.name == step.name else f"pattern '{rewrite.name}' of "
    return (
        MlirError(f"{pattern}'{step.name}' {verdict}", step)
        .with_note("when applied to this op", op)
        .with_note(change, -1)
    )


def _repeated(run: PassRun, original: Program, limit: int) -> tuple[Program, RewriteLimit]:
    """What the pass makes of a copy, with only its first so many rewrites."""
    program = clone_program(original)
    rewrites = RewriteLimit(limit, described_in=program)
    run._replace(program=program, listeners=[rewrites], report=len, show=len).execute(program.root)
    return program, rewrites
