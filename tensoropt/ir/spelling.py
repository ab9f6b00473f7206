"""How types and attributes become text, for the printer and for messages alike."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tensoropt.ir.attributes import Attribute
    from tensoropt.ir.types import Type

_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_NEEDS_ESCAPE = re.compile(r"[^ !#-\[\]-~]")


class Speller:
    """Spells everything inline. The printer's subclass substitutes aliases such as `#map`."""

    hex_above = 100  # Dense values with more elements print as a hex string. Negative: never.

    def type(self, type_: Type) -> str:
        return type_.spell(self)

    def attribute(self, attribute: Attribute) -> str:
        return attribute.spell(self)

    def nested_attribute(self, attribute: Attribute) -> str:
        """An attribute in an array or a type, where `i64` and `f64` go without saying."""
        return attribute.spell_untyped() or self.attribute(attribute)


INLINE = Speller()


def quoted(text: str) -> str:
    return f'"{_NEEDS_ESCAPE.sub(_escape, text)}"'


def bare_or_quoted(name: str) -> str:
    return name if _BARE_NAME.fullmatch(name) else quoted(name)


def _escape(match: re.Match[str]) -> str:
    if match[0] == "\\":
        return "\\\\"
    return "".join(f"\\{byte:02X}" for byte in match[0].encode("utf-8", "surrogateescape"))
