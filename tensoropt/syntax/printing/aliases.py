"""Spells types and attributes for the printer, with `#map` and its like in place of what they stand for.

mlir-opt numbers aliases by how deeply they nest other aliases, and only then in order of appearance. So the name of
one that can nest is not known until all are seen: the text holds a marker for it, which `finish` replaces.
"""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from tensoropt.ir.affine.maps import AffineMap, IntegerSet
from tensoropt.ir.asm_printer import AsmPrinter, RepeatLimit
from tensoropt.ir.builtin.attributes import UNIT, Attribute, DistinctAttr, NamedAlias, OpaqueAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.locations import BareLocation, Location
from tensoropt.ir.builtin.sub_elements import sub_elements
from tensoropt.ir.builtin.types import TupleType, Type
from tensoropt.ir.interning import Interned
from tensoropt.ir.native import mypyc_attr
from tensoropt.syntax.limits import MAX_REPEATS

TypeOrAttribute = Type | Attribute

_LONGEST_INLINE_TUPLE = 16
_LARGE = 4096  # Data or text of more bytes gets a marker too, so that it is not copied at each level of nesting.


def _alias_prefix(value: Interned) -> str | None:
    match value:
        case AffineMap():
            return "#map"
        case IntegerSet():
            return "#set"
        case Location():
            return "#loc"
        case DistinctAttr() if value.referenced is not UNIT:
            return "#distinct"
        case TupleType() if len(value.members) > _LONGEST_INLINE_TUPLE:
            return "!tuple"
        case NamedAlias():
            return value.name
    return None


class Finished(NamedTuple):
    """The text in pieces, so that weights need not be copied to join them."""

    leading_aliases: list[str]
    body: list[str]
    trailing_aliases: list[str]  # Those that only the locations of ops use.


class _FinalPrinter(AsmPrinter):
    """Uses the aliases that exist, and numbers distinct attributes in the order of the output."""

    def __init__(self, first: AliasPrinter) -> None:
        self.copy_style(first)
        self.names: dict[TypeOrAttribute, str] = {}
        self._first = first
        self._distinct_ids: dict[Attribute, int] = {}

    def type(self, type_: Type) -> str:
        return self.names.get(type_) or type_.print(self)

    def attribute(self, attribute: Attribute) -> str:
        return self.names.get(attribute) or attribute.print(self)

    def location(self, location: Location) -> str:
        return self.names.get(location) or location.print_inner(self)

    def distinct_id(self, attribute: Attribute) -> int:
        return self._distinct_ids.setdefault(attribute, len(self._distinct_ids))

    def resource(self, key: str) -> str:
        return self._first.resource(key)


@mypyc_attr(allow_interpreted_subclasses=True)
class AliasPrinter(AsmPrinter):
    """Collects aliases in the order in which they are asked for."""

    def __init__(self, *, use_aliases: bool) -> None:
        self.resource_keys: dict[str, None] = {}  # Those spelled so far, in order.
        self._use_aliases = use_aliases
        self._texts: dict[TypeOrAttribute, str] = {}
        self._leading = self._texts  # What is spelled anywhere but in the location of an op.
        self._trailing: dict[TypeOrAttribute, str] = {}
        self._aliases: dict[TypeOrAttribute, str] = {}  # To what stands for each in the text.
        self._counts: Counter[str] = Counter()
        self._marked: list[TypeOrAttribute] = []
        self._depths: dict[Interned, int] = {}

    def type(self, type_: Type) -> str:
        return self._texts.get(type_) or self._print(type_)

    def attribute(self, attribute: Attribute) -> str:
        return self._texts.get(attribute) or self._print(attribute)

    def location(self, location: Location) -> str:
        return self.attribute(location) if self._use_aliases else self.attribute(BareLocation(location))

    def resource(self, key: str) -> str:
        self.resource_keys[key] = None
        return super().resource(key)

    def op_location(self, location: Location) -> str:
        """`loc(#loc1)`, whose alias may be defined after its use."""
        self._texts = self._trailing
        text = self.location(location)
        if self.pretty_locations:
            text = self.attribute(BareLocation(location))
        self._texts = self._leading
        return text if self.pretty_locations else f"loc({text})"

    def argument_location(self, location: Location) -> str:
        """Like mlir-opt, it defines an alias for the location, but does not use that."""
        self.location(location)
        text = self.attribute(BareLocation(location))
        return text if self.pretty_locations else f"loc({text})"

    def marker(self, value: TypeOrAttribute) -> str:
        """Stands for the value until `finish`, which spells it with the aliases that exist by then."""
        self._marked.append(value)
        return f"\2{len(self._marked) - 1}\2"

    def shortened(self, template: str) -> str:
        """With a marker for each long stretch of plain text, such as a symbol's name that many ops repeat."""
        if len(template) <= _LARGE:
            return template
        return re.sub(
            "[^\0-\2]+", lambda it: self.marker(OpaqueAttr(it[0])) if len(it[0]) > _LARGE else it[0], template
        )

    def _print(self, value: TypeOrAttribute) -> str:
        if isinstance(value, DenseElementsAttr) and len(value.data) > _LARGE:
            self.type(value.type)
            text = self.marker(value)
        elif self._use_aliases and (prefix := _alias_prefix(value)):
            text = self._alias(value, prefix)
        else:
            text = self.marker(value) if isinstance(value, DistinctAttr) else value.print(self)
        if len(text) > _LARGE:
            text = self.marker(value)
        self._texts[value] = text
        return text

    def _alias(self, value: TypeOrAttribute, prefix: str) -> str:
        is_flat = isinstance(value, AffineMap | IntegerSet)
        if not is_flat:
            value.print(self)  # Collects the aliases inside it.
        if value not in self._aliases:
            self._aliases[value] = _next_name(self._counts, prefix) if is_flat else self.marker(value)
        return self._aliases[value]

    def _depth(self, value: Interned) -> int:
        """0 if it neither has nor holds an alias."""
        if value not in self._depths:
            inner = max(map(self._depth, sub_elements(value)), default=0)
            self._depths[value] = inner + 1 if inner or value in self._aliases else 0
        return self._depths[value]

    def finish(self, text: str) -> Finished:
        """The text with its markers replaced, and the definitions of the aliases."""
        final, counts = _FinalPrinter(self), Counter[str]()
        prefixes = {value: _alias_prefix(value) or "" for value in self._aliases}
        for value in sorted(prefixes, key=lambda it: (self._depth(it), prefixes[it])):
            final.names[value] = _next_name(counts, prefixes[value])

        def definitions(are_leading: bool) -> list[str]:
            names = final.names.items()
            return [f"{name} = {it.print(final)}\n" for it, name in names if (it in self._leading) == are_leading]

        body = text.split("\2") if self._marked else [text]
        marked = [self._marked[int(number)] for number in body[1::2]]
        if any(value not in final.names for value in self._marked):
            self._limit_repeats(marked, final.names)
        leading = definitions(True)
        texts = {value: final.names.get(value) or value.print(final) for value in dict.fromkeys(marked)}
        body[1::2] = [texts[value] for value in marked]
        return Finished(leading, body, definitions(False))

    def _limit_repeats(self, marked: list[TypeOrAttribute], names: dict[TypeOrAttribute, str]) -> None:
        """Only what is printed counts: not an unused alias, an elided constant or a location that is left out."""
        limit = RepeatLimit(MAX_REPEATS)
        limit.copy_style(self)
        limit.lengths.update({value: len(name) for value, name in names.items()})
        for value in names:
            value.print(limit)
        for value in marked:
            limit.measure(value, value.print)


def _next_name(counts: Counter[str], prefix: str) -> str:
    counts[prefix] += 1
    return f"{prefix}{counts[prefix] - 1 or ''}"
