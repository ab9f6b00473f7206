"""The types, flags and predicates that the arith and math ops take."""

from __future__ import annotations

from collections.abc import Callable

from tensoropt.ir.builtin.enums import Enumeration
from tensoropt.ir.builtin.types import I1, I32, I64, INDEX, FloatType, MemRefType, TensorType, Type, VectorType
from tensoropt.ir.declarations.constraints import TypeConstraint, flags_of, is_signless_integer, numbered_case_of

Flags = frozenset[str]
NO_FLAGS: Flags = frozenset()

_FASTMATH_CASES = ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
FASTMATH = Enumeration("arith.fastmath", _FASTMATH_CASES, separator=",", groups={"none": (), "fast": _FASTMATH_CASES})
OVERFLOW = Enumeration("arith.overflow", ("nsw", "nuw"), separator=", ", groups={"none": ()})

# In the order of the numbers that stand for them in generic form.
INTEGER_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_PREDICATES = (
    *("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
    *("ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
)
ATOMIC_RMW_KINDS = (
    *("addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu"),
    *("minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"),
)
ROUNDING_MODES = ("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")


FASTMATH_ATTR = flags_of("Floating point fast math flags", FASTMATH)
OVERFLOW_ATTR = flags_of("Integer overflow arith flags", OVERFLOW)
INTEGER_PREDICATE_ATTR = numbered_case_of(INTEGER_PREDICATES, I64)
FLOAT_PREDICATE_ATTR = numbered_case_of(FLOAT_PREDICATES, I64)
ATOMIC_RMW_KIND_ATTR = numbered_case_of(ATOMIC_RMW_KINDS, I64)
ROUNDING_MODE_ATTR = numbered_case_of(ROUNDING_MODES, I32, "Floating point rounding mode")


def _like(description: str, accepts: Callable[[Type], bool], *, memrefs: bool = False) -> TypeConstraint:
    """A scalar, or a vector or tensor of such scalars."""
    containers = (VectorType, TensorType, MemRefType) if memrefs else (VectorType, TensorType)
    return TypeConstraint(description, lambda it: accepts(it.element if isinstance(it, containers) else it))


def _is_integer_or_index(type_: Type) -> bool:
    return type_ is INDEX or is_signless_integer(type_)


BOOL_LIKE = _like("bool-like", lambda it: it is I1)
FLOAT_LIKE = _like("floating-point-like", lambda it: isinstance(it, FloatType))
INTEGER_LIKE = _like("signless-integer-like", _is_integer_or_index)
FIXED_WIDTH_LIKE = _like("signless-fixed-width-integer-like", is_signless_integer)
INDEX_CASTABLE = _like("signless-integer-like or memref of signless-integer", _is_integer_or_index, memrefs=True)
BITCASTABLE = _like(
    "signless-integer-or-float-like or memref of signless-integer or float",
    lambda it: isinstance(it, FloatType) or is_signless_integer(it),
    memrefs=True,
)
