"""The ops that leave a memref's elements where they are, and those that tell of its shape and layout."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.memref.ops.constraints import (
    BASE_BUFFER,
    MEMREF_WITH_DIMS,
    STRIDED_MEMREF,
)
from tensoropt.dialects.utils.dim_ops import ShapedDim
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    I32,
    INDEX,
    BaseMemRefType,
    MemRefType,
    Shape,
    Type,
    are_compatible_shapes,
    element_type_of,
)
from tensoropt.ir.declarations.constraints import (
    ANY_INDEX,
    ANY_MEMREF,
    ANY_RANKED_OR_UNRANKED_MEMREF,
    integer_of,
)
from tensoropt.ir.declarations.fields import (
    Operand,
    Operands,
    Property,
    Result,
    Results,
)
from tensoropt.ir.declarations.type_relations import same_as
from tensoropt.ir.forms import per_form
from tensoropt.ir.interfaces import ViewLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import (
    MakesNoPoison,
    Pure,
)
from tensoropt.ir.values import Value
from tensoropt.shapes.strided_layout import (
    strided_layout,
)

_POSITIVE = integer_of("32-bit signless integer attribute whose value is positive", I32, lambda it: it > 0)


def are_cast_compatible(source: Type, result: Type) -> bool:
    """Whether one `memref.cast` may go from one to the other."""
    if not isinstance(source, BaseMemRefType) or not isinstance(result, BaseMemRefType):
        return False
    if source.element is not result.element or source.memory_space is not result.memory_space:
        return False
    if not isinstance(source, MemRefType) or not isinstance(result, MemRefType):
        return type(source) is not type(result)
    if not are_compatible_shapes(source.shape, result.shape):
        return False
    if source.layout is result.layout:
        return True
    old, new = strided_layout(source), strided_layout(result)
    return old is not None and new is not None and are_compatible_shapes(old.numbers, new.numbers)


def keeps_layout_open(source: Type, result: Type) -> bool:
    """Whether both are strided, and the second has no static stride or offset that the first lacks."""
    old, new = strided_layout(source), strided_layout(result)
    return old is not None and new is not None and _only_forgets(old.numbers, new.numbers)


def _only_forgets(old: Shape, new: Shape) -> bool:
    return all(now in (was, DYNAMIC) for was, now in zip(old, new, strict=True))


class _Conversion(Pure, MakesNoPoison, ViewLike):
    assembly_format = "$source attr-dict `:` type($source) `to` type($result)"

    source = Operand(ANY_RANKED_OR_UNRANKED_MEMREF)
    result = Result(ANY_RANKED_OR_UNRANKED_MEMREF)

    @classmethod
    def of(cls, source: Value, type_: Type) -> Self:
        return cls.build([source], [type_])

    def _verify_compatible(self, is_compatible: bool) -> None:
        if not is_compatible:
            raise self.error(
                f"operand type '{self.source.type}' and result type '{self.result.type}' are cast incompatible"
            )


class Cast(_Conversion):
    name = "memref.cast"
    result_name = "cast"

    @per_form
    def only_forgets(self) -> bool:
        """Whether it makes no size, stride or offset static. MLIR's `canFoldIntoConsumerOp`."""
        source, result = self.source, self.result
        return keeps_layout_open(source.type, result.type) and _only_forgets(source.shape, result.shape)

    def verify(self) -> None:
        self._verify_compatible(are_cast_compatible(self.source.type, self.result.type))


class MemorySpaceCast(_Conversion):
    name = "memref.memory_space_cast"
    result_name = "memspacecast"

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        old, new = [
            (element_type_of(it), getattr(it, "shape", None), getattr(it, "layout", None)) for it in (source, result)
        ]
        self._verify_compatible(old == new)


class AssumeAlignment(Pure, ViewLike):
    name = "memref.assume_alignment"
    result_name = "assume_align"
    has_one_type = True
    assembly_format = "$memref `,` $alignment attr-dict `:` type($memref)"

    memref = Operand(ANY_MEMREF)
    alignment = Property(_POSITIVE)
    result = Result(ANY_MEMREF)

    def verify(self) -> None:
        source, result = self.memref.memref_type, self.result.memref_type
        if source.element is not result.element or not are_compatible_shapes(source.shape, result.shape):
            raise self.error("requires the same type for all operands and results")
        if self.alignment.bit_count() != 1:
            raise self.error("alignment must be power of 2")
        verify_inferred_results(self, [source])


class DistinctObjects(Pure):
    name = "memref.distinct_objects"
    assembly_format = "$inputs attr-dict `:` type($inputs)"

    inputs = Operands(ANY_MEMREF)
    outputs = Results(ANY_MEMREF, same_as("inputs", message=""))

    def verify(self) -> None:
        if self.operand_types != self.result_types:
            raise self.error("operand types and result types must match")
        if not self.operands:
            raise self.error("expected at least one operand")


class Dim(ShapedDim):
    name = "memref.dim"

    source = Operand(MEMREF_WITH_DIMS)
    index = Operand(ANY_INDEX)
    result = Result(ANY_INDEX)


class Rank(Pure, MakesNoPoison):
    name = "memref.rank"
    assembly_format = "$memref attr-dict `:` type($memref)"

    memref = Operand(ANY_RANKED_OR_UNRANKED_MEMREF)
    result = Result(ANY_INDEX)


class ExtractAlignedPointerAsIndex(Pure):
    name = "memref.extract_aligned_pointer_as_index"
    result_name = "intptr"
    assembly_format = "$source `:` type($source) `->` type($result) attr-dict"

    source = Operand(ANY_RANKED_OR_UNRANKED_MEMREF)
    result = Result(ANY_INDEX)


class ExtractStridedMetadata(Pure, MakesNoPoison, ViewLike):
    name = "memref.extract_strided_metadata"
    assembly_format = (
        "$source `:` type($source) `->` type($base_buffer) `,` type($base_offset) "
        "(`,` type($sizes_and_strides)^)? attr-dict"
    )

    source = Operand(STRIDED_MEMREF)
    base_buffer = Result(BASE_BUFFER)
    base_offset = Result(ANY_INDEX)
    sizes_and_strides = Results(ANY_INDEX)

    def result_names(self) -> Sequence[str]:
        rest = [""] * (len(self.source.shape) - 1)
        return ["base_buffer", "offset", *(["sizes", *rest, "strides", *rest] if self.source.shape else ())]

    def verify(self) -> None:
        source = self.source.memref_type
        base = MemRefType((), source.element, None, source.memory_space)
        verify_inferred_results(self, [base, *[INDEX] * (1 + 2 * source.rank)])


def verify_inferred_results(op: Operation, inferred: Sequence[Type]) -> None:
    if tuple(inferred) != op.result_types:
        want, have = [", ".join([f"'{it}'" for it in types]) for types in (inferred, op.result_types)]
        raise op.error(f"inferred type(s) {want} are incompatible with return type(s) of operation {have}")
