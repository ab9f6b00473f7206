"""The ops that go from payload ops and values to their neighbours."""

from __future__ import annotations

from itertools import pairwise

from tensoropt.dialects.transform.ops.base import FUNCTIONAL_TYPE, Query
from tensoropt.dialects.transform.ops.types import OP_HANDLE, PARAM, VALUE_HANDLE
from tensoropt.ir.builtin.types import I64
from tensoropt.ir.declarations.constraints import DENSE_I64_ARRAY, I64_ATTR, STRING_ATTR, integer_of
from tensoropt.ir.declarations.fields import Flag, Operand, OptionalProperty, Property, Result

_POSITIVE = integer_of("64-bit signless integer attribute whose value is positive", I64, lambda value: value > 0)


class GetParentOp(Query):
    name = "transform.get_parent_op"
    assembly_format = f"$target {FUNCTIONAL_TYPE}"

    target = Operand(OP_HANDLE)
    isolated_from_above = Flag()
    allow_empty_results = Flag()
    op_name = OptionalProperty(STRING_ATTR)
    deduplicate = Flag()
    nth_parent = Property(_POSITIVE, default=1)
    result = Result(OP_HANDLE)


class GetDefiningOp(Query):
    name = "transform.get_defining_op"
    assembly_format = f"$target {FUNCTIONAL_TYPE}"

    target = Operand(VALUE_HANDLE)
    result = Result(OP_HANDLE)


class GetProducerOfOperand(Query):
    name = "transform.get_producer_of_operand"
    assembly_format = f"$target `[` $operand_number `]` {FUNCTIONAL_TYPE}"

    target = Operand(OP_HANDLE)
    operand_number = Property(I64_ATTR)
    result = Result(OP_HANDLE)


class GetConsumersOfResult(Query):
    name = "transform.get_consumers_of_result"
    assembly_format = f"$target `[` $result_number `]` {FUNCTIONAL_TYPE}"

    target = Operand(OP_HANDLE)
    result_number = Property(I64_ATTR)
    result = Result(OP_HANDLE)


class ByPosition(Query):
    """Picks values of each op: `[0, -1]`, `[except(0)]` or `[all]`."""

    assembly_format = f"$target `[` custom<positions>($raw_position_list, $is_inverted, $is_all) `]` {FUNCTIONAL_TYPE}"

    target = Operand(OP_HANDLE)
    raw_position_list = Property(DENSE_I64_ARRAY)
    is_inverted = Flag()
    is_all = Flag()
    result = Result(VALUE_HANDLE)

    def verify(self) -> None:
        positions = self.raw_position_list
        if self.is_all and self.is_inverted:
            raise self.error("cannot request both 'all' and 'inverted' values in the list")
        if self.is_all and positions:
            raise self.error("cannot both request 'all' and specific values in the list")
        if not self.is_all and not positions:
            raise self.error("must request specific values in the list if 'all' is not specified")
        if any(first == second for first, second in pairwise(positions)):
            raise self.error("expected the listed values to be unique")


class GetOperand(ByPosition):
    name = "transform.get_operand"


class GetResult(ByPosition):
    name = "transform.get_result"


class GetType(Query):
    name = "transform.get_type"
    assembly_format = f"(`elemental` $elemental^)? $value {FUNCTIONAL_TYPE}"

    value = Operand(VALUE_HANDLE)
    elemental = Flag()
    result = Result(PARAM)
