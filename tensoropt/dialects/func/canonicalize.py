"""The func dialect's canonicalizations."""

from __future__ import annotations

from tensoropt.dialects.func.ops import Call, CallIndirect, Constant
from tensoropt.ir.builtin.attributes import Attribute, SymbolRefAttr
from tensoropt.ir.builtin.types import FunctionType, Type
from tensoropt.ir.operation import Operation
from tensoropt.rewrite.patterns import Outcome, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    if isinstance(value, SymbolRefAttr) and len(value.path) == 1 and isinstance(type_, FunctionType):
        return Constant.build([], [type_], value=value)
    return None


@canonicalization(CallIndirect, fed_by=Constant)
def call_of_constant(op: CallIndirect, rewriter: Rewriter) -> Outcome:
    """call_indirect(constant @f, args) -> call @f(args)"""
    callee = op.callee.producer(Constant)
    return callee and Call.build([op.call_arguments], op.result_types, callee=callee.value)
