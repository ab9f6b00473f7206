"""The ops that give a memref's elements another shape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.memref.ops.constraints import (
    SHAPE_MEMREF,
    STRIDED_MEMREF,
)
from tensoropt.dialects.memref.ops.views import layout_of
from tensoropt.dialects.utils.reshape_ops import Expansion, Reassociative
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    MemRefType,
    Shape,
    Type,
    element_type_of,
)
from tensoropt.ir.declarations.constraints import (
    ANY_RANKED_OR_UNRANKED_MEMREF,
)
from tensoropt.ir.declarations.fields import (
    Operand,
    Result,
)
from tensoropt.ir.indices import Index
from tensoropt.ir.interfaces import ViewLike
from tensoropt.ir.operation import READS
from tensoropt.ir.traits import MemoryEffects, effects_by_field
from tensoropt.ir.values import Value
from tensoropt.shapes.reassociation import Reassociation, size_product
from tensoropt.shapes.slices import wrap_index
from tensoropt.shapes.strided_layout import (
    has_identity_layout,
)


def _contiguous(like: MemRefType, shape: Shape) -> MemRefType:
    return MemRefType(shape, like.element, None, like.memory_space)


class ReassociativeView(Reassociative, ViewLike):
    src = Operand(STRIDED_MEMREF)
    result = Result(STRIDED_MEMREF)

    def _verify_shapes(self, expanded: Shape, collapsed: Shape, what: str) -> None:
        groups, source, result = self.reassociation, len(self.src.shape), len(self.result.shape)
        if len(expanded) < len(collapsed):
            raise self.error(
                f"has source rank {source} and result rank {result}. "
                f"This is not {what} ({source} {'<' if source < result else '>'} {result})."
            )
        if len(groups) != len(collapsed):
            raise self.error(f"invalid number of reassociation groups: found {len(groups)}, expected {len(collapsed)}")
        for index, (group, in_order) in enumerate(zip(groups, Reassociation.of_lengths(map(len, groups)), strict=True)):
            for have, want in zip(group, in_order, strict=True):
                if have != want:
                    raise self.error("reassociation indices must be contiguous")
                if have >= len(expanded):
                    raise self.error(f"reassociation index {have} is out of bounds")
            size = size_product([expanded[dim] for dim in group])
            if (size == DYNAMIC) != (collapsed[index] == DYNAMIC):
                raise self.error(
                    f"collapsed dim ({index}) must be dynamic if and only if reassociation group is dynamic"
                )
            if size != collapsed[index]:
                raise self.error(
                    f"collapsed dim size ({collapsed[index]}) must equal reassociation group size ({wrap_index(size)})"
                )
        if not groups and any(size != 1 for size in expanded):
            raise self.error("rank 0 memrefs can only be extended/collapsed with/from ones")
        if groups and (count := sum(map(len, groups))) != len(expanded):
            raise self.error(
                f"expanded rank ({len(expanded)}) inconsistent with number of reassociation indices ({count})"
            )
        if not all(groups):
            raise self.error("reassociation indices must not be empty")


class CollapseShape(ReassociativeView):
    name = "memref.collapse_shape"
    result_name = "collapse_shape"

    @classmethod
    def of(cls, src: Value, groups: Reassociation, type_: Type) -> Self:
        return cls.build([src], [type_], reassociation=groups)

    @staticmethod
    def infer_type(src: Value, groups: Reassociation) -> MemRefType | None:
        """None if the dims of a group are plainly not contiguous."""
        source, shape = src.memref_type, groups.collapsed_shape(src.shape)
        if has_identity_layout(source):
            return _contiguous(source, shape)
        layout = layout_of(src).collapsed(groups, source.shape)
        return None if layout is None else layout.applied_to(source, shape)

    def verify(self) -> None:
        self._verify_shapes(self.src.shape, self.result.shape, "a collapse")
        want = self.infer_type(self.src, self.reassociation)
        if want is None:
            raise self.error("invalid source layout map or collapsing non-contiguous dims")
        if want is not self.result.type:
            raise self.error(f"expected collapsed type to be '{want}' but found '{self.result.type}'")


class ExpandShape(ReassociativeView, Expansion):
    name = "memref.expand_shape"
    result_name = "expand_shape"

    @classmethod
    def of(cls, src: Value, groups: Reassociation, sizes: Sequence[Index], type_: Type) -> Self:
        return cls.build([src], [type_], reassociation=groups, mixed_output_shape=sizes)

    @staticmethod
    def infer_type(src: Value, groups: Reassociation, shape: Shape) -> MemRefType:
        source = src.memref_type
        if has_identity_layout(source):
            return _contiguous(source, shape)
        return layout_of(src).expanded(groups, shape).applied_to(source, shape)

    def verify(self) -> None:
        shape, static = self.result.shape, self.static_output_shape
        self._verify_shapes(shape, self.src.shape, "an expansion")
        want = self.infer_type(self.src, self.reassociation, shape)
        if want is not self.result.type:
            raise self.error(f"expected expanded type to be '{want}' but found '{self.result.type}'")
        if len(static) != len(shape):
            raise self.error(
                f"expected number of static shape bounds to be equal to the output rank ({len(shape)}) "
                f"but found {len(static)} inputs instead"
            )
        self.verify_output_shape_operands()
        for dim, size in enumerate(shape):
            if size not in (static[dim], DYNAMIC):
                raise self.error(f"invalid output shape provided at pos {dim}")


class Reshape(MemoryEffects, ViewLike):
    name = "memref.reshape"
    memory_effects = effects_by_field(shape=READS)
    result_name = "reshape"
    assembly_format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"

    source = Operand(ANY_RANKED_OR_UNRANKED_MEMREF)
    shape = Operand(SHAPE_MEMREF)
    result = Result(ANY_RANKED_OR_UNRANKED_MEMREF)

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if element_type_of(source) is not element_type_of(result):
            raise self.error("element types of source and destination memref types should be the same")
        for role, type_ in ("source", source), ("result", result):
            if isinstance(type_, MemRefType) and not has_identity_layout(type_):
                raise self.error(f"{role} memref type should have identity affine map")
        if not isinstance(result, MemRefType):
            return
        if self.shape.shape == (DYNAMIC,):
            raise self.error("cannot use shape operand with dynamic length to reshape to statically-ranked memref type")
        if self.shape.shape != (result.rank,):
            raise self.error("length of shape operand differs from the result's memref rank")
