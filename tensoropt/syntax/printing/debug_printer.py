"""The print options that serve debugging: other value names, each value's users, and skipped regions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.locations import Location, NameLoc
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import Source
from tensoropt.ir.values import Value
from tensoropt.syntax.printing.naming import KeptNames, Names
from tensoropt.syntax.printing.printer import Printer, PrintOptions


class _DebugNames(Names):
    """Names everything at once, since a comment may name a user in a region that is not printed yet."""

    def __init__(self, root: Operation, options: PrintOptions) -> None:
        self.blocks, self.result_lists = {}, {}
        self.op_ids: dict[Operation, str] = {}  # Of the ops without results, where users are shown.
        self._options = options
        self._is_unique = options.unique_ids or options.generic
        self._counters = Counter[str]()
        self._visible: dict[str, None] = {}
        self._first_name = cache(self._find_name)
        if self._is_unique or root.results:
            self._name_op(root)
        self._name_nested([root])

    def __missing__(self, value: Value) -> str:
        return "<<UNKNOWN SSA VALUE>>"

    def name_region(self, region: Region) -> None:
        """It has its names already."""

    def _name_nested(self, ops: Iterable[Operation]) -> None:
        for region in reversed([region for op in ops for region in op.regions]):
            outer_counters, outer_count = self._counters.copy(), len(self._visible)
            for number, block in enumerate(region.blocks):
                self._name_block(block, number, region)
            self._name_nested(region.ops())
            while len(self._visible) > outer_count:
                self._visible.popitem()
            if not self._is_unique:
                self._counters = outer_counters

    def _name_block(self, block: Block, number: int, region: Region) -> None:
        self.blocks[block] = f"^bb{number}"
        hints = region.parent.argument_names(region) if region.parent and not (number or self._options.generic) else ()
        for argument in block.arguments:
            hint = hints[argument.index] if argument.index < len(hints) else ""
            if not hint and not number:
                hint = f"arg{self._next('argument')}"
            self[argument] = self._fresh(self._hint(argument.location, hint))
        for op in block:
            self._name_op(op)

    def _name_op(self, op: Operation) -> None:
        if op.results:
            hints = (not self._options.generic and op.result_names()) or ("",)
            self._name_groups(op, hints, lambda hint: self._fresh(self._hint(op.location, hint)))
        elif self._options.value_users:
            self.op_ids[op] = self._fresh("")

    def _hint(self, location: Location | None, default: str) -> str:
        name = self._first_name(location) if location and self._options.names_from_locations else None
        return default if name is None else name

    def _find_name(self, location: Location) -> str | None:
        if isinstance(location, NameLoc):
            return _identifier(location.name)
        return next((name for name in map(self._first_name, location.children()) if name is not None), None)

    def _fresh(self, hint: str) -> str:
        if not hint:
            return f"%{self._next('value')}"
        name = hint
        while name in self._visible:
            name = f"{hint}_{self._next('suffix')}"
        self._visible[name] = None
        return f"%{name}"

    def _next(self, counter: str) -> int:
        self._counters[counter] += 1
        return self._counters[counter] - 1


def _identifier(name: str) -> str:
    """A character that a value's name cannot hold becomes the hex of its bytes."""
    data = name.replace(" ", "_").encode("utf-8", "surrogateescape")
    text = re.sub(rb"[^\w$.-]", lambda match: b"%X" % match[0][0], data).decode()
    return f"_{text}" if re.match(rb"[^A-Za-z_$.-]", data) else text


class DebugPrinter(Printer):
    def __init__(
        self, root: Operation, options: PrintOptions, *, source: Source | None, kept: Mapping[Value, str] | None
    ) -> None:
        super().__init__(root, options, source=source)
        self._names = names = _DebugNames(root, options)
        self._op_ids = names.op_ids
        if kept:
            KeptNames(names, kept).rename_op(root)

    def _write_region(self, region: Region, style: Any, out: list[str]) -> None:
        if self.options.skip_regions:
            out.append("{...}")
        else:
            super()._write_region(region, style, out)

    def _write_line(self, op: Operation, out: list[str]) -> None:
        super()._write_line(op, out)
        if self.options.value_users:
            out.append(self._op_comment(op))

    def _op_comment(self, op: Operation) -> str:
        if not op.results:
            return f" // id: {self._op_id(op)}" if op.operands else ""
        users = {user for result in op.results for user in result.users}
        if not users:
            return " // unused"
        if len(op.results) > 1:
            return " // users: " + ", ".join(f"({self._users(result) or 'unused'})" for result in op.results)
        label = "user" if len(users) == 1 and len(users.pop().results) <= 1 else "users"
        return f" // {label}: {self._users(op.results[0])}"

    def _argument_comments(self, block: Block) -> list[str]:
        return [
            f"{self.newline}// {self._names[it]} is {f'used by {self._users(it)}' if it.users else 'unused'}"
            for it in block.arguments
        ]

    def _users(self, value: Value) -> str:
        """Newest first."""
        return ", ".join(self.values(user.results) or self._op_id(user) for user in reversed(value.users))

    def _op_id(self, op: Operation) -> str:
        return self._op_ids.get(op, "<<UNKNOWN OPERATION>>")
