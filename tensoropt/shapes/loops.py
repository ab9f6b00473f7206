"""How indexing maps tie the sizes of a structured op's loops to the shapes of its operands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from tensoropt.ir.affine.expressions import AffineExpr, BinaryExpr, ConstantExpr, DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC, Shape

Maps = tuple[AffineMap, ...]
Shapes = tuple[Shape, ...]


@cache
def loop_sources(maps: Maps) -> dict[int, tuple[int, int]]:
    """For each loop, the first operand and dim that it alone indexes. That dim's size is the loop's."""
    sources: dict[int, tuple[int, int]] = {}
    for operand, map_ in enumerate(maps):
        for dim, expr in enumerate(map_.results):
            if isinstance(expr, DimExpr):
                sources.setdefault(expr.position, (operand, dim))
    return sources


def loop_sizes(maps: Maps, shapes: Shapes) -> Shape:
    return tuple([shapes[operand][dim] for _, (operand, dim) in sorted(loop_sources(maps).items())])


def infer_shapes(maps: Maps, shapes: Shapes) -> Shapes:
    """Gives each dynamic dim the first static size of its loop. The maps are projected permutations."""
    operands = [[*zip(map_.results, shape, strict=True)] for map_, shape in zip(maps, shapes, strict=True)]
    sizes = {loop: size for dims in reversed(operands) for loop, size in dims if size != DYNAMIC}
    return tuple(tuple(sizes.get(loop, size) if size == DYNAMIC else size for loop, size in dims) for dims in operands)


def sizes_agree(maps: Maps, shapes: Shapes) -> bool:
    """Whether all dims that one expression indexes could have one size."""
    dims = {dim for map_, shape in zip(maps, shapes, strict=True) for dim in zip(map_.results, shape, strict=True)}
    static = [expr for expr, size in dims if size != DYNAMIC]
    return len(static) == len(set(static))


def reaches_each_element(map_: AffineMap, shape: Shape, sizes: Shape) -> bool:
    """Whether loops of these sizes provably index every element of an operand."""
    pairs = [*zip(map_.results, shape, strict=True)]
    used = map_.with_results([expr for expr, size in pairs if size != 1]).projected_dims
    others = [size for loop, size in enumerate(sizes) if loop not in (used or ()) and (DimExpr(loop), 1) not in pairs]
    return used is not None and all(size > 0 for size in others)


def reaches_no_element_twice(map_: AffineMap, sizes: Shape) -> bool:
    """Whether each iteration provably indexes another element."""
    told_apart = {_scaled_loop(expr) for expr in map_.results}
    return all(size in (0, 1) or loop in told_apart for loop, size in enumerate(sizes))


def _scaled_loop(expr: AffineExpr) -> int | None:
    """The d of `d * a + b`."""
    while isinstance(expr, BinaryExpr) and expr.operator in "+*" and isinstance(expr.rhs, ConstantExpr):
        expr = expr.lhs
    return expr.position if isinstance(expr, DimExpr) else None


def indexing_fault(maps: Maps, shapes: Shapes, loop_count: int) -> str | None:
    """The verifier's message, if the maps do not fit the operands and the loops."""
    if len(maps) != len(shapes):
        return (
            f"expected the number of indexing_map ({len(maps)}) "
            f"to be equal to the number of input/output operands ({len(shapes)})"
        )
    for index, (map_, shape) in enumerate(zip(maps, shapes, strict=True)):
        if map_.symbol_count:
            return f"unexpected symbols in indexing_map #{index}"
        if len(map_.results) != len(shape):
            return (
                f"expected operand #{index} rank ({len(shape)}) "
                f"to match the result rank of indexing_map ({len(map_.results)})"
            )
    dim_count = max([map_.dim_count for map_ in maps], default=0)
    if len(loop_sources(maps)) != dim_count:
        joined = AffineMap(dim_count, 0, [expr for map_ in maps for expr in map_.results])
        return f"invalid indexing maps are non-invertible: ({joined.text})"
    if fault := bounds_fault(maps, shapes):
        return fault
    for index, map_ in enumerate(maps):
        if map_.dim_count != loop_count:
            return f"expected indexing_map #{index} to have {loop_count} dim(s) to match the number of loops"
    return None


@cache
def bounds_fault(maps: Maps, shapes: Shapes) -> str | None:
    """The verifier's message, if all loops are static and their first or last iteration does not fit an operand."""
    sizes = loop_sizes(maps, shapes)
    if DYNAMIC in sizes:
        return None
    for index, (map_, shape) in enumerate(zip(maps, shapes, strict=True)):
        for dim, (expr, size) in enumerate(zip(map_.results, shape, strict=True)):
            is_loop = isinstance(expr, DimExpr)
            if size in (0, DYNAMIC) or (isinstance(expr, DimExpr) and sizes[expr.position] == size):
                continue
            corners = _corners(map_, dim, sizes)
            if min(corners, default=0) < 0:
                return f"unexpected result less than 0 at expression #{dim} in {map_.text}"
            if (needed := max(corners, default=0) + 1) > size or is_loop:
                return (
                    f"inferred input/output operand #{index} has shape's dimension #{dim} "
                    f"to be {'' if is_loop else 'greater than or equal to '}{needed}, but found {size}"
                )
    return None


def _corners(map_: AffineMap, dim: int, sizes: Sequence[int]) -> list[int]:
    """A result's values in the first and the last iteration, where it has them: it may divide by zero."""
    points = [ConstantExpr(0)] * len(sizes), [ConstantExpr(size - 1) for size in sizes]
    values = [map_.results[dim].substitute(point) for point in points]
    return [value.value for value in values if isinstance(value, ConstantExpr)]


def is_increasing_sum(expr: AffineExpr) -> bool:
    """Whether it adds up loops, each times a positive number, and a constant that is not negative."""
    return all(
        part.operator in "+*" if isinstance(part, BinaryExpr) else not isinstance(part, ConstantExpr) or part.value >= 0
        for part in expr.walk()
    )


def stride_of(expr: AffineExpr, loop: int, loop_count: int) -> int:
    """By how much an increasing sum grows with each iteration of that loop."""
    first, second = [expr.evaluate([count * (it == loop) for it in range(loop_count)]) or 0 for count in (0, 1)]
    return second - first


def revisiting_loops(map_: AffineMap, sizes: Shape) -> list[int]:
    """Those in which two iterations that index the same element may differ."""
    told_apart = {loop for expr in map_.results if is_increasing_sum(expr) for loop in _digits(expr, sizes)}
    return [loop for loop, size in enumerate(sizes) if size not in (0, 1) and loop not in told_apart]


def _digits(expr: AffineExpr, sizes: Shape) -> list[int]:
    """The loops of an increasing sum, if it has another value for each of their iterations, as `4 * i + j` may."""
    strides = [(stride_of(expr, loop, len(sizes)), loop) for loop, size in enumerate(sizes) if size != 1]
    digits = sorted([it for it in strides if it[0]])
    for (stride, loop), (next_stride, _) in pairwise(digits):
        if sizes[loop] == DYNAMIC or stride * sizes[loop] > next_stride:
            return []
    return [loop for _, loop in digits]
