"""Slices of an operand that is a tensor or a memref, and which memrefs may share elements."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product

from tensoropt.dialects.memref.ops import SubView
from tensoropt.dialects.tensor.ops import ExtractSlice
from tensoropt.dialects.tensor.utils.slice_building import with_valid_entries
from tensoropt.ir.builtin.types import MemRefType
from tensoropt.ir.interfaces import ViewLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import are_equal_sizes
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.strided_layout import strided_layout


def part_of(operand: Value, part: Slice, rewriter: Rewriter) -> ExtractSlice | SubView:
    part = with_valid_entries(part, operand.shape, rewriter)
    if isinstance(operand.type, MemRefType):
        return rewriter.insert(SubView.of(operand, part))
    return rewriter.insert(ExtractSlice.of(operand, part))


def objection_to_layouts(operands: Iterable[Value]) -> Skip | None:
    for operand in operands:
        if isinstance(operand.type, MemRefType) and strided_layout(operand.type) is None:
            return Skip(f"there is no subview of '{operand.type}', which is not strided")
    return None


def are_same_view(first: Value, second: Value) -> bool:
    """Whether two memrefs provably have the same element at each index."""
    while first is not second:
        one, other = first.producer(SubView), second.producer(SubView)
        if one is None or other is None or first.type is not second.type:
            return False
        if not all(map(are_equal_sizes, one.slice.entries, other.slice.entries)):
            return False
        first, second = one.source, other.source
    return True


def may_overlap(first: Value, second: Value) -> bool:
    """Whether they are views of one memref, and not provably of disjoint parts. Two arguments are taken not to be."""
    ones, others = _views(first), _views(second)
    if ones[-1] is not others[-1]:
        return False
    slices = [[it.op for it in views if isinstance(it.op, SubView)] for views in (ones, others)]
    return not any(
        one.slice.rank == other.slice.rank
        and one.slice.is_disjoint_from(other.slice)
        and are_same_view(one.source, other.source)
        for one, other in product(*slices)
    )


def _views(memref: Value) -> list[Value]:
    """It, what it is a view of, and so on."""
    views = [memref]
    while (view := views[-1].producer(ViewLike)) is not None:
        views.append(view.operands[0])
    return views
