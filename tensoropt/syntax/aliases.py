"""Spells types and attributes for the printer, with `#map` and its like in place of what they stand for."""

from __future__ import annotations

from tensoropt.ir.affine_maps import AffineMap, IntegerSet
from tensoropt.ir.attributes import Attribute
from tensoropt.ir.elements import DenseResourceAttr
from tensoropt.ir.spelling import Speller
from tensoropt.ir.types import Type

_ALIAS_PREFIXES: dict[type[Attribute], str] = {AffineMap: "#map", IntegerSet: "#set"}


class AliasingSpeller(Speller):
    """Numbers aliases in the order in which they are asked for."""

    def __init__(self, *, use_aliases: bool) -> None:
        self.resource_keys: dict[str, None] = {}  # Those spelled so far, in order.
        self._use_aliases = use_aliases
        self._texts: dict[Type | Attribute, str] = {}
        self._definitions: dict[str, list[str]] = {prefix: [] for prefix in _ALIAS_PREFIXES.values()}

    def type(self, type_: Type) -> str:
        text = self._texts.get(type_)
        if text is None:
            text = self._texts[type_] = type_.spell(self)
        return text

    def attribute(self, attribute: Attribute) -> str:
        text = self._texts.get(attribute)
        if text is None:
            text = attribute.spell(self)
            if self._use_aliases and (prefix := _ALIAS_PREFIXES.get(attribute.__class__)):
                definitions = self._definitions[prefix]
                alias = f"{prefix}{len(definitions) or ''}"
                definitions.append(f"{alias} = {text}\n")
                text = alias
            elif isinstance(attribute, DenseResourceAttr):
                self.resource_keys[attribute.key] = None
            self._texts[attribute] = text
        return text

    def alias_definitions(self) -> list[str]:
        return [line for lines in self._definitions.values() for line in lines]
