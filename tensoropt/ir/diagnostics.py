"""Errors, warnings and notes about the input."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, Self

from tensoropt.ir.source import NO_OFFSET, Source

if TYPE_CHECKING:
    from tensoropt.ir.operation import Operation

Severity = Literal["error", "warning", "note", "remark"]


class Diagnostic:
    """A message about an op, or about an offset in the source."""

    def __init__(self, severity: Severity, message: str, at: Operation | int = NO_OFFSET) -> None:
        self.severity = severity
        self.message = message
        self.at = at
        self.notes: list[Diagnostic] = []

    def offset_in(self, source: Source) -> int:
        return self.at if isinstance(self.at, int) else source.op_name_offset(self.at.offset)

    def place(self, source: Source) -> str:
        """`file:line:column`. An op's own `loc(...)` comes first, as in mlir-opt."""
        location = None if isinstance(self.at, int) else self.at.location
        position = location.file_position() if location else None
        return "{}:{}:{}".format(*position) if position else source.place(self.offset_in(source))


class MlirError(Exception):
    """The input is wrong, or cannot be handled as asked."""

    def __init__(self, message: str, at: Operation | int = NO_OFFSET) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic("error", message, at)
        self.diagnostics = [self.diagnostic]  # It, and the errors that were found with it.

    def with_note(self, message: str, at: Operation | int | None = None) -> Self:
        self.diagnostic.notes.append(Diagnostic("note", message, self.diagnostic.at if at is None else at))
        return self


def raise_together(errors: Sequence[MlirError]) -> None:
    """Raises the first, if there is one, with the diagnostics of all."""
    if errors:
        errors[0].diagnostics = [diagnostic for error in errors for diagnostic in error.diagnostics]
        raise errors[0]
