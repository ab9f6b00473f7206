"""The ops that make handles and parameters out of others, without looking at the payload."""

from __future__ import annotations

from tensoropt.dialects.transform.ops.base import FUNCTIONAL_TYPE, Query
from tensoropt.dialects.transform.ops.types import ANY_HANDLE_OR_PARAM, OP_HANDLE, PARAM, are_alike, param_fault
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import I64
from tensoropt.ir.declarations.constraints import ANY_ATTR, BOOL_ATTR, I64_ATTR, STRING_ATTR
from tensoropt.ir.declarations.fields import Flag, Operand, Operands, OptionalProperty, Property, Result, Results
from tensoropt.ir.declarations.type_relations import TypeRelation, same_as, unchanged
from tensoropt.ir.diagnostics import MlirError


class Cast(Query):
    name = "transform.cast"
    assembly_format = "$input attr-dict `:` type($input) `to` type($output)"

    input = Operand(OP_HANDLE)
    output = Result(OP_HANDLE)


class MergeHandles(Query):
    name = "transform.merge_handles"
    assembly_format = "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)"

    handles = Operands(ANY_HANDLE_OR_PARAM, same_as("result", ""))
    deduplicate = Flag()
    result = Result(ANY_HANDLE_OR_PARAM)

    def verify(self) -> None:
        if not self.handles:
            raise self.error("expected 1 or more operands, but found 0")
        if set(self.operand_types) != {self.result.type}:
            raise self.error("requires the same type for all operands and results")


class SplitHandle(Query):
    name = "transform.split_handle"
    assembly_format = f"$handle {FUNCTIONAL_TYPE}"

    handle = Operand(ANY_HANDLE_OR_PARAM)
    pass_through_empty_handle = Property(BOOL_ATTR, default=True)
    fail_on_payload_too_small = Property(BOOL_ATTR, default=True)
    overflow_result = OptionalProperty(I64_ATTR)
    parts = Results(ANY_HANDLE_OR_PARAM)

    def verify(self) -> None:
        if self.overflow_result is not None and not 0 <= self.overflow_result < len(self.results):
            raise self.error("overflow_result is not a valid result index")
        if not all(are_alike(self.handle.type, it) for it in self.result_types):
            raise self.error("expects result types to implement the same transform interface as the operand type")


class Replicate(Query):
    name = "transform.replicate"
    assembly_format = "`num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` type($handles)"

    pattern = Operand(OP_HANDLE)
    handles = Operands(ANY_HANDLE_OR_PARAM)
    replicated = Results(ANY_HANDLE_OR_PARAM, TypeRelation("handles", unchanged, ""))

    def verify(self) -> None:
        if self.result_types != self.operand_types[1:]:
            raise self.error("failed to verify that all of {handles, replicated} have same type")


class Select(Query):
    name = "transform.select"
    assembly_format = f"$op_name `in` $target {FUNCTIONAL_TYPE}"

    target = Operand(OP_HANDLE)
    op_name = Property(STRING_ATTR)
    result = Result(OP_HANDLE)


class NumAssociations(Query):
    name = "transform.num_associations"
    assembly_format = f"$handle {FUNCTIONAL_TYPE}"

    handle = Operand(ANY_HANDLE_OR_PARAM)
    result = Result(PARAM)

    def verify(self) -> None:
        if fault := param_fault(self.result.type, IntegerAttr(0, I64)):
            raise MlirError(fault, self)


class ParamConstant(Query):
    name = "transform.param.constant"
    assembly_format = "$value attr-dict `->` type($result)"

    value = Property(ANY_ATTR)
    result = Result(PARAM)
