"""Ops that stand for several structured ops at once: softmax, and the three steps of a Winograd convolution."""

from __future__ import annotations

from typing import NamedTuple

from tensoropt.ir.builtin.types import (
    DYNAMIC,
    I32,
    RankedTensorType,
    RankedType,
    Shape,
    VectorType,
    are_compatible_shapes,
    element_type_of,
)
from tensoropt.ir.declarations.constraints import (
    ANY_RANKED_TENSOR,
    ANY_SHAPED,
    I64_ATTR,
    TypeConstraint,
    numbered_case_of,
)
from tensoropt.ir.declarations.fields import Operand, Property, Result, Results
from tensoropt.ir.operation import READS, WRITES
from tensoropt.ir.traits import DestinationStyle, MemoryEffects, ReleaseDependent, effects_by_field


def ins_and_outs(input_: str) -> str:
    """For an assembly format."""
    return f"`ins` `(` ${input_} `:` type(${input_}) `)` `outs` `(` $output `:` type($output) `)`"


class Aggregate(DestinationStyle):
    """An op that stands for several structured ops. It has one input, then one init."""

    def init_span(self) -> slice:
        return slice(1, 2)

    @property
    def keeps_element_type(self) -> bool:
        return element_type_of(self.operand_types[0]) is element_type_of(self.operand_types[1])


class Softmax(Aggregate, MemoryEffects):
    name = "linalg.softmax"
    assembly_format = f"attr-dict `dimension` `(` $dimension `)` {ins_and_outs('input')} (`->` type($result)^)?"
    memory_effects = effects_by_field(input=READS, output=READS | WRITES)

    input = Operand(ANY_SHAPED)
    output = Operand(ANY_SHAPED)
    dimension = Property(I64_ATTR)
    result = Results(ANY_RANKED_TENSOR)

    def verify(self) -> None:
        if not self.keeps_element_type:
            raise self.error("failed to verify that input and output have same element type")
        input_, output = self.operand_types
        if not isinstance(input_, RankedType) or not isinstance(output, RankedType):
            raise self.error("expected ranked input and output")
        if not are_compatible_shapes(input_.shape, output.shape):
            raise self.error("incompatible output shape")
        if not 0 <= self.dimension < input_.rank:
            raise self.error("incorrect dimension specified")
        if isinstance(output, VectorType):
            raise self.error("expected that operand #1 is a tensor or a memref")
        self.verify_inits()


class Fmr(NamedTuple):
    """F(m, r): each tile gives m outputs of a filter of size r."""

    m: int
    r: int

    @property
    def tile(self) -> int:
        return self.m + self.r - 1

    def __str__(self) -> str:
        return f"F_{self.m}_{self.r}"


FMR_CASES = (Fmr(2, 3), Fmr(4, 3), Fmr(2, 5))

_SIDES = ("height", "width")


def _tensor_of_rank(rank: int) -> TypeConstraint:
    return TypeConstraint(
        f"{rank}D tensor of any type values", lambda it: isinstance(it, RankedTensorType) and it.rank == rank
    )


class WinogradTransform(Aggregate, ReleaseDependent):
    """A step of a Winograd convolution.

    A side of size 1 is not transformed, which makes the convolution one-dimensional.
    """

    fmr = Property(numbered_case_of(FMR_CASES, I32))

    def shows_other_release(self) -> bool:
        return "fmr" not in self.properties

    def expected_shape(self) -> Shape:
        """Of the output. Raises if the input does not suit `fmr`."""
        raise NotImplementedError

    def verify(self) -> None:
        if not self.keeps_element_type:
            input_name = self.operand_fields[0].name
            raise self.error(f"failed to verify that all of {{{input_name}, output}} have same element type")
        if not are_compatible_shapes(self.expected_shape(), self.operands[1].shape):
            raise self.error("the output shape is not expected")
        self.verify_inits()


class WinogradFilterTransform(WinogradTransform):
    name = "linalg.winograd_filter_transform"
    assembly_format = f"attr-dict `fmr` `(` $fmr `)` {ins_and_outs('filter')} `->` type($result)"

    filter = Operand(_tensor_of_rank(4))
    output = Operand(_tensor_of_rank(4))
    result = Result(_tensor_of_rank(4))

    def expected_shape(self) -> Shape:
        filters, *sizes, channels = self.filter.shape
        for side, size in zip(_SIDES, sizes, strict=True):
            if size not in (self.fmr.r, 1):
                raise self.error(f"expect filter {side} either equals to r or 1")
        if sizes == [1, 1]:
            raise self.error("expect either filter height or width equals to r")
        return (*[1 if size == 1 else self.fmr.tile for size in sizes], channels, filters)


class WinogradInputTransform(WinogradTransform):
    name = "linalg.winograd_input_transform"
    assembly_format = f"attr-dict `fmr` `(` $fmr `)` {ins_and_outs('input')} `->` type($result)"

    input = Operand(_tensor_of_rank(4))
    output = Operand(_tensor_of_rank(6))
    result = Result(_tensor_of_rank(6))

    def expected_shape(self) -> Shape:
        batch, height, width, channels = self.input.shape
        tile_height, rows = self._tiling(height, self.output.shape[0])
        tile_width, columns = self._tiling(width, self.output.shape[1])
        return (tile_height, tile_width, rows, columns, batch, channels)

    def _tiling(self, size: int, declared_tile: int) -> tuple[int, int]:
        """The size and the number of the tiles along one side."""
        if size == DYNAMIC:
            return self.fmr.tile, DYNAMIC
        if declared_tile == 1:
            return 1, size
        reach = size - (self.fmr.r - 1)
        return self.fmr.tile, reach // self.fmr.m if reach >= 0 else -(-reach // self.fmr.m)


class WinogradOutputTransform(WinogradTransform):
    name = "linalg.winograd_output_transform"
    assembly_format = f"attr-dict `fmr` `(` $fmr `)` {ins_and_outs('value')} `->` type($result)"

    value = Operand(_tensor_of_rank(6))
    output = Operand(_tensor_of_rank(4))
    result = Result(_tensor_of_rank(4))

    def expected_shape(self) -> Shape:
        shape = self.value.shape
        sizes = map(self._output_size, _SIDES, shape[:2], shape[2:4])
        return (shape[4], *sizes, shape[5])

    def _output_size(self, side: str, tile: int, count: int) -> int:
        if DYNAMIC in (tile, count):
            return DYNAMIC
        if tile not in (1, self.fmr.tile):
            raise self.error(f"expect input {side} equals to input tile size")
        return count if tile == 1 else count * self.fmr.m
