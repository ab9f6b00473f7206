"""Keeps handles on their payload while it is rewritten."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops.families import Cast
from tensoropt.dialects.tensor.ops import ExtractSlice, InsertSlice
from tensoropt.dialects.transform.ops.base import TransformOp
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.passes.schedules.bindings import Bindings
from tensoropt.passes.schedules.failures import SilenceableFailure, place_of
from tensoropt.rewrite.listeners import RewriteListener

_Note = tuple[str, Operation | None]
_RESHAPES = ("tensor.collapse_shape", "tensor.expand_shape", "tensor.reshape")
_CASTS = ("tensor.cast", "tensor.bitcast", "memref.cast", "memref.memory_space_cast", "index.casts", "index.castu")


class Tracker(RewriteListener):
    """A handle follows an op to a constant, or to one of the same name, also behind casts. Otherwise it drops it."""

    def __init__(self, bindings: Bindings) -> None:
        self._bindings = bindings
        self.running: list[TransformOp] = []  # Each in the one before it, or called by it.
        self.losses: list[MlirError] = []  # Of ops whose handles a later step needs.

    def replacing_op(self, op: Operation, values: Sequence[Value]) -> None:
        for result, value in zip(op.results, values, strict=True):
            self._bindings.replace(result, value)
        handles, step = self._bindings.handles_to(op), self.running[-1]
        if not handles or any(step.operands[number] in handles for number in step.consumed_operands()):
            return
        replacement, trail = _find_replacement(op, values)
        self._bindings.replace(op, replacement)
        if replacement is None and (needed := next(filter(self._is_needed, handles), None)) is not None:
            self._record_loss(op, values, needed, trail)

    def erasing(self, op: Operation) -> None:
        self._bindings.replace(op, None)
        for result in op.results:
            self._bindings.replace(result, None)

    def _is_needed(self, handle: Value) -> bool:
        """Whether a step that is yet to run uses it."""
        current = next((it for it in reversed(self.running) if it.block is handle.block), None)
        for user in handle.users if current is not None else ():
            outer: Operation | None = user
            while outer is not None and outer.block is not handle.block:
                outer = outer.parent
            if user is not current and outer is not None and current is not None and not outer.is_before(current):
                return True
        return False

    def _record_loss(self, op: Operation, values: Sequence[Value], handle: Value, trail: list[_Note]) -> None:
        message = "tracking listener failed to find replacement op during application of this transform op"
        loss, number = SilenceableFailure(message, self.running[-1]), len(self.losses)
        for note in trail:
            loss.with_note(*note)
        loss.with_note("replacement is required because this handle must be updated", place_of(handle))
        loss.with_note(f"[{number}] replaced op", op)
        for index, value in enumerate(values):
            loss.with_note(f"[{number}] replacement value {index}", place_of(value))
        self.losses.append(loss)


def _find_replacement(op: Operation, values: Sequence[Value]) -> tuple[Operation | None, list[_Note]]:
    """With notes on the way that the search took."""
    trail: list[_Note] = []
    while values:
        new = values[0].op
        if new is None or any(value.op is not new for value in values):
            return None, [*trail, ("replacement values belong to different ops", None)]
        if new.name == op.name or new.is_constant:
            return new, trail
        if new.name in _RESHAPES or isinstance(new, ExtractSlice | InsertSlice):
            values = new.operands[:1] if new.name in _RESHAPES or _only_changes_rank(new) else ()
            trail.append(("using operands provided by 'FindPayloadReplacementOpInterface'", new))
        elif new.name in _CASTS or isinstance(new, Cast):
            values = new.operands
            trail.append(("using output of 'CastOpInterface' op", new))
        else:
            break
        if new.closes_cycle:
            break
    return None, [*trail, ("ran out of suitable replacement values", None)]


def _only_changes_rank(op: Operation) -> bool:
    """Of an op that extracts or inserts a slice. Dynamic sizes are not compared."""
    source, result = ([size for size in it.shape if size != 1] for it in (op.operands[0], op.results[0]))
    return source == result and DYNAMIC not in source
