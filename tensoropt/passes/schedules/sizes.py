"""The sizes that handles and parameters give."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.transform.ops.types import is_param
from tensoropt.ir.builtin.attributes import Attribute, IntegerAttr
from tensoropt.ir.builtin.types import INDEX
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.passes.schedules.failures import SilenceableFailure, place_of
from tensoropt.passes.schedules.state import State


def size_for_each(op: Operation, size: Index, count: int, state: State) -> list[Index]:
    """For each of that many targets."""
    if isinstance(size, int):
        return [size] * count
    entities, is_parameter = state.entities(size), is_param(size.type)
    what, note = ("parameter values", "parameter") if is_parameter else ("dynamic size-producing operations", "handle")
    if len(entities) != count:
        failure = SilenceableFailure(f"expected as many {what} ({len(entities)}) as target ops ({count})", op)
        raise failure.with_note(f"for this {note}", place_of(size))
    if is_parameter:
        return [_number(op, it) for it in state.params(size)]
    for producer in state.ops(size):
        if producer.result_types != (INDEX,):
            failure = SilenceableFailure("expected sizes to be produced by ops with a single index-type result", op)
            raise failure.with_note("size producer op", producer).with_note("for this handle", place_of(size))
    return [producer.results[0] for producer in state.ops(size)]


def sizes_for_all(op: Operation, listed: Sequence[Index], packed: Value | None, state: State) -> list[Index]:
    """The same for all targets. A packed handle gives all of them, and one in the list gives one."""
    if packed is not None:
        return _unpacked(op, packed, state)
    for handle in [it for it in listed if isinstance(it, Value)]:
        if (count := len(state.entities(handle))) != 1 and is_param(handle.type):
            raise MlirError("requires exactly one parameter associated", op)
        if count != 1:
            failure = SilenceableFailure("handle must be mapped to exactly one payload op", op)
            raise failure.with_note(f"mapped to {count} payload ops", place_of(handle))
    return [it if isinstance(it, int) else _unpacked(op, it, state)[0] for it in listed]


def _unpacked(op: Operation, handle: Value, state: State) -> list[Index]:
    if is_param(handle.type):
        return [_number(op, it) for it in state.params(handle)]
    for producer in state.ops(handle):
        if producer.result_types != (INDEX,):
            failure = SilenceableFailure("payload op must have exactly 1 index result", op)
            raise failure.with_note(f"has {len(producer.results)} results", producer)
    return [producer.results[0] for producer in state.ops(handle)]


def _number(op: Operation, parameter: Attribute) -> int:
    if not isinstance(parameter, IntegerAttr):
        raise MlirError("expected the parameter to be associated with an integer attribute", op)
    return parameter.signed
