"""The index dialect's ops. They compute what arith's do, but fold only where the target's index width cannot matter."""

from __future__ import annotations

from typing import ClassVar

from tensoropt.dialects.arith import ops as arith
from tensoropt.dialects.arith.ops.constraints import INTEGER_PREDICATES
from tensoropt.dialects.arith.ops.families import CAST_TYPES, Binary, IndexConversion, IntegerBinary
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.enums import Enumeration
from tensoropt.ir.builtin.types import INDEX, IndexType, IntegerType
from tensoropt.ir.declarations.constraints import (
    ANY_I1,
    ANY_INDEX,
    BOOL_ATTR,
    TypeConstraint,
    case_of,
    integer_of,
)
from tensoropt.ir.declarations.fields import Operand, Property, Result
from tensoropt.ir.traits import Commutative, ConstantLike, MakesNoPoison, Pure

WIDTHS = (64, 32)  # Those that an index may have.

_PREDICATE = case_of(
    "index comparison predicate kind", Enumeration("index.cmp_predicate", INTEGER_PREDICATES, is_bracketed=False)
)
_INTEGER_OR_INDEX = TypeConstraint.of_class("integer or index", IntegerType, IndexType)


class IndexConstant(ConstantLike, MakesNoPoison):
    assembly_format = "attr-dict $value"

    def constant_value(self) -> Attribute:
        return self.properties["value"]


class Constant(IndexConstant):
    name = "index.constant"

    value = Property(integer_of("index attribute", INDEX))
    result = Result(ANY_INDEX)

    def result_names(self) -> list[str]:
        return [f"idx{self.value}"]


class BoolConstant(IndexConstant):
    name = "index.bool.constant"

    value = Property(BOOL_ATTR)
    result = Result(ANY_I1)

    def result_names(self) -> list[str]:
        return ["true" if self.value else "false"]


class SizeOf(Pure, MakesNoPoison):
    name = "index.sizeof"
    assembly_format = "attr-dict"

    result = Result(ANY_INDEX)


class Cmp(Pure, MakesNoPoison):
    name = "index.cmp"
    assembly_format = "$predicate `(` $lhs `,` $rhs `)` attr-dict"

    predicate = Property(_PREDICATE.written_as("keyword", INTEGER_PREDICATES), key="pred")
    lhs = Operand(ANY_INDEX)
    rhs = Operand(ANY_INDEX)
    result = Result(ANY_I1)


class IndexCast(Pure, MakesNoPoison):
    assembly_format = f"$source {CAST_TYPES}"

    source = Operand(_INTEGER_OR_INDEX, key="input")
    result = Result(_INTEGER_OR_INDEX)

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if not IndexConversion.converts(source, result):
            raise self.error(f"operand type '{source}' and result type '{result}' are cast incompatible")


class CastS(IndexCast):
    name = "index.casts"


class CastU(IndexCast):
    name = "index.castu"


class IndexBinary(Binary):
    assembly_format = "$lhs `,` $rhs attr-dict"
    counterpart: ClassVar[type[IntegerBinary]]  # The arith op that computes the same.

    lhs = Operand(ANY_INDEX)
    rhs = Operand(ANY_INDEX)
    result = Result(ANY_INDEX)


class IndexDivision(IndexBinary):
    """Its behaviour is undefined for some divisors."""

    def is_speculatable(self) -> bool:
        return False


class IndexShift(IndexBinary):
    def may_make_poison(self) -> bool:
        return self.rhs.constant_int not in range(min(WIDTHS))


class Add(IndexBinary, Commutative):
    name = "index.add"
    counterpart = arith.AddI


class Sub(IndexBinary):
    name = "index.sub"
    counterpart = arith.SubI


class Mul(IndexBinary, Commutative):
    name = "index.mul"
    counterpart = arith.MulI


class DivS(IndexDivision):
    name = "index.divs"
    counterpart = arith.DivSI


class DivU(IndexDivision):
    name = "index.divu"
    counterpart = arith.DivUI


class CeilDivS(IndexDivision):
    name = "index.ceildivs"
    counterpart = arith.CeilDivSI


class CeilDivU(IndexDivision):
    name = "index.ceildivu"
    counterpart = arith.CeilDivUI


class FloorDivS(IndexDivision):
    name = "index.floordivs"
    counterpart = arith.FloorDivSI


class RemS(IndexDivision):
    name = "index.rems"
    counterpart = arith.RemSI


class RemU(IndexDivision):
    name = "index.remu"
    counterpart = arith.RemUI


class MaxS(IndexBinary, Commutative):
    name = "index.maxs"
    counterpart = arith.MaxSI


class MaxU(IndexBinary, Commutative):
    name = "index.maxu"
    counterpart = arith.MaxUI


class MinS(IndexBinary, Commutative):
    name = "index.mins"
    counterpart = arith.MinSI


class MinU(IndexBinary, Commutative):
    name = "index.minu"
    counterpart = arith.MinUI


class Shl(IndexShift):
    name = "index.shl"
    counterpart = arith.ShLI


class ShrS(IndexShift):
    name = "index.shrs"
    counterpart = arith.ShRSI


class ShrU(IndexShift):
    name = "index.shru"
    counterpart = arith.ShRUI


class And(IndexBinary, Commutative):
    name = "index.and"
    counterpart = arith.AndI


class Or(IndexBinary, Commutative):
    name = "index.or"
    counterpart = arith.OrI


class XOr(IndexBinary, Commutative):
    name = "index.xor"
    counterpart = arith.XOrI
