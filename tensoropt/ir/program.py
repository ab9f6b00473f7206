"""One input file, or one chunk of a split one, as IR."""

from __future__ import annotations

from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.resources import Resources
from tensoropt.ir.source import NO_OFFSET, Source
from tensoropt.ir.values import Value


class Program:
    def __init__(self, root: Operation, source: Source, release: int) -> None:
        self.root = root
        self.source = source
        self.release = release  # The LLVM release whose syntax it prints in.
        self.resources: Resources = {}  # The `{-# ... #-}` section.
        self.value_names: dict[Value, str] = {}  # As in the input, if the reader was asked to keep them.
        self.warnings: list[Diagnostic] = []

    def rooted_at(self, op: Operation) -> Program:
        """A view of one op, or of a copy of the root, that shares all else."""
        view = Program(op, self.source, self.release)
        view.resources, view.value_names = self.resources, self.value_names
        return view

    def drop_implicit_module(self) -> None:
        """Makes the text's one top-level op the root, if the reader wrapped it."""
        if self.root.offset != NO_OFFSET:
            return
        block = self.root.regions[0].entry
        ops = list(block)
        if len(ops) != 1:
            raise MlirError(f"source must contain a single top-level operation, found: {len(ops)}")
        block.remove(ops[0])
        self.root = ops[0]
