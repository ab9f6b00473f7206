"""What sequences, loops over handles and calls do."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensoropt.dialects.transform.ops.control import Foreach, Include, SequenceOp
from tensoropt.dialects.transform.ops.sequences import NamedSequence
from tensoropt.ir.diagnostics import MlirError
from tensoropt.passes.schedules.failures import SilenceableFailure, handle_text
from tensoropt.passes.schedules.state import Results, State, applies

_ON_FAILURE: dict[str, Callable[[SilenceableFailure], None] | None] = {"propagate": None, "suppress": lambda _: None}


@applies(SequenceOp)
def _sequence(op: SequenceOp, state: State) -> Results:
    arguments = [*map(state.entities, op.operands)] or state.top_level_arguments
    check_argument_count(op, arguments)
    return state.run_block(op.steps, arguments, _ON_FAILURE[op.failure_propagation_mode])


def check_argument_count(op: SequenceOp | NamedSequence, arguments: Sequence[object]) -> None:
    if (count := len(op.body.entry.arguments)) != len(arguments):
        raise MlirError(
            f"operation expects {count - 1} extra value bindings, "
            f"but {len(arguments) - 1} were provided to the interpreter",
            op,
        )


@applies(Include)
def _include(op: Include, state: State) -> Results:
    callee = state.symbols.find(op.target, op)
    if not isinstance(callee, NamedSequence) or callee.is_declaration:
        raise MlirError("unresolved external named sequence", op)
    arguments = [*map(state.entities, op.operands)]
    return state.run_block(callee.body.entry, arguments, _ON_FAILURE[op.failure_propagation_mode])


@applies(Foreach)
def _foreach(op: Foreach, state: State) -> Results:
    lists = [*map(state.entities, op.targets)]
    for handle, entities in zip(op.targets, lists, strict=True):
        if len(entities) != len(lists[0]) and not op.with_zip_shortest:
            raise SilenceableFailure(
                f"prior targets' payload size ({len(lists[0])}) differs from payload size ({len(entities)}) "
                f"of target {handle_text(handle)}",
                op,
            )
    for trip in zip(*lists, strict=False):
        state.extend_results(op.results, state.run_block(op.steps, [[entity] for entity in trip]))
    return [*map(state.entities, op.results)]
