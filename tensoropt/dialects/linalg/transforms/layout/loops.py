"""What the rewrites that split, extend or shorten the loops of a structured op share."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tensoropt.dialects.linalg.ops import Generic, Index, Structured
from tensoropt.dialects.linalg.ops.structured import shapes_of
from tensoropt.dialects.tensor.ops import Extract
from tensoropt.dialects.tensor.utils.building import forget_sizes
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.blocks import Region
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.speculation import find_unsafe
from tensoropt.shapes.loops import Maps, bounds_fault


def obstacle_to_resizing(op: Structured, loops: Collection[int]) -> Skip | None:
    """Why these loops cannot be split or extended, along with the dims that they index."""
    for nested in op.body:
        if isinstance(nested, Index | Extract):
            return Skip("the op on {} reads a loop's index, or gathers", nested)
    return obstacle_to_splitting(op, loops)


def obstacle_to_splitting(op: Structured, loops: Collection[int]) -> Skip | None:
    """Likewise, as far as the indexing maps go."""
    for number, map_ in enumerate(op.indexing_maps):
        for loop in map(DimExpr, loops):
            if loop in map_.used_inputs and [it for it in map_.results if loop in it.walk()] != [loop]:
                return Skip(f"loop {loop.position} of the op on {{}} has no dim to itself in operand {number}", op)
    return None


def obstacle_to_padding(op: Structured) -> Skip | None:
    """Why the body must not also run on padding, whose elements may be anything."""
    if unsafe := find_unsafe(op.body):
        return Skip("on the padding, the op on {} may be undefined or have an effect", unsafe)
    return None


def reduced_loops(op: Structured, number: int) -> list[int]:
    """Those that do not index that output, and so have their iterations combined in order."""
    results = op.indexing_maps[number].results
    return [loop for loop in range(len(op.iterator_types)) if DimExpr(loop) not in results]


def move_body_to_generic(
    op: Structured, operands: Sequence[Value], maps: Maps, iterator_types: Sequence[str], rewriter: Rewriter
) -> Generic:
    """Inserts a generic that takes over the body. The op must then be erased.

    Static sizes that contradict each other, in code that cannot run, are cast away.
    """
    shapes = shapes_of([operand.type for operand in operands])
    if bounds_fault(maps, shapes):
        operands = [forget_sizes(it, rewriter) if shape else it for it, shape in zip(operands, shapes, strict=True)]
    count, region = len(op.inputs), Region(*op.regions[0].take_blocks())
    return rewriter.insert(Generic.of(operands[:count], operands[count:], maps, iterator_types, region))
