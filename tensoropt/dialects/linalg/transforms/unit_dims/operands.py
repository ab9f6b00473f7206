"""Takes unit dims from an op's operands, and gives them back to its results."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tensoropt.dialects.tensor.ops import CollapseShape, ExtractSlice, InsertSlice
from tensoropt.dialects.tensor.utils.unit_dims import expand_unit_dims
from tensoropt.ir.builtin.types import MemRefType
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.reassociation import Reassociation
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.strided_layout import has_identity_layout


class RankReduction(NamedTuple):
    """How to drop unit dims: by rank-reducing slices, or by reshapes that group them as `Reassociation.dropping`."""

    by_slices: bool = False
    joins_next: bool = False

    def obstacle(self, values: Iterable[Value]) -> Skip | None:
        """Why one of these tensors or memrefs cannot change its rank."""
        for value in values:
            if isinstance(value.type, MemRefType):
                if not has_identity_layout(value.type):
                    return Skip(f"{value.type} has a layout")
            elif value.tensor_type.encoding is not None:
                return Skip(f"{value.type} has an encoding")
            if self.by_slices and 0 in value.shape:
                return Skip(f"no slice of {value.type} is in bounds")
        return None

    def drop(self, value: Value, dims: Sequence[int], rewriter: Rewriter) -> Value:
        if not dims:
            return value
        groups = Reassociation.dropping(len(value.shape), dims, joins_next=self.joins_next)
        whole = _whole(value, dims, rewriter) if self.by_slices else None
        if isinstance(value.type, MemRefType):
            return _drop_from_memref(value, whole or groups, rewriter)
        if whole:
            return rewriter.insert_folded(ExtractSlice.of(value, whole))
        return rewriter.insert(CollapseShape.of(value, groups)).result

    def restore(self, tensor: Value, dims: Sequence[int], dest: Value, rewriter: Rewriter) -> Value:
        """`dest` has the shape to arrive at. Only a slice needs it."""
        if not dims:
            return tensor
        if self.by_slices:
            return rewriter.insert_folded(InsertSlice.of(tensor, dest, _whole(dest, dims, rewriter)))
        return expand_unit_dims(tensor, dims, rewriter, joins_next=self.joins_next)


BY_RESHAPES, BY_SLICES = RankReduction(), RankReduction(by_slices=True)


def _whole(value: Value, dropped: Sequence[int], rewriter: Rewriter) -> Slice:
    return Slice.of([0] * len(value.shape), mixed_sizes(rewriter, value), dropped=dropped)


def _drop_from_memref(value: Value, how: Slice | Reassociation, rewriter: Rewriter) -> Value:
    from tensoropt.dialects.memref import ops as memref  # Late, as most inputs have no memref.

    if isinstance(how, Slice):
        return rewriter.insert_folded(memref.SubView.of(value, how))
    type_ = memref.CollapseShape.infer_type(value, how)
    assert type_ is not None
    return rewriter.insert(memref.CollapseShape.of(value, how, type_)).result
