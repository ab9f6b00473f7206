"""Lists of numbers in a script, of which handles and parameters may give some."""

from __future__ import annotations

from tensoropt.dialects.transform.ops.types import OP_HANDLE_OR_PARAM
from tensoropt.ir.declarations.constraints import (
    DENSE_I64_ARRAY,
    AttrConstraint,
)
from tensoropt.ir.declarations.fields import (
    IndexList,
    Operands,
    Property,
)
from tensoropt.ir.operation import Operation


class Numbers(Property[tuple[int, ...]]):
    """A list that is empty unless it is given."""

    def __init__(self, constraint: AttrConstraint[tuple[int, ...]] = DENSE_I64_ARRAY) -> None:
        super().__init__(constraint, default=())
        self.default = None  # The generic form does not show it.

    def __get__(self, op: Operation, owner: type | None = None) -> tuple[int, ...]:
        return self._decoded(op) or ()


def size_list() -> tuple[IndexList, Operands, Numbers]:
    """Like an `index_list`, but with handles and parameters for its dynamic entries."""
    dynamic, static = Operands(OP_HANDLE_OR_PARAM), Numbers()
    return IndexList(dynamic, static), dynamic, static
