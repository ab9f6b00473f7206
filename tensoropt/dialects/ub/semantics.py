"""What the ub dialect's ops do."""

from __future__ import annotations

from tensoropt.dialects.ub.ops import Poison, Unreachable
from tensoropt.execute.interpreter.arrays import POISON, Array
from tensoropt.execute.interpreter.faults import UndefinedBehaviourError, UnsupportedError
from tensoropt.execute.interpreter.literals import zeros
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.builtin.types import RankedType, TensorType


@semantics(Poison)
def _poison(op: Poison, machine: Machine) -> Array:
    type_ = op.result.type
    if not isinstance(type_, TensorType):
        return zeros(machine.vector_shape(type_), type_, POISON)
    if not isinstance(type_, RankedType) or not type_.is_static:
        raise UnsupportedError("its shape is unknown")
    return zeros(type_.shape, type_, POISON)


@semantics(Unreachable)
def _unreachable(op: Unreachable, machine: Machine) -> Array:
    raise UndefinedBehaviourError("it was reached")
