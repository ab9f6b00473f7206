"""`--transform-interpreter`, and the pass that erases a script."""

from __future__ import annotations

from contextlib import suppress

from tensoropt.dialects.transform.ops.base import TransformOp
from tensoropt.dialects.transform.ops.control import NamedSequence
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.passes.run import PassRun
from tensoropt.passes.schedules.state import HaltedError, State


def interpret(root: Operation, run: PassRun) -> None:
    name = run.option("entry-point")
    entry = next((it for it in root.walk() if isinstance(it, NamedSequence) and it.sym_name == name), None)
    if entry is None:
        raise MlirError(f"could not find a nested named sequence with name: {name}", root)
    with suppress(HaltedError):
        State(root, run).run_block(entry.body.entry, [[root]])


def erase_schedule(root: Operation, run: PassRun) -> None:
    for op in root.walk_inside_out(TransformOp):
        op.erase()
