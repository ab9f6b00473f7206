"""How types and attributes become text, for the printer and for messages alike."""

from __future__ import annotations

import re
from functools import singledispatch
from typing import TYPE_CHECKING, Any

from tensoropt.ir.native import mypyc_attr

if TYPE_CHECKING:
    from tensoropt.ir.attributes import Attribute
    from tensoropt.ir.locations import Location
    from tensoropt.ir.types import Type

_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_NEEDS_ESCAPE = re.compile(r"[^ !#-\[\]-~]")


@mypyc_attr(allow_interpreted_subclasses=True)
class Speller:
    """Spells everything inline. The printer's subclass substitutes aliases such as `#map`."""

    hex_above = 100  # Dense values with more elements print as a hex string. Negative: never.
    elide_above: int | None = None  # Dense values with more elements are left out.

    def type(self, type_: Type) -> str:
        return type_.spell(self)

    def attribute(self, attribute: Attribute) -> str:
        return attribute.spell(self)

    def nested_attribute(self, attribute: Attribute) -> str:
        """An attribute in an array or a type, where `i64` and `f64` go without saying."""
        return attribute.spell_untyped() or self.attribute(attribute)

    def location(self, location: Location) -> str:
        """One inside `loc(...)`."""
        return location.spell_inner(self)

    def distinct_id(self, attribute: Attribute) -> int:
        return 0

    def resource(self, key: str) -> str:
        return bare_or_quoted(key)


INLINE = Speller()


@singledispatch
def spell_op(op: Any) -> str:
    """For a message that shows a whole op. The printer registers the function that does."""
    return str(op.name)


def decimal(number: int) -> str:
    """Python's `str` refuses a number of thousands of digits."""
    if number.bit_length() < 2048:
        return str(number)
    from decimal import Decimal

    return str(Decimal(number))


def quoted(text: str) -> str:
    return f'"{_NEEDS_ESCAPE.sub(_escape, text)}"'


def bare_or_quoted(name: str) -> str:
    return name if _BARE_NAME.fullmatch(name) else quoted(name)


def _escape(match: re.Match[str]) -> str:
    if match[0] == "\\":
        return "\\\\"
    return "".join(f"\\{byte:02X}" for byte in match[0].encode("utf-8", "surrogateescape"))
