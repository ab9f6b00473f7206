"""Makes ops for folded constants, and keeps one of each constant at the top of its scope."""

from __future__ import annotations

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.locations import UNKNOWN_LOCATION
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import load_dialect


def materialize(dialect: str, value: Attribute, type_: Type) -> Operation | None:
    """A constant op, if the dialect can make one.

    Its `canonicalize` has a `materialize_constant`, or names in `CONSTANTS_FROM` the dialects whose ones it tries.
    """
    for maker in getattr(load_dialect(dialect, "canonicalize"), "CONSTANTS_FROM", dialect).split():
        make = getattr(load_dialect(maker, "canonicalize"), "materialize_constant", None)
        constant: Operation | None = make(value, type_) if make else None
        if constant is not None:
            return constant
    return None


class ConstantPool:
    """The constants met during one walk of the IR."""

    def __init__(self) -> None:
        self._first: dict[tuple[Region, str, Attribute | None, tuple[Type, ...]], Operation] = {}
        self._accepted: set[Operation | None] = set()
        self._scopes: dict[Block, Region] = {}

    def add(self, op: Operation) -> Operation:
        """The op that stands for this constant: an earlier one, or itself, hoisted."""
        block = op.block
        assert block is not None
        scope = self._scopes.get(block) or self._scopes.setdefault(block, scope_of(block))
        first = self._first.setdefault((scope, op.dialect, op.results[0].constant, op.form.result_types), op)
        if first is not op:
            first.location = UNKNOWN_LOCATION
            return first
        entry = scope.blocks[0]
        if block is not entry or (op.previous is not None and op.previous not in self._accepted):
            op.move_to(entry, entry.first)
            op.location = UNKNOWN_LOCATION
        self._accepted.add(op)
        return op


def scope_of(block: Block) -> Region:
    """The nearest region that a constant must not, or might not be allowed to, leave."""
    while True:
        region = block.region
        assert region is not None and region.parent is not None
        owner = region.parent
        if owner.is_isolated or not owner.is_registered or owner.block is None:
            return region
        block = owner.block
