"""What the reader refuses, so that no input can exhaust the stack or the memory of what follows it."""

from __future__ import annotations

from tensoropt.ir.builtin.sub_elements import sub_elements
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.interning import Interned
from tensoropt.ir.source import NO_OFFSET

MAX_NESTING = 500  # Of regions; of brackets; and of types, attributes and locations, through aliases too.
# Of aliases: in parts of one type or attribute, and in characters over all of other dialects' types and attributes.
MAX_EXPANSION = 10_000_000
MAX_REPEATS = 2**32  # Characters of the output that repeat a long type or attribute.
MAX_INTEGER_WIDTH = 2**24 - 1  # In bits, as in MLIR.
MAX_LITERAL_LENGTH = 20_000  # Characters of an integer literal, unless its type is wide enough to need more.


def nested_too_deeply(what: str = "type, attribute or expression", offset: int = NO_OFFSET) -> MlirError:
    return MlirError(f"{what} is nested more than {MAX_NESTING} levels deep", offset)


class Extents:
    """Measures each value once, so that a value built on earlier ones costs only its own parts."""

    def __init__(self) -> None:
        self._known: dict[Interned, tuple[int, int]] = {}
        self._deepest, self._largest = 0, 2  # Of all that were measured, which every alias must be.

    def check_written(self, value: Interned, length: int) -> None:
        """One that was read from so many characters. If they are few, it is within the limits without a look."""
        if 2 * length + self._deepest > MAX_NESTING or length * self._largest > MAX_EXPANSION:
            self.check(value)

    def check(self, value: Interned, level: int = 0) -> tuple[int, int]:
        """Its depth and its number of parts, if both are within the limits."""
        extent = self._known.get(value)
        if extent is None:
            if level > MAX_NESTING:
                raise nested_too_deeply()
            depth, size = 0, 1
            for part in sub_elements(value):
                part_depth, part_size = self.check(part, level + 1)
                depth, size = max(depth, part_depth + 1), size + part_size
            if depth > MAX_NESTING:
                raise nested_too_deeply()
            if size > MAX_EXPANSION:
                raise MlirError(f"aliases expand to more than {MAX_EXPANSION} parts in one type or attribute")
            extent = self._known[value] = depth, size
            self._deepest, self._largest = max(self._deepest, depth), max(self._largest, size)
        return extent
