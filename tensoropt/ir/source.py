"""The text that a program was read from."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property, singledispatch

NO_OFFSET = -1  # Of an op that was built rather than read.


class Source:
    def __init__(self, text: str, name: str = "<stdin>") -> None:
        self.text = text
        self.name = name

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_number(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def line_start(self, offset: int) -> int:
        return self._line_starts[self.line_number(offset) - 1]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1. Columns count bytes, as in LLVM."""
        start = self.line_start(offset)
        width = offset - start if self.text.isascii() else len(self.text[start:offset].encode(errors="replace"))
        return self.line_number(offset), width + 1

    def place(self, offset: int) -> str:
        line, column = (0, 0) if offset == NO_OFFSET else self.position(offset)
        return f"{self.name}:{line}:{column}"

    def op_name_offset(self, offset: int) -> int:
        """An op records where its statement starts, but is reported at its name, after the results."""
        results = offset != NO_OFFSET and re.compile(r"%[^=]*=\s*").match(self.text, offset)
        return results.end() if results else offset


@singledispatch
def as_text(ir: object) -> str:
    """`str` of a program or an op. The printer registers the functions that give it."""
    return repr(ir)
