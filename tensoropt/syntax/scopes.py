"""The names of values and blocks that are visible while a chunk is read."""

from __future__ import annotations

from tensoropt.ir.blocks import Block
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.types import Type
from tensoropt.ir.values import Value
from tensoropt.syntax.lexer import Token


def split_use(text: str) -> tuple[str, str]:
    """`%a#1` as its name and suffix. The first result needs no suffix."""
    if "#" not in text:
        return text, ""
    name, _, number = text.partition("#")
    number = number.lstrip("0")
    return name, number and f"#{number}"


class ValueScope:
    def __init__(self) -> None:
        self.visible: dict[str, Value] = {}  # In order of definition, so a region's own names come last.
        self.awaited: dict[str, tuple[Value, Token]] = {}  # Placeholders for values used before their definition.

    def use(self, token: Token, type_: Type) -> Value:
        key = "".join(split_use(token.text))
        name = split_use(token.text)[0]
        value = self.visible.get(key)
        if value is None:
            if name in self.visible:
                raise token.error("reference to invalid result number")
            value = self.awaited.setdefault(key, (Value(type_), token))[0]
        if value.type is not type_:
            raise token.error(
                f"use of value '{name}' expects different type than prior uses: '{type_}' vs '{value.type}'"
            )
        return value

    def define(self, name: str, value: Value, offset: int) -> None:
        if name in self.visible:
            raise MlirError(f"redefinition of SSA value '{split_use(name)[0]}'", offset)
        if name in self.awaited:
            placeholder, use = self.awaited.pop(name)
            if placeholder.type is not value.type:
                numbered = name if "#" in name else f"{name}#0"
                error = MlirError(f"definition of SSA value '{numbered}' has type '{value.type}'", offset)
                raise error.with_note(f"previously used here with type '{placeholder.type}'", use.start)
            placeholder.replace_uses_with(value)
        self.visible[name] = value

    def check_all_defined(self) -> None:
        if self.awaited:
            first = min(use.start for _, use in self.awaited.values())
            raise MlirError("use of undeclared SSA value name", first)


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
            raise MlirError("reference to an undefined block", min(self._awaited.values()))
