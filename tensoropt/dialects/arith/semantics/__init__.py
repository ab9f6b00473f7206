"""What the arith dialect's ops do. None of this is shared with the constant folders, so that each checks the other."""

from __future__ import annotations

import numpy as np

from tensoropt.dialects.arith.ops import Bitcast, Constant, Select
from tensoropt.dialects.arith.semantics import floats as float_semantics  # noqa: F401 - they register their ops
from tensoropt.dialects.arith.semantics import integers as integer_semantics  # noqa: F401 - they register their ops
from tensoropt.execute.interpreter import floats, literals
from tensoropt.execute.interpreter.arrays import UNSPECIFIED, Array, Data, compact, worst
from tensoropt.execute.interpreter.elementwise import Elements, common_shape, elementwise
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.builtin.elements import DenseResourceAttr, SparseElementsAttr
from tensoropt.ir.builtin.types import FloatType, TensorType, Type, VectorType
from tensoropt.ir.operation import Operation
from tensoropt.ir.unregistered import op_kind


@semantics(Constant)
def _constant(op: Constant, machine: Machine) -> Array:
    value = op.value
    if isinstance(value, DenseResourceAttr | SparseElementsAttr):
        machine.allocate(value.type.shape, cost=0)
    if op not in machine.constants:
        if isinstance(value, DenseResourceAttr):
            machine.constants[op] = machine.weights.load(value, machine.program, machine.weight_numbers.get(op, 0))
        else:
            machine.constants[op] = literals.from_attribute(value)
    constant, type_ = machine.constants[op], value.type
    if isinstance(type_, VectorType) and type_.scalable_dims:  # The verifier lets only a splat be.
        return constant[(0,) * type_.rank].broadcast(machine.vector_shape(type_))
    return constant


@semantics(Select, takes_lanes=True)
def _select(op: Select, machine: Machine) -> Array:
    """The operand that is not chosen passes on no flaw."""
    condition, if_true, if_false = operands = machine.arrays(op.operands)
    if not condition.shape and not isinstance(op.condition.type, TensorType):
        chosen = if_true if condition.data else if_false
        return Array(chosen.data, worst([chosen.flaws, condition.flaws]))
    shape = common_shape(op, operands)
    truth, *choices = [compact(it.data) for it in operands]
    machine.allocate(np.broadcast(truth, *choices).shape)
    flaws = None
    if if_true.flaws is not None or if_false.flaws is not None:
        flaws = np.where(truth, compact(if_true.flaws_or_sound()), compact(if_false.flaws_or_sound()))
    return Array(np.broadcast_to(np.where(truth, *choices), shape), worst([flaws, condition.flaws]))


@elementwise(Bitcast)
def bitcast(op: Operation, elements: Elements, data: Data) -> Data:
    source, result = literals.scalar_of(op.operand_types[0]), literals.scalar_of(op.result_types[0])
    if isinstance(source, FloatType) and source is not result:
        elements.flag(floats.is_nan(floats.numbers(data, source)), UNSPECIFIED)
    return literals.from_bits(literals.to_bits(data, source), result)


def combined(kind: str, type_: Type, old: Array, new: Array, machine: Machine) -> Array:
    """By one of ATOMIC_RMW_KINDS."""
    if kind == "assign":
        return new
    name = f"arith.{kind}i" if kind in ("maxs", "maxu", "mins", "minu") else f"arith.{kind}"
    return machine.compute(op_kind(name), [type_, type_], type_, [old, new])
