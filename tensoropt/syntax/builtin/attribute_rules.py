"""Binds `attributes.lark` to the functions that build from it, and builds the plain attributes."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

from tensoropt.ir.builtin import types
from tensoropt.ir.builtin.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from tensoropt.ir.builtin.elements import DenseResourceAttr
from tensoropt.ir.builtin.types import DYNAMIC, Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.syntax.builtin import type_rules
from tensoropt.syntax.builtin.literals import Literal, float_bits, integer_in
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.grammar import Grammar
from tensoropt.syntax.lexer import Token, integer_value, string_value
from tensoropt.syntax.rules import RuleFunction, Rules
from tensoropt.syntax.tables import GrammarSource

# By the first word of a rule's name, the module whose RULES build it. Each loads on first need.
_TOPICS = {
    "affine": "builtin.affine_rules",
    "dense": "builtin.element_rules",
    "sparse": "builtin.element_rules",
    "dialect": "builtin.dialect_rules",
    "old": "releases.rules",
    "location": "builtin.location_rules",
}
_STARTS = [
    "type",
    "attribute",
    "dictionary",
    "trailing_location",
    "dense_literal",
    "dense_untyped",
    "affine_bare_map",
    "file_metadata",
]


class _RulesByTopic(Rules):
    def get(self, name: str) -> RuleFunction | None:  # type: ignore[override]
        topic = _TOPICS.get(name.lstrip("_").partition("_")[0])
        return import_module(f"tensoropt.syntax.{topic}").RULES.get(name) if topic else super().get(name)


RULES = _RulesByTopic(
    type_rules.RULES,
    alias=AttributeScope.alias,
    literal=lambda _, *tokens: Literal(len(tokens) > 1 and tokens[0] is not None, tokens[-1]),
    boolean_attribute=lambda _, word: TRUE if word.token.text == "true" else FALSE,
    unit_attribute=lambda _: UNIT,
    string_attribute=lambda _, text, type_: StringAttr(string_value(text), type_ or types.NONE),
    type_attribute=lambda _, type_: TypeAttr(type_),
    array_attribute=lambda _, *elements: ArrayAttr(elements),
    symbol_reference=lambda _, *names: SymbolRefAttr(*map(string_value, names)),
    strided_layout=lambda _, strides, offset: StridedLayoutAttr(strides, offset or 0),
)
rule = RULES.rule


@cache
def attribute_grammar() -> Grammar:
    return Grammar(
        GrammarSource("attributes", [os.path.join(os.path.dirname(__file__), "attributes.lark")], _STARTS), RULES
    )


@rule
def number_attribute(scope: AttributeScope, number: Literal, type_: Type | None) -> IntegerAttr | FloatAttr:
    token = number.token
    type_ = type_ or (types.F64 if token.kind == "FLOAT" else types.I64)
    if isinstance(type_, types.FloatType):
        return FloatAttr(float_bits(number, type_), type_)
    if token.kind == "FLOAT":
        raise token.error("floating point value not valid for specified type")
    if not isinstance(type_, types.IntegerType | types.IndexType):
        raise token.error("integer literal not valid for specified type")
    if number.is_negative and type_.signedness == "u":
        raise token.error("negative integer literal not valid for unsigned integer type")
    return IntegerAttr(integer_in(number, type_, "integer constant out of range for attribute"), type_)


@rule
def dictionary(scope: AttributeScope, *entries: tuple[Token, Attribute | None]) -> DictionaryAttr:
    attributes: dict[str, Attribute] = {}
    for key, value in entries:
        name = string_value(key)
        if not name:
            raise key.error("expected valid attribute name")
        if name in attributes:
            raise key.error(f"duplicate key '{name}' in dictionary attribute")
        attributes[name] = value or UNIT
    return DictionaryAttr(attributes)


@rule
def array_of_scalars(scope: AttributeScope, element: Type, *scalars: Literal) -> Attribute:
    if not isinstance(element, types.IntegerType | types.FloatType):
        raise MlirError(f"expected integer or float type, got: '{element}'")
    if element.width % 8 and element is not types.I1:
        raise MlirError("element type bitwidth must be a multiple of 8")
    if isinstance(element, types.FloatType):
        return DenseArrayAttr([float_bits(scalar, element) for scalar in scalars], element)
    return DenseArrayAttr([_array_integer(scalar, element) for scalar in scalars], element)


def _array_integer(scalar: Literal, element: types.IntegerType) -> int:
    token = scalar.token
    if token.kind == "FLOAT":
        raise token.error("expected integer literal")
    if element is types.I1:
        if not scalar.is_boolean:
            raise token.error("expected 'true' or 'false' values for i1 type")
        return int(token.text == "true")
    if scalar.is_boolean:
        raise token.error("expected i1 type for 'true' or 'false' values")
    return IntegerAttr(integer_in(scalar, element, "integer constant out of range"), element).value


@rule
def stride(scope: AttributeScope, number: Literal | None = None) -> int:
    if number is None:
        return DYNAMIC
    if number.token.kind != "INTEGER" or (magnitude := integer_value(number.token)) >> 63:
        raise number.token.error("expected a 64-bit signed integer or '?'")
    return -magnitude if number.is_negative else magnitude


@rule
def resource_elements(scope: AttributeScope, key: Token, type_: Type) -> Attribute:
    if not isinstance(type_, types.ShapedType):
        raise MlirError("`dense_resource` expected a shaped type")
    return DenseResourceAttr(string_value(key), type_)  # type: ignore[arg-type]  # MLIR allows an unranked one.


@rule
def resource_untyped(scope: AttributeScope, key: Token) -> Callable[[Type], Attribute]:
    return partial(resource_elements, scope, key)


@rule
def distinct_attribute(scope: AttributeScope, number: Token, referenced: Attribute | None) -> Attribute:
    key, referenced = integer_value(number), referenced or UNIT
    if key >> 64:
        raise number.error("expected an unsigned 64-bit integer")
    if key not in scope.distinct:
        scope.distinct[key] = DistinctAttr(referenced)
    elif (previous := scope.distinct[key].referenced) is not referenced:
        raise number.error(f"referenced attribute does not match previous definition: {previous}")
    return scope.distinct[key]
