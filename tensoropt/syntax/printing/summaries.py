"""Prints single ops on one line each, under the input's value names, while the IR around them changes."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.ir.blocks import Region
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.values import Value
from tensoropt.syntax.printing.naming import Names
from tensoropt.syntax.printing.printer import Printer, PrintOptions

_MOST_ELEMENTS = 16


class _StableNames(Names):
    """A value that the input did not name becomes `%new0`, `%new1`, ... for good."""

    def __init__(self, kept: Mapping[Value, str]) -> None:
        self.blocks, self.result_lists = {}, {}
        self._kept = kept
        self._new_count = 0

    def __missing__(self, value: Value) -> str:
        if value in self._kept:
            name = self._kept[value]
        else:
            name = f"%new{self._new_count}"
            self._new_count += 1
        self[value] = name
        return name

    def name_region(self, region: Region) -> None:
        """Its values are named when they are printed, as all others are."""


class SummaryPrinter(Printer):
    def __init__(self, program: Program) -> None:
        super().__init__(program.root, PrintOptions(local_scope=True, elide_elements_above=_MOST_ELEMENTS))
        self._names = _StableNames(program.value_names)

    def op(self, op: Operation) -> str:
        if len(op.results) > 1:
            self._names.result_lists[op] = self.values(op.results)
        self._names.blocks.update(
            {block: f"^bb{block.region.blocks.index(block)}" for block in op.successors if block.region}
        )
        return " ".join(line.strip() for line in super().op(op).split("\n"))

    def outline(self, op: Operation) -> str:
        """For an op that may have lost the contents of its regions."""
        if not op.regions and not op.successors:
            return self.op(op)
        return f"{self.values(op.results)} = {op.name} ...".removeprefix(" = ")

    def _write_region(self, region: Region, style: object, out: list[str]) -> None:
        out.append("{...}")
