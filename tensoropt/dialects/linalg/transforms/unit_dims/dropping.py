"""Drops the unit dims of one generic or pad. Each function gives the values that replace the op's results."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial, wraps

from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Generic, Index
from tensoropt.dialects.linalg.transforms.unit_dims.operands import BY_RESHAPES, RankReduction
from tensoropt.dialects.tensor.ops import Empty, Pad
from tensoropt.dialects.tensor.ops.slices import padded_shape
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.dialects.tensor.utils.unit_dims import with_unit_sizes
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import inline_constants, known_int
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import OrderedPatterns, Outcome, PatternSet, Rewrite, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.loop_forms import without_unit_loops
from tensoropt.shapes.loops import Shapes, bounds_fault

# Gives the loops of a generic, or the dims of a pad, that may go if they have size 1. With none, the op stays as it is.
# It must change nothing.
UnitDimControl = Callable[[Generic | Pad], Collection[int]]


def every_dim(op: Generic | Pad) -> Collection[int]:
    return range(len(op.iterator_types if isinstance(op, Generic) else op.source.shape))


def known_shapes(rewriter: Rewriter) -> dict[Generic, Shapes]:
    """The shapes of a generic's operands, where its dropped loops told more than the types do."""
    shapes: dict[Generic, Shapes] = rewriter.notes.setdefault(known_shapes, {})
    return shapes


def dropping_patterns(control: UnitDimControl = every_dim, reduction: RankReduction = BY_RESHAPES) -> PatternSet:
    def bound(function: Callable[..., Outcome]) -> Callable[..., Outcome]:
        return wraps(function)(partial(function, control=control, reduction=reduction))

    return OrderedPatterns(
        Rewrite(bound(drop_unit_dims), Generic, when=lambda op: any(1 in shape for shape in op.shapes)),
        Rewrite(bound(drop_unit_dims_of_pad), Pad, when=lambda op: 1 in op.source.shape),
    )


def drop_unit_dims(
    op: Generic, rewriter: Rewriter, control: UnitDimControl = every_dim, reduction: RankReduction = BY_RESHAPES
) -> list[Value] | Skip | None:
    """generic(x : 1x4) -> expand(generic(collapse(x) : 4)), without the loops that run once."""
    allowed = control(op)
    if not allowed:
        return None
    unit_loops = tuple([loop for loop, size in enumerate(op.loop_sizes) if size == 1 and loop in allowed])
    loops = _droppable(op, unit_loops)
    squeezed = without_unit_loops(op.indexing_maps, op.shapes, loops)
    if squeezed.maps == op.indexing_maps:
        return Skip("an operand may be longer than the one loop that would index it") if unit_loops else None
    operands = [*zip(op.operands, squeezed.dropped_dims, strict=True)]
    if obstacle := reduction.obstacle([value for value, dims in operands if dims]):
        return obstacle
    if fault := bounds_fault(squeezed.maps, squeezed.shapes):
        return Skip(f"it would not verify: {fault}")

    values, count = [reduction.drop(value, dims, rewriter) for value, dims in operands], len(op.inputs)
    iterators = [it for loop, it in enumerate(op.iterator_types) if loop not in loops]
    region = Region(*op.region.take_blocks())
    new = rewriter.insert(Generic.of(values[:count], values[count:], squeezed.maps, iterators, region))
    if squeezed.known_shapes != squeezed.shapes:
        known_shapes(rewriter)[new] = squeezed.known_shapes
    _renumber_indices(new, loops, rewriter)
    rewriter.before(op)
    results = zip(new.results, operands[count:], strict=False)
    return [reduction.restore(result, dims, init, rewriter) for result, (init, dims) in results]


def _droppable(op: Generic, loops: tuple[int, ...]) -> tuple[int, ...]:
    """Those of these unit loops without which no dim is held to a size that it may not have."""
    for (operand, dim), (source, source_dim) in without_unit_loops(op.indexing_maps, op.shapes, loops).newly_tied:
        if not are_equal_sizes(DimOf(op.operands[operand], dim), DimOf(op.operands[source], source_dim)):
            terms = op.indexing_maps[operand].results[dim].walk()
            return _droppable(op, tuple([loop for loop in loops if DimExpr(loop) not in terms]))
    return loops


def _renumber_indices(op: Generic, dropped: tuple[int, ...], rewriter: Rewriter) -> None:
    for index in [nested for nested in op.body if isinstance(nested, Index)]:
        if index.dim in dropped:
            rewriter.replace(index, [index_value(rewriter.before(index), 0)])
        elif shift := sum(loop < index.dim for loop in dropped):
            rewriter.replace(index, rewriter.before(index).insert(Index.of(index.dim - shift)).results)


def drop_unit_dims_of_pad(
    op: Pad, rewriter: Rewriter, control: UnitDimControl = every_dim, reduction: RankReduction = BY_RESHAPES
) -> list[Value] | Skip | None:
    """pad(x : 1x4) -> expand(pad(collapse(x) : 4)), without the unit dims that it does not pad."""
    low, high, type_ = op.mixed_low, op.mixed_high, op.result.tensor_type
    allowed = control(op)
    dims = [
        dim
        for dim, size in enumerate(op.source.shape)
        if size == 1 and dim in allowed and known_int(low[dim]) == known_int(high[dim]) == 0
        if type_.shape[dim] in (1, DYNAMIC)
    ]
    if not dims:
        return None
    if (padding := op.padding_value) is None:
        return Skip("the padding depends on the position")
    if obstacle := reduction.obstacle([op.source, op.result]):
        return obstacle

    source = reduction.drop(op.source, dims, rewriter)
    if padding.op is not None and padding.op.parent is op:
        padding = rewriter.clone(padding.op).results[0]
    kept = [dim for dim in range(type_.rank) if dim not in dims]
    smaller = type_.with_shape([type_.shape[dim] for dim in kept])
    low, high = [low[dim] for dim in kept], [high[dim] for dim in kept]
    # Constant amounts become static, unless the type would then have to show another size.
    inlined = [*inline_constants(low)], [*inline_constants(high)]
    if all(
        size in (shown, DYNAMIC)
        for size, shown in zip(padded_shape(source.shape, *inlined), smaller.shape, strict=True)
    ):
        low, high = inlined
    padded = dest = rewriter.insert(Pad.of(source, low, high, padding, smaller, nofold=op.nofold)).result
    if reduction.by_slices:
        dest = rewriter.insert(Empty.of(with_unit_sizes(mixed_sizes(rewriter, padded), dims), type_.element)).result
    return [cast_to(type_, reduction.restore(padded, dims, dest, rewriter), rewriter)]


VIA_RESHAPES = dropping_patterns()
VIA_SLICES = dropping_patterns(reduction=RankReduction(by_slices=True))
