"""The vector ops that repeat, reorder or reinterpret all of a vector's elements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.vector.ops.constraints import (
    ANY_VECTOR,
    FIXED_VECTOR,
    POISON_INDEX,
    UNIT_DIM,
    VECTOR_WITH_DIMS,
    VectorDim,
    bit_width,
    dims_of,
    vector_of,
    vector_type,
    verify_same_element,
)
from tensoropt.ir.builtin.types import Type, VectorType
from tensoropt.ir.declarations.constraints import DENSE_I64_ARRAY
from tensoropt.ir.declarations.fields import Operand, Property, Result
from tensoropt.ir.declarations.type_relations import FAILED
from tensoropt.ir.forms import per_form
from tensoropt.ir.traits import MakesNoPoison, Pure
from tensoropt.ir.values import Value


class _Conversion(Pure, MakesNoPoison):
    assembly_format = "$source attr-dict `:` type($source) `to` type($result)"

    source = Operand(ANY_VECTOR)
    result = Result(ANY_VECTOR)

    @classmethod
    def of(cls, source: Value, type_: Type) -> Self:
        return cls.build([source], [type_])


def broadcast_fault(source: Type, result: VectorType) -> str | None:
    """Why the one type cannot be broadcast to the other."""
    if not isinstance(source, VectorType):
        return None if source is result.element else "source type is not a vector"
    if source.rank > result.rank:
        return "source rank higher than destination rank"
    for old, new in zip(dims_of(source), dims_of(result)[result.rank - source.rank :], strict=True):
        if old not in (new, UNIT_DIM):
            return f"dimension mismatch ({old} vs. {new})"
    return None


class Broadcast(_Conversion):
    name = "vector.broadcast"

    source = Operand()

    def verify(self) -> None:
        verify_same_element(self, 0, "source operand")
        if fault := broadcast_fault(self.source.type, vector_type(self.result)):
            raise self.error(fault)


class ShapeCast(_Conversion):
    name = "vector.shape_cast"

    def verify(self) -> None:
        source, result = vector_type(self.source), vector_type(self.result)
        if source.element is not result.element:
            raise self.error("has different source and result element types")
        for what, old, new in (
            ("elements", source.element_count, result.element_count),
            ("scalable dims", len(source.scalable_dims), len(result.scalable_dims)),
        ):
            if old != new:
                raise self.error(f"has different number of {what} at source ({old}) and result ({new})")


class BitCast(_Conversion):
    name = "vector.bitcast"

    def verify(self) -> None:
        source, result = vector_type(self.source), vector_type(self.result)
        if source.rank != result.rank:
            raise self.error(f"{FAILED} all of {{source, result}} have same rank")
        for dim in range(source.rank - 1):
            if source.shape[dim] != result.shape[dim]:
                raise self.error(f"dimension size mismatch at: {dim}")
        if row_width(source) != row_width(result):
            what = "minor 1-D vectors" if source.rank else "0-D vector element types"
            raise self.error(f"source/result bitwidth of the {what} must be equal")


def row_width(type_: VectorType) -> int:
    """The bits along the last dim."""
    return bit_width(type_.element) * (type_.shape[-1] if type_.rank else 1)


def _transposed(type_: VectorType, permutation: Sequence[int]) -> VectorType:
    dims = dims_of(type_)
    return vector_of([dims[dim] for dim in permutation], type_.element)


class Transpose(Pure, MakesNoPoison):
    name = "vector.transpose"
    assembly_format = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)"

    vector = Operand(ANY_VECTOR)
    permutation = Property(DENSE_I64_ARRAY)
    result = Result(ANY_VECTOR)

    @classmethod
    def of(cls, source: Value, permutation: Sequence[int]) -> Self:
        return cls.build([source], [_transposed(vector_type(source), permutation)], permutation=permutation)

    @per_form
    def is_exact(self) -> bool:
        """Whether the scalable dims move along. The verifier, like mlir-opt's, compares only the sizes."""
        return self.result.type is _transposed(vector_type(self.vector), self.permutation)

    @per_form
    def keeps_order(self) -> bool:
        """Whether it moves only unit dims, and so is a reshape."""
        dims = dims_of(self.vector.type)
        others = [dim for dim in self.permutation if dims[dim] != UNIT_DIM]
        return others == sorted(others)

    def verify(self) -> None:
        verify_same_element(self, 0, "operand")
        source, result, permutation = self.vector.shape, self.result.shape, self.permutation
        if len(source) != len(result):
            raise self.error(f"vector result rank mismatch: {len(result)}")
        if len(permutation) != len(result):
            raise self.error(f"transposition length mismatch: {len(permutation)}")
        for place, dim in enumerate(permutation):
            if not 0 <= dim < len(source):
                raise self.error(f"transposition index out of range: {dim}")
            if dim in permutation[:place]:
                raise self.error(f"duplicate position index: {dim}")
            if result[place] != source[dim]:
                raise self.error(f"dimension size mismatch at: {dim}")


class Shuffle(Pure):
    name = "vector.shuffle"

    v1 = Operand(FIXED_VECTOR)
    v2 = Operand(FIXED_VECTOR)
    mask = Property(DENSE_I64_ARRAY)
    result = Result(VECTOR_WITH_DIMS)

    def may_make_poison(self) -> bool:
        return POISON_INDEX in self.mask

    def verify(self) -> None:
        verify_same_element(self, 0, "first operand v1")
        verify_same_element(self, 1, "second operand v2")
        first, second, result = self.v1.shape, self.v2.shape, self.result.shape
        if len(first) != len(second) or max(len(first), 1) != len(result):
            raise self.error("rank mismatch")
        if not first[1:] == second[1:] == result[1:]:
            raise self.error("dimension mismatch")
        if not self.mask:
            raise self.error("invalid mask length")
        if len(self.mask) != result[0]:
            raise self.error("mask length mismatch")
        for number, index in enumerate(self.mask, 1):
            if not POISON_INDEX <= index < (first[0] + second[0] if first else 2):
                raise self.error(f"mask index #{number} out of range")


def _doubled(type_: VectorType) -> VectorType:
    *leading, last = dims_of(type_) or (UNIT_DIM,)
    return vector_of([*leading, VectorDim(2 * last.size, last.is_scalable)], type_.element)


class Interleave(Pure, MakesNoPoison):
    name = "vector.interleave"
    assembly_format = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"
    all_types_match = ("lhs", "rhs")

    lhs = Operand(ANY_VECTOR)
    rhs = Operand(ANY_VECTOR)
    result = Result(VECTOR_WITH_DIMS)

    def verify(self) -> None:
        if self.result.type is not _doubled(vector_type(self.lhs)):
            raise self.error(f"{FAILED} type of 'result' is double the width of the inputs")


class Deinterleave(Pure, MakesNoPoison):
    name = "vector.deinterleave"
    assembly_format = "$source attr-dict `:` type($source) `->` type($res1)"
    all_types_match = ("res1", "res2")

    source = Operand(VECTOR_WITH_DIMS)
    res1 = Result(VECTOR_WITH_DIMS)
    res2 = Result(VECTOR_WITH_DIMS)

    def result_names(self) -> Sequence[str]:
        return "res1", "res2"

    def verify(self) -> None:
        if self.source.shape[-1] % 2:
            raise self.error(f"{FAILED} the trailing dimension of the source vector has an even number of elements")
        if self.source.type is not _doubled(vector_type(self.res1)):
            raise self.error(
                f"{FAILED} the trailing dimension of the results is half the width of source trailing dimension"
            )
