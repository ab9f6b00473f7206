"""What an op may have as an operand, result or property. The descriptions are those of MLIR's messages."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, Generic, Literal, TypeVar

from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin import types
from tensoropt.ir.builtin.attributes import (
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    TypedAttr,
)
from tensoropt.ir.builtin.enums import EnumAttr, Enumeration
from tensoropt.ir.builtin.types import Type

_T = TypeVar("_T")
_A = TypeVar("_A", bound=Attribute)

Notation = Literal["attribute", "type", "integer", "integers", "string", "symbol", "keyword", "case", "flags", "flag"]


class TypeConstraint:
    """The types that an operand or a result may have.

    `only` is the one type that it allows, if so. An assembly format refuses a type that is no `base` as it reads.
    """

    def __init__(
        self, description: str, accepts: Callable[[Type], bool], *, only: Type | None = None, base: type[Type] = Type
    ) -> None:
        self.description = description
        self.accepts = accepts
        self.only = only
        self.base = base

    @classmethod
    def of_class(cls, description: str, *classes: type[Type], base: type[Type] = Type) -> TypeConstraint:
        return cls(description, lambda type_: isinstance(type_, classes), base=base)

    @classmethod
    def exactly(cls, description: str, only: Type) -> TypeConstraint:
        return cls(description, lambda type_: type_ is only, only=only)


def is_signless_integer(type_: Type) -> bool:
    return isinstance(type_, types.IntegerType) and not type_.signedness


ANY_TYPE = TypeConstraint.of_class("any type", Type)
ANY_INDEX = TypeConstraint.exactly("index", types.INDEX)
ANY_I1 = TypeConstraint.exactly("1-bit signless integer", types.I1)
ANY_SIGNLESS_INTEGER_OR_INDEX = TypeConstraint(
    "signless integer or index", lambda type_: type_ is types.INDEX or is_signless_integer(type_)
)
ANY_SHAPED = TypeConstraint.of_class("shaped of any type values", types.ShapedType)
ANY_TENSOR = TypeConstraint.of_class("tensor of any type values", types.TensorType, base=types.TensorType)
ANY_RANKED_TENSOR = TypeConstraint.of_class(
    "ranked tensor of any type values", types.RankedTensorType, base=types.RankedTensorType
)
ANY_MEMREF = TypeConstraint.of_class("memref of any type values", types.MemRefType, base=types.MemRefType)
ANY_RANKED_OR_UNRANKED_MEMREF = TypeConstraint.of_class(
    "ranked or unranked memref of any type values", types.BaseMemRefType, base=types.BaseMemRefType
)


class AttrConstraint(Generic[_T]):
    """A kind of property, and the Python value as which code sees it.

    `decode` gives that value, or is the name of the attribute's part that holds it.
    `notation` is how an assembly format writes it. With "attribute", it refuses one that is no `base` as it reads.
    With "keyword", "case" and "flags", `cases` says which words there are.
    """

    def __init__(
        self,
        description: str,
        accepts: Callable[[Attribute], bool],
        decode: Callable[[Any], _T] | str,
        encode: Callable[[_T], Attribute],
        notation: Notation = "attribute",
        *,
        base: type[Attribute] = Attribute,
        cases: Any = None,
    ) -> None:
        self.description = description
        self.accepts = accepts
        self.part = decode if isinstance(decode, str) else ""
        self.decode: Callable[[Any], _T] = attrgetter(decode) if isinstance(decode, str) else decode
        self.encode = encode
        self.notation = notation
        self.base = base
        self.cases = cases

    def written_as(self, notation: Notation, cases: Any = None) -> AttrConstraint[_T]:
        return AttrConstraint(self.description, self.accepts, self.decode, self.encode, notation, cases=cases)


def attribute_of(description: str, cls: type[_A]) -> AttrConstraint[_A]:
    """A property that code sees as the attribute itself."""
    return AttrConstraint(description, lambda it: isinstance(it, cls), lambda it: it, lambda it: it, base=cls)


def integer_of(description: str, type_: Type, allows: Callable[[int], bool] = lambda _: True) -> AttrConstraint[int]:
    return AttrConstraint(
        description,
        lambda it: isinstance(it, IntegerAttr) and it.type is type_ and allows(it.value),
        "value",
        lambda value: IntegerAttr(value, type_),
        "integer",
    )


def dense_array_of(element: Type) -> AttrConstraint[tuple[int, ...]]:
    return AttrConstraint(
        f"{element} dense array attribute",
        lambda it: isinstance(it, DenseArrayAttr) and it.element is element,
        "values",
        lambda values: DenseArrayAttr(values, element),
        "integers",
    )


def array_of(description: str, element: AttrConstraint[_T]) -> AttrConstraint[tuple[_T, ...]]:
    return AttrConstraint(
        description,
        lambda it: isinstance(it, ArrayAttr) and all(map(element.accepts, it.elements)),
        lambda it: tuple(map(element.decode, it.elements)),
        lambda values: ArrayAttr(map(element.encode, values)),
    )


def case_of(description: str, enumeration: Enumeration) -> AttrConstraint[str]:
    return AttrConstraint(description, _is_in(enumeration), "text", enumeration.of)


def numbered_case_of(cases: Sequence[_T], type_: types.IntegerType, description: str = "") -> AttrConstraint[_T]:
    """One of several cases, which the generic form gives by its number and the custom form by its `str`."""
    numbers = ", ".join(map(str, range(len(cases))))
    return AttrConstraint(
        description or f"allowed {type_.width}-bit signless integer cases: {numbers}",
        lambda it: isinstance(it, IntegerAttr) and it.type is type_ and it.unsigned < len(cases),
        lambda it: cases[it.unsigned],
        lambda case: IntegerAttr(cases.index(case), type_),
        "keyword",
        cases=cases,
    )


def flags_of(description: str, enumeration: Enumeration) -> AttrConstraint[frozenset[str]]:
    return AttrConstraint(
        description,
        _is_in(enumeration),
        "cases",
        lambda cases: enumeration.of(*cases),
        "flags",
        cases=enumeration,
    )


def _is_in(enumeration: Enumeration) -> Callable[[Attribute], bool]:
    return lambda it: isinstance(it, EnumAttr) and it.enumeration is enumeration


ANY_ATTR = attribute_of("any attribute", Attribute)
TYPED_ATTR = attribute_of("TypedAttr instance", TypedAttr)
AFFINE_MAP_ATTR = attribute_of("AffineMap attribute", AffineMap)
I64_ATTR = integer_of("64-bit signless integer attribute", types.I64)
BOOL_ATTR: AttrConstraint[bool] = AttrConstraint(
    "bool attribute", integer_of("", types.I1).accepts, lambda it: bool(it.value), lambda it: IntegerAttr(it, types.I1)
)
ALIGNMENT_ATTR = integer_of(
    "64-bit signless integer attribute whose value is positive and whose value is a power of two > 0",
    types.I64,
    lambda value: value > 0 and value.bit_count() == 1,
)
DENSE_I64_ARRAY = dense_array_of(types.I64)
I64_ARRAY = array_of("64-bit integer array attribute", I64_ATTR)
UNIT_ATTR: AttrConstraint[bool] = AttrConstraint("unit attribute", lambda it: it is UNIT, bool, lambda _: UNIT, "flag")
STRING_ATTR: AttrConstraint[str] = AttrConstraint(
    "string attribute", lambda it: isinstance(it, StringAttr), "value", StringAttr, base=StringAttr
)
SYMBOL_NAME = AttrConstraint(STRING_ATTR.description, STRING_ATTR.accepts, "value", StringAttr, "symbol")
TYPE_ATTR: AttrConstraint[Type] = AttrConstraint(
    "any type attribute", lambda it: isinstance(it, TypeAttr), "value", TypeAttr, "type"
)
FLAT_SYMBOL_REF: AttrConstraint[str] = AttrConstraint(
    "flat symbol reference attribute",
    lambda it: isinstance(it, SymbolRefAttr) and len(it.path) == 1,
    lambda it: it.path[0],
    SymbolRefAttr,
    "symbol",
)
