"""What the func dialect's ops do."""

from __future__ import annotations

import numpy as np

from tensoropt.dialects.func.ops import Call, CallIndirect, Constant, Func
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.execute.interpreter.faults import UnsupportedError
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.builtin.attributes import SymbolRefAttr
from tensoropt.ir.operation import Operation


def _callee(op: Operation, key: str, machine: Machine) -> Operation:
    reference = op.properties[key]
    assert isinstance(reference, SymbolRefAttr)
    return machine.find_symbol(reference, op)


@semantics(Constant)
def _constant(op: Constant, machine: Machine) -> Array:
    return Array(np.array(_callee(op, "value", machine), object))


@semantics(Call, CallIndirect, takes_lanes=True)
def _call(op: Call | CallIndirect, machine: Machine) -> list[Array]:
    callee = (
        _callee(op, "callee", machine) if isinstance(op, Call) else machine.decisive(op.callee, "the callee").uniform()
    )
    assert isinstance(callee, Func)
    if not callee.body.blocks:
        raise UnsupportedError(f"@{callee.sym_name} has no body")
    return machine.call(callee, machine.arrays(op.arguments))
