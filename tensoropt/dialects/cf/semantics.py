"""What the cf dialect's ops do."""

from __future__ import annotations

from tensoropt.dialects.cf.ops import Assert, Br, CondBr, Switch
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.execute.interpreter.faults import FailedAssertionError
from tensoropt.execute.interpreter.machine import Jump, Machine, semantics


@semantics(Assert, takes_lanes=True)
def _assert(op: Assert, machine: Machine) -> list[Array]:
    if not machine.decisive(op.arg, "the condition").data.all():
        raise FailedAssertionError(op.msg)
    return []


@semantics(Br, takes_lanes=True)
def _br(op: Br, machine: Machine) -> Jump:
    return Jump(*op.target(0))


@semantics(CondBr, takes_lanes=True)
def _cond_br(op: CondBr, machine: Machine) -> Jump:
    return Jump(*op.target(0 if machine.integer(op.condition, "the condition") else 1))


@semantics(Switch, takes_lanes=True)
def _switch(op: Switch, machine: Machine) -> Jump:
    flag = machine.integer(op.flag, "the flag")
    return Jump(*next((target for value, target in op.cases if value.signed == flag), op.target(0)))
