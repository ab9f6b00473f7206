"""What all ops of a script share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tensoropt.ir.operation import ALLOCATES, FREES, READS, WRITES, Operation
from tensoropt.ir.values import Value

FUNCTIONAL_TYPE = "attr-dict `:` functional-type(operands, results)"  # How most formats end.


class TransformOp(Operation):
    """A step of a script. It consumes a handle whose payload it may replace, and nothing may use that after."""

    consumes: ClassVar[tuple[str, ...]] = ()  # The names of operand fields.
    modifies_payload: ClassVar[bool] = True
    allows_repeated_handles: ClassVar[bool] = False  # Whether an operand may overlap an earlier one that it consumes.
    # Whether it fails if it replaces an op that another handle still needs, by one that the handle cannot follow.
    reports_lost_handles: ClassVar[bool] = False

    def consumed_operands(self) -> Sequence[int]:
        """By their numbers."""
        numbers = range(len(self.operands))
        return [i for field in self.operand_fields if field.name in self.consumes for i in numbers[field.span(self)]]

    def result_names(self) -> Sequence[str]:
        """Where several fields declare the results, each group is named after its own."""
        fields = self.result_fields
        return [it.name for it in fields][: len(self.results)] if len(fields) > 1 else super().result_names()

    def effects(self) -> int:
        """As in MLIR, a handle is made, read and freed like a buffer, and the payload is memory."""
        return READS | ALLOCATES | (WRITES if self.modifies_payload else 0) | (FREES if self.consumed_operands() else 0)


class Query(TransformOp):
    """Only looks at the payload, so it is dead if its results are unused."""

    modifies_payload = False


def consumers_of(handle: Value, *, or_yielding: bool = False) -> list[tuple[Operation, int]]:
    """Each with the number of its operand, the newest use first. An op that we do not know is not among them."""

    def numbers(user: Operation) -> Sequence[int]:
        if isinstance(user, TransformOp):
            return user.consumed_operands()
        return range(len(user.operands)) if or_yielding and user.is_terminator else ()

    return [(it, i) for it in reversed(handle.users) for i in reversed(numbers(it)) if it.operands[i] is handle]
