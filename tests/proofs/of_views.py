"""Proofs of the rules for the layout of a view. Each number that its type states must be the one at run time."""

import math

from proofs.elements import any_subset, collapsed, sliced
from proofs.solver import all_of, assume, choose, claim, unknown
from proofs.statements import Twin, proof
from proofs.terms import some_type_of, unknowns
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.shapes import strided_layout
from tensoropt.shapes.reassociation import Reassociation
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.strided_layout import StridedLayout


def address(index, strides, offset=0):
    return offset + sum(at * stride for at, stride in zip(index, strides, strict=True))


def any_numbers(name, count):
    return unknowns(name, count, DYNAMIC + 1)


def as_stated(stated, actual):
    """What is dynamic takes its run-time value."""
    return [it if static is DYNAMIC else static for static, it in zip(stated, actual, strict=True)]


@proof(
    "Rank 1",
    Twin(StridedLayout.sliced, "_product(self.strides[dim], steps[dim])", "self.strides[dim]"),
    Twin(strided_layout._product, "0 in (first, second)", "1 in (first, second)"),
    rewrites="subview_with_constants subview_of_cast",
)
def layout_of_a_subview():
    """A subview's layout finds each element where the slice of its source's layout does."""
    numbers = base, stride, start, step = any_numbers("number", 4)
    static_base, static_stride, static_start, static_step = some_type_of(numbers)
    part = Slice.of([start], [1], [step], any_subset(1))
    layout = StridedLayout((static_stride,), static_base).sliced(
        part._replace(offsets=(static_start,), strides=(static_step,))
    )
    index = unknowns("index", 1 - len(part.dropped))
    offset, *strides = as_stated(layout.numbers, [base + start * stride, *[stride * step for _ in index]])
    claim(address(index, strides, offset) == address(sliced(part, index), [stride], base))


@proof(
    "Groups of 3 dims",
    Twin(strided_layout._running_products, "reversed(sizes)", "sizes"),
    rewrites="expand_of_memref_cast",
)
def layout_of_an_expansion():
    """An expanded layout finds each element where its source's does."""
    sizes, [stride] = unknowns("size", choose([2, 3]), 0), any_numbers("stride", 1)
    groups, index = Reassociation([range(len(sizes))]), unknowns("index", len(sizes))
    layout = StridedLayout(some_type_of([stride])).expanded(groups, some_type_of(sizes))
    strides = as_stated(layout.strides, [stride * math.prod(sizes[dim + 1 :]) for dim in range(len(sizes))])
    claim(address(index, strides) == address(collapsed(groups, index, sizes)[0], [stride]))


@proof(
    "Groups of 2 dims",
    Twin(StridedLayout.collapsed, "last and sizes[last] == DYNAMIC", "False"),
    Twin(StridedLayout.collapsed, "size != 1 and have != want", "size > 2 and have != want"),
    rewrites="collapse_of_memref_cast",
)
def layout_of_a_collapse():
    """A collapsed layout has the stride at which the elements lie. Static numbers that leave gaps give no layout."""
    sizes, strides = unknowns("size", 2, 1), any_numbers("stride", 2)
    assume(math.prod(sizes) > 1)
    shape, stated = some_type_of(sizes), some_type_of(strides)
    layout = StridedLayout(stated).collapsed(Reassociation([range(2)]), shape)

    def lie_at(step):
        return all_of((sizes[dim] == 1) | (strides[dim] == step * math.prod(sizes[dim + 1 :])) for dim in range(2))

    if layout is not None:
        step = unknown("step")
        claim(as_stated(layout.strides, [step])[0] == step, given=lie_at(step))
        if not any(it is DYNAMIC for it in shape + stated):
            claim(lie_at(layout.strides[0]))
