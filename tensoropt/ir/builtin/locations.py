"""Locations that `loc(...)` gives to ops and block arguments."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from tensoropt.ir.asm_printer import AsmPrinter, quoted
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.interning import intern


class Location(Attribute):
    def print_inner(self, printer: AsmPrinter) -> str:
        """What stands between the parentheses."""
        raise NotImplementedError

    def children(self) -> tuple[Location, ...]:
        return ()

    def file_position(self) -> tuple[str, int, int] | None:
        """The first file, line and column that it holds."""
        return next(filter(None, (child.file_position() for child in self.children())), None)

    def print(self, printer: AsmPrinter) -> str:
        return self.print_inner(printer) if printer.pretty_locations else f"loc({self.print_inner(printer)})"


class UnknownLoc(Location):
    def print_inner(self, printer: AsmPrinter) -> str:
        return "[unknown]" if printer.pretty_locations else "unknown"


class FileLoc(Location):
    """A line, then perhaps a column, then perhaps where a range ends: a column, or a line and a column."""

    __match_args__ = ("file", "numbers")
    file: str
    numbers: tuple[int, ...]

    def __new__(cls, file: str, *numbers: int) -> Self:
        return intern(cls, file, numbers)

    def file_position(self) -> tuple[str, int, int]:
        line, column, *_ = *self.numbers, 0
        return self.file, line, column

    def print_inner(self, printer: AsmPrinter) -> str:
        file, line, column = self.file_position()
        text = f"{file if printer.pretty_locations and file.isprintable() else quoted(file)}:{line}:{column}"
        match self.numbers[2:]:
            case (end_line, end_column) if end_line != line:
                return f"{text} to {end_line}:{end_column}"
            case (*_, end_column) if end_column != column:
                return f"{text} to :{end_column}"
        return text


class NameLoc(Location):
    __match_args__ = ("name", "child")
    name: str
    child: Location | None  # Never the unknown location.

    def __new__(cls, name: str, child: Location | None = None) -> Self:
        return intern(cls, name, None if child is UNKNOWN_LOCATION else child)

    def children(self) -> tuple[Location, ...]:
        return (self.child,) if self.child else ()

    def print_inner(self, printer: AsmPrinter) -> str:
        return quoted(self.name) + (f"({printer.location(self.child)})" if self.child else "")


class CallSiteLoc(Location):
    __match_args__ = ("callee", "caller")
    callee: Location
    caller: Location

    def __new__(cls, callee: Location, caller: Location) -> Self:
        return intern(cls, callee, caller)

    def children(self) -> tuple[Location, ...]:
        return self.callee, self.caller

    def print_inner(self, printer: AsmPrinter) -> str:
        callee, caller = printer.location(self.callee), printer.location(self.caller)
        if not printer.pretty_locations:
            return f"callsite({callee} at {caller})"
        is_one_frame = isinstance(self.callee, NameLoc) and isinstance(self.caller, FileLoc)
        return f"{callee} at {caller}" if is_one_frame else f"{callee}\n at {caller}"


class FusedLoc(Location):
    """Several locations as one, with optional metadata. `fuse` makes it."""

    __match_args__ = ("members", "metadata")
    members: tuple[Location, ...]
    metadata: Attribute | None

    def __new__(cls, members: Iterable[Location], metadata: Attribute | None) -> Self:
        return intern(cls, tuple(members), metadata)

    def children(self) -> tuple[Location, ...]:
        return self.members

    def print_inner(self, printer: AsmPrinter) -> str:
        metadata = f"<{printer.attribute(self.metadata)}>" if self.metadata else ""
        keyword = "" if printer.pretty_locations else "fused"
        return f"{keyword}{metadata}[{', '.join(map(printer.location, self.members))}]"


class BareLocation(Attribute):
    """A location as it prints inside another: without `loc(...)`, and without an alias of its own."""

    __match_args__ = ("location",)
    location: Location

    def __new__(cls, location: Location) -> Self:
        return intern(cls, location)

    def print(self, printer: AsmPrinter) -> str:
        return self.location.print_inner(printer)


def fuse(locations: Iterable[Location], metadata: Attribute | None = None) -> Location:
    """One location for all of them, without repeats, unknown ones or needless nesting."""
    members: dict[Location, None] = {}
    for location in locations:
        if isinstance(location, FusedLoc) and location.metadata is metadata:
            members.update(dict.fromkeys(location.members))
        elif location is not UNKNOWN_LOCATION:
            members[location] = None
    kept = [*members] or [UNKNOWN_LOCATION]
    return kept[0] if len(kept) == 1 and metadata is None else FusedLoc(kept, metadata)


UNKNOWN_LOCATION = UnknownLoc()
