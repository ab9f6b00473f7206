"""The vector ops that read or write elements at given positions, or make a vector of scalars."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.vector.ops.constraints import (
    ANY_VECTOR,
    FIXED_VECTOR,
    POISON_INDEX,
    VECTOR_WITH_DIMS,
    dims_of,
    rank_of,
    vector_or_scalar,
    vector_type,
    vectors,
    verify_inferred,
    verify_same_element,
)
from tensoropt.ir.builtin.types import DYNAMIC, INDEX, Shape, Type, VectorType, element_type_of
from tensoropt.ir.declarations.constraints import ANY_INDEX, I64_ARRAY, I64_ATTR
from tensoropt.ir.declarations.fields import Operand, Operands, Property, Result, Results, index_list
from tensoropt.ir.declarations.type_relations import FAILED, TypeRelation
from tensoropt.ir.forms import per_form
from tensoropt.ir.indices import Index
from tensoropt.ir.traits import MakesNoPoison, Pure
from tensoropt.ir.values import Value

_ONE_DIM = vectors(" of ranks 1", lambda it: it.rank == 1)
_ONE_SCALABLE_DIM = vectors(" of ranks 1", lambda it: it.rank == 1 and it.scalable_dims)
_UNIT_STRIDES = "expected strides to be confined to [1, 2)"


def _verify_position(op: Extract | Insert, shape: Shape, ending: str) -> None:
    for number, (index, size) in enumerate(zip(op.static_position, shape, strict=False), 1):
        if index != DYNAMIC and not POISON_INDEX <= index < size:
            raise op.error(
                f"expected position attribute #{number} to be a non-negative integer smaller than the corresponding "
                + ending
            )


def _verify_dynamic_count(op: Extract | Insert) -> None:
    if op.static_position.count(DYNAMIC) != len(op.dynamic_position):
        raise op.error(
            "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) "
            "-- this can only happen due to an incorrect fold/rewrite"
        )


class Extract(Pure):
    name = "vector.extract"
    assembly_format = "$source `[` $position `]` attr-dict `:` type($result) `from` type($source)"

    source = Operand(ANY_VECTOR)
    position, dynamic_position, static_position = index_list()
    result = Result()

    @classmethod
    def of(cls, source: Value, position: Sequence[Index]) -> Self:
        return cls.build([source], [part_type(vector_type(source), len(position))], position=position)

    @per_form
    def is_exact(self) -> bool:
        """Whether the result has the part's own type. A vector of one element may stand for a scalar, and back."""
        return self.result.type is part_type(vector_type(self.source), len(self.static_position))

    def verify(self) -> None:
        verify_same_element(self, 0, "operand")
        source, result = vector_type(self.source), self.result.type
        if isinstance(result, VectorType) and not result.rank:
            raise self.error("expected a scalar instead of a 0-d vector as the result type")
        _verify_dynamic_count(self)
        if len(self.static_position) > source.rank:
            raise self.error("expected position attribute of rank no greater than vector rank")
        _verify_position(self, source.shape, "vector dimension or poison (-1)")
        inferred = part_type(source, len(self.static_position))
        if {getattr(it, "shape", ()) for it in (inferred, result)} != {(), (1,)}:
            verify_inferred(self, inferred)


class Insert(Pure):
    name = "vector.insert"
    assembly_format = (
        "$value_to_store `,` $dest ` ` `[` $position `]` attr-dict `:` type($value_to_store) `into` type($dest)"
    )
    all_types_match = ("dest", "result")

    value_to_store = Operand()
    dest = Operand(ANY_VECTOR)
    position, dynamic_position, static_position = index_list()
    result = Result(ANY_VECTOR)

    @classmethod
    def of(cls, source: Value, dest: Value, position: Sequence[Index]) -> Self:
        return cls.build([source, dest], position=position)

    @per_form
    def is_exact(self) -> bool:
        """Whether the source has the part's type. The verifier, like mlir-opt's, compares only their ranks."""
        return self.value_to_store.type is part_type(vector_type(self.dest), len(self.static_position))

    def verify(self) -> None:
        verify_same_element(self, 0, "source operand")
        source, dest, count = self.value_to_store.type, vector_type(self.dest), len(self.static_position)
        if isinstance(source, VectorType) and not source.rank:
            raise self.error("expected a scalar instead of a 0-d vector as the source operand")
        _verify_dynamic_count(self)
        if count > dest.rank:
            raise self.error("expected position attribute of rank no greater than dest vector rank")
        if rank_of(source) + count != dest.rank:
            ranks = "rank + source rank to match" if rank_of(source) else "rank to match the"
            raise self.error(f"expected position attribute {ranks} dest vector rank")
        _verify_position(self, dest.shape, "dest vector dimension")


def part_type(whole: VectorType, index_count: int) -> Type:
    """Of what that many leading indices select."""
    return vector_or_scalar(dims_of(whole)[index_count:], whole.element)


def _verify_confined(
    op: ExtractStridedSlice | InsertStridedSlice, what: str, numbers: Sequence[int], shape: Shape, least: int
) -> None:
    """An offset is at least 0 and less than the dim. A size or an end is at least 1 and at most the dim."""
    for dim, (number, size) in enumerate(zip(numbers, shape, strict=False)):
        if not least <= number < size + least:
            raise op.error(f"expected {what} dimension {dim} to be confined to [{least}, {size + least})")


def _scalable_size_fault(dim: int, size: int, whole: int) -> str:
    return f"expected size at idx={dim} to match the corresponding base size from the input vector ({size} vs {whole})"


class ExtractStridedSlice(Pure, MakesNoPoison):
    name = "vector.extract_strided_slice"
    assembly_format = "$source attr-dict `:` type($source) `to` type($result)"

    source = Operand(VECTOR_WITH_DIMS)
    offsets = Property(I64_ARRAY)
    sizes = Property(I64_ARRAY)
    strides = Property(I64_ARRAY)
    result = Result(VECTOR_WITH_DIMS)

    @classmethod
    def of(cls, source: Value, offsets: Sequence[int], sizes: Sequence[int]) -> Self:
        type_ = vector_type(source).with_shape((*sizes, *source.shape[len(sizes) :]))
        return cls.build([source], [type_], offsets=offsets, sizes=sizes, strides=[1] * len(sizes))

    @per_form
    def all_offsets(self) -> tuple[int, ...]:
        """One for each dim."""
        return self.offsets + (0,) * (len(self.source.shape) - len(self.offsets))

    def verify(self) -> None:
        verify_same_element(self, 0, "operand")
        source, offsets, sizes = vector_type(self.source), self.offsets, self.sizes
        if not len(offsets) == len(sizes) == len(self.strides):
            raise self.error("expected offsets, sizes and strides attributes of same size")
        if len(offsets) > source.rank:
            raise self.error("expected offsets attribute of rank no greater than vector rank")
        _verify_confined(self, "offsets", offsets, source.shape, 0)
        _verify_confined(self, "sizes", sizes, source.shape, 1)
        if set(self.strides) - {1}:
            raise self.error(_UNIT_STRIDES)
        _verify_confined(self, "sum(offsets, sizes)", [*map(int.__add__, offsets, sizes)], source.shape, 1)
        if self.result.type is not (inferred := source.with_shape(sizes + source.shape[len(sizes) :])):
            raise self.error(f"expected result type to be '{inferred}'")
        for dim in sorted(source.scalable_dims):
            if inferred.shape[dim] != source.shape[dim]:
                raise self.error(_scalable_size_fault(dim, inferred.shape[dim], source.shape[dim]))


class InsertStridedSlice(Pure, MakesNoPoison):
    name = "vector.insert_strided_slice"
    assembly_format = "$value_to_store `,` $dest attr-dict `:` type($value_to_store) `into` type($dest)"
    all_types_match = ("dest", "result")

    value_to_store = Operand(VECTOR_WITH_DIMS)
    dest = Operand(VECTOR_WITH_DIMS)
    offsets = Property(I64_ARRAY)
    strides = Property(I64_ARRAY)
    result = Result(VECTOR_WITH_DIMS)

    @per_form
    def all_sizes(self) -> Shape:
        """One for each dim of the destination."""
        return (1,) * (len(self.dest.shape) - len(self.value_to_store.shape)) + self.value_to_store.shape

    def verify(self) -> None:
        verify_same_element(self, 0, "operand #0")
        source, dest = vector_type(self.value_to_store), vector_type(self.dest)
        if len(self.offsets) != dest.rank:
            raise self.error("expected offsets of same size as destination vector rank")
        if len(self.strides) != source.rank:
            raise self.error("expected strides of same size as source vector rank")
        if source.rank > dest.rank:
            raise self.error("expected source rank to be no greater than destination rank")
        _verify_confined(self, "offsets", self.offsets, dest.shape, 0)
        if set(self.strides) - {1}:
            raise self.error(_UNIT_STRIDES)
        ends = [*map(int.__add__, self.offsets, self.all_sizes)]
        _verify_confined(self, "sum(offsets, source vector shape)", ends, dest.shape, 1)
        for dim, (part, whole) in enumerate(zip(dims_of(source), dims_of(dest)[-source.rank :], strict=True)):
            if part.is_scalable != whole.is_scalable:
                raise self.error(f"mismatching scalable flags (at source vector idx={dim})")
            if part.is_scalable and part != whole:
                raise self.error(_scalable_size_fault(dim, part.size, whole.size))


class ScalableExtract(Pure):
    name = "vector.scalable.extract"
    assembly_format = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)"

    source = Operand(_ONE_SCALABLE_DIM)
    pos = Property(I64_ATTR)
    result = Result(_ONE_DIM)

    def verify(self) -> None:
        if vector_type(self.source).element is not vector_type(self.result).element:
            raise self.error(f"{FAILED} all of {{source, result}} have same element type")
        if self.pos % 2**64 % self.result.shape[0]:
            raise self.error(f"{FAILED} position is a multiple of the result length.")


class ScalableInsert(Pure):
    name = "vector.scalable.insert"
    assembly_format = "$value_to_store `,` $dest `[` $pos `]` attr-dict `:` type($value_to_store) `into` type($dest)"
    all_types_match = ("dest", "result")

    value_to_store = Operand(_ONE_DIM)
    dest = Operand(_ONE_SCALABLE_DIM)
    pos = Property(I64_ATTR)
    result = Result(_ONE_SCALABLE_DIM)

    def verify(self) -> None:
        if vector_type(self.value_to_store).element is not vector_type(self.dest).element:
            raise self.error(f"{FAILED} all of {{valueToStore, dest}} have same element type")
        if self.pos % 2**64 % self.value_to_store.shape[0]:
            raise self.error(f"{FAILED} position is a multiple of the source length.")


def _elements_fault(field: str) -> str:
    return f"{FAILED} shaped type '{field}' matches 'elements' element count and types"


class FromElements(Pure, MakesNoPoison):
    name = "vector.from_elements"
    assembly_format = "$elements attr-dict `:` type($dest)"

    elements = Operands(TypeRelation("dest", element_type_of, _elements_fault("dest"), lambda it: it.element_count))
    dest = Result(FIXED_VECTOR)

    @classmethod
    def of(cls, elements: Sequence[Value], type_: Type) -> Self:
        return cls.build([elements], [type_])


class ToElements(Pure, MakesNoPoison):
    name = "vector.to_elements"

    source = Operand(ANY_VECTOR)
    elements = Results()

    @classmethod
    def of(cls, source: Value) -> Self:
        return cls.build([source], [vector_type(source).element] * vector_type(source).element_count)

    def verify(self) -> None:
        source = vector_type(self.source)
        if len(self.results) != source.element_count or set(self.result_types) != {source.element}:
            raise self.error(_elements_fault("source"))


class Step(Pure, MakesNoPoison):
    name = "vector.step"
    assembly_format = "attr-dict `:` type($result)"

    result = Result(vectors("vector of index values of ranks 1", lambda it: it.rank == 1 and it.element is INDEX))


class VectorScale(Pure, MakesNoPoison):
    name = "vector.vscale"
    result_name = "vscale"
    assembly_format = "attr-dict"

    result = Result(ANY_INDEX)
