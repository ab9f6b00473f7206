"""SSA values and their uses."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from tensoropt.ir.builtin.attributes import Attribute, IntegerAttr
from tensoropt.ir.builtin.types import MemRefType, RankedTensorType, RankedType, Shape, Type
from tensoropt.ir.source import NO_OFFSET

if TYPE_CHECKING:
    from tensoropt.ir.blocks import Block
    from tensoropt.ir.builtin.locations import Location
    from tensoropt.ir.operation import Operation

_Op = TypeVar("_Op", bound="Operation")


class Value:
    """Result number `index` of `op`, or a BlockArgument, whose `op` is None."""

    __slots__ = ("_only_user", "_users", "index", "op", "seen_by", "type")

    def __init__(self, type_: Type, op: Operation | None = None, index: int = 0) -> None:
        self.type = type_
        self.op = op
        self.index = index
        # Most values never have a second user, and an ordered set for each would be a third of the IR's memory.
        self._only_user: Operation | None = None
        self._users: dict[Operation, None] | None = None
        self.seen_by: object = None  # For the verifier.

    @property
    def users(self) -> dict[Operation, None] | tuple[Operation, ...]:
        """Each once, oldest use first. That decides the order of rewrites, and so the output."""
        if self._users is not None:
            return self._users
        return () if self._only_user is None else (self._only_user,)

    @property
    def is_used(self) -> bool:
        return self._only_user is not None or (self._users is not None and len(self._users) > 0)

    @property
    def user_count(self) -> int:
        return len(self._users) if self._users is not None else 0 if self._only_user is None else 1

    def add_user(self, op: Operation) -> None:
        """As the newest, unless it is one already."""
        only = self._only_user
        if self._users is not None:
            self._users[op] = None
        elif only is None:
            self._only_user = op
        elif only is not op:
            self._only_user, self._users = None, {only: None, op: None}

    def remove_user(self, op: Operation) -> None:
        """If it is one."""
        if self._users is not None:
            self._users.pop(op, None)
        elif self._only_user is op:
            self._only_user = None

    @property
    def block(self) -> Block | None:
        """Where it is defined."""
        return self.op.block if self.op else None

    def producer(self, kind: type[_Op]) -> _Op | None:
        """The defining op, if it is of that kind or has that interface, and a rewrite may look through it.

        It may not where that would lead round a cycle, nor go by the name of an op that has another body.
        """
        op = self.op
        if not isinstance(op, kind) or op.closes_cycle:
            return None
        return None if op.has_implied_body and hasattr(kind, "name") and op.needs_generic_form() else op

    @property
    def constant(self) -> Attribute | None:
        op = self.op
        if op is None or not op.form.signature.is_constant:
            return None
        form = op.form
        if form.constant is None:
            form.constant = op.constant_value()
        return form.constant

    @property
    def constant_int(self) -> int | None:
        """A scalar integer constant's value, read as signed."""
        constant = self.constant
        return constant.signed if isinstance(constant, IntegerAttr) else None

    @property
    def tensor_type(self) -> RankedTensorType:
        """The type, where the verifier has shown it to be a ranked tensor."""
        assert isinstance(self.type, RankedTensorType)
        return self.type

    @property
    def memref_type(self) -> MemRefType:
        """The type, where the verifier has shown it to be a ranked memref."""
        assert isinstance(self.type, MemRefType)
        return self.type

    @property
    def ranked_type(self) -> RankedType:
        assert isinstance(self.type, RankedType)
        return self.type

    @property
    def shape(self) -> Shape:
        assert isinstance(self.type, RankedType)
        return self.type.shape

    @property
    def has_one_use(self) -> bool:
        return self.user_count == 1 and next(iter(self.users)).use_count(self) == 1

    def set_type(self, type_: Type) -> None:
        self.type = type_
        for op in (self.op, *self.users):
            if op is not None:
                op.refresh_form()

    def replace_uses_with(self, new: Value, only_in: Callable[[Operation], bool] | None = None) -> list[Operation]:
        """Returns the users that changed, newest first."""
        if new is self:
            return []
        changed = list(self.users)
        changed.reverse()
        if only_in is not None:
            changed = [user for user in changed if only_in(user)]
        for user in changed:
            user.substitute(self, new)
        return changed

    def __repr__(self) -> str:
        return f"<{self.op.name + ' result' if self.op else 'argument'} {self.index}: {self.type}>"


class BlockArgument(Value):
    __slots__ = ("location", "offset", "owner")

    def __init__(self, type_: Type, owner: Block, index: int) -> None:
        self.type = type_
        self.op = None
        self.index = index
        self._only_user = None
        self._users = None
        self.seen_by = None
        self.owner = owner
        self.offset = NO_OFFSET
        self.location: Location | None = None

    @property
    def block(self) -> Block:
        return self.owner


class OperandList:
    """The operands of a wide op, in which one is replaced without going over the others."""

    def __init__(self, values: tuple[Value, ...]) -> None:
        self.values = list(values)
        self.places: dict[Value, list[int]] = {}
        for place, value in enumerate(values):
            self.places.setdefault(value, []).append(place)

    def substitute(self, old: Value, new: Value) -> None:
        places = self.places.pop(old)
        for place in places:
            self.values[place] = new
        self.places.setdefault(new, []).extend(places)
