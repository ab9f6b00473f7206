"""Walks the types and attributes that are nested in others."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tensoropt.ir.builtin.attributes import Attribute, OpaqueAttr, SymbolRefAttr
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.interning import Interned

_SYMBOL = r'@(?:([A-Za-z_][\w$.]*)|"([^"\\]*)")'


def sub_elements(value: Interned) -> Iterator[Interned]:
    """The types and attributes directly inside it."""
    pending = [getattr(value, name) for name in value.__match_args__]
    while pending:
        field = pending.pop()
        if isinstance(field, (Type, Attribute)):
            yield field
        elif isinstance(field, tuple):
            pending += field


def walk_sub_elements(*roots: Interned) -> list[Interned]:
    """The roots and all that is nested in them. Each comes once, however often aliases repeat it."""
    found: dict[Interned, None] = {}
    pending = list(roots)
    while pending:
        if (value := pending.pop()) not in found:
            found[value] = None
            pending += reversed([*sub_elements(value)])
    return list(found)


def symbol_references(*roots: Interned) -> Iterator[tuple[str, ...]]:
    """The path of each. In an attribute of a dialect that we do not know, whatever looks like one counts."""
    for value in walk_sub_elements(*roots):
        if isinstance(value, SymbolRefAttr):
            yield value.path
        elif isinstance(value, OpaqueAttr):
            yield from symbols_in_text(value.text)


def symbols_in_text(text: str) -> list[tuple[str, ...]]:
    references = re.finditer(rf"{_SYMBOL}(?:\s*::\s*{_SYMBOL})*", text) if "@" in text else ()
    return [tuple([bare or quoted for bare, quoted in re.findall(_SYMBOL, it[0])]) for it in references]
