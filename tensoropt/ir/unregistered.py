"""Ops of the dialects that we do not know."""

from __future__ import annotations

from typing import ClassVar

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import find_op_kind, is_complete


class UnregisteredOp(Operation):
    """An op of a dialect that we do not know. It may do anything."""

    is_registered = False

    _kinds: ClassVar[dict[str, type[UnregisteredOp]]] = {}

    @classmethod
    def named(cls, name: str) -> type[UnregisteredOp]:
        if name not in cls._kinds:
            cls._kinds.setdefault(name, type(cls.__name__, (cls,), {"name": name}))  # Another thread may be first.
        return cls._kinds[name]


def op_kind(name: str) -> type[Operation]:
    """The class of the ops with this name. Another dialect's are unregistered, and have no fields."""
    kind = find_op_kind(name)
    if kind is None and is_complete(name.partition(".")[0]):
        raise MlirError(f"unknown operation '{name}'")
    return kind or UnregisteredOp.named(name)
