"""What the func dialect's ops do."""

from __future__ import annotations

import numpy as np

from tensoropt.dialects.func.ops import Call, CallIndirect, Constant
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.execute.interpreter.faults import UnsupportedError
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.interfaces import CallLike, FunctionLike
from tensoropt.ir.symbols import symbol_name
from tensoropt.ir.values import Value


@semantics(Constant)
def _constant(op: Constant, machine: Machine) -> Array:
    return Array(np.array(machine.find_symbol(op.constant_value(), op), object))


@semantics(Call, CallIndirect, takes_lanes=True)
def call(op: CallLike, machine: Machine) -> list[Array]:
    target = op.call_target
    callee = (
        machine.decisive(target, "the callee").uniform()
        if isinstance(target, Value)
        else machine.find_symbol(target, op)
    )
    assert isinstance(callee, FunctionLike)
    if callee.is_declaration:
        raise UnsupportedError(f"@{symbol_name(callee)} has no body")
    return machine.call(callee, machine.arrays(op.call_arguments))
