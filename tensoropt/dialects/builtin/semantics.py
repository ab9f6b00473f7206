"""What the builtin dialect's ops do."""

from __future__ import annotations

from tensoropt.dialects.builtin.ops import UnrealizedConversionCast
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.execute.interpreter.faults import UnsupportedError
from tensoropt.execute.interpreter.machine import Machine, semantics


@semantics(UnrealizedConversionCast, takes_lanes=True)
def _conversion_cast(op: UnrealizedConversionCast, machine: Machine) -> list[Array]:
    if op.operand_types != op.result_types:
        raise UnsupportedError("the conversion that it stands for is unknown")
    return machine.arrays(op.inputs)
