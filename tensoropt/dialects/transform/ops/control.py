"""The ops that hold and order the steps of a script."""

from __future__ import annotations

from tensoropt.dialects.func.ops import Function
from tensoropt.dialects.transform.ops.base import TransformOp
from tensoropt.dialects.transform.ops.types import ANY_HANDLE_OR_PARAM
from tensoropt.ir.declarations.fields import Operands
from tensoropt.ir.traits import Terminator


class Yield(Terminator):
    name = "transform.yield"
    assembly_format = "$values attr-dict (`:` type($values)^)?"

    values = Operands(ANY_HANDLE_OR_PARAM)


class NamedSequence(Function, TransformOp):
    name = "transform.named_sequence"
