"""How types and attributes become text, for the printer and for messages alike."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import singledispatch
from typing import TYPE_CHECKING, Any

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.native import mypyc_attr

if TYPE_CHECKING:
    from tensoropt.ir.builtin.attributes import Attribute
    from tensoropt.ir.builtin.elements import DenseElementsAttr
    from tensoropt.ir.builtin.locations import Location
    from tensoropt.ir.builtin.types import Type

_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_NEEDS_ESCAPE = re.compile(r"[^ !#-\[\]-~]")
_MOST_INLINE_REPEATS = 100_000_000  # In characters.


@mypyc_attr(allow_interpreted_subclasses=True)
class AsmPrinter:
    """Prints types and attributes inline. The printer's subclass substitutes aliases such as `#map`."""

    hex_above = 100  # Dense values with more elements print as a hex string. Negative: never.
    elide_above: int | None = None  # Dense values with more elements are left out.
    pretty_locations = False  # For people: they cannot be read back.

    def copy_style(self, other: AsmPrinter) -> None:
        self.hex_above, self.elide_above = other.hex_above, other.elide_above
        self.pretty_locations = other.pretty_locations

    def type(self, type_: Type) -> str:
        return type_.print(self)

    def attribute(self, attribute: Attribute) -> str:
        return attribute.print(self)

    def nested_attribute(self, attribute: Attribute) -> str:
        """An attribute in an array or a type, where `i64` and `f64` go without saying."""
        return attribute.print_untyped() or self.attribute(attribute)

    def location(self, location: Location) -> str:
        """One inside `loc(...)`."""
        return location.print_inner(self)

    def distinct_id(self, attribute: Attribute) -> int:
        return 0

    def resource(self, key: str) -> str:
        return bare_or_quoted(key)

    def dense_data(self, attribute: DenseElementsAttr) -> str:
        return attribute.print_elements(self.hex_above)


@mypyc_attr(allow_interpreted_subclasses=True)
class RepeatLimit(AsmPrinter):
    """A dry run, which refuses a text that would repeat more than `limit` characters.

    Aliases let a few lines stand for more text than memory holds. Each distinct value is measured once.
    """

    def __init__(self, limit: int) -> None:
        self.lengths: dict[Attribute | Type, int] = {}
        self._limit = limit
        self._total = 0
        self._repeated = 0

    def type(self, type_: Type) -> str:
        return self.measure(type_, type_.print)

    def attribute(self, attribute: Attribute) -> str:
        return self.measure(attribute, attribute.print)

    def location(self, location: Location) -> str:
        return self.measure(location, location.print_inner)

    def dense_data(self, attribute: DenseElementsAttr) -> str:
        self._total += 2 * len(attribute.data)
        return ""

    def measure(self, value: Attribute | Type, print: Callable[[AsmPrinter], str]) -> str:
        length = self.lengths.get(value)
        if length is None:
            start = self._total
            own = len(print(self))  # Its parts add themselves.
            self._total += own
            self.lengths[value] = self._total - start
            return ""
        self._total += length
        self._repeated += length
        if self._repeated > self._limit:
            raise MlirError(f"with aliases written out, types and attributes repeat over {self._limit} characters")
        return ""


INLINE = AsmPrinter()


def print_inline(value: Attribute | Type) -> str:
    """For messages and `str`."""
    value.print(RepeatLimit(_MOST_INLINE_REPEATS))
    return value.print(INLINE)


@singledispatch
def print_op(op: Any) -> str:
    """For a message that shows a whole op. The printer registers the function that does."""
    return str(op.name)


def quoted(text: str) -> str:
    return f'"{_NEEDS_ESCAPE.sub(_escape, text)}"'


def bare_or_quoted(name: str) -> str:
    return name if _BARE_NAME.fullmatch(name) else quoted(name)


def _escape(match: re.Match[str]) -> str:
    if match[0] == "\\":
        return "\\\\"
    return "".join(f"\\{byte:02X}" for byte in match[0].encode("utf-8", "surrogateescape"))
