"""What the ops that transform one loop do."""

from __future__ import annotations

from tensoropt.dialects.scf.ops import For, Forall
from tensoropt.dialects.scf.transforms.forall_to_for import lower_forall
from tensoropt.dialects.scf.transforms.peeling import peel_back, peel_front
from tensoropt.dialects.transform.ops.loops import ForallToFor, Peel
from tensoropt.passes.schedules.failures import SilenceableFailure, with_reason
from tensoropt.passes.schedules.state import Results, ResultsOfOne, State, applies, applies_to_each
from tensoropt.rewrite.patterns import Skip


@applies_to_each(Peel, of=For)
def _peel(op: Peel, loop: For, state: State) -> ResultsOfOne:
    trip = state.rewrite(peel_front if op.peel_front else peel_back, loop)
    if isinstance(trip, Skip):
        message = f"failed to peel the {'first' if op.peel_front else 'last'} iteration"
        raise SilenceableFailure(with_reason(message, state.reason(trip)), op)
    return [loop, trip]


@applies(ForallToFor)
def _forall_to_for(op: ForallToFor, state: State) -> Results:
    targets = state.ops(op.target)
    if len(targets) != 1:
        raise SilenceableFailure("expected a single payload op", op)
    (forall,) = targets
    if not isinstance(forall, Forall):
        raise SilenceableFailure("expected the payload to be scf.forall", op).with_note("payload op", forall)
    if len(op.results) != forall.rank:
        message = f"op expects as many results ({len(op.results)}) as payload has induction variables ({forall.rank})"
        raise SilenceableFailure(message, op).with_note("payload op", forall)
    return [[loop] for loop in state.rewrite(lower_forall, forall)]
