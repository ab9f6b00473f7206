"""Reads a lone type or attribute."""

from __future__ import annotations

from typing import Any

from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import Type
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.reading.parser import Parser


def read_type(text: str) -> Type:
    type_: Type = _read("type", text)
    return type_


def read_attribute(text: str) -> Attribute:
    attribute: Attribute = _read("attribute", text)
    return attribute


def _read(rule: str, text: str) -> Any:
    parser = Parser(text, 0, len(text), AttributeScope())
    value = parser.parse_nested(rule)
    if parser.token.kind != "EOF":
        raise parser.token.error(f"unexpected text after the {rule}")
    return value
