"""Builds types and attributes from the rules of `attributes.lark`."""

from __future__ import annotations

import os
import re
from functools import cache
from typing import Any

from tensoropt.ir import types
from tensoropt.ir.affine import AffineExpr, ConstantExpr, DimExpr, SymbolExpr, combine
from tensoropt.ir.affine_maps import AffineMap, IntegerSet
from tensoropt.ir.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from tensoropt.ir.elements import DenseElementsAttr, DenseResourceAttr
from tensoropt.ir.enums import ENUMERATIONS
from tensoropt.ir.locations import UNKNOWN_LOCATION
from tensoropt.ir.registry import load_dialect
from tensoropt.ir.types import DYNAMIC, Type
from tensoropt.syntax.grammar import Grammar, Rules
from tensoropt.syntax.lexer import Token, integer_value, string_value

RULES = Rules()
rule = RULES.rule

Number = tuple[bool, Token]  # Whether a minus precedes it, and the literal.


class AttributeScope:
    """What the types and attributes of one chunk may refer to."""

    def __init__(self) -> None:
        self.aliases: dict[str, Any] = {}  # With their `#` or `!`.
        self.affine_inputs: dict[str, AffineExpr] = {}  # Of the map or set being read.
        self.dim_count = self.symbol_count = 0


@cache
def attribute_grammar() -> Grammar:
    path = os.path.join(os.path.dirname(__file__), "attributes.lark")
    return Grammar([path], ["type", "attribute", "dictionary", "location", "file_metadata"], RULES)


RULES.update(
    function_type=lambda _, inputs, results: types.FunctionType(inputs, results),
    float_type=lambda _, name: types.FloatType(name.text),
    index_type=lambda _: types.INDEX,
    none_type=lambda _: types.NONE,
    complex_type=lambda _, element: types.ComplexType(element),
    tuple_type=lambda _, *members: types.TupleType(members),
    ranked_tensor_type=lambda _, sizes, element, encoding: types.RankedTensorType(_shape(sizes), element, encoding),
    unranked_tensor_type=lambda _, rank, element: types.UnrankedTensorType(element),
    unranked_memref_type=lambda _, rank, element, space: types.UnrankedMemRefType(element, space),
    number=lambda _, *tokens: (len(tokens) > 1 and tokens[0] is not None, tokens[-1]),
    boolean=lambda _, word: TRUE if word.text == "true" else FALSE,
    unit_attribute=lambda _: UNIT,
    string_attribute=lambda _, text, type_: StringAttr(string_value(text), type_ or types.NONE),
    type_attribute=lambda _, type_: TypeAttr(type_),
    array_attribute=lambda _, *elements: ArrayAttr(elements),
    symbol_reference=lambda _, *names: SymbolRefAttr(*map(string_value, names)),
    dense_resource=lambda _, key, type_: DenseResourceAttr(string_value(key), type_),
    strided_layout=lambda _, strides, offset: StridedLayoutAttr(strides, offset or 0),
    stride=lambda _, number=None: DYNAMIC if number is None else _integer(number),
    location=lambda _: UNKNOWN_LOCATION,
    affine_map=lambda scope, *results: AffineMap(scope.dim_count, scope.symbol_count, results),
    affine_set=lambda scope, *constraints: IntegerSet(scope.dim_count, scope.symbol_count, constraints),
    affine_constant=lambda _, literal: ConstantExpr(integer_value(literal)),
    affine_negation=lambda _, operand: -operand,
)


def _shape(sizes: Token | None) -> list[int]:
    return [DYNAMIC if size == "?" else int(size) for size in re.findall(r"\d+|\?", sizes.text)] if sizes else []


def _integer(number: Number) -> int:
    negative, literal = number
    if literal.kind != "INTEGER":
        raise literal.error("expected integer value")
    return -integer_value(literal) if negative else integer_value(literal)


@rule
def integer_type(scope: AttributeScope, name: Token) -> Type:
    signedness, _, width = name.text.partition("i")
    return types.IntegerType(int(width), signedness)  # type: ignore[arg-type]


@rule
def memref_type(scope: AttributeScope, sizes: Token | None, element: Type, *extras: Attribute) -> Type:
    layout = next((it for it in extras if isinstance(it, AffineMap | StridedLayoutAttr)), None)
    space = next((it for it in extras if it is not layout), None)
    is_identity = isinstance(layout, AffineMap) and layout.is_identity
    return types.MemRefType(_shape(sizes), element, None if is_identity else layout, space)


@rule
def vector_type(scope: AttributeScope, sizes: Token | None, element: Type) -> Type:
    scalable = [dim for dim, size in enumerate(sizes.text.split("x")) if "[" in size] if sizes else []
    return types.VectorType(_shape(sizes), element, scalable)


def _alias(scope: AttributeScope, name: Token) -> Any:
    """None for a dialect's own type or attribute."""
    if "." in name.text or "<" in name.text:
        return None
    if name.text not in scope.aliases:
        raise name.error(f"undefined symbol alias id '{name.text[1:]}'")
    return scope.aliases[name.text]


@rule
def dialect_type(scope: AttributeScope, name: Token) -> Type:
    return _alias(scope, name) or types.OpaqueType(name.text)


@rule
def dialect_attribute(scope: AttributeScope, token: Token, type_: Type | None) -> Attribute:
    aliased: Attribute | None = _alias(scope, token)
    if aliased:
        return aliased
    name, _, body = token.text[1:].partition("<")
    load_dialect(name.partition(".")[0], "ops")
    if name not in ENUMERATIONS:
        return OpaqueAttr(token.text, type_ or types.NONE)
    try:
        return ENUMERATIONS[name].of(*re.findall(r"\w+", body))
    except ValueError as error:
        raise token.error(str(error)) from None


@rule
def number_attribute(scope: AttributeScope, number: Number, type_: Type | None) -> IntegerAttr | FloatAttr:
    negative, literal = number
    type_ = type_ or (types.F64 if literal.kind == "FLOAT" else types.I64)
    if not isinstance(type_, types.FloatType):
        return IntegerAttr(_integer(number), type_)
    if literal.kind == "INTEGER":
        return FloatAttr(integer_value(literal), type_)
    return FloatAttr.nearest(-float(literal.text) if negative else float(literal.text), type_)


@rule
def dictionary(scope: AttributeScope, *entries: tuple[Token, Attribute | None]) -> DictionaryAttr:
    attributes: dict[str, Attribute] = {}
    for key, value in entries:
        if (name := string_value(key)) in attributes:
            raise key.error(f"duplicate key '{name}' in dictionary attribute")
        attributes[name] = value or UNIT
    return DictionaryAttr(attributes)


@rule
def dense_array(scope: AttributeScope, element: Type, *scalars: Number | IntegerAttr) -> Attribute:
    values = [it if isinstance(it, IntegerAttr) else number_attribute(scope, it, element) for it in scalars]
    return DenseArrayAttr([it.bits if isinstance(it, FloatAttr) else it.value for it in values], element)


@rule
def dense_elements(scope: AttributeScope, elements: Any, type_: types.RankedType) -> Attribute:
    if isinstance(elements, Token):
        return DenseElementsAttr(bytes.fromhex(elements.text[3:-1]), type_)
    flat = [] if elements is None else [elements]
    while flat and isinstance(flat[0], list):
        flat = [element for row in flat for element in row]
    scalars = [it if isinstance(it, IntegerAttr) else number_attribute(scope, it, type_.element) for it in flat]
    return DenseElementsAttr.of(scalars, type_)


@rule
def _affine_inputs(scope: AttributeScope, dims: list[Token], symbols: list[Token] | None) -> None:
    scope.affine_inputs = {name.text: DimExpr(position) for position, name in enumerate(dims)}
    scope.affine_inputs.update({name.text: SymbolExpr(position) for position, name in enumerate(symbols or ())})
    scope.dim_count, scope.symbol_count = len(dims), len(symbols or ())


@rule
def affine_identifier(scope: AttributeScope, name: Token) -> AffineExpr:
    if name.text not in scope.affine_inputs:
        raise name.error("use of undeclared identifier")
    return scope.affine_inputs[name.text]


@rule
def affine_binary(scope: AttributeScope, lhs: AffineExpr, operator: Token, rhs: AffineExpr) -> AffineExpr:
    return lhs - rhs if operator.text == "-" else combine(operator.text, lhs, rhs)  # type: ignore[arg-type]


@rule
def constraint(scope: AttributeScope, lhs: AffineExpr, comparison: Token, rhs: AffineExpr) -> tuple[AffineExpr, bool]:
    return (rhs - lhs if comparison.text == "<" else lhs - rhs), comparison.text == "="
