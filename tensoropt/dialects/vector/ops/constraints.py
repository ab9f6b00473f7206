"""The types and attributes that the vector ops take, and what their verifiers share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.enums import Enumeration
from tensoropt.ir.builtin.types import (
    I1,
    INDEX,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    Type,
    VectorType,
    element_type_of,
)
from tensoropt.ir.declarations.constraints import AttrConstraint, TypeConstraint, case_of
from tensoropt.ir.declarations.type_relations import FAILED
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value

POISON_INDEX = -1  # As a position, it gives poison.
MOST_ELEMENTS = 1 << 20  # No more are spelled out one by one, since a short text could otherwise fill the memory.

_INTEGER_KINDS = ("add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor")
_FLOAT_KINDS = ("add", "mul", "minnumf", "maxnumf", "maximumf", "minimumf")
_FORMER_KINDS = ("minf", "maxf")  # No op takes them, but an old release's ops must read in order to pass through.
COMBINING_KIND = Enumeration("vector.kind", [*dict.fromkeys(_INTEGER_KINDS + _FLOAT_KINDS + _FORMER_KINDS)])
ITERATOR_TYPE = Enumeration("vector.iterator_type", ("parallel", "reduction"))
PUNCTUATION = Enumeration("vector.punctuation", ("no_punctuation", "newline", "comma", "open", "close"))


def _bracketed_case_of(description: str, enumeration: Enumeration, refused: Sequence[str] = ()) -> AttrConstraint[str]:
    """An assembly format writes it as `<add>`."""
    plain = case_of(description, enumeration)

    def accepts(attribute: Attribute) -> bool:
        return plain.accepts(attribute) and plain.decode(attribute) not in refused

    return AttrConstraint(description, accepts, plain.decode, plain.encode, "case", cases=enumeration)


KIND_ATTR = _bracketed_case_of(
    "Kind of combining function for contractions and reductions", COMBINING_KIND, _FORMER_KINDS
)
PUNCTUATION_ATTR = _bracketed_case_of("Punctuation for separating vectors or vector elements", PUNCTUATION)


def vectors(description: str, accepts: Callable[[VectorType], object]) -> TypeConstraint:
    return TypeConstraint(description, lambda it: isinstance(it, VectorType) and bool(accepts(it)), base=VectorType)


ANY_VECTOR = vectors("vector of any type values", lambda _: True)
VECTOR_WITH_DIMS = vectors("vector of any type values", lambda it: it.rank)
FIXED_VECTOR = vectors("fixed-length vector of any type values", lambda it: not it.scalable_dims)
ANY_MASK = vectors("vector of 1-bit signless integer values", lambda it: it.element is I1)
MASK_WITH_DIMS = vectors(ANY_MASK.description, lambda it: it.element is I1 and it.rank)


class VectorDim(NamedTuple):
    """A scalable dim has `size * vscale` elements."""

    size: int
    is_scalable: bool = False

    def __str__(self) -> str:
        return f"[{self.size}]" if self.is_scalable else str(self.size)


UNIT_DIM = VectorDim(1)


def dims_of(type_: Type) -> tuple[VectorDim, ...]:
    """A scalar has none."""
    if not isinstance(type_, VectorType):
        return ()
    return tuple([VectorDim(size, dim in type_.scalable_dims) for dim, size in enumerate(type_.shape)])


def vector_of(dims: Iterable[VectorDim], element: Type) -> VectorType:
    dims = tuple(dims)
    return VectorType([it.size for it in dims], element, [dim for dim, it in enumerate(dims) if it.is_scalable])


def vector_or_scalar(dims: Iterable[VectorDim], element: Type) -> Type:
    type_ = vector_of(dims, element)
    return type_ if type_.rank else element


def vector_type(value: Value) -> VectorType:
    """The type, where the verifier has shown it to be a vector."""
    assert isinstance(value.type, VectorType)
    return value.type


def rank_of(type_: Type) -> int:
    """0 for a scalar."""
    return type_.rank if isinstance(type_, VectorType) else 0


def bit_width(element: Type) -> int:
    """In the default data layout, which gives a pointer the width of an index."""
    if isinstance(element, ComplexType):
        return 2 * bit_width(element.element)
    return element.width if isinstance(element, IntegerType | FloatType) else INDEX.width


def can_combine(kind: str, element: Type) -> bool:
    if isinstance(element, FloatType):
        return kind in _FLOAT_KINDS
    return isinstance(element, IntegerType | IndexType) and kind in _INTEGER_KINDS


def verify_same_element(op: Operation, operand: int, what: str) -> None:
    """That an operand has the element type of the result. `what` names the operand in the message."""
    if element_type_of(op.operand_types[operand]) is not element_type_of(op.result_types[0]):
        raise op.error(f"{FAILED} {what} and result have same element type")


def verify_inferred(op: Operation, inferred: Type) -> None:
    if inferred is not (result := op.result_types[0]):
        raise op.error(f"inferred type(s) '{inferred}' are incompatible with return type(s) of operation '{result}'")
