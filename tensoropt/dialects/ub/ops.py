"""The ub dialect's ops."""

from __future__ import annotations

from typing import Self

from tensoropt.ir.attributes import DIALECT_ATTRIBUTES, Attribute
from tensoropt.ir.constraints import attribute_of
from tensoropt.ir.fields import Property, Result
from tensoropt.ir.spelling import Speller
from tensoropt.ir.traits import ConstantLike, Terminator
from tensoropt.ir.types import Type


class PoisonAttr(Attribute):
    """The value of an op whose preconditions did not hold. It may stand for any value of its type."""

    def spell(self, speller: Speller) -> str:
        return "#ub.poison"


POISON = DIALECT_ATTRIBUTES["ub.poison"] = PoisonAttr()


class Poison(ConstantLike):
    name = "ub.poison"

    value = Property(attribute_of("PoisonAttrInterface instance", PoisonAttr), default=POISON)
    result = Result()

    @classmethod
    def of(cls, type_: Type) -> Self:
        return cls.build([], [type_])

    def constant_value(self) -> PoisonAttr:
        return POISON


class Unreachable(Terminator):
    name = "ub.unreachable"
