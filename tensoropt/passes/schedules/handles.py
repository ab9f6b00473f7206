"""What the ops that make handles and parameters out of others do."""

from __future__ import annotations

from tensoropt.dialects.transform.ops.handles import (
    Cast,
    MergeHandles,
    NumAssociations,
    ParamConstant,
    Replicate,
    Select,
    SplitHandle,
)
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import I64
from tensoropt.passes.schedules.failures import SilenceableFailure, handle_text
from tensoropt.passes.schedules.state import Results, State, applies


@applies(Cast)
def _cast(op: Cast, state: State) -> Results:
    return [state.ops(op.input)]


@applies(MergeHandles)
def _merge(op: MergeHandles, state: State) -> Results:
    merged = [entity for handle in op.handles for entity in state.entities(handle)]
    return [[*dict.fromkeys(merged)] if op.deduplicate else merged]


@applies(SplitHandle)
def _split(op: SplitHandle, state: State) -> Results:
    entities, count = state.entities(op.handle), len(op.results)
    may_be_short = not op.fail_on_payload_too_small or (not entities and op.pass_through_empty_handle)
    if (len(entities) > count and op.overflow_result is None) or (len(entities) < count and not may_be_short):
        raise SilenceableFailure(
            f"{handle_text(op.handle)} expected to contain {count} payloads but it contains {len(entities)} payloads",
            op,
        )
    parts = [entities[index : index + 1] for index in range(count)]
    if op.overflow_result is not None:
        parts[op.overflow_result] += entities[count:]
    return parts


@applies(Replicate)
def _replicate(op: Replicate, state: State) -> Results:
    return [state.entities(handle) * len(state.ops(op.pattern)) for handle in op.handles]


@applies(Select)
def _select(op: Select, state: State) -> Results:
    return [[target for target in state.ops(op.target) if target.name == op.op_name]]


@applies(NumAssociations)
def _count(op: NumAssociations, state: State) -> Results:
    return [[IntegerAttr(len(state.entities(op.handle)), I64)]]


@applies(ParamConstant)
def _constant(op: ParamConstant, state: State) -> Results:
    return [[op.value]]
