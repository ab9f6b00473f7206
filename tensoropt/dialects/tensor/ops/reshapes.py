"""The ops that give a tensor's elements another shape."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Self

from tensoropt.dialects.utils.reshape_ops import Expansion, Reassociative
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType, TensorType, Type, element_type_of
from tensoropt.ir.declarations.constraints import (
    ANY_SIGNLESS_INTEGER_OR_INDEX,
    ANY_TENSOR,
    TypeConstraint,
)
from tensoropt.ir.declarations.fields import Operand, Result
from tensoropt.ir.indices import Index, split_mixed
from tensoropt.ir.traits import Pure, ReleaseDependent
from tensoropt.ir.values import Value
from tensoropt.shapes.reassociation import Reassociation

_SHAPE_TENSOR = TypeConstraint(
    "1D tensor of signless integer or index values",
    lambda it: isinstance(it, RankedTensorType) and it.rank == 1 and ANY_SIGNLESS_INTEGER_OR_INDEX.accepts(it.element),
)


class ReassociativeReshape(Reassociative):
    src = Operand(ANY_TENSOR)
    result = Result(ANY_TENSOR)

    def verify(self) -> None:
        if not isinstance(self.src.type, RankedTensorType) or not isinstance(self.result.type, RankedTensorType):
            raise self.error("expected ranked source and result types")

    def _verify_types(self, expanded: RankedTensorType, collapsed: RankedTensorType) -> None:
        if expanded.rank < collapsed.rank:
            raise self.error(
                f"expected the expanded type, '{expanded}' to have a higher (or same) rank "
                f"than the collapsed type, '{collapsed}'."
            )
        if collapsed.rank != len(self.reassociation):
            raise self.error(
                f"expected collapsed rank ({collapsed.rank}) to equal "
                f"the number of reassociation maps ({len(self.reassociation)})."
            )
        self._verify_groups(expanded.rank)
        shape = self.reassociation.collapsed_shape(expanded.shape)
        for dim, (want, have) in enumerate(zip(shape, collapsed.shape, strict=True)):
            if want != have:
                size = (
                    "dynamic since one or more of the corresponding dimensions in the expanded type is dynamic"
                    if want == DYNAMIC
                    else f"static value of {want}"
                )
                raise self.error(f"expected dimension {dim} of collapsed type to be {size}")
        if expanded.element is not collapsed.element:
            want_type = RankedTensorType(shape, expanded.element)
            raise self.error(f"expected collapsed type to be '{want_type}', but got '{collapsed}'")
        if not shape and not self.reassociation.can_collapse(expanded.shape):
            raise self.error(f"expected only unit dimensions in '{expanded}', since the collapsed type has rank 0")

    def _verify_no_empty_group(self) -> None:
        if not all(self.reassociation):
            raise self.error("reassociation indices must not be empty")

    def _verify_groups(self, rank: int) -> None:
        self._verify_no_empty_group()
        groups = self.reassociation
        if not groups:
            return
        # MLIR holds the dims as unsigned 32-bit numbers, and its message shows that.
        size = (max(dim % 2**32 for group in groups for dim in group) + 1) % 2**32
        if size != rank:
            raise self.error(
                f"expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is  {size}."
            )
        for index, (have, want) in enumerate(zip(groups, Reassociation.of_lengths(map(len, groups)), strict=True)):
            if have != want:
                raise self.error(f"expected reassociation map #{index} to be valid and contiguous.")


class CollapseShape(ReassociativeReshape):
    name = "tensor.collapse_shape"
    result_name = "collapsed"

    @classmethod
    def of(cls, src: Value, groups: Iterable[Iterable[int]], type_: Type | None = None) -> Self:
        """By default the result has the source's encoding."""
        reassociation = Reassociation(groups)
        type_ = type_ or src.tensor_type.with_shape(reassociation.collapsed_shape(src.shape))
        return cls.build([src], [type_], reassociation=reassociation)

    def verify(self) -> None:
        self._verify_no_empty_group()
        super().verify()
        self._verify_types(self.src.tensor_type, self.result.tensor_type)


class ExpandShape(ReassociativeReshape, Expansion, ReleaseDependent):
    name = "tensor.expand_shape"
    result_name = "expanded"

    @classmethod
    def of(cls, src: Value, groups: Iterable[Iterable[int]], sizes: Sequence[Index], type_: Type | None = None) -> Self:
        """By default the result is static where `sizes` is."""
        type_ = type_ or src.tensor_type.with_shape(split_mixed(sizes)[0])
        return cls.build([src], [type_], reassociation=Reassociation(groups), mixed_output_shape=sizes)

    def shows_other_release(self) -> bool:
        return "static_output_shape" not in self.properties

    def verify(self) -> None:
        static, result = self.static_output_shape, self.result.type
        if isinstance(result, RankedTensorType) and len(static) != result.rank:
            raise self.error(
                f"expected number of static shape dims to be equal to the output rank ({result.rank}) "
                f"but found {len(static)} inputs instead"
            )
        self.verify_output_shape_operands()
        super().verify()
        self._verify_types(self.result.tensor_type, self.src.tensor_type)


class Reshape(Pure):
    name = "tensor.reshape"
    result_name = "reshape"
    assembly_format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"

    source = Operand(ANY_TENSOR)
    shape = Operand(_SHAPE_TENSOR)
    result = Result(ANY_TENSOR)

    @classmethod
    def of(cls, source: Value, shape: Value, type_: TensorType) -> Self:
        return cls.build([source, shape], [type_])

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if element_type_of(source) is not element_type_of(result):
            raise self.error("element types of source and destination tensor types should be the same")
        if not isinstance(result, RankedTensorType):
            return
        are_static = isinstance(source, RankedTensorType) and source.is_static and result.is_static
        if are_static and self.source.tensor_type.element_count != result.element_count:
            raise self.error("source and destination tensor should have the same number of elements")
        if self.shape.shape == (DYNAMIC,):
            raise self.error("cannot use shape operand with dynamic length to reshape to statically-ranked tensor type")
        if self.shape.shape != (result.rank,):
            raise self.error("length of shape operand differs from the result's tensor rank")
