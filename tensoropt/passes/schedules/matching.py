"""What the ops that find and test payload ops do."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Relayout, Structured
from tensoropt.dialects.linalg.ops.aggregates import Aggregate
from tensoropt.dialects.tensor.ops import Pad
from tensoropt.dialects.transform.ops.matching import Match
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.passes.schedules.state import Results, State, applies

_INTERFACES: dict[str, tuple[type[Operation], ...]] = {
    "LinalgOp": (Structured,),
    "TilingInterface": (Structured, Aggregate, Relayout, Pad),
    "LoopLikeInterface": (LoopLike,),
}


@applies(Match)
def _match(op: Match, state: State) -> Results:
    targets = state.ops(op.target)
    if len(targets) != 1:
        raise MlirError("requires exactly one target handle", op)
    return [[it for it in targets[0].walk_inside_out(Operation) if _matches(op, it)]]


def _matches(op: Match, candidate: Operation) -> bool:
    if op.ops is not None and candidate.name not in op.ops:
        return False
    if op.interface is not None and not isinstance(candidate, _INTERFACES[op.interface]):
        return False
    for key, attribute in op.op_attrs.items if op.op_attrs is not None else ():
        if candidate.properties.get(key, candidate.attributes.entries.get(key)) is not attribute:
            return False
    if op.filter_result_type is not None and candidate.result_types != (op.filter_result_type,):
        return False
    types = op.filter_operand_types
    if types is not None and len(types) == 1:
        return all(it is types[0] for it in candidate.operand_types)
    return types is None or candidate.operand_types == types
