"""Runs a pipeline on a program, verifying after each pass."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from tensoropt.ir.cloning import Cloner
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.symbols import SymbolTable
from tensoropt.ir.verifier import verify
from tensoropt.passes.pipeline import PassStep, Pipeline
from tensoropt.passes.run import PassRun
from tensoropt.rewrite.listeners import Attempt, RewriteListener
from tensoropt.rewrite.patterns import PatternSet, Rewrite, Skip


class Instrumentation:
    """Watches passes. One that is also a RewriteListener hears of each rewrite too."""

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        yield


class PassManager:
    def __init__(
        self,
        pipeline: Pipeline,
        instrumentations: Sequence[Instrumentation] = (),
        *,
        listeners: Sequence[RewriteListener] = (),
        verify_each: bool = True,
        report: Callable[[str], object] | None = None,
        show: Callable[[str], object] | None = None,
    ) -> None:
        self._pipeline = pipeline
        self._instrumentations = instrumentations
        self._listeners = [*listeners, *[it for it in instrumentations if isinstance(it, RewriteListener)]]
        self._verify_each = verify_each
        self._report = report or sys.stderr.write
        self._show = show or sys.stdout.write
        self._notes: dict[object, object] = {}

    def run(self, program: Program, op: Operation | None = None) -> None:
        """On the whole program, or on one of its ops."""
        anchor, root = self._pipeline.anchor, op or program.root
        if anchor not in ("any", root.name):
            raise MlirError(f"can't run '{anchor}' pass manager on '{root.name}' op", root)
        self._notes = {}
        self._run_steps(self._pipeline, program, root)
        if not self._verify_each and self._pipeline.steps:
            verify(root)

    def _run_steps(self, pipeline: Pipeline, program: Program, op: Operation) -> None:
        if pipeline.steps and not op.is_isolated:
            raise op.error("trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'")
        for step in pipeline.steps:
            if isinstance(step, PassStep):
                self._run_pass(PassRun(step, program, self._listeners, self._report, self._show, self._notes), op)
                continue
            for child in step.anchors_in(op):
                self._run_steps(step, program, child)

    def _run_pass(self, run: PassRun, op: Operation) -> None:
        info = run.step.info
        if info.name == "symbol-dce" and not isinstance(op, SymbolTable):
            raise op.error(" was scheduled to run under SymbolDCE, but does not define a symbol table")
        # Finding the pattern to blame takes a second, slow run, so keep what a plugin's first one starts from.
        original = run.program.rooted_at(Cloner().op(op)).root if isinstance(info.target, PatternSet) else None
        with ExitStack() as stack:
            for instrumentation in self._instrumentations:
                stack.enter_context(instrumentation.around_pass(run, op))
            run.execute(op)
            try:
                if self._verify_each:
                    verify(op)
            except MlirError as error:
                if original is not None:
                    run._replace(listeners=[_VerifyEachRewrite(original)]).execute(original)
                raise error.with_note(f"after pass '{info.name}'") from None


class _VerifyEachRewrite(RewriteListener):
    def __init__(self, root: Operation) -> None:
        self._root = root

    def attempt(self, rewrite: Rewrite, op: Operation, run: Attempt) -> bool | Skip:
        parent = op.parent
        while parent is not None and not parent.is_isolated:
            parent = parent.parent
        fired = run()
        try:
            if fired is True:
                verify(parent or self._root)
        except MlirError as error:
            raise MlirError(f"pattern '{rewrite.name}' left invalid IR: {error}", error.diagnostic.at) from None
        return fired
