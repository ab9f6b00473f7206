"""One input file, or one chunk of a split one, as IR."""

from __future__ import annotations

from tensoropt.ir.diagnostics import Diagnostic
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import Source
from tensoropt.ir.values import Value


class Program:
    def __init__(self, root: Operation, source: Source, release: int) -> None:
        self.root = root
        self.source = source
        self.release = release  # The LLVM release whose syntax it prints in.
        # The `{-# ... #-}` section: section, then group, then key, to the value as it was written.
        self.resources: dict[str, dict[str, dict[str, str]]] = {}
        self.value_names: dict[Value, str] = {}  # As in the input, if the reader was asked to keep them.
        self.warnings: list[Diagnostic] = []
