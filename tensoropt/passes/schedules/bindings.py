"""What each value of a script stands for."""

from __future__ import annotations

from collections.abc import Iterable

from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value

Entity = Operation | Value | Attribute  # One of the things that a handle or a parameter stands for.


class _Slot:
    """A place in a handle's list. It is empty once what it held is erased."""

    __slots__ = ("entity", "handle")

    def __init__(self, handle: Value, entity: Entity | None) -> None:
        self.handle = handle
        self.entity = entity


class Bindings:
    def __init__(self) -> None:
        self._slots: dict[Value, list[_Slot]] = {}  # By handle.
        self._holders: dict[Entity, dict[_Slot, None]] = {}  # By payload op or value.

    def __getitem__(self, handle: Value) -> list[Entity]:
        return [slot.entity for slot in self._slots[handle] if slot.entity is not None]

    def bind(self, handle: Value, entities: Iterable[Entity]) -> None:
        self.forget(handle)
        self.extend(handle, entities)

    def extend(self, handle: Value, entities: Iterable[Entity]) -> None:
        slots = [_Slot(handle, entity) for entity in entities]
        self._slots.setdefault(handle, []).extend(slots)
        for slot in slots:
            if isinstance(slot.entity, Operation | Value):
                self._holders.setdefault(slot.entity, {})[slot] = None

    def forget(self, handle: Value) -> None:
        for slot in self._slots.pop(handle, ()):
            if slot.entity is not None and (holders := self._holders.get(slot.entity)) is not None:
                del holders[slot]
                if not holders:
                    del self._holders[slot.entity]

    def handles_to(self, entity: Operation | Value) -> list[Value]:
        return [slot.handle for slot in self._holders.get(entity, ())]

    def replace(self, old: Operation | Value, new: Operation | Value | None) -> None:
        """In every handle. None drops it."""
        for slot in self._holders.pop(old, ()):
            slot.entity = new
            if new is not None:
                self._holders.setdefault(new, {})[slot] = None
