"""The tensor ops that read a slice, write one, or pad."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.utils.slice_ops import SLICE_FORMAT, OffsetsSizesAndStrides, operand_count_fault
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import EMPTY_DICTIONARY, DictionaryAttr
from tensoropt.ir.builtin.types import DYNAMIC, INDEX, RankedTensorType, Shape, Type
from tensoropt.ir.declarations.constraints import ANY_RANKED_TENSOR
from tensoropt.ir.declarations.fields import Flag, OneRegion, Operand, Result, index_list
from tensoropt.ir.declarations.type_relations import FAILED, same_as
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import OP_KINDS
from tensoropt.ir.traits import DestinationStyle, Pure, SingleBlock
from tensoropt.ir.values import Value
from tensoropt.shapes.slices import Slice, bounds_fault, dropped_dims, static_entries, wrap_index
from tensoropt.shapes.subsets import Subset, SubsetExtraction, SubsetInsertion


class _WithSource(Operation):
    source = Operand(ANY_RANKED_TENSOR)


class _WithDest(_WithSource):
    dest = Operand(ANY_RANKED_TENSOR)


class SliceLike(OffsetsSizesAndStrides, Subset):
    """Reads or writes a part of a tensor."""

    def dropped_dims(self) -> tuple[int, ...] | None:
        return dropped_dims(self.static_sizes, self.part.shape)

    def has_same_slice(self, other: Subset) -> bool:
        if isinstance(other, SliceLike) and self.static_offsets != other.static_offsets:
            return False  # The usual answer, without making the slices.
        return super().has_same_slice(other)

    def verify(self) -> None:
        whole = self.whole.tensor_type
        fault = (
            self.list_fault(whole.rank, whole.rank)
            or _type_fault(whole, self.static_sizes, self.part.tensor_type)
            or bounds_fault(whole.shape, self.static_offsets, self.static_sizes, self.static_strides)
        )
        if fault:
            raise MlirError(fault, self)


def _type_fault(whole: RankedTensorType, sizes: Shape, part: RankedTensorType) -> str | None:
    if part.rank > len(sizes):
        return "expected rank to be smaller or equal to the other rank. "
    if dropped_dims(sizes, part.shape) is None:
        return f"expected type to be '{whole.with_shape(sizes)}' or a rank-reduced version. (size mismatch) "
    return None if part.element is whole.element else f"expected element type to be '{whole.element}'"


class ExtractSlice(SliceLike, _WithSource, SubsetExtraction, Pure):
    name = "tensor.extract_slice"
    result_name = "extracted_slice"
    whole_index = 0
    assembly_format = f"$source {SLICE_FORMAT} attr-dict `:` type($source) `to` type($result)"

    result = Result(ANY_RANKED_TENSOR)

    @classmethod
    def of(cls, source: Value, slice_: Slice, type_: Type | None = None) -> Self:
        """By default the result has the slice's shape and the source's encoding."""
        return cls._build([source], slice_, [type_ or source.tensor_type.with_shape(slice_.shape)])


class InsertLike(SliceLike, _WithDest, SubsetInsertion):
    """An `insert_slice` or a `parallel_insert_slice`."""

    whole_index = 1
    assembly_format = f"$source `into` $dest {SLICE_FORMAT} attr-dict `:` type($source) `into` type($dest)"

    @classmethod
    def of(cls, source: Value, dest: Value, slice_: Slice) -> Self:
        """The source's type decides which dims are dropped."""
        return cls._build([source, dest], slice_)


class InsertSlice(InsertLike, DestinationStyle, Pure):
    name = "tensor.insert_slice"
    result_name = "inserted_slice"
    takes_static_operands = False

    result = Result(ANY_RANKED_TENSOR, same_as("dest", f"{FAILED} expected result type to match dest type"))

    def init_span(self) -> slice:
        return slice(1, 2)


class ParallelInsertSlice(InsertLike):
    name = "tensor.parallel_insert_slice"

    def verify_in_context(self) -> None:
        parent = self.parent
        if parent is None or parent.name != "scf.forall.in_parallel":
            raise MlirError(f"expected InParallelOpInterface parent, got:{parent.name if parent else ''}", self)


class Pad(SingleBlock, Pure):
    name = "tensor.pad"
    result_name = "padded"
    implicit_terminator = "tensor.yield"
    assembly_format = (
        "$source (`nofold` $nofold^)? `low` `[` $mixed_low `]` `high` `[` $mixed_high `]` $region "
        "attr-dict `:` type($source) `to` type($result)"
    )

    source = Operand(ANY_RANKED_TENSOR)
    mixed_low, low, static_low = index_list()
    mixed_high, high, static_high = index_list()
    nofold = Flag()
    region = OneRegion(blocks=1)
    result = Result(ANY_RANKED_TENSOR)

    @classmethod
    def of(
        cls,
        source: Value,
        low: Sequence[Index],
        high: Sequence[Index],
        padding: Value | Region,
        type_: Type | None = None,
        *,
        nofold: bool = False,
        attributes: DictionaryAttr = EMPTY_DICTIONARY,
    ) -> Self:
        """`padding` is the one value to pad with, or the region that computes each."""
        if isinstance(padding, Value):
            padding = Region(Block([INDEX] * len(low), [OP_KINDS[cls.implicit_terminator].build([padding])]))
        return cls.build(
            [source],
            [type_ or source.tensor_type.with_shape(padded_shape(source.shape, low, high))],
            regions=[padding],
            attributes=attributes,
            mixed_low=low,
            mixed_high=high,
            nofold=nofold,
        )

    @property
    def has_zero_low(self) -> bool:
        return all(known_int(amount) == 0 for amount in self.mixed_low)

    @property
    def has_zero_high(self) -> bool:
        return all(known_int(amount) == 0 for amount in self.mixed_high)

    @property
    def may_crop(self) -> bool:
        """Whether some amount is known to be negative."""
        return any((known_int(amount) or 0) < 0 for amount in self.mixed_low + self.mixed_high)

    @property
    def padding_value(self) -> Value | None:
        """The value of all new elements: one from outside the region, or a constant, which may be inside it."""
        block = self.region.entry
        value = block.terminator.operands[0]
        return value if value.block is not block or value.constant is not None else None

    def verify(self) -> None:
        source, result = self.source.tensor_type, self.result.tensor_type
        if not len(self.static_low) == len(self.static_high) == source.rank:
            raise MlirError(
                f"failed to infer expectedType from sourceType '{source}', specified resultType is '{result}'", self
            )
        inferred = padded_shape(source.shape, self.static_low, self.static_high)
        if result.rank != source.rank or any(
            want not in (have, DYNAMIC) for have, want in zip(result.shape, inferred, strict=True)
        ):
            expected = RankedTensorType(inferred, source.element)
            raise MlirError(f"specified type '{result}' does not match the inferred type '{expected}'", self)
        for name, static, operands in ("low", self.static_low, self.low), ("high", self.static_high, self.high):
            # mlir-opt ignores spare operands.
            if fault := operand_count_fault(name, static, min(len(operands), static.count(DYNAMIC))):
                raise MlirError(fault, self)

    def verify_regions(self) -> None:
        block, result = self.region.entry, self.result.tensor_type
        if len(block.arguments) != result.rank:
            raise MlirError(f"expected the block to have {result.rank} arguments", self)
        for number, type_ in enumerate(block.argument_types, 1):
            if type_ is not INDEX:
                raise self.error(f"expected block argument {number} to be an index")
        if block.terminator.operand_types != (result.element,):
            raise self.error("expected yield type to match shape element type")


def padded_shape(shape: Shape, low: Sequence[Index], high: Sequence[Index]) -> Shape:
    """As far as static entries decide it."""
    terms = zip(shape, static_entries(low), static_entries(high), strict=True)
    return tuple([DYNAMIC if DYNAMIC in sizes else wrap_index(sum(sizes)) for sizes in terms])
