"""The ub dialect's constants. It has no folds or canonicalizations."""

from __future__ import annotations

from tensoropt.dialects.ub.ops import POISON, Poison
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.operation import Operation


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    return Poison.of(type_) if value is POISON else None
