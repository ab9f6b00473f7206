"""What the bufferization dialect's ops do to tensors."""

from __future__ import annotations

from tensoropt.dialects.bufferization.ops import AllocTensor, MaterializeInDestination
from tensoropt.execute.arrays import UNDEFINED, Array
from tensoropt.execute.faults import UnsupportedError, require_shape
from tensoropt.execute.literals import zeros
from tensoropt.execute.machine import Machine, semantics
from tensoropt.ir.indices import mixed
from tensoropt.ir.types import RankedType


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
