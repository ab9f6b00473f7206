"""Which handles a step makes unusable: those that it consumes, and all others to anything in their payload."""

from __future__ import annotations

from collections.abc import Iterator

from tensoropt.dialects.transform.ops.base import TransformOp
from tensoropt.dialects.transform.ops.sequences import NamedSequence
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.passes.schedules.bindings import Bindings
from tensoropt.passes.schedules.failures import SilenceableFailure, block_position, place_of

_Note = tuple[str, Operation | int]
_USES = "op uses a handle {}invalidated by a previously executed transform op"
_CULPRIT = "invalidated by this transform op that consumes its operand #{}"
_NESTED = " and invalidates all handles to payload IR entities associated with this operand and entities nested in them"


class Consumption:
    def __init__(self, bindings: Bindings, *, follows_aliases: bool) -> None:
        self._bindings = bindings
        self._follows_aliases = follows_aliases  # If not, only the consumed handles themselves become unusable.
        self._faults: dict[Value, tuple[str, list[_Note]]] = {}

    def revive(self, handle: Value) -> None:
        """It is bound anew, as in the next trip of a loop."""
        self._faults.pop(handle, None)

    def check_use(self, user: Operation, handle: Value) -> None:
        if handle in self._faults:
            message, notes = self._faults[handle]
            error = MlirError(message, user)
            for note in notes:
                error.with_note(*note)
            raise error

    def begin(self, op: TransformOp) -> None:
        """Checks its operands, and records what it consumes while the payload still shows what lies in what."""
        consumed = op.consumed_operands()
        if op.allows_repeated_handles:
            for handle in op.operands:
                self.check_use(op, handle)
        for number, handle in enumerate(op.operands):
            if not op.allows_repeated_handles:
                self.check_use(op, handle)
            if number in consumed:
                self._consume(op, number)
        for number in consumed:
            self._check_distinct(op, number)

    def _check_distinct(self, op: TransformOp, number: int) -> None:
        seen: set[Operation | Value] = set()
        for entity in self._bindings[op.operands[number]]:
            if entity in seen:
                failure = SilenceableFailure(
                    f"a handle passed as operand #{number} and consumed by this operation "
                    "points to a payload entity more than once",
                    op,
                )
                if isinstance(entity, Operation):
                    raise failure.with_note("repeated target op", entity)
                raise failure.with_note("repeated target value", place_of(entity))
            if isinstance(entity, Operation | Value):
                seen.add(entity)

    def _consume(self, op: TransformOp, number: int) -> None:
        consumed, culprit = op.operands[number], _CULPRIT.format(number)
        entities = self._bindings[consumed]
        if not entities:
            self._faults[consumed] = _USES.format("associated with empty payload and "), [(culprit, op)]
        # A caller's handles go by the marks on the arguments, so consuming within a sequence stays there.
        sequence = op.ancestor(NamedSequence)
        for entity in entities:
            for handle, notes in self._affected(entity, op, culprit) if isinstance(entity, Operation | Value) else ():
                if handle is consumed or (self._follows_aliases and _sequence_of(handle) is sequence):
                    self._faults.setdefault(handle, (_USES.format(""), notes))

    def _affected(self, entity: Operation | Value, op: Operation, culprit: str) -> Iterator[tuple[Value, list[_Note]]]:
        if isinstance(entity, Operation):
            yield from self._within(entity, (culprit + _NESTED, op), [])
            return
        blame = f"{culprit} and invalidates handles to the same values as associated with it", op
        for handle in self._bindings.handles_to(entity):
            yield handle, [("invalidated handle", place_of(handle)), blame, ("payload value", place_of(entity))]
        for ancestor in [entity.op] if entity.op else entity.block or ():
            through = "consumed handle points to this payload value", place_of(entity)
            yield from self._within(ancestor, (culprit + _NESTED, op), [through])

    def _within(self, ancestor: Operation, blame: _Note, further: list[_Note]) -> Iterator[tuple[Value, list[_Note]]]:
        for nested in ancestor.walk():
            for handle in self._bindings.handles_to(nested):
                places: list[_Note] = [("ancestor payload op", ancestor), ("nested payload op", nested)]
                yield handle, [("handle to invalidated ops", place_of(handle)), blame, *places, *further]
            arguments = [it for region in nested.regions for block in region.blocks for it in block.arguments]
            for value in (*nested.results, *arguments):
                for handle in self._bindings.handles_to(value):
                    places = [
                        ("ancestor op associated with the consumed handle", ancestor),
                        (f"op defining the value as {_role(value)}", nested),
                        ("payload value", place_of(value)),
                    ]
                    yield handle, [("invalidated handle", place_of(handle)), blame, *places]


def _sequence_of(handle: Value) -> Operation | None:
    owner = handle.block.parent if handle.block else None
    return owner if owner is None or isinstance(owner, NamedSequence) else owner.ancestor(NamedSequence)


def _role(value: Value) -> str:
    if value.op is not None:
        return f"result #{value.index}"
    block, region = block_position(value)
    return f"block argument #{value.index} of block #{block} in region #{region}"
