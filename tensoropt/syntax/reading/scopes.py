"""The names of values and blocks that are visible while a chunk is read."""

from __future__ import annotations

import re

from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.locations import Location
from tensoropt.ir.builtin.types import UNKNOWN_TYPE, Type
from tensoropt.ir.diagnostics import MlirError, raise_together
from tensoropt.ir.source import NO_OFFSET
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.syntax.lexer import Token


def split_use(text: str) -> tuple[str, str]:
    """`%a#1` as its name and suffix. The first result needs no suffix."""
    if "#" not in text:
        return text, ""
    name, _, number = text.partition("#")
    number = number.lstrip("0")
    return name, number and f"#{number}"


def offset_of(value: Value) -> int:
    """Where the argument is declared, or the op that defines it starts."""
    return value.offset if isinstance(value, BlockArgument) else value.op.offset if value.op else NO_OFFSET


class ValueScope:
    def __init__(self, text: str) -> None:
        self._text = text
        self.visible: dict[str, Value] = {}  # In order of definition, so a region's own names come last.
        self.awaited: dict[str, tuple[Value, Token]] = {}  # Placeholders for values used before their definition.
        # Where the innermost unknown op starts, inside one. It may be isolated, and so may redefine earlier names.
        self.isolation_boundary = NO_OFFSET
        self.kept_names: dict[Value, str] | None = None  # If set, it gains each name that goes out of scope.

    def use(self, token: Token, type_: Type) -> Value:
        name, suffix = split_use(token.text)
        key = name + suffix
        value = self.visible.get(key)
        if value is None:
            if name in self.visible:
                raise token.error("reference to invalid result number")
            value = self.awaited.setdefault(key, (Value(type_), token))[0]
        if value.type is not type_:
            self.agree(token, value, type_)
        return value

    def agree(self, use: Token, value: Value, type_: Type) -> None:
        """A value of unknown type gets the one that its first use gives."""
        if value.type is UNKNOWN_TYPE:
            value.type = type_
        elif type_ is not UNKNOWN_TYPE and type_ is not value.type:
            name, suffix = split_use(use.text)
            message = f"use of value '{name}' expects different type than prior uses: '{type_}' vs '{value.type}'"
            raise use.error(message).with_note("prior use here", self.offset_of(name + suffix))

    def define(self, name: str, value: Value, offset: int) -> None:
        if name in self.visible:
            if self._may_shadow(name):
                self.shadow(name, value)
                return
            error = MlirError(f"redefinition of SSA value '{split_use(name)[0]}'", offset)
            raise error.with_note("previously defined here", self.offset_of(name))
        if self.awaited and name in self.awaited:
            placeholder, use = self.awaited.pop(name)
            if value.type is UNKNOWN_TYPE:
                value.type = placeholder.type
            elif placeholder.type is not value.type and placeholder.type is not UNKNOWN_TYPE:
                numbered = name if "#" in name else f"{name}#0"
                error = MlirError(f"definition of SSA value '{numbered}' has type '{value.type}'", offset)
                raise error.with_note(f"previously used here with type '{placeholder.type}'", use.start)
            placeholder.replace_uses_with(value)
        self.visible[name] = value

    def _may_shadow(self, name: str) -> bool:
        boundary, outer = self.isolation_boundary, self.visible[name]
        if boundary == NO_OFFSET or offset_of(outer) >= boundary:
            return False
        return (
            not outer.users or next(reversed(outer.users)).offset < boundary
        )  # A use inside shows it is not isolated.

    def shadow(self, name: str, value: Value) -> None:
        """Defines it until the end of the region, even if it is visible."""
        if name in self.visible:
            self.visible[f"{len(self.visible)}{name}"] = self.visible[name]
        self.visible[name] = value

    def leave_region(self, outer_count: int) -> None:
        visible, kept = self.visible, self.kept_names
        while len(visible) > outer_count:
            name, value = visible.popitem()
            if ord(name[0]) != ord("%"):  # It was shadowed.
                name = name[name.index("%") :]
                visible[name], value = value, visible[name]
            if kept is not None:
                kept[value] = name

    def add_argument(
        self, block: Block, name: str, type_: Type, location: Location | None, offset: int, is_ahead: bool
    ) -> None:
        """`is_ahead` is for one that the op's own syntax names, before the region."""
        if is_ahead and ((name in self.visible and not self._may_shadow(name)) or name in self.awaited):
            error = MlirError(f"region entry argument '{name}' is already in use", offset)
            raise error.with_note("previously referenced here", self.offset_of(name))
        argument = block.add_argument(type_)
        argument.location, argument.offset = location, offset
        self.define(name, argument, offset)

    def offset_of(self, name: str) -> int:
        """Where it is defined, or else first used."""
        if name not in self.visible:
            return self.awaited[name][1].start
        value = self.visible[name]
        if isinstance(value, BlockArgument):
            return value.offset
        assert value.op is not None
        # Only the start of the statement is recorded, and it may name several results.
        match = re.compile(re.escape(split_use(name)[0]) + r"(?![\w$.-])").search(self._text, value.op.offset)
        return match.start() if match else value.op.offset

    def check_all_defined(self) -> None:
        offsets = sorted([use.start for _, use in self.awaited.values()])
        raise_together([MlirError("use of undeclared SSA value name", offset) for offset in offsets])


class BlockScope:
    """Of one region."""

    def __init__(self) -> None:
        self._blocks: dict[str, Block] = {}
        self._awaited: dict[str, int] = {}

    def use(self, label: Token) -> Block:
        if label.text not in self._blocks:
            self._blocks[label.text] = Block()
            self._awaited[label.text] = label.start
        return self._blocks[label.text]

    def define(self, label: str, offset: int) -> Block:
        if label not in self._blocks:
            self._blocks[label] = Block()
        elif self._awaited.pop(label, None) is None:
            raise MlirError(f"redefinition of block '{label}'", offset)
        return self._blocks[label]

    def check_all_defined(self) -> None:
        if self._awaited:
            raise_together([MlirError("reference to an undefined block", it) for it in sorted(self._awaited.values())])
