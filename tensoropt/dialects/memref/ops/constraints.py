"""The types that the memref ops take."""

from __future__ import annotations

from collections.abc import Callable

from tensoropt.ir.builtin.types import I8, FloatType, MemRefType, Type, UnrankedMemRefType
from tensoropt.ir.declarations.constraints import ANY_SIGNLESS_INTEGER_OR_INDEX, TypeConstraint, is_signless_integer
from tensoropt.shapes.strided_layout import strided_layout


def _ranked(description: str, accepts: Callable[[MemRefType], bool]) -> TypeConstraint:
    return TypeConstraint(description, lambda it: isinstance(it, MemRefType) and accepts(it), base=MemRefType)


def _is_number(type_: Type) -> bool:
    return isinstance(type_, FloatType) or is_signless_integer(type_)


NUMBER = TypeConstraint("signless integer or floating-point", _is_number)
MEMREF_OF_NUMBERS = _ranked("memref of signless integer or floating-point values", lambda it: _is_number(it.element))
STATIC_MEMREF = _ranked("statically shaped memref of any type values", lambda it: it.is_static)
STRIDED_MEMREF = _ranked("strided memref of any type values", lambda it: strided_layout(it) is not None)
BASE_BUFFER = _ranked(f"{STRIDED_MEMREF.description} of rank 0", lambda it: not it.rank and STRIDED_MEMREF.accepts(it))
FLAT_MEMREF = _ranked("1D memref of any type values", lambda it: it.rank == 1)
BYTES = _ranked("1D memref of 8-bit signless integer values", lambda it: it.rank == 1 and it.element is I8)
SHAPE_MEMREF = _ranked(
    "1D memref of signless integer or index values",
    lambda it: it.rank == 1 and ANY_SIGNLESS_INTEGER_OR_INDEX.accepts(it.element),
)
MEMREF_WITH_DIMS = TypeConstraint(
    "unranked.memref of any type values or non-0-ranked.memref of any type values",
    lambda it: isinstance(it, UnrankedMemRefType) or (isinstance(it, MemRefType) and it.rank > 0),
)
