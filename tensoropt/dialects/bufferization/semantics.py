"""What the bufferization dialect's ops do to tensors."""

from __future__ import annotations

from tensoropt.dialects.bufferization.ops import AllocTensor, MaterializeInDestination
from tensoropt.execute.interpreter.arrays import UNDEFINED, Array
from tensoropt.execute.interpreter.faults import UnsupportedError, require_shape
from tensoropt.execute.interpreter.literals import zeros
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.builtin.types import RankedType
from tensoropt.ir.indices import mixed


@semantics(AllocTensor)
def _alloc_tensor(op: AllocTensor, machine: Machine) -> Array:
    if op.copy is not None:
        return machine[op.copy]
    if not isinstance(op.result.type, RankedType):
        raise UnsupportedError("its shape is unknown")
    return zeros(machine.shape(mixed(op.result.shape, op.dynamic_sizes)), op.result.type, UNDEFINED)


@semantics(MaterializeInDestination)
def _materialize_in_destination(op: MaterializeInDestination, machine: Machine) -> Array:
    require_shape("the source", machine[op.source].shape, machine[op.dest].shape)
    return machine[op.source]
