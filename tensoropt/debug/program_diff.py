"""A diff of two programs that does not depend on the names of values and aliases, on locations or on layout."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from hashlib import sha256

from tensoropt.debug.correspondence import corresponding_values
from tensoropt.debug.line_diff import unified_diff
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.source import NO_OFFSET
from tensoropt.ir.values import Value
from tensoropt.syntax.builtin.resources import print_resources
from tensoropt.syntax.printing.printer import Printer, PrintOptions

_LONG_HEX = r'"0x([0-9A-Fa-f]{64,})"'
_OFFSET = r"\x03(-?\d+)\x03"


def diff_programs(old: Program, new: Program) -> Iterator[str]:
    """Unified, under the names that `old` was read with. Each hunk names the source lines of its first change."""
    before, after = _Listing(old, old.value_names), _Listing(new, _names_after(old, new))
    return unified_diff(
        before.lines,
        after.lines,
        old.source.name,
        new.source.name,
        lambda i, j: f" {before.place(i)} {after.place(j)}",
    )


def _names_after(old: Program, new: Program) -> dict[Value, str]:
    """A value without a counterpart keeps its own name, or gets `new_` before it if `old` has that name too."""
    taken = {name.partition("#")[0] for name in old.value_names.values()}
    names = {
        value: f"%new_{name[1:]}" if name.partition("#")[0] in taken else name
        for value, name in new.value_names.items()
    }
    for value, counterpart in corresponding_values(old.root, new.root).items():
        if counterpart in old.value_names:
            names[value] = old.value_names[counterpart]
        else:
            names.pop(value, None)
    return names


class _OffsetPrinter(Printer):
    """Starts each op with its offset in the source."""

    def _write_line(self, op: Operation, out: list[str]) -> None:
        out.append(f"\3{op.offset}\3")
        super()._write_line(op, out)


class _Listing:
    """A program's lines, with aliases written out, and with a digest in place of each weight."""

    def __init__(self, program: Program, names: Mapping[Value, str]) -> None:
        printer = _OffsetPrinter(program.root, PrintOptions(local_scope=True), kept=names)
        body = printer.op(program.root)
        resources = "".join(print_resources(program.resources, printer.resource_keys, None))
        self._source = program.source
        self._offsets: list[int] = []  # Of the last op to start on or before each line.
        self.lines: list[str] = []
        offset = 0
        for line in re.sub(_LONG_HEX, _digest, body + resources.rstrip()).split("\n"):
            if (start := re.search(_OFFSET, line)) and int(start[1]) != NO_OFFSET:
                offset = int(start[1])
            self._offsets.append(offset)
            self.lines.append(re.sub(_OFFSET, "", line) + "\n")

    def place(self, position: int) -> str:
        offset = self._offsets[min(position, len(self._offsets) - 1)]
        return f"{self._source.name}:{self._source.line_number(offset)}"


def _digest(literal: re.Match[str]) -> str:
    digits = literal[1].upper()
    return f'"{len(digits) // 2} bytes, sha256 {sha256(digits.encode()).hexdigest()[:16]}"'
