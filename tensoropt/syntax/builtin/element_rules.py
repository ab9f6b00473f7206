"""Builds `dense<...>` and `sparse<...>` from the rules of `attributes.lark`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from tensoropt.ir.builtin import types
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.elements import (
    DenseElementsAttr,
    DenseStringElementsAttr,
    SparseElementsAttr,
    element_size,
    is_bit,
)
from tensoropt.ir.builtin.types import RankedType, Shape, Type
from tensoropt.ir.diagnostics import MlirError
from tensoropt.syntax.builtin.attribute_rules import attribute_grammar
from tensoropt.syntax.builtin.literals import Literal, fits, float_bits, integer_in
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.lexer import Token, hex_value, string_value
from tensoropt.syntax.reading.parser import Parser
from tensoropt.syntax.releases import BYTE_PER_BOOLEAN, PACKED_BOOLEANS
from tensoropt.syntax.rules import Rules

_Number = types.IntegerType | types.IndexType | types.FloatType
_STRUCT_CODES: dict[Type, str] = {types.F16: "e", types.F32: "f", types.F64: "d"}


class _Complex(NamedTuple):
    real: Literal
    imaginary: Literal


class _Elements(NamedTuple):
    """A literal, flattened. A lone element has the shape `()`."""

    items: list[Any]
    shape: Shape


RULES = Rules(dense_complex=lambda _, real, imaginary: _Complex(real, imaginary))
rule = RULES.rule


@rule
def dense_elements(scope: AttributeScope, literal: object, type_: Type) -> Attribute:
    elements = _Elements([], ()) if literal is None else _flatten(literal)
    return _dense(scope, elements, _static(type_))


@rule
def dense_long_list(scope: AttributeScope, text: Token, type_: Type) -> Attribute:
    static = _static(type_)
    data = _convert_in_bulk(text.text, static)
    if data is not None:
        return DenseElementsAttr(data, static)
    parser = Parser(text.text, 0, len(text.text), scope)
    try:
        literal = parser.parse(attribute_grammar(), "dense_literal", scope)
        if parser.token.kind != "EOF":
            raise parser.error("expected '>'")
        return _dense(scope, _flatten(literal), static)
    except MlirError as error:
        assert isinstance(error.diagnostic.at, int)
        error.diagnostic.at = text.start + max(error.diagnostic.at, 0)
        for note in error.diagnostic.notes:
            note.at = error.diagnostic.at
        raise


@rule
def sparse_elements(scope: AttributeScope, index_literal: object, value_literal: object, type_: Type) -> Attribute:
    static = _static(type_)
    if index_literal is None:
        indices, values = _Elements([], (0, static.rank)), _Elements([], (0,))
    else:
        indices, values = _flatten(index_literal), _flatten(value_literal)
    index_shape = indices.shape or (1, static.rank)
    value_shape = values.shape or index_shape[:1]
    index_attribute = _numbers(indices, types.RankedTensorType(index_shape, types.I64))
    value_attribute = _dense(scope, values, types.RankedTensorType(value_shape, static.element))
    if len(value_shape) != 1:
        raise MlirError("expected 1-d tensor for sparse element values")
    count = value_shape[0]
    if index_shape != (count, static.rank) and (index_shape != (count,) or static.rank != 1):
        raise MlirError(
            f"expected shape ({[*static.shape]}); inferred shape of indices literal ({[*index_shape]}); "
            f"inferred shape of values literal ({[*value_shape]})"
        )
    sparse = SparseElementsAttr(index_attribute, value_attribute, static)
    for number, index in enumerate(sparse.positions()):
        if any(entry >= size for entry, size in zip(index, static.shape, strict=True)):
            raise MlirError(
                f"sparse index #{number} is not contained within the value shape, "
                f"with index={[*index]}, and type='{static}'"
            )
    return sparse


RULES.update(
    dense_untyped=partial(partial, dense_elements),
    dense_untyped_long_list=partial(partial, dense_long_list),
    sparse_untyped=partial(partial, sparse_elements),
)


def _static(type_: Type) -> RankedType:
    if not isinstance(type_, types.ShapedType):
        raise MlirError("elements literal must be a shaped type")
    if not isinstance(type_, RankedType) or not type_.is_static:
        raise MlirError("elements literal type must have static shape")
    return type_


def _flatten(literal: object) -> _Elements:
    items: list[Any] = [literal]
    shape = []
    while list in (kinds := set(map(type, items))):
        if len(kinds) > 1 or len(set(map(len, items))) > 1:
            raise MlirError("tensor literal is invalid; ranks are not consistent between elements")
        shape.append(len(items[0]))
        items = list(chain.from_iterable(items))
    return _Elements(items, tuple(shape))


def _dense(
    scope: AttributeScope, elements: _Elements, type_: RankedType
) -> DenseElementsAttr | DenseStringElementsAttr:
    items, shape = elements
    is_numeric = isinstance(type_.element, _Number | types.ComplexType)
    if is_numeric and items and not shape and isinstance(items[0], Literal) and items[0].token.kind == "STRING":
        return _from_hex(scope, items[0].token, type_)
    if shape and shape != type_.shape:
        raise MlirError(f"inferred shape of elements literal ({[*shape]}) does not match type ({[*type_.shape]})")
    if not items and type_.element_count:
        raise MlirError(f"parsed zero elements, but type ('{type_}') expected at least 1")
    if is_numeric:
        return _numbers(elements, type_)
    for item in items:
        token = item.real.token if isinstance(item, _Complex) else item.token
        if token.kind != "STRING" or isinstance(item, _Complex):
            raise token.error(f"expected string token, got {token.text}")
    return DenseStringElementsAttr([string_value(item.token) for item in items], type_)


def _numbers(elements: _Elements, type_: RankedType) -> DenseElementsAttr:
    items, element = elements.items, type_.element
    if isinstance(element, types.ComplexType):
        scalars = [part for item in items for part in (item if isinstance(item, _Complex) else [item])]
        if len(scalars) != 2 * len(items):
            whole = type_ if elements.shape else element
            raise MlirError(f"parsed {len(scalars)} elements, but type ('{whole}') expected {2 * len(items)} elements")
        items, element = scalars, element.element
    elif _Complex in map(type, items):
        raise MlirError(f"expected elements of type '{element}', but parsed complex numbers")
    assert isinstance(element, _Number)
    if isinstance(element, types.FloatType):
        return DenseElementsAttr(_packed([float_bits(item, element) for item in items], element), type_)
    return DenseElementsAttr(_packed([_integer(item, element) for item in items], element), type_)


def _integer(literal: Literal, element: types.IntegerType | types.IndexType) -> int:
    token = literal.token
    if literal.is_negative and element.signedness == "u":
        raise token.error("expected unsigned integer elements, but parsed negative value")
    if token.kind == "FLOAT":
        raise token.error("expected integer elements, but parsed floating-point")
    if not literal.is_boolean:
        return integer_in(literal, element, "integer constant out of range for type")
    if element.width != 1:
        raise token.error("expected i1 type for 'true' or 'false' values")
    return int(token.text == "true")


def _packed(values: Sequence[int], element: _Number) -> bytes:
    size, mask = element_size(element), (1 << element.width) - 1
    return b"".join([(value & mask).to_bytes(size, "little") for value in values])


def _from_hex(scope: AttributeScope, token: Token, type_: RankedType) -> DenseElementsAttr:
    data = hex_value(token)
    if data is None:
        raise token.error("expected string containing hex digits starting with `0x`")
    if is_bit(type_.element) and data not in (b"\0", b"\xff") and type_.element_count > 1:
        # One byte is a splat to the trunk, and up to eight elements to earlier releases.
        features, count = scope.used_features, type_.element_count
        is_splat = len(data) == 1 and BYTE_PER_BOOLEAN.is_in(features.declared or features.first)
        if is_splat or len(data) == count:
            features.note(BYTE_PER_BOOLEAN, token.start)
            return DenseElementsAttr(data.translate(b"\0" + b"\1" * 255), type_)
        features.note(PACKED_BOOLEANS, token.start)
    attribute = DenseElementsAttr.from_raw(data, type_)
    if attribute is None:
        raise token.error(f"elements hex data size is invalid for provided type: '{type_}'")
    return attribute


def _convert_in_bulk(text: str, type_: RankedType) -> bytes | None:
    """The data of a list of numbers or booleans that suits the type. None leaves the list to the grammar."""
    import json

    element = type_.element
    try:
        values, shape = _flatten(json.loads(re.sub(r"0x[0-9A-Fa-f]{1,64}", r'"\g<0>"', text)))
    except (ValueError, RecursionError, MlirError):
        return None
    kinds = set(map(type, values))
    if shape != type_.shape or not isinstance(element, _Number):
        return None
    if isinstance(element, types.FloatType):
        # JSON also has `1e3`, which MLIR lacks.
        is_plain = kinds <= {float, str} and text.count(".") + text.count("x") == len(values)
        return _floats_in_bulk(values, element) if is_plain and element.format.sign_bit else None
    if kinds == {bool} and element.width == 1:
        return bytes(values)
    # MLIR has no integer `-0`.
    if not kinds <= {int, str} or "-0" in text or ("-" in text and element.signedness == "u"):
        return None
    if str in kinds:
        values = [int(value, 16) if isinstance(value, str) else value for value in values]
    return _packed(values, element) if values and fits(min(values), element) and fits(max(values), element) else None


def _floats_in_bulk(values: list[float | str], element: types.FloatType) -> bytes | None:
    """A string is the hex literal of an element's bits."""
    import struct

    if element in _STRUCT_CODES:
        with suppress(OverflowError, struct.error):
            return struct.pack(f"<{len(values)}{_STRUCT_CODES[element]}", *values)
    bits = [int(value, 16) if isinstance(value, str) else element.format.from_float(value) for value in values]
    return None if max(bits, default=0) >> element.width else _packed(bits, element)
