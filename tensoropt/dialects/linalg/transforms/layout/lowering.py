"""Turns a pack or an unpack into pads, slices, reshapes and transposes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.arith.ops import Constant
from tensoropt.dialects.linalg.ops import Copy, Pack, Relayout, Transpose, UnPack
from tensoropt.dialects.linalg.transforms.layout.motion import has_full_tiles
from tensoropt.dialects.linalg.transforms.layout.neutral_padding import zero_of
from tensoropt.dialects.linalg.utils.relayout import obstacle_to_relayout
from tensoropt.dialects.tensor.ops import CollapseShape, ExpandShape
from tensoropt.dialects.tensor.utils.building import cast_to, expand_to, insert_empty, pad_high
from tensoropt.dialects.tensor.utils.slice_building import extract_part, insert_part
from tensoropt.dialects.ub.ops import Poison
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index, inline_constants
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_size, mixed_sizes
from tensoropt.shapes.arithmetic import D0, D1, S0
from tensoropt.shapes.packing import inverse
from tensoropt.shapes.reassociation import Reassociation
from tensoropt.shapes.slices import Slice, dropped_dims, static_entries

SIMPLIFY = PatternSet()
DECOMPOSE_PACK = PatternSet()
DECOMPOSE_UNPACK = PatternSet()
LOWER = PatternSet()


def _has_one_tile(op: Relayout) -> bool:
    """Whether it is a pad or an unpad: there is one tile, whose dims are the first plain ones in order."""
    outer = op.packed_type.shape[: op.plain_type.rank]
    return op.inner_dims_pos == (*range(len(op.inner_dims_pos)),) and all(size == 1 for size in outer)


def _reshape_groups(op: Relayout) -> Reassociation | Skip:
    """If all tiles are full. An op without tiles has no groups."""
    plain, packed, packing = op.plain_type.shape, op.packed_type.shape, op.packing
    splits_last = op.inner_dims_pos == (packing.rank - 1,) and packing.outer_order == (*range(packing.rank),)
    splits_last &= isinstance(op, Pack) or DYNAMIC not in plain + packed  # As in mlir-opt.
    is_vector = all(len(sizes) - sizes.count(1) <= 1 for sizes in (plain, op.static_inner_tiles))
    if not (splits_last or is_vector or _has_one_tile(op)):
        return Skip("it may change the order of the elements")
    groups = packing.reshape_groups(plain, packed)
    if groups is None or (isinstance(op, Pack) and not groups.determines(packed)):
        return Skip("the shapes do not show how their dims pair up")
    return obstacle_to_relayout(op) or groups


@SIMPLIFY.pattern(Pack)
def pack_as_expand(op: Pack, rewriter: Rewriter) -> Outcome:
    """pack(x) -> expand_shape(x), if the elements keep their order."""
    if op.padding_value is not None:
        return Skip("it has a padding value")
    groups = _reshape_groups(op)
    return groups if isinstance(groups, Skip) else expand_to(op.packed_type, op.source, groups, rewriter)


@SIMPLIFY.pattern(UnPack)
def unpack_as_collapse(op: UnPack, rewriter: Rewriter) -> Outcome:
    """unpack(x) -> collapse_shape(x), if the elements keep their order and none is dropped."""
    if not has_full_tiles(op):
        return Skip("it may drop the end of a tile")
    groups = _reshape_groups(op)
    return groups if isinstance(groups, Skip) else CollapseShape.of(op.source, groups, op.result.type)


def _whole(sizes: Sequence[Index], dropped: Sequence[int] = ()) -> Slice:
    return Slice.of([0] * len(sizes), sizes, dropped=dropped)


def _transposed(source: Value, dest: Value, permutation: Sequence[int], rewriter: Rewriter) -> Value:
    """The source is cast to have the static sizes of `dest`."""
    shape = [dest.shape[dim] for dim in inverse(permutation)]
    source = cast_to(source.tensor_type.with_shape(shape), source, rewriter)
    return rewriter.insert(Transpose.of(source, dest, permutation)).result


def _obstacle_to_decomposing(op: Relayout) -> Skip | None:
    counts = op.layout.outer_sizes(op.packed_type.shape)
    for dim in op.inner_dims_pos:
        if counts[dim] != 1:
            return Skip(f"dim {dim} may have more than one tile")
    return obstacle_to_relayout(op)


@DECOMPOSE_PACK.pattern(Pack)
def decompose_pack(op: Pack, rewriter: Rewriter) -> Outcome:
    """pack(x, dest) -> insert_slice(transpose(pad(x)), dest), if each tiled dim has one tile."""
    if obstacle := _obstacle_to_decomposing(op):
        return obstacle
    packing, source = op.packing, op.source
    counts = op.layout.outer_sizes(op.dest.shape)
    untiled = [dim for dim in packing.outer_order if dim not in packing.tiled_dims]
    if any(first > second and (counts[first], counts[second]) != (1, 1) for first, second in combinations(untiled, 2)):
        return Skip("it permutes dims that are not tiled")
    tiles = dict(zip(packing.tiled_dims, inline_constants(packing.tiles), strict=True))
    if op.padding_value is not None:
        high = [
            apply_folded(rewriter, D0 - D1, [tiles[dim], mixed_size(rewriter, source, dim)]) if dim in tiles else 0
            for dim in range(packing.rank)
        ]
        shape = static_entries([tiles.get(dim, size) for dim, size in enumerate(source.shape)])
        source = pad_high(source, high, shape, op.padding_value, rewriter)
    sizes = {dim: mixed_size(rewriter, op.source, dim) if counts[dim] == DYNAMIC else counts[dim] for dim in untiled}
    order = [*sorted(untiled), *tiles]
    empty = insert_empty([(sizes | tiles)[dim] for dim in order], op.plain_type.element, rewriter)
    window = packing.packed_entries([sizes.get(dim, 1) for dim in range(packing.rank)], [*tiles.values()])
    dropped = [packing.outer_order.index(dim) for dim in tiles]
    return insert_part(_transposed(source, empty, order, rewriter), op.dest, _whole(window, dropped), rewriter)


@DECOMPOSE_UNPACK.pattern(UnPack)
def decompose_unpack(op: UnPack, rewriter: Rewriter) -> Outcome:
    """unpack(x, dest) -> insert_slice(extract_slice(transpose(extract_slice(x))), dest), if no dim has two tiles."""
    if obstacle := _obstacle_to_decomposing(op):
        return obstacle
    packing = op.packing
    plain, packed = op.layout.refine(op.dest.shape, op.source.shape)
    outer = [1 if packed[at] == 1 else mixed_size(rewriter, op.source, at) for at in range(packing.rank)]
    window = _whole([*outer, *packing.tiles], [at for at, size in enumerate(outer) if size == 1])
    tile = extract_part(op.source, window, rewriter)
    dims = [packing.plain_dims[at] for at in window.kept_dims]
    order = inverse(dims)
    empty = insert_empty([window.kept_sizes[at] for at in order], op.plain_type.element, rewriter)
    transposed = _transposed(tile, empty, order, rewriter)
    sizes = [mixed_size(rewriter, op.dest, dim) if dim in dims else 1 for dim in range(len(plain))]
    target = _whole(sizes, [dim for dim in range(len(plain)) if dim not in dims])
    return insert_part(extract_part(transposed, _whole(target.kept_sizes), rewriter), op.dest, target, rewriter)


class LoweredPack(NamedTuple):
    """A pack that is only a pad needs just that, and an `insert_slice`."""

    pad: Operation | None
    expand: Operation | None = None
    transpose: Operation | None = None


def lower_pack(op: Pack, rewriter: Rewriter, *, pad_like_as_slice: bool = True) -> LoweredPack:
    """pack(x, dest) -> transpose(expand_shape(pad(x)), dest), for any pack without an `obstacle_to_relayout`."""
    packing, source = op.packing, op.source
    order, groups = packing.split_order, packing.split_groups
    split = tuple([op.dest.shape[at] for at in order])
    high: list[Index] = [0] * packing.rank
    for dim, tile in zip(packing.tiled_dims, packing.tiles, strict=True):
        size, count = mixed_size(rewriter, source, dim), mixed_size(rewriter, op.dest, packing.outer_order.index(dim))
        high[dim] = apply_folded(rewriter, D0 * S0 - D1, [count, size, tile])
    padding = op.padding_value
    if padding is None:
        zero = zero_of(op.plain_type.element)
        padding = rewriter.insert(Constant.of(zero) if zero else Poison.of(op.plain_type.element)).results[0]
    padded = pad_high(source, high, groups.collapsed_shape(split), padding, rewriter)
    if pad_like_as_slice and _has_one_tile(op) and (dropped := dropped_dims(op.dest.shape, padded.shape)) is not None:
        window = _whole(mixed_sizes(rewriter, op.dest), dropped)
        rewriter.replace(op, [insert_part(padded, op.dest, window, rewriter)])
        return LoweredPack(padded.op)
    type_ = op.plain_type.with_shape(split)
    if groups.determines(split):
        expanded = expand_to(type_, padded, groups, rewriter)
    else:
        merged = cast_to(type_.with_shape(groups.collapsed_shape(split)), padded, rewriter)
        sizes = [mixed_size(rewriter, op.dest, at) for at in order]
        expanded = rewriter.insert(ExpandShape.of(merged, groups, sizes, type_)).result
    transposed = _transposed(expanded, op.dest, inverse(order), rewriter)
    rewriter.replace(op, [transposed])
    return LoweredPack(padded.op, expanded.op, transposed.op)


class LoweredUnPack(NamedTuple):
    """An unpack that is only an unpad needs just the slice."""

    empty: Operation | None
    transpose: Operation | None
    collapse: Operation | None
    slice: Operation | None


def lower_unpack(op: UnPack, rewriter: Rewriter, *, unpad_like_as_slice: bool = True) -> LoweredUnPack:
    """unpack(x, dest) -> copy(extract_slice(collapse_shape(transpose(x))), dest), barring an `obstacle_to_relayout`."""
    packing = op.packing
    if unpad_like_as_slice and _has_one_tile(op) and len(packing.tiles) == packing.rank:
        window = _whole([*[1] * packing.rank, *mixed_sizes(rewriter, op.dest)], range(packing.rank))
        trimmed = extract_part(op.source, window, rewriter)
        rewriter.replace(op, [cast_to(op.result.type, trimmed, rewriter)])
        return LoweredUnPack(None, None, None, trimmed.op)
    sizes, order = mixed_sizes(rewriter, op.source), packing.split_order
    empty = insert_empty([sizes[at] for at in order], op.plain_type.element, rewriter)
    transposed = _transposed(op.source, empty, order, rewriter)
    collapsed = rewriter.insert(CollapseShape.of(transposed, packing.split_groups)).result
    trimmed = extract_part(collapsed, _whole(mixed_sizes(rewriter, op.dest)), rewriter)
    rewriter.replace(op, rewriter.insert(Copy.of(trimmed, op.dest, None)).results)
    return LoweredUnPack(empty.op, transposed.op, collapsed.op, trimmed.op)


@LOWER.pattern(Pack)
def pack_as_transpose(op: Pack, rewriter: Rewriter) -> Outcome:
    """pack(x, dest) -> transpose(expand_shape(pad(x)), dest), or insert_slice(pad(x), dest) for a single tile."""
    if obstacle := obstacle_to_relayout(op):
        return obstacle
    lower_pack(op, rewriter)
    return CHANGED


@LOWER.pattern(UnPack)
def unpack_as_transpose(op: UnPack, rewriter: Rewriter) -> Outcome:
    """unpack(x, dest) -> copy(extract_slice(collapse_shape(transpose(x))), dest), or a slice of a single tile."""
    if obstacle := obstacle_to_relayout(op):
        return obstacle
    lower_unpack(op, rewriter)
    return CHANGED
