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

    __slots__ = ("index", "op", "type", "users")

    def __init__(self, type_: Type, op: Operation | None = None, index: int = 0) -> None:
        self.type = type_
        self.op = op
        self.index = index
        # An ordered set, oldest use first. The order decides the order of rewrites, and so the output.
        self.users: dict[Operation, None] = {}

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
        op = self.op
        constant = op.constant_value() if op is not None and op.is_constant else None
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
        return len(self.users) == 1 and next(iter(self.users)).use_count(self) == 1

    def set_type(self, type_: Type) -> None:
        self.type = type_
        for op in (self.op, *self.users):
            if op is not None:
                op.refresh_form()

    def replace_uses_with(self, new: Value, only_in: Callable[[Operation], bool] | None = None) -> list[Operation]:
        """Returns the users that changed, newest first."""
        if new is self:
            return []
        changed = [*reversed(self.users)] if only_in is None else [*filter(only_in, reversed(self.users))]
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
        self.users = {}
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
