"""One input file, or one chunk of a split one, as IR."""

from __future__ import annotations

from tensoropt.ir.builtin.locations import UNKNOWN_LOCATION, FileLoc, Location
from tensoropt.ir.builtin.resources import Resources
from tensoropt.ir.cloning import clone_program
from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import NO_OFFSET, Source, as_text
from tensoropt.ir.traits import SingleBlock
from tensoropt.ir.values import Value


class Ambiguity:
    """An op that means different things to the releases which the text may be for. It was read as the newest does."""

    def __init__(self, message: str, op: Operation, reads_as_latest: bool) -> None:
        self.message = message
        self.op = op
        self.reads_as_latest = reads_as_latest  # Whether the latest release is one of them.


class Program:
    def __init__(self, root: Operation, source: Source, release: int) -> None:
        self.root = root
        self.source = source
        self.release = release  # The LLVM release whose syntax it prints in.
        self.resources: Resources = {}  # The `{-# ... #-}` section.
        self.value_names: dict[Value, str] = {}  # As in the input, if the reader was asked to keep them.
        self.warnings: list[Diagnostic] = []
        self.ambiguity: Ambiguity | None = None
        self.script_fault: MlirError | None = None  # Why its transform script is only text, which cannot run.
        self.former_forms: dict[tuple[str, int], Form] = {}  # Ops read with a former meaning, by it and their offset.
        if root.block is None and root.owner is None:
            root.owner = self

    def __str__(self) -> str:
        return as_text(self)

    def clone(self) -> Program:
        """A copy that changes on its own. The weights are not copied."""
        copy = clone_program(self)
        copy.resources = {
            section: {name: dict(group) for name, group in groups.items()} for section, groups in self.resources.items()
        }
        return copy

    def retarget(self, release: int) -> None:
        """Chooses the release to print for. What that must print depends on what the source meant."""
        if self.ambiguity:
            raise MlirError(self.ambiguity.message, self.ambiguity.op)
        self.release = release

    def require_meaning(self) -> None:
        """Before it is rewritten or run. Text that the latest release reads means what it does there."""
        if self.ambiguity and not self.ambiguity.reads_as_latest:
            raise MlirError(self.ambiguity.message, self.ambiguity.op)

    def rooted_at(self, op: Operation) -> Program:
        """A view of one op, or of a copy of the root, that shares all else."""
        view = Program(op, self.source, self.release)
        view.resources, view.value_names = self.resources, self.value_names
        view.ambiguity, view.former_forms, view.script_fault = self.ambiguity, self.former_forms, self.script_fault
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
        self.root, ops[0].owner = ops[0], self


def location_of(op: Operation, source: Source | None) -> Location:
    """The one that it was given, or else its place in the text."""
    if op.location is not None:
        return op.location
    parent = op.parent
    if op.offset == NO_OFFSET and isinstance(parent, SingleBlock) and op.name == parent.implicit_terminator:
        return location_of(parent, source)
    return location_at(source.op_name_offset(op.offset) if source else NO_OFFSET, source)


def location_at(offset: int, source: Source | None) -> Location:
    return UNKNOWN_LOCATION if source is None or offset == NO_OFFSET else FileLoc(source.name, *source.position(offset))
