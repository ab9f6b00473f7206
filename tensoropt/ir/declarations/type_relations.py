"""How the type of one operand or result follows from another field.

One declaration serves the verifier, the reader of an assembly format, and `build`, which infers result types.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from tensoropt.ir.builtin.types import INDEX, Type, element_type_of

FAILED = "failed to verify that"


class TypeRelation(NamedTuple):
    source: str  # The name of an operand or result, whose type `derive` gets, or of a property, whose value it gets.
    derive: Callable[[Any], Type | tuple[Type, ...]]  # One type for all the field's values, or one for each.
    message: str = ""  # The verifier's, with `{field}` for the field's name. Without one, the op checks it itself.
    length: Callable[[Any], int] | None = None  # How many values the field has, where `derive` gives one type for all.


def unchanged(type_: Type) -> Type:
    return type_


def same_as(source: str, message: str | None = None) -> TypeRelation:
    return TypeRelation(
        source, unchanged, f"{FAILED} {{field}} type matches type of {source}" if message is None else message
    )


def element_of(source: str, message: str = "") -> TypeRelation:
    return TypeRelation(source, element_type_of, message or f"{FAILED} {{field}} type matches element type of {source}")


def indices_into(source: str, message: str) -> TypeRelation:
    """An index for each dim of a ranked type. The message may have `{expected}` and `{found}` for their numbers."""
    return TypeRelation(source, lambda _: INDEX, message, lambda type_: type_.rank)
