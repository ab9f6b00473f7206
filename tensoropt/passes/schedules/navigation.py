"""What the ops that go from payload ops and values to their neighbours do."""

from __future__ import annotations

from tensoropt.dialects.transform.ops.navigation import (
    ByPosition,
    GetConsumersOfResult,
    GetDefiningOp,
    GetOperand,
    GetParentOp,
    GetProducerOfOperand,
    GetResult,
    GetType,
)
from tensoropt.ir.asm_printer import print_op
from tensoropt.ir.builtin.attributes import TypeAttr
from tensoropt.ir.builtin.types import ShapedType
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.passes.schedules.failures import SilenceableFailure, place_of
from tensoropt.passes.schedules.state import Results, State, applies


@applies(GetParentOp)
def _parents(op: GetParentOp, state: State) -> Results:
    parents: list[Operation] = []
    for target in state.ops(op.target):
        if (parent := _parent(op, target)) is not None:
            parents.append(parent)
        elif op.allow_empty_results:
            break  # As in mlir-opt, the later targets go unasked.
        else:
            failure = SilenceableFailure("could not find a parent op that matches all requirements", op)
            raise failure.with_note("target op", target)
    return [[*dict.fromkeys(parents)] if op.deduplicate else parents]


def _parent(op: GetParentOp, target: Operation) -> Operation | None:
    left, parent = op.nth_parent, target.parent
    while parent is not None:
        left -= (parent.is_isolated or not op.isolated_from_above) and op.op_name in (None, parent.name)
        if not left:
            break
        parent = parent.parent
    return parent


@applies(GetDefiningOp)
def _defining_ops(op: GetDefiningOp, state: State) -> Results:
    found = []
    for value in state.values(op.target):
        if value.op is None:
            failure = SilenceableFailure("cannot get defining op of block argument", op)
            raise failure.with_note("target value", place_of(value))
        found.append(value.op)
    return [found]


@applies(GetProducerOfOperand)
def _producers(op: GetProducerOfOperand, state: State) -> Results:
    found, number = [], op.operand_number
    for target in state.ops(op.target):
        producer = target.operands[number].op if 0 <= number < len(target.operands) else None
        if producer is None:
            message = f"could not find a producer for operand number: {number} of {print_op(target)}"
            raise SilenceableFailure(message, op).with_note("target op", target)
        found.append(producer)
    return [found]


@applies(GetConsumersOfResult)
def _consumers(op: GetConsumersOfResult, state: State) -> Results:
    targets = state.ops(op.target)
    if not targets:
        return [[]]
    if len(targets) > 1:
        raise MlirError("handle must be mapped to exactly one payload op", op)
    if not 0 <= op.result_number < len(targets[0].results):
        raise MlirError("result number overflow", op)
    result = targets[0].results[op.result_number]
    return [[user for user in reversed(result.users) for _ in range(user.use_count(result))]]


@applies(GetOperand, GetResult)
def _values(op: ByPosition, state: State) -> Results:
    found: list[Value] = []
    for target in state.ops(op.target):
        values = target.operands if isinstance(op, GetOperand) else target.results
        try:
            found += [values[position] for position in _positions(op, len(values))]
        except SilenceableFailure as failure:
            raise failure.with_note("while considering positions of this payload operation", target) from None
    return [found]


def _positions(op: ByPosition, count: int) -> list[int]:
    listed: list[int] = []
    for written in op.raw_position_list:
        position = written + count if written < 0 else written
        place = f"{position} (updated from {written})"
        if position >= count:
            raise SilenceableFailure(f"position overflow {place} for maximum {count}", op)
        if position < 0:
            raise SilenceableFailure(f"position underflow {place}", op)
        if position in listed:
            raise SilenceableFailure(f"repeated position {place}", op)
        listed.append(position)
    return [it for it in range(count) if it not in listed] if op.is_all or op.is_inverted else listed


@applies(GetType)
def _types(op: GetType, state: State) -> Results:
    types = [value.type for value in state.values(op.value)]
    return [[TypeAttr(it.element if op.elemental and isinstance(it, ShapedType) else it) for it in types]]
