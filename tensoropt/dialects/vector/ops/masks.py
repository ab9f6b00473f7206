"""The ops that make a mask, and the one that puts another op under it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Self

from tensoropt.dialects.vector.ops.constraints import ANY_MASK, MASK_WITH_DIMS, dims_of
from tensoropt.ir.builtin.types import Type, VectorType
from tensoropt.ir.declarations.constraints import ANY_INDEX, DENSE_I64_ARRAY
from tensoropt.ir.declarations.fields import OneRegion, Operand, Operands, OptionalOperand, Property, Result, Results
from tensoropt.ir.declarations.invariants import verify_counts, verify_fields
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import MakesNoPoison, Pure, RecursiveEffects, ReturnLike, SingleBlock
from tensoropt.ir.values import Value


class ConstantMask(Pure, MakesNoPoison):
    name = "vector.constant_mask"
    assembly_format = "$mask_dim_sizes attr-dict `:` type($result)"

    mask_dim_sizes = Property(DENSE_I64_ARRAY)
    result = Result(ANY_MASK)

    @classmethod
    def of(cls, sizes: Sequence[int], type_: Type) -> Self:
        """One empty dim empties them all."""
        return cls.build([], [type_], mask_dim_sizes=[0] * len(sizes) if 0 in sizes else sizes)

    def verify(self) -> None:
        sizes, dims = self.mask_dim_sizes, dims_of(self.result.type)
        if not dims:
            if len(sizes) != 1:
                raise self.error("array attr must have length 1 for 0-D vectors")
            if sizes[0] not in (0, 1):
                raise self.error("mask dim size must be either 0 or 1 for 0-D vectors")
            return
        if len(sizes) != len(dims):
            raise self.error("must specify array attr of size equal vector result rank")
        for size, dim in zip(sizes, dims, strict=True):
            if not 0 <= size <= dim.size:
                raise self.error("array attr of size out of bounds of vector result dimension size")
            if dim.is_scalable and size not in (0, dim.size):
                raise self.error("only supports 'none set' or 'all set' scalable dimensions")
        if 0 in sizes and any(sizes):
            raise self.error("expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim")


class CreateMask(Pure, MakesNoPoison):
    name = "vector.create_mask"
    assembly_format = "$sizes attr-dict `:` type($result)"

    sizes = Operands(ANY_INDEX, key="mask_dim_sizes")
    result = Result(ANY_MASK)

    @classmethod
    def of(cls, sizes: Sequence[Value], type_: Type) -> Self:
        return cls.build([sizes], [type_])

    def verify(self) -> None:
        rank = len(self.result.shape)
        if not rank and len(self.sizes) != 1:
            raise self.error("must specify exactly one operand for 0-D create_mask")
        if rank and len(self.sizes) != rank:
            raise self.error("must specify an operand for each result vector dimension")


class Maskable(Operation):
    """May stand in a `vector.mask`, which then switches some of its lanes off."""

    supports_passthru: ClassVar[bool] = False  # Whether the mask may say what those lanes of the result hold.

    def expected_mask_type(self) -> VectorType:
        """Only the op's fields have been verified."""
        raise NotImplementedError

    @property
    def masking_op(self) -> Mask | None:
        parent = self.parent
        return parent if isinstance(parent, Mask) else None


class Yield(ReturnLike):
    name = "vector.yield"
    assembly_format = "attr-dict ($values^ `:` type($values))?"

    values = Operands()


class Mask(RecursiveEffects, SingleBlock):
    name = "vector.mask"
    implicit_terminator = Yield.name

    mask = Operand(MASK_WITH_DIMS)
    passthru = OptionalOperand()
    outputs = Results()
    region = OneRegion(blocks=1, key="maskRegion")

    @property
    def masked_op(self) -> Operation | None:
        """None once it has been folded away. Constants that a fold made may precede it until they are hoisted."""
        return self.region.entry.terminator.previous

    def verify_in_context(self) -> None:
        block = self.region.entry
        if block.arguments:
            raise self.error("region should have no arguments")
        *masked, terminator = block.ops()
        if len(masked) > 1:
            raise self.error("expects only one operation to mask")
        if not isinstance(terminator, Yield):
            raise self.error("expects a terminator within the mask region")
        if len(terminator.operands) != len(self.results):
            raise self.error("expects number of results to match mask region yielded values")
        if masked:
            self._verify_masked(masked[0], terminator)

    def _verify_masked(self, masked: Operation, terminator: Yield) -> None:
        if not isinstance(masked, Maskable):
            raise self.error("expects a MaskableOpInterface within the mask region")
        if len(masked.results) != len(self.results):
            raise self.error("expects number of results to match maskable operation number of results")
        if masked.results != terminator.operands:
            raise self.error(
                "expects all the results from the MaskableOpInterface to match all the values returned by the "
                "terminator"
            )
        if masked.result_types != self.result_types:
            raise self.error("expects result type to match maskable operation result type")
        # The op's own turn comes later, but it needs its parts to say what mask it expects.
        verify_counts(masked)
        verify_fields(masked)
        if self.mask.type is not (expected := masked.expected_mask_type()):
            raise self.error(f"expects a '{expected}' mask for the maskable operation")
        if self.passthru and not masked.supports_passthru:
            raise self.error("doesn't expect a passthru argument for this maskable operation")
        if self.passthru and (self.passthru.type,) != self.result_types:
            raise self.error("expects passthru type to match result type")
