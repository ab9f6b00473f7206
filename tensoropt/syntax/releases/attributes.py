"""The types, attributes and locations that other releases lack or spell otherwise."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from tensoropt.ir.asm_printer import AsmPrinter
from tensoropt.ir.builtin.attributes import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    OpaqueAttr,
    StridedLayoutAttr,
)
from tensoropt.ir.builtin.elements import DenseElementsAttr, DenseResourceAttr, ElementsAttr, is_bit
from tensoropt.ir.builtin.enums import EnumAttr
from tensoropt.ir.builtin.locations import FileLoc
from tensoropt.ir.builtin.resources import resource_bytes
from tensoropt.ir.builtin.sub_elements import walk_sub_elements
from tensoropt.ir.builtin.types import (
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    FloatType,
    IntegerType,
    OpaqueType,
    RankedType,
    Type,
    VectorType,
    print_size,
)
from tensoropt.ir.forms import Form
from tensoropt.ir.interning import Interned, intern
from tensoropt.ir.program import Program
from tensoropt.syntax import releases
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.history import history_of

_T = TypeVar("_T", bound=Interned)

ELIDED = "__elided__"

# Each new spelling, and the old one that is read as the same value.
_OLD_SPELLINGS = {
    releases.STRIDED_LAYOUT: releases.OFFSET_AND_STRIDES,
    releases.DENSE_ARRAY: releases.BRACKETED_ARRAY,
    releases.DENSE_RESOURCE: releases.OPAQUE_ELISION,
    releases.SCALABLE_DIMS: releases.SCALABLE_GROUP,
}


class _OffsetAndStrides(StridedLayoutAttr):
    def print(self, printer: AsmPrinter) -> str:
        return f"offset: {print_size(self.offset)}, strides: [{', '.join(map(print_size, self.strides))}]"


class _BracketedArray(DenseArrayAttr):
    def print(self, printer: AsmPrinter) -> str:
        return f"[:{super().print(printer).removeprefix('array<')[:-1].replace(':', '')}]"


class _OpaqueElision(DenseResourceAttr):
    def print_literal(self, printer: AsmPrinter) -> str:
        return 'opaque<"elided_large_const", "0xDEADBEEF">'


class _BytePerBoolean(DenseElementsAttr):
    def raw_data(self) -> bytes:
        return self.data


class _ScalableGroup(VectorType):
    def print(self, printer: AsmPrinter) -> str:
        return super().print(printer).replace("]x[", "x")


def _feature_of(value: Interned) -> Feature | None:
    match value:
        case FloatType():
            return releases.word_feature(value.name, releases.FLOAT_TYPES)
        case EnumAttr():
            return releases.word_feature(f"#{value.enumeration.name}", history_of(value.enumeration.name).words)
        case StridedLayoutAttr():
            return releases.STRIDED_LAYOUT
        case DenseArrayAttr():
            return releases.DENSE_ARRAY
        case DenseResourceAttr():
            return releases.DENSE_RESOURCE
        case DistinctAttr():
            return releases.DISTINCT
        case VectorType() if any(dim < value.rank - 1 for dim in value.scalable_dims):
            return releases.SCALABLE_DIMS
        case FileLoc() if len(value.numbers) != 2:
            return releases.LOCATION_RANGE
        case OpaqueType() | OpaqueAttr() if re.match(r'.[\w$]+<[^"]', value.text):
            return releases.UNQUOTED_DIALECT_BODY
    return None


def is_written_otherwise(form: Form, key: str) -> bool:
    """Whether the custom syntax has a notation of its own for a property."""
    attribute = form.entries[key]
    if isinstance(attribute, ArrayAttr):
        return form.kind.is_registered and all(isinstance(it, EnumAttr) for it in attribute.elements)
    return form.kind.is_registered and isinstance(attribute, (DenseArrayAttr, EnumAttr))


def written_parts(form: Form) -> list[Interned]:
    """The types and attributes that either syntax of an op spells as such."""
    properties = [it for key, it in form.entries.items() if not is_written_otherwise(form, key)]
    return [*form.operand_types, *form.result_types, *properties, form.attributes]


def new_features_in(value: Interned, noted: Collection[Feature]) -> Iterator[Feature]:
    """Other than those whose value an old spelling among the noted ones may have given."""
    for part in walk_sub_elements(value):
        if (feature := _feature_of(part)) and _OLD_SPELLINGS.get(feature) not in noted:
            yield feature


class MissingFeatureError(Exception):
    def __init__(self, feature: Feature) -> None:
        self.feature = feature


class OlderValues:
    """Gives, for a type or an attribute, one that prints as the program's release spells it."""

    def __init__(self, program: Program, elide_above: int | None) -> None:
        self._printer = AsmPrinter()
        self._printer.elide_above = elide_above
        self._program = program
        self._has_byte_per_boolean = releases.BYTE_PER_BOOLEAN.is_in(program.release)
        self._known: dict[Interned, Any] = {}

    def __call__(self, value: _T) -> _T:
        """Raises MissingFeatureError if there is none."""
        if value not in self._known:
            self._known[value] = self._older(value)
        older: _T = self._known[value]
        return older

    def _older(self, value: Interned) -> Interned:
        if isinstance(value, ElementsAttr) and value.is_elided(self._printer):
            value = DenseResourceAttr(ELIDED, value.type)
        kind, feature = type(value), _feature_of(value)
        if feature and not feature.is_in(self._program.release):
            if isinstance(value, DenseResourceAttr) and (dense := self._inlined(value)):
                return self(dense)
            kind = self._older_class(value, feature)
        if type(value) is DenseElementsAttr and is_bit(value.type.element) and self._has_byte_per_boolean:
            kind = _BytePerBoolean
        fields = [getattr(value, name) for name in value.__match_args__]
        older = [*map(self._older_field, fields)]
        if kind is type(value) and older == fields:
            return value
        if kind is DistinctAttr:
            return DistinctAttr(*older)
        return DictionaryAttr(dict(*older)) if kind is DictionaryAttr else intern(kind, *older)

    def _older_field(self, field: Any) -> Any:
        if isinstance(field, tuple):
            return tuple(map(self._older_field, field))
        return self(field) if isinstance(field, Type | Attribute) else field

    def _inlined(self, resource: DenseResourceAttr) -> DenseElementsAttr | None:
        data, type_ = resource_bytes(self._program, resource.key), resource.type
        if data is None or not isinstance(type_, RankedType) or not type_.is_static or type_.element is I1:
            return None
        is_numeric = isinstance(type_.element, IntegerType | FloatType)
        return DenseElementsAttr.from_raw(data, type_) if is_numeric else None

    def _older_class(self, value: Interned, feature: Feature) -> type[Interned]:
        if feature in _OLD_SPELLINGS and _OLD_SPELLINGS[feature].is_in(self._program.release):
            match value:
                case StridedLayoutAttr() if 0 not in value.strides:
                    return _OffsetAndStrides
                case DenseArrayAttr() if value.element in (I8, I16, I32, I64, F32, F64):
                    return _BracketedArray
                case DenseResourceAttr() if value.key == ELIDED:
                    return _OpaqueElision
                case VectorType() if len(value.scalable_dims) == value.rank - min(value.scalable_dims):
                    return _ScalableGroup
        raise MissingFeatureError(feature)
