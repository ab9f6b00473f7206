"""The ub dialect's ops."""

from __future__ import annotations

from typing import Self

from tensoropt.ir.builtin.types import Type
from tensoropt.ir.declarations.constraints import attribute_of
from tensoropt.ir.declarations.fields import Property, Result
from tensoropt.ir.declarations.parametric import DialectAttribute
from tensoropt.ir.traits import ConstantLike, Terminator


class PoisonAttr(DialectAttribute):
    """The value of an op whose preconditions did not hold. It may stand for any value of its type."""

    name = "ub.poison"


POISON = PoisonAttr()


class Poison(ConstantLike):
    name = "ub.poison"
    assembly_format = "attr-dict (`<` $value^ `>`)? `:` type($result)"

    value = Property(attribute_of("PoisonAttrInterface instance", PoisonAttr), default=POISON)
    result = Result()

    @classmethod
    def of(cls, type_: Type) -> Self:
        return cls.build([], [type_])

    def constant_value(self) -> PoisonAttr:
        return POISON


class Unreachable(Terminator):
    name = "ub.unreachable"
    assembly_format = "attr-dict"
