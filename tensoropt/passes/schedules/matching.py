"""What the ops that find and test payload ops do."""

from __future__ import annotations

import operator

from tensoropt.dialects.linalg.ops import Relayout, Structured
from tensoropt.dialects.linalg.ops.aggregates import Aggregate
from tensoropt.dialects.tensor.ops import Pad
from tensoropt.dialects.transform.ops.base import TransformOp
from tensoropt.dialects.transform.ops.control import Foreach, Include, SequenceOp
from tensoropt.dialects.transform.ops.debugging import Print
from tensoropt.dialects.transform.ops.matching import (
    CollectMatching,
    ForeachMatch,
    Match,
    MatchOperationEmpty,
    MatchOperationName,
    MatchParamCmpI,
)
from tensoropt.dialects.transform.ops.sequences import NamedSequence
from tensoropt.ir.builtin.attributes import IntegerAttr, SymbolRefAttr
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.passes.schedules.bindings import Entity
from tensoropt.passes.schedules.failures import SilenceableFailure, place_of
from tensoropt.passes.schedules.state import Results, State, applies

_INTERFACES: dict[str, tuple[type[Operation], ...]] = {
    "LinalgOp": (Structured,),
    "TilingInterface": (Structured, Aggregate, Relayout, Pad),
    "LoopLikeInterface": (LoopLike,),
}
_COMPARISONS = {
    "eq": (operator.eq, "equal to"),
    "ne": (operator.ne, "not equal to"),
    "lt": (operator.lt, "less than"),
    "le": (operator.le, "less than or equal to"),
    "gt": (operator.gt, "greater than"),
    "ge": (operator.ge, "greater than or equal to"),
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
    if types is None:
        return True
    if len(types) == 1:
        return all(it is types[0] for it in candidate.operand_types)
    if len(types) != len(candidate.operands):
        raise MlirError(
            "If filter_operand_types contains more than a type, "
            "then it must contain as much types as the number of operands in the target ops",
            op,
        )
    return candidate.operand_types == types


@applies(MatchOperationName)
def _match_name(op: MatchOperationName, state: State) -> None:
    targets = state.ops(op.target)
    if len(targets) != 1:
        raise MlirError("SingleOpMatchOpTrait requires the operand handle to point to a single payload op", op)
    if targets[0].name not in op.op_names:
        raise SilenceableFailure("wrong operation name", op)


@applies(MatchOperationEmpty)
def _match_empty(op: MatchOperationEmpty, state: State) -> None:
    targets = state.ops(op.target)
    if len(targets) > 1:
        raise MlirError("AtMostOneOpMatcherOpTrait requires the operand handle to point to at most one payload op", op)
    if targets:
        raise SilenceableFailure("operation is not empty", op)


@applies(MatchParamCmpI)
def _compare(op: MatchParamCmpI, state: State) -> None:
    params, references = state.params(op.param), state.params(op.reference)
    if len(params) != len(references):
        message = f"parameters have different payload lengths ({len(params)} vs {len(references)})"
        raise SilenceableFailure(message, op)
    holds, relation = _COMPARISONS[op.predicate]
    for index, (param, reference) in enumerate(zip(params, references, strict=True)):
        if not isinstance(param, IntegerAttr) or not isinstance(reference, IntegerAttr):
            raise MlirError("non-integer parameter value not expected", op)
        if param.type is not reference.type:
            raise MlirError(f"mismatching integer attribute types in parameter #{index}", op)
        if not holds(param.signed, reference.signed):
            failure = SilenceableFailure(
                f"expected parameter to be {relation} {reference.signed}, got {param.signed}", op
            )
            raise failure.with_note(f"value # {index} associated with the parameter defined here", place_of(op.param))


@applies(CollectMatching)
def _collect(op: CollectMatching, state: State) -> Results:
    matcher = _defined(op, op.matcher, state)
    results: list[list[Entity]] = [[] for _ in op.results]
    for candidate in [it for scope in state.ops(op.scope) for it in scope.walk_inside_out(Operation)]:
        for index, entities in enumerate(_matched(matcher, [[candidate]], state) or ()):
            if len(entities) != 1:
                message = f"result #{index}, associated with {len(entities)} payload objects, expected 1"
                raise SilenceableFailure(message, op)
            results[index] += entities
    return results


@applies(ForeachMatch)
def _foreach_match(op: ForeachMatch, state: State) -> Results:
    cases = [(_defined(op, m, state), _defined(op, a, state)) for m, a in zip(op.matchers, op.actions, strict=True)]
    overall = SilenceableFailure("actions failed", op)
    for scope in state.ops(op.scope):
        candidates = scope.walk_inside_out(Operation)
        for candidate in filter(state.holds, candidates if op.restrict_root else candidates[:-1]):
            for matcher, action in cases:
                found = _matched(matcher, [[candidate], *map(state.entities, op.forwarded_inputs)], state)
                if found is not None:
                    for failure in _act(op, action, found, state):
                        overall.with_note(f"failed action: {failure}", action)
                        overall.with_note("when applied to this matching payload", candidate)
                    break
    state.bind(op.updated, state.ops(op.scope))
    if overall.diagnostic.notes:
        raise overall
    return [*map(state.entities, op.results)]


def _act(op: ForeachMatch, action: NamedSequence, found: list[list[Entity]], state: State) -> list[SilenceableFailure]:
    """Gives the failures of its steps, which do not stop it."""
    failures: list[SilenceableFailure] = []
    yielded = state.run_block(action.body.entry, found, failures.append)
    if not op.flatten_results and any(len(entities) != 1 for entities in yielded):
        raise MlirError(
            f"action @{action.sym_name} has results associated with multiple payload entities, "
            "but flattening was not requested",
            op,
        )
    state.extend_results(op.forwarded_outputs, yielded)
    return failures


def _defined(op: Operation, name: SymbolRefAttr, state: State) -> NamedSequence:
    sequence = state.symbols.find(name, op)
    if not isinstance(sequence, NamedSequence) or sequence.is_declaration:
        raise MlirError(f"unresolved external symbol {name}", op)
    return sequence


def _matched(matcher: NamedSequence, arguments: list[list[Entity]], state: State) -> list[list[Entity]] | None:
    """What the matcher yields, or None if it fails."""
    for step in matcher.body.entry:
        if (
            isinstance(step, TransformOp)
            and step.modifies_payload
            and not isinstance(step, Include | SequenceOp | Foreach | Print)
        ):
            raise MlirError("expected operations in the match part to implement MatchOpInterface", step)
    try:
        return state.run_block(matcher.body.entry, arguments)
    except SilenceableFailure:
        return None
