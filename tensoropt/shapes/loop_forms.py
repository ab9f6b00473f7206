"""Other ways to write the loops of a structured op: without those that run once, or in another order."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tensoropt.ir.affine.expressions import ConstantExpr, DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.affine.simplify import simplify_map
from tensoropt.shapes.loops import Maps, Shapes, loop_sources

_ZERO = ConstantExpr(0)
OperandDim = tuple[int, int]


class Squeezed(NamedTuple):
    """A loop nest without some loops of one iteration, and without the unit dims that only 0 then indexes."""

    maps: Maps
    shapes: Shapes
    known_shapes: Shapes  # With a 1 for each dynamic dim that a dropped loop indexed, which the maps no longer imply.
    dropped_dims: tuple[tuple[int, ...], ...]  # Of each operand.
    # A dim that `i + unit loop` indexed may be longer than loop i, but one that `i` indexes may not. Each such dim
    # comes with the dim that gave loop i its size, both as numbered before.
    newly_tied: tuple[tuple[OperandDim, OperandDim], ...]


@cache
def without_unit_loops(maps: Maps, shapes: Shapes, loops: tuple[int, ...]) -> Squeezed:
    kept = [loop for loop in range(maps[0].dim_count) if loop not in loops]
    point = [DimExpr(kept.index(loop)) if loop in kept else _ZERO for loop in range(maps[0].dim_count)]
    units = [*map(DimExpr, loops)]
    new_maps, new_shapes, known_shapes, dropped_dims, newly_tied = [], [], [], [], []
    for operand, (map_, shape) in enumerate(zip(maps, shapes, strict=True)):
        old, new = map_.results, map_.apply(point)
        dims = [dim for dim, size in enumerate(shape) if size != 1 or new[dim] is not _ZERO]
        new_maps.append(AffineMap(len(kept), 0, [new[dim] for dim in dims]))
        new_shapes.append(tuple([shape[dim] for dim in dims]))
        known_shapes.append(tuple([1 if old[dim] in units else shape[dim] for dim in dims]))
        dropped_dims.append(tuple([dim for dim in range(len(shape)) if dim not in dims]))
        for dim, expr in enumerate(new):
            if isinstance(expr, DimExpr) and any(it in units for it in old[dim].walk()):
                newly_tied.append(((operand, dim), loop_sources(maps)[kept[expr.position]]))
    return Squeezed(tuple(new_maps), tuple(new_shapes), tuple(known_shapes), tuple(dropped_dims), tuple(newly_tied))


def loop_renaming(maps: Maps, others: Maps) -> Sequence[int] | None:
    """For each loop of `maps` its number in `others`, if they differ in nothing but those numbers."""
    if [(it.dim_count, len(it.results)) for it in maps] != [(it.dim_count, len(it.results)) for it in others]:
        return None
    renamed = [others[operand].results[dim] for _, (operand, dim) in sorted(loop_sources(maps).items())]
    renaming = others[0].with_results(renamed)
    pairs = zip(maps, others, strict=True)
    is_same = all(simplify_map(map_.compose(renaming)) is simplify_map(other) for map_, other in pairs)
    return renaming.projected_dims if is_same else None
