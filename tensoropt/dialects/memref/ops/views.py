"""The ops that give another view of a memref's buffer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.memref.ops.allocation import SizedByOperands, verify_same_storage
from tensoropt.dialects.memref.ops.constraints import (
    BYTES,
    STRIDED_MEMREF,
)
from tensoropt.dialects.utils.slice_ops import SLICE_FORMAT, OffsetsSizesAndStrides
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    MemRefType,
    Type,
)
from tensoropt.ir.declarations.constraints import (
    AFFINE_MAP_ATTR,
    ANY_INDEX,
    ANY_MEMREF,
    ANY_RANKED_OR_UNRANKED_MEMREF,
)
from tensoropt.ir.declarations.fields import (
    Operand,
    Operands,
    Property,
    Result,
)
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.indices import Index
from tensoropt.ir.interfaces import ViewLike
from tensoropt.ir.traits import (
    Pure,
)
from tensoropt.ir.values import Value
from tensoropt.shapes.slices import Slice, bounds_fault, dropped_dims, static_entries
from tensoropt.shapes.strided_layout import (
    StridedLayout,
    has_identity_layout,
    strided_layout,
    with_canonical_layout,
)


def layout_of(memref: Value) -> StridedLayout:
    """Where the verifier has shown it to be strided."""
    layout = strided_layout(memref.type)
    assert layout is not None
    return layout


class _WithSource(Pure):
    source = Operand(ANY_MEMREF)


class SubView(OffsetsSizesAndStrides, _WithSource, ViewLike):
    name = "memref.subview"
    result_name = "subview"
    whole_index = 0
    assembly_format = f"$source {SLICE_FORMAT} attr-dict `:` type($source) `to` type($result)"

    result = Result(ANY_MEMREF)

    @classmethod
    def of(cls, source: Value, slice_: Slice, type_: Type | None = None) -> Self:
        return cls._build([source], slice_, [type_ or cls.infer_type(source, slice_)])

    @staticmethod
    def infer_type(source: Value, slice_: Slice) -> MemRefType:
        return layout_of(source).sliced(slice_).applied_to(source.memref_type, slice_.shape)

    @staticmethod
    def has_layout(source: Value, slice_: Slice, layout: StridedLayout | None) -> bool:
        """Whether the verifier takes that for the subview's. It goes by the strides to tell which dims are dropped."""
        whole, unreduced = layout_of(source), slice_._replace(dropped=())
        dropped = layout and whole.sliced(unreduced).dropped_dims(unreduced.shape, layout.strides)
        return dropped is not None and whole.sliced(slice_._replace(dropped=dropped)) == layout

    @property
    def _unreduced(self) -> Slice:
        return Slice(self.static_offsets, self.static_sizes, self.static_strides)

    def dropped_dims(self) -> tuple[int, ...] | None:
        """Where sizes leave a choice, strides make it: the source's own if they lead to this type, as in MLIR."""
        sizes, shape = self.static_sizes, self.result.shape
        whole, kept = layout_of(self.source), layout_of(self.result)
        if (dropped := whole.dropped_dims(sizes, kept.strides)) is not None:
            slice_ = self._unreduced._replace(dropped=dropped)
            if slice_.shape == shape and whole.sliced(slice_) == kept:
                return dropped
        strides = whole.sliced(self._unreduced).strides
        return dropped_dims(sizes, shape, lambda dim, to: strides[dim] == kept.strides[to]) or dropped_dims(
            sizes, shape
        )

    def verify(self) -> None:
        source = self.source.memref_type
        fault = (
            self.list_fault(source.rank, source.rank)
            or self._type_fault(source, self.result.memref_type)
            or bounds_fault(source.shape, self.static_offsets, self.static_sizes, self.static_strides)
        )
        if fault:
            raise MlirError(fault, self)

    def _type_fault(self, source: MemRefType, result: MemRefType) -> str | None:
        if source.memory_space is not result.memory_space:
            return _different_spaces(source, "subview", result)
        if strided_layout(source) is None:
            return f"base type '{source}' is not strided"
        if result.rank > source.rank:
            return f"expected result rank to be smaller or equal to the source rank, but got '{result}'"
        if dropped_dims(self.static_sizes, result.shape) is None:
            mismatch = "sizes"
        elif result.element is not source.element:
            return f"expected result element type to be '{source.element}', but got '{result}'"
        elif not self.has_layout(self.source, self._unreduced, strided_layout(result)):
            mismatch = "layout"
        else:
            return None
        return (
            f"expected result type to be '{self.infer_type(self.source, self._unreduced)}' or a rank-reduced version. "
            f"(mismatch of result {mismatch}), but got '{result}'"
        )


def _different_spaces(base: Type, role: str, view: Type) -> str:
    return f"different memory spaces specified for base memref type '{base}' and {role} memref type '{view}'"


class _WithAnySource(Pure):
    source = Operand(ANY_RANKED_OR_UNRANKED_MEMREF)


class ReinterpretCast(OffsetsSizesAndStrides, _WithAnySource, ViewLike):
    """Its one offset counts from the start of the buffer, whatever the source's own."""

    name = "memref.reinterpret_cast"
    result_name = "reinterpret_cast"
    whole_index = 0
    assembly_format = (
        "$source `to` `offset` `` `:` ` ` `[` $mixed_offsets `]` `` `,` `sizes` `` `:` ` ` `[` $mixed_sizes `]` `` `,` "
        "`strides` `` `:` ` ` `[` $mixed_strides `]` attr-dict `:` type($source) `to` type($result)"
    )

    result = Result(STRIDED_MEMREF)

    @classmethod
    def of(
        cls, source: Value, offset: Index, sizes: Sequence[Index], strides: Sequence[Index], like: MemRefType
    ) -> Self:
        """The result has the elements and the memory space of `like`."""
        layout = StridedLayout(static_entries(strides), *static_entries([offset]))
        return cls._build(
            [source], Slice.of([offset], sizes, strides), [layout.applied_to(like, static_entries(sizes))]
        )

    def verify(self) -> None:
        if fault := self.list_fault(1, len(self.result.shape)):
            raise MlirError(fault, self)
        verify_same_storage(self, "source")
        strides, offset = layout_of(self.result)
        for what, found, given in (
            ("size", self.result.shape, self.static_sizes),
            ("offset", (offset,), self.static_offsets),
            ("stride", strides, self.static_strides),
        ):
            for dim, (have, want) in enumerate(zip(found, given, strict=True)):
                if have not in (want, DYNAMIC):
                    place = "" if what == "offset" else f" in dim = {dim}"
                    number = "dynamic" if want == DYNAMIC else want
                    raise MlirError(f"expected result type with {what} = {number} instead of {have}{place}", self)


class Transpose(Pure):
    name = "memref.transpose"
    result_name = "transpose"
    assembly_format = "$source custom<permutation>($permutation) attr-dict `:` type($source) `to` type($result)"

    source = Operand(STRIDED_MEMREF, key="in_")
    permutation = Property(AFFINE_MAP_ATTR)
    result = Result(STRIDED_MEMREF)

    @staticmethod
    def infer_type(source: Value, dims: Sequence[int]) -> MemRefType:
        return layout_of(source).permuted(dims).applied_to(source.memref_type, [source.shape[dim] for dim in dims])

    def verify(self) -> None:
        if not self.permutation.is_permutation:
            raise self.error("expected a permutation map")
        if self.permutation.dim_count != len(self.source.shape):
            raise self.error("expected a permutation map of same rank as the input")
        want = with_canonical_layout(self.infer_type(self.source, self.permutation.projected_dims or ()))
        if with_canonical_layout(self.result.memref_type) is not want:
            raise self.error(
                f"result type '{self.result.type}' is not equivalent to the canonical transposed input type '{want}'"
            )


class View(SizedByOperands, Pure, ViewLike):
    """Reads bytes as elements of another type."""

    name = "memref.view"
    result_name = "view"
    assembly_format = (
        "$source `[` $byte_shift `]` `` `[` $dynamic_sizes `]` attr-dict `:` type($source) `to` type($result)"
    )

    source = Operand(BYTES)
    byte_shift = Operand(ANY_INDEX)
    dynamic_sizes = Operands(ANY_INDEX, key="sizes")

    def verify(self) -> None:
        source, result = self.source.memref_type, self.result.memref_type
        for role, type_ in ("base", source), ("result", result):
            if not has_identity_layout(type_):
                raise MlirError(f"unsupported map for {role} memref type '{type_}'", self)
        if source.memory_space is not result.memory_space:
            raise MlirError(_different_spaces(source, "view", result), self)
        self.verify_size_count()
