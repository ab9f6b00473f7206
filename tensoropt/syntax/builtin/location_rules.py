"""Builds locations from the rules of `attributes.lark`, and resolves the aliases that were used ahead of time."""

from __future__ import annotations

import re
from typing import Self

from tensoropt.ir.builtin.locations import UNKNOWN_LOCATION, CallSiteLoc, FileLoc, Location, NameLoc, fuse
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.interning import intern
from tensoropt.ir.operation import Operation
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.lexer import Token, integer_value, string_value
from tensoropt.syntax.rules import Rules

RULES = Rules(
    location_unknown=lambda _: UNKNOWN_LOCATION,
    location_named=lambda _, name, child: NameLoc(string_value(name), child),
    location_call_site=lambda _, callee, caller: CallSiteLoc(callee, caller),
    location_fused=lambda _, metadata, *members: fuse(members, metadata),
    location_alias=lambda scope, name: _as_location(scope.alias(name), name.start),
    location_forward_alias=lambda scope, name: _possibly_forward(scope, name.text, name.start),
)

# A file with debug information has one of these for each op, and no two alike.
_COMMON = re.compile(r'loc\((?:(#[A-Za-z_]\w*)|"([^"\\\n]*)":(\d{1,9}):(\d{1,9}))\)', re.ASCII)


class _ForwardAlias(Location):
    """A location alias that is used before its definition. It is resolved at the end of the chunk."""

    __match_args__ = ("name",)
    name: str

    def __new__(cls, name: str) -> Self:
        return intern(cls, name)


@RULES.rule
def location_in_file(scope: AttributeScope, file: Token, *numbers: Token) -> Location:
    kinds = ("line", "column", "line", "column") if len(numbers) == 4 else ("line", "column", "column")
    for number, kind in zip(numbers, kinds, strict=False):
        if integer_value(number) >> 32:
            raise number.error(f"expected integer {kind} number in FileLineColRange")
    return FileLoc(string_value(file), *map(integer_value, numbers))


def common_location(
    scope: AttributeScope, text: str, start: int, end: int, *, is_trailing: bool
) -> tuple[Location, int] | None:
    """What the grammar would make of `loc(#alias)` or `loc("file":1:2)` at `start`, and where that ends."""
    match = _COMMON.match(text, start, end)
    if match is None or (match[1] and not is_trailing):
        return None
    if match[1]:
        return _possibly_forward(scope, match[1], match.start(1)), match.end()
    return FileLoc(match[2], int(match[3]), int(match[4])), match.end()


def _possibly_forward(scope: AttributeScope, name: str, offset: int) -> Location:
    if name in scope.aliases:
        return _as_location(scope.aliases[name], offset)
    scope.awaited_locations.setdefault(name, offset)
    return _ForwardAlias(name)


def _as_location(attribute: object, offset: int) -> Location:
    if not isinstance(attribute, Location):
        raise MlirError(f"expected location, but found '{attribute}'", offset)
    return attribute


def resolve_forward_aliases(scope: AttributeScope, root: Operation) -> None:
    resolved: dict[Location | None, Location] = {}
    for name, offset in scope.awaited_locations.items():
        if name not in scope.aliases:
            raise MlirError("operation location alias was never defined", offset)
        resolved[_ForwardAlias(name)] = _as_location(scope.aliases[name], offset)
    for op in root.walk():
        op.location = resolved.get(op.location, op.location)
        for region in op.regions:
            for block in region.blocks:
                for argument in block.arguments:
                    argument.location = resolved.get(argument.location, argument.location)
