"""How an assembly format writes each kind of property."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from tensoropt.ir.asm_printer import AsmPrinter
from tensoropt.ir.builtin.attributes import Attribute, DenseArrayAttr, IntegerAttr, SymbolRefAttr
from tensoropt.ir.declarations.constraints import Notation
from tensoropt.ir.declarations.fields import PropertyField
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.state import ParseState


class PropertySyntax(NamedTuple):
    symbol: str  # In `core.lark`.
    read: Callable[[ParseState, PropertyField, Any], Attribute]  # From what that symbol gives.
    print: Callable[[AsmPrinter, PropertyField, Any], str]  # From the attribute.


def _read_attribute(state: ParseState, field: PropertyField, attribute: Attribute) -> Attribute:
    if not isinstance(attribute, field.constraint.base):
        raise state.error("invalid kind of attribute specified")
    return attribute


def _read_value(state: ParseState, field: PropertyField, value: object) -> Attribute:
    return field.constraint.encode(value)


def _read_integer(state: ParseState, field: PropertyField, number: int) -> Attribute:
    attribute = field.constraint.encode(number)
    if isinstance(attribute, IntegerAttr) and number not in (attribute.signed, attribute.unsigned):
        raise state.name.error("integer constant out of range for attribute")
    return attribute


def _read_integers(state: ParseState, field: PropertyField, numbers: list[int]) -> Attribute:
    array = field.constraint.encode(numbers)
    assert isinstance(array, DenseArrayAttr)
    if any(IntegerAttr(number, array.element).signed != number for number in numbers):
        raise state.error("integer value too large")
    return array


def _read_keyword(state: ParseState, field: PropertyField, word: Token) -> Attribute:
    cases = {str(case): case for case in field.constraint.cases}
    if (text := string_value(word)) in cases:
        return field.constraint.encode(cases[text])
    if word.kind == "STRING":
        raise state.error(f"invalid {field.key} attribute specification: {word.text}", word)
    raise state.error(
        f"expected string or keyword containing one of the following enum values for attribute '{field.key}' "
        f"[{', '.join(cases)}]",
        word,
    )


def _read_flags(state: ParseState, field: PropertyField, words: list[Token]) -> Attribute:
    try:
        flags: Attribute = field.constraint.cases.of(*(word.text for word in words))
    except ValueError as error:
        raise words[0].error(str(error)) from None
    return flags


def _read_case(state: ParseState, field: PropertyField, written: list[Token] | Attribute) -> Attribute:
    """`<add>`, or in full `#vector.kind<add>`."""
    if not isinstance(written, Attribute):
        return _read_flags(state, field, written)
    if not field.constraint.accepts(written):
        raise state.error("invalid kind of attribute specified")
    return written


def _print_value(p: AsmPrinter, field: PropertyField, attribute: Attribute) -> str:
    return str(field.constraint.decode(attribute))


NOTATIONS: dict[Notation, PropertySyntax] = {
    "attribute": PropertySyntax("ATTRIBUTE", _read_attribute, lambda p, _, it: p.attribute(it)),
    "type": PropertySyntax("TYPE", _read_value, lambda p, _, it: p.type(it.value)),
    "integer": PropertySyntax("integer", _read_integer, _print_value),
    "integers": PropertySyntax("integers", _read_integers, lambda _, __, it: str(list(it.values))),
    "string": PropertySyntax(
        "STRING", lambda _, field, text: field.constraint.encode(string_value(text)), lambda p, _, it: p.attribute(it)
    ),
    "symbol": PropertySyntax(
        "SYMBOL",
        lambda _, field, name: field.constraint.encode(string_value(name)),
        lambda _, field, it: str(SymbolRefAttr(field.constraint.decode(it))),
    ),
    "keyword": PropertySyntax("keyword", _read_keyword, _print_value),
    "case": PropertySyntax("enum_case", _read_case, lambda _, __, it: f"<{it.text}>"),
    "flags": PropertySyntax("flags", _read_flags, lambda _, __, it: f"<{it.text}>"),
}
