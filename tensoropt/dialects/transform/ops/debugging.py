"""The ops that show, mark and check the payload."""

from __future__ import annotations

from tensoropt.dialects.transform.ops.base import Query, TransformOp
from tensoropt.dialects.transform.ops.types import ANY_HANDLE, OP_HANDLE, PARAM
from tensoropt.ir.declarations.constraints import STRING_ATTR
from tensoropt.ir.declarations.fields import Flag, Operand, OptionalOperand, OptionalProperty, Property

_STRING = STRING_ATTR.written_as("string")  # A `: type` after it is the op's.


class Print(TransformOp):
    name = "transform.print"
    assembly_format = "` ` (`` $target^)? attr-dict (`:` type($target)^)?"

    target = OptionalOperand(OP_HANDLE)
    title = OptionalProperty(STRING_ATTR, key="name")
    assume_verified = Flag()
    use_local_scope = Flag()
    skip_regions = Flag()


class EmitRemarkAt(Query):
    name = "transform.debug.emit_remark_at"
    assembly_format = "$at `,` $message attr-dict `:` type($at)"

    at = Operand(ANY_HANDLE)
    message = Property(_STRING)


class EmitParamAsRemark(Query):
    name = "transform.debug.emit_param_as_remark"
    assembly_format = "$param (`,` $message^)? (`at` $anchor^)? attr-dict `:` type($param) (`,` type($anchor)^)?"

    param = Operand(PARAM)
    anchor = OptionalOperand(OP_HANDLE)
    message = OptionalProperty(_STRING)


class Annotate(TransformOp):
    name = "transform.annotate"
    assembly_format = "$target $key attr-dict (`=` $param^)? `:` type($target) (`,` type($param)^)?"

    target = Operand(OP_HANDLE)
    key = Property(_STRING, key="name")
    param = OptionalOperand(PARAM)


class Verify(Query):
    name = "transform.verify"
    assembly_format = "$target attr-dict `:` type($target)"

    target = Operand(OP_HANDLE)
