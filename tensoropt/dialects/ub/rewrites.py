"""The ub dialect's constants. It has no folds or canonicalizations."""

from __future__ import annotations

from tensoropt.dialects.ub.ops import POISON, Poison
from tensoropt.ir.attributes import Attribute
from tensoropt.ir.operation import Operation
from tensoropt.ir.types import Type


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    return Poison.of(type_) if value is POISON else None
