"""What the index dialect's ops do: the same as arith's, on indices of 64 bits."""

from __future__ import annotations

from tensoropt.dialects.arith import ops as arith
from tensoropt.dialects.index.ops import CastS, Cmp, IndexBinary, IndexCast, IndexConstant, SizeOf
from tensoropt.execute.interpreter import literals
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.builtin.types import INDEX


@semantics(IndexConstant)
def _constant(op: IndexConstant, machine: Machine) -> Array:
    return literals.from_attribute(op.constant_value())


@semantics(SizeOf)
def _size_of(op: SizeOf, machine: Machine) -> Array:
    return Array.index(INDEX.width)


@semantics(IndexBinary, takes_lanes=True)
def _binary(op: IndexBinary, machine: Machine) -> Array:
    return machine.compute(op.counterpart, op.operand_types, INDEX, machine.arrays(op.operands))


@semantics(Cmp, takes_lanes=True)
def _compare(op: Cmp, machine: Machine) -> Array:
    operands = machine.arrays(op.operands)
    return machine.compute(arith.CmpI, op.operand_types, op.result.type, operands, predicate=op.predicate)


@semantics(IndexCast, takes_lanes=True)
def _cast(op: IndexCast, machine: Machine) -> Array:
    kind = arith.IndexCast if isinstance(op, CastS) else arith.IndexCastUI
    return machine.compute(kind, op.operand_types, op.results[0].type, machine.arrays(op.operands))
