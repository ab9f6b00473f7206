"""Shows diagnostics as the flags of the `tensoropt` command ask."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr
from types import SimpleNamespace

from tensoropt.cli import console
from tensoropt.ir.asm_printer import print_op
from tensoropt.ir.diagnostics import Diagnostic
from tensoropt.ir.source import Source

_HIDDEN_SEVERITIES = {"remarks": (), "warnings": ("remark",), "errors": ("remark", "warning")}


class _Terminal(io.TextIOWrapper):
    """A stream that is written in colour even where it is a pipe."""

    def isatty(self) -> bool:
        return True


class Reporter:
    def __init__(self, flags: SimpleNamespace) -> None:
        self._flags = flags
        self._stream = sys.stderr
        if flags.color is not None:
            os.environ["NO_COLOR"] = "" if flags.color else "1"
        if flags.color:
            self._stream = _Terminal(io.FileIO(sys.stderr.fileno(), "w", closefd=False), "utf-8")

    def report(self, diagnostic: Diagnostic, source: Source, diff: Sequence[str] = ()) -> None:
        flags, at = self._flags, diagnostic.at
        if diagnostic.severity in _HIDDEN_SEVERITIES[flags.mlir_diagnostic_verbosity_level]:
            return
        if flags.mlir_disable_diagnostic_notes:
            diagnostic.notes.clear()
        elif flags.mlir_print_op_on_diagnostic and not isinstance(at, int) and not diff:
            diagnostic.notes.insert(0, Diagnostic("note", f"see current operation: {print_op(at)}", at))
        with redirect_stderr(self._stream):
            console.report(diagnostic, source, diff)
