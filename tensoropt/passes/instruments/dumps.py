"""`--mlir-print-ir-before`, `--mlir-print-ir-after` and their like."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import symbol_name
from tensoropt.ir.verifier import verify
from tensoropt.passes.manager import Instrumentation
from tensoropt.passes.run import PassRun


@dataclass(eq=False)
class IrDumps(Instrumentation):
    show: Callable[[PassRun, Operation, bool], str]  # An op's text, ending in a newline, given whether it is valid.
    before: Collection[str]  # The names of passes.
    after: Collection[str]
    if_changed: bool
    if_failed: bool
    module_scope: bool
    write: Callable[[PassRun, Operation, str], object]

    @contextmanager
    def around_pass(self, run: PassRun, op: Operation) -> Iterator[None]:
        info, shown = run.step.info, run.program.root if self.module_scope else op
        dumps_success = info.name in self.after and not self.if_failed
        compares = self.if_changed and dumps_success
        old = self.show(run, shown, True) if compares or info.name in self.before else ""
        if info.name in self.before:
            self._dump(run, op, f"Before {info.title}", old)
        try:
            yield
        except MlirError:
            if info.name in self.after:
                self._dump(run, op, f"After {info.title} Failed", self.show(run, shown, _is_valid(shown)))
            raise
        if dumps_success and ((new := self.show(run, shown, True)) != old or not compares):
            self._dump(run, op, f"After {info.title}", new)

    def _dump(self, run: PassRun, op: Operation, title: str, text: str) -> None:
        title += f" ({run.step.info.name})"
        if self.module_scope:
            name = symbol_name(op)
            title += f" ('{op.name}' operation{'' if name is None else f': @{name}'})"
        self.write(run, op, f"// -----// IR Dump {title} //----- //\n{text}\n")


def _is_valid(op: Operation) -> bool:
    try:
        verify(op)
    except MlirError:
        return False
    return True
