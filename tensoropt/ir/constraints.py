"""What an op may have as an operand, result or property. The descriptions are those of MLIR's messages."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from tensoropt.ir import types
from tensoropt.ir.affine_maps import AffineMap
from tensoropt.ir.attributes import (
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypedAttr,
)
from tensoropt.ir.enums import EnumAttr, Enumeration
from tensoropt.ir.types import Type

_T = TypeVar("_T")
_A = TypeVar("_A", bound=Attribute)


class TypeConstraint:
    def __init__(self, description: str, accepts: Callable[[Type], bool]) -> None:
        self.description = description
        self.accepts = accepts

    @classmethod
    def of_class(cls, description: str, *classes: type[Type]) -> TypeConstraint:
        return cls(description, lambda type_: isinstance(type_, classes))


def is_signless_integer(type_: Type) -> bool:
    return isinstance(type_, types.IntegerType) and not type_.signedness


ANY_TYPE = TypeConstraint.of_class("any type", Type)
ANY_INDEX = TypeConstraint.of_class("index", types.IndexType)
ANY_I1 = TypeConstraint("1-bit signless integer", lambda type_: type_ is types.I1)
ANY_SIGNLESS_INTEGER_OR_INDEX = TypeConstraint(
    "signless integer or index", lambda type_: type_ is types.INDEX or is_signless_integer(type_)
)
ANY_SHAPED = TypeConstraint.of_class("shaped of any type values", types.ShapedType)
ANY_TENSOR = TypeConstraint.of_class("tensor of any type values", types.TensorType)
ANY_RANKED_TENSOR = TypeConstraint.of_class("ranked tensor of any type values", types.RankedTensorType)


class AttrConstraint(Generic[_T]):
    """A kind of property, and the Python value as which code sees it."""

    def __init__(
        self,
        description: str,
        accepts: Callable[[Attribute], bool],
        decode: Callable[[Any], _T],
        encode: Callable[[_T], Attribute],
    ) -> None:
        self.description = description
        self.accepts = accepts
        self.decode = decode
        self.encode = encode


def attribute_of(description: str, cls: type[_A]) -> AttrConstraint[_A]:
    """A property that code sees as the attribute itself."""
    return AttrConstraint(description, lambda it: isinstance(it, cls), lambda it: it, lambda it: it)


def integer_of(description: str, type_: Type) -> AttrConstraint[int]:
    return AttrConstraint(
        description,
        lambda it: isinstance(it, IntegerAttr) and it.type is type_,
        lambda it: it.value,
        lambda value: IntegerAttr(value, type_),
    )


def dense_array_of(element: Type) -> AttrConstraint[tuple[int, ...]]:
    return AttrConstraint(
        f"{element} dense array attribute",
        lambda it: isinstance(it, DenseArrayAttr) and it.element is element,
        lambda it: it.values,
        lambda values: DenseArrayAttr(values, element),
    )


def array_of(description: str, element: AttrConstraint[_T]) -> AttrConstraint[tuple[_T, ...]]:
    return AttrConstraint(
        description,
        lambda it: isinstance(it, ArrayAttr) and all(map(element.accepts, it.elements)),
        lambda it: tuple(map(element.decode, it.elements)),
        lambda values: ArrayAttr(map(element.encode, values)),
    )


def case_of(description: str, enumeration: Enumeration) -> AttrConstraint[str]:
    return AttrConstraint(description, _is_in(enumeration), lambda it: it.text, enumeration.of)


def flags_of(description: str, enumeration: Enumeration) -> AttrConstraint[frozenset[str]]:
    return AttrConstraint(description, _is_in(enumeration), lambda it: it.cases, lambda cases: enumeration.of(*cases))


def _is_in(enumeration: Enumeration) -> Callable[[Attribute], bool]:
    return lambda it: isinstance(it, EnumAttr) and it.enumeration is enumeration


ANY_ATTR = attribute_of("any attribute", Attribute)
TYPED_ATTR = attribute_of("TypedAttr instance", TypedAttr)
AFFINE_MAP_ATTR = attribute_of("AffineMap attribute", AffineMap)
I64_ATTR = integer_of("64-bit signless integer attribute", types.I64)
DENSE_I64_ARRAY = dense_array_of(types.I64)
I64_ARRAY = array_of("64-bit integer array attribute", I64_ATTR)
UNIT_ATTR: AttrConstraint[bool] = AttrConstraint("unit attribute", lambda it: it is UNIT, bool, lambda _: UNIT)
STRING_ATTR: AttrConstraint[str] = AttrConstraint(
    "string attribute", lambda it: isinstance(it, StringAttr), lambda it: it.value, StringAttr
)
FLAT_SYMBOL_REF: AttrConstraint[str] = AttrConstraint(
    "flat symbol reference attribute",
    lambda it: isinstance(it, SymbolRefAttr) and len(it.path) == 1,
    lambda it: it.path[0],
    SymbolRefAttr,
)
