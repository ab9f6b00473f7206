"""Ops with lists of offsets, sizes and strides."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Self

from tensoropt.ir.builtin.types import DYNAMIC, Shape, Type
from tensoropt.ir.declarations.fields import index_list
from tensoropt.ir.forms import per_form
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.shapes.slices import Slice, sign_fault

SLICE_FORMAT = "`[` $mixed_offsets `]` `[` $mixed_sizes `]` `[` $mixed_strides `]`"


class OffsetsSizesAndStrides(Operation):
    """Selects a part of a whole tensor or memref, which is the last operand before the offsets."""

    whole_index: ClassVar[int]

    mixed_offsets, offsets, static_offsets = index_list()
    mixed_sizes, sizes, static_sizes = index_list()
    mixed_strides, strides, static_strides = index_list()

    @property
    def whole(self) -> Value:
        return self.operands[self.whole_index]

    @property
    def is_static(self) -> bool:
        """Whether no offset, size or stride is an operand."""
        return len(self.operands) == self.whole_index + 1

    @property
    def has_constant_indices(self) -> bool:
        return any(operand.constant_int is not None for operand in self.operands[self.whole_index + 1 :])

    def dropped_dims(self) -> tuple[int, ...] | None:
        """The unit dims that the part's type omits. None if that type does not fit."""
        return ()

    @per_form
    def _static_slice(self) -> Slice:
        return Slice(self.static_offsets, self.static_sizes, self.static_strides, self.dropped_dims() or ())

    @property
    def slice(self) -> Slice:
        static, values = self._static_slice, self.operands[self.whole_index + 1 :]
        if not values:
            return static
        entries = [*static.entries]
        place = -1
        for value in values:
            place = entries.index(DYNAMIC, place + 1)
            entries[place] = value
        first, second = len(static.offsets), len(entries) - len(static.strides)
        return Slice(tuple(entries[:first]), tuple(entries[first:second]), tuple(entries[second:]), static.dropped)

    @classmethod
    def _build(cls, operands: Sequence[Value], slice_: Slice, result_types: Sequence[Type] = ()) -> Self:
        offsets, sizes, strides, _ = slice_
        return cls.build(operands, result_types, mixed_offsets=offsets, mixed_sizes=sizes, mixed_strides=strides)

    def list_fault(self, offset_count: int, rank: int) -> str | None:
        """The verifier's complaint about the lengths of the lists, or about a negative entry."""
        offsets, sizes, strides = self.static_offsets, self.static_sizes, self.static_strides
        if len(offsets) != len(sizes) and not len(offsets) == offset_count == 1:
            return _rank_mismatch("offsets", offsets, "sizes", sizes)
        if len(sizes) != len(strides):
            return _rank_mismatch("sizes", sizes, "strides", strides)
        counts = (self.form.segment_sizes or ())[-3:]
        lists = ("offset", offsets, offset_count), ("size", sizes, rank), ("stride", strides, rank)
        for (name, static, length), count in zip(lists, counts, strict=True):
            if len(static) != length:
                return f"expected {length} {name} values, got {len(static)}"
            if fault := operand_count_fault(f"{name}s", static, count):
                return fault
        return sign_fault(offsets, sizes)


def _rank_mismatch(first_name: str, first: Shape, second_name: str, second: Shape) -> str:
    return (
        f"expected mixed {first_name} rank to match mixed {second_name} rank ({len(first)} vs {len(second)}) "
        "so the rank of the result type is well-formed."
    )


def operand_count_fault(name: str, static: Shape, count: int) -> str | None:
    if static.count(DYNAMIC) == count:
        return None
    return (
        f"expected the number of '{name}' to match the number of dynamic entries in 'static_{name}' "
        f"({count} vs {static.count(DYNAMIC)})"
    )
