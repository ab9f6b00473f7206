"""What the tensor dialect's ops do."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence

import numpy as np

from tensoropt.dialects.arith.semantics import bitcast
from tensoropt.dialects.tensor import ops
from tensoropt.dialects.tensor.ops.slices import InsertLike, SliceLike
from tensoropt.execute.interpreter.arrays import UNDEFINED, Array, Data, compact, grid, joined, stored_count, strided
from tensoropt.execute.interpreter.elementwise import elementwise
from tensoropt.execute.interpreter.faults import (
    DivergenceError,
    UndefinedBehaviourError,
    require_at_least,
    require_dim,
    require_in_bounds,
    require_shape,
    require_slice_in_bounds,
)
from tensoropt.execute.interpreter.literals import zeros
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.execute.interpreter.tiles import Tiles, on_tiles
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.types import Shape
from tensoropt.ir.indices import mixed

Window = tuple[slice, ...]

_MOST_GATHERED = 2**26  # Of the elements in all lanes of a tile.

elementwise(ops.Bitcast)(bitcast)


@semantics(ops.Cast)
def _cast(op: ops.Cast, machine: Machine) -> Array:
    """The machine holds every result to its type."""
    return machine[op.source]


@semantics(ops.Dim, takes_lanes=True)
def _dim(op: ops.Dim, machine: Machine) -> Array:
    shape, dim = machine[op.source].shape, machine.integer(op.index, "the dim")
    require_dim(len(shape), dim, "a tensor")
    return Array.index(shape[dim])


@semantics(ops.Rank)
def _rank(op: ops.Rank, machine: Machine) -> Array:
    return Array.index(len(machine[op.tensor].shape))


# Making tensors.


@semantics(ops.Empty)
def _empty(op: ops.Empty, machine: Machine) -> Array:
    return zeros(machine.shape(op.mixed_sizes), op.result.type, UNDEFINED)


@semantics(ops.Splat)
def _splat(op: ops.Splat, machine: Machine) -> Array:
    return machine[op.input].broadcast(machine.shape(op.mixed_sizes))


@semantics(ops.FromElements)
def _from_elements(op: ops.FromElements, machine: Machine) -> Array:
    if not op.elements:
        return zeros(op.result.shape, op.result.type)
    return joined(machine.arrays(op.elements), np.stack).reshape(op.result.shape)


@semantics(ops.Generate)
def _generate(op: ops.Generate, machine: Machine) -> Array:
    shape = machine.shape(op.mixed_sizes)
    if 0 in shape:
        return zeros(shape, op.result.type)
    machine.allocate([sum(shape)])
    return _yielded(op.body, grid([range(size) for size in shape]), shape, machine)


def _yielded(region: Region, indices: Sequence[Data], shape: Shape, machine: Machine) -> Array:
    """What a body yields at each of some positions, whose indices broadcast to `shape`."""
    if machine.has_lanes:
        raise DivergenceError
    try:
        with machine.lanes():
            return machine.run_region(region, [Array(it) for it in indices])[0].broadcast(shape)
    except DivergenceError:
        machine.foresee(math.prod(shape))
    result = machine.writable(zeros(shape, region.entry.terminator.operand_types[0]))
    spread = [np.broadcast_to(it, shape) for it in indices]
    for position in np.ndindex(shape):
        result[position] = machine.run_region(region, [Array(it[*position, ...]) for it in spread])[0]
    return result


@semantics(ops.Pad)
def _pad(op: ops.Pad, machine: Machine) -> Array:
    """The body runs for the new elements alone."""
    source, low, high = machine[op.source], machine.integers(op.mixed_low), machine.integers(op.mixed_high)
    # MLIR gives a negative amount no meaning, and lowers it to an insert that is out of bounds.
    require_at_least("a padding amount", low + high, 0)
    shape = machine.shape(map(sum, zip(low, source.shape, high, strict=True)))
    window = tuple([slice(start, start + size) for start, size in zip(low, source.shape, strict=True)])
    body = op.region.entry
    yielded = op.padding_value if body.first is body.last else None  # Such a body need not run at all.
    result = machine.writable(zeros(shape, op.result.type) if yielded is None else machine[yielded].broadcast(shape))
    result[window] = source
    if yielded is None and shape != source.shape and 0 not in shape:
        machine.allocate(shape, cost=4 * len(shape))
        is_new = np.ones(shape, bool)
        is_new[window] = False
        indices = np.nonzero(is_new)
        result[indices] = _yielded(op.region, indices, indices[0].shape, machine)
    return result


@semantics(ops.Concat)
def _concat(op: ops.Concat, machine: Machine) -> Array:
    parts, dim = machine.arrays(op.inputs), op.dim
    before, after = parts[0].shape[:dim], parts[0].shape[dim + 1 :]
    for position, part in enumerate(parts):
        require_shape(f"operand #{position}", part.shape, (*before, part.shape[dim], *after))
    machine.allocate([*before, sum(part.shape[dim] for part in parts), *after])
    return joined(parts, lambda arrays: np.concatenate(arrays, dim))


# Reshapes.


def reshaped(source: Array, shape: Shape, machine: Machine) -> Array:
    """NumPy copies an array whose strides do not allow a view."""
    if stored_count(source.data) > 1:
        machine.allocate(shape, cost=not source.data.flags.c_contiguous)
    return source.reshape(shape)


@semantics(ops.CollapseShape)
def _collapse_shape(op: ops.CollapseShape, machine: Machine) -> Array:
    source = machine[op.src]
    if not op.reassociation:
        require_shape("the source", source.shape, (1,) * len(source.shape))
    return reshaped(source, _collapsed(source.shape, op), machine)


@semantics(ops.ExpandShape)
def _expand_shape(op: ops.ExpandShape, machine: Machine) -> Array:
    source, shape = machine[op.src], machine.shape(op.mixed_output_shape)
    if not op.reassociation:
        require_shape("the result", shape, (1,) * len(shape))
    require_shape("the source", source.shape, _collapsed(shape, op))
    return reshaped(source, shape, machine)


def _collapsed(shape: Shape, op: ops.ReassociativeReshape) -> Shape:
    return tuple([math.prod([shape[dim] for dim in group]) for group in op.reassociation])


@semantics(ops.Reshape)
def _reshape(op: ops.Reshape, machine: Machine) -> Array:
    source, sizes = machine[op.source], machine.decisive(op.shape, "a size")
    machine.allocate(sizes.shape)
    shape = machine.shape(sizes.data.tolist())
    if (count := math.prod(shape)) != (size := source.data.size):
        raise UndefinedBehaviourError(f"the source has {size} elements, and the result {count}", [(size, count)])
    return reshaped(source, shape, machine)


# Elements.


def _checked(indices: Sequence[Data], shape: Shape) -> tuple[Data, ...]:
    spans = [compact(index) for index in indices]
    require_in_bounds((int(it.min()), int(it.max()), size) for it, size in zip(spans, shape, strict=True) if it.size)
    return tuple([index.astype(np.int64, copy=False) for index in indices])


@semantics(ops.Extract, takes_lanes=True)
def _extract(op: ops.Extract, machine: Machine) -> Array:
    tensor, indices = machine[op.tensor], [compact(machine.decisive(it, "an index").data) for it in op.indices]
    machine.allocate(np.broadcast_shapes(*[index.shape for index in indices]), cost=4)
    return tensor[_checked(indices, tensor.shape)]


@semantics(ops.Insert)
def _insert(op: ops.Insert, machine: Machine) -> Array:
    position = _checked([machine.decisive(it, "an index").data for it in op.indices], machine[op.dest].shape)
    result = machine.writable(machine[op.dest])
    result[position] = machine[op.scalar]
    return result


def _listed_slices(whole: Array, indices: Array, dims: Sequence[int]) -> tuple[Array, tuple[Data, ...], Shape]:
    """A view of the tensor with those dims first, the coordinates in it, and the shape of the slices with unit dims."""
    coordinates = _checked([indices.data[..., it] for it in range(len(dims))], tuple([whole.shape[it] for it in dims]))
    others = [dim for dim in range(len(whole.shape)) if dim not in dims]
    slice_shape = [1 if dim in dims else size for dim, size in enumerate(whole.shape)]
    return whole.transpose([*dims, *others]), coordinates, (*indices.shape[:-1], *slice_shape)


def _require_unique(coordinates: Sequence[Data], machine: Machine) -> None:
    machine.allocate([len(coordinates), coordinates[0].size], cost=100)
    if len({*zip(*[it.flat for it in coordinates], strict=True)}) < coordinates[0].size:
        raise UndefinedBehaviourError("its indices are not unique")


@semantics(ops.Gather)
def _gather(op: ops.Gather, machine: Machine) -> Array:
    view, coordinates, shape = _listed_slices(
        machine[op.source], machine.decisive(op.indices, "an index"), op.gather_dims
    )
    machine.allocate(shape)
    if op.unique:
        _require_unique(coordinates, machine)
    slices = view[coordinates]
    return slices.reshape(shape) if len(shape) == len(op.result.shape) else slices


@semantics(ops.Scatter)
def _scatter(op: ops.Scatter, machine: Machine) -> Array:
    source, indices, dest = machine[op.source], machine.decisive(op.indices, "an index"), machine[op.dest]
    result = machine.writable(Array(dest.data, dest.flaws_or_sound()))
    view, coordinates, shape = _listed_slices(result, indices, op.scatter_dims)
    reduced = (*indices.shape[:-1], *view.shape[len(coordinates) :])
    require_shape("the source", source.shape, shape if len(shape) == len(source.shape) else reduced)
    _require_unique(coordinates, machine)
    view[coordinates] = source.reshape(reduced)
    return result


# Slices.


def _window(
    op: SliceLike, whole: Shape, machine: Machine, from_zero: Collection[int] = ()
) -> tuple[list[tuple[int, int, int]], Shape]:
    """The offset, size and stride of each dim, and the shape of the part. The offsets `from_zero` count as 0."""
    sizes = machine.shape(mixed(op.static_sizes, op.sizes))
    offsets, strides = mixed(op.static_offsets, op.offsets), mixed(op.static_strides, op.strides)
    if from_zero:
        offsets = [0 if dim in from_zero else it for dim, it in enumerate(offsets)]
    # An offset or a stride that leads to no element is not looked at.
    dims = [
        (
            machine.integer(offset if size else 0, "an offset"),
            size,
            machine.integer(step if size > 1 else 1, "a stride"),
        )
        for offset, size, step in zip(offsets, sizes, strides, strict=True)
    ]
    require_slice_in_bounds(dims, whole)
    # A rank-reduced part omits static sizes of 1. Whichever are omitted, the sizes left are the same.
    dynamic = iter([size for size, static in zip(sizes, op.static_sizes, strict=True) if static < 0])
    return dims, tuple([next(dynamic) if size < 0 else size for size in op.part.shape])


def _slices(dims: Sequence[tuple[int, int, int]]) -> Window:
    """A stride of 0 selects its one element once."""
    slices = []
    for offset, size, stride in dims:
        stop = offset + size * stride if stride else offset + min(size, 1)
        slices.append(slice(offset, stop if stop >= 0 else None, stride or 1))
    return tuple(slices)


@semantics(ops.ExtractSlice)
def _extract_slice(op: ops.ExtractSlice, machine: Machine) -> Array:
    source = machine[op.source]
    dims, shape = _window(op, source.shape, machine)
    return source[_slices(dims)].broadcast(tuple([size for _, size, _ in dims])).reshape(shape)


def insert_part(op: InsertLike, whole: Shape, machine: Machine) -> tuple[Window, Array]:
    """Where in the destination the op writes, and what."""
    dims, shape = _window(op, whole, machine)
    require_shape("the source", machine[op.source].shape, shape)
    if any(size > 1 and not stride for _, size, stride in dims):
        raise UndefinedBehaviourError("a stride of 0 writes several elements to one place", [(0, 1)])
    return _slices(dims), machine[op.source].reshape([size for _, size, _ in dims])


@semantics(ops.InsertSlice)
def _insert_slice(op: ops.InsertSlice, machine: Machine) -> Array:
    window, part = insert_part(op, machine[op.dest].shape, machine)
    result = machine.writable(machine[op.dest])
    result[window] = part
    return result


# Tiles, in lanes.


@on_tiles(ops.Cast)
def _cast_tiles(op: ops.Cast, tiles: Tiles) -> list[Array]:
    return [tiles[op.source]]


@on_tiles(ops.Dim)
def _dim_of_tiles(op: ops.Dim, tiles: Tiles) -> list[Array]:
    shape, dim = tiles.shape_of(op.source), tiles.machine.integer(op.index)
    require_dim(len(shape), dim, "a tensor")
    return [Array.index(shape[dim])]


@on_tiles(ops.CollapseShape, ops.ExpandShape)
def _reshape_tiles(op: ops.ReassociativeReshape, tiles: Tiles) -> list[Array]:
    source = tiles.shape_of(op.src)
    if not op.reassociation:
        raise DivergenceError
    if isinstance(op, ops.ExpandShape):
        shape = tiles.machine.shape(op.mixed_output_shape)
        require_shape("the source", source, _collapsed(shape, op))
    else:
        shape = _collapsed(source, op)
    return [tiles.reshaped(tiles[op.src], shape)]


@on_tiles(ops.Pad)
def _pad_tiles(op: ops.Pad, tiles: Tiles) -> list[Array]:
    machine, source, body = tiles.machine, tiles[op.source], op.region.entry
    if body.first is not body.last or op.padding_value is None:
        raise DivergenceError
    tiles.require_uniform([op.padding_value])
    low, high = [[0] * tiles.depth + machine.integers(it) for it in (op.mixed_low, op.mixed_high)]
    require_at_least("a padding amount", low + high, 0)
    shape = machine.shape(map(sum, zip(low, source.shape, high, strict=True)))
    result = machine.writable(machine[op.padding_value].broadcast(shape))
    result[tuple([slice(start, start + size) for start, size in zip(low, source.shape, strict=True)])] = source
    return [result]


@on_tiles(ops.ExtractSlice)
def _extract_tiles(op: ops.ExtractSlice, tiles: Tiles) -> list[Array]:
    machine, source, depth, rebased = tiles.machine, tiles[op.source], tiles.depth, tiles.rebased[op]
    whole, offsets = source.shape[depth:], mixed(op.static_offsets, op.offsets)
    moving = {
        dim: tiles[it]
        for dim, it in enumerate(offsets)
        if not isinstance(it, int) and it in tiles.varying and dim not in rebased
    }
    dims, shape = _window(op, whole, machine, {*rebased, *moving})
    if any(not size or stride < 1 for _, size, stride in dims) or any(it.flaws is not None for it in moving.values()):
        raise DivergenceError
    window = (slice(None),) * depth + _slices(dims)
    if not moving:
        return [tiles.reshaped(source[window], shape)]
    if (count := math.prod([*tiles.lanes_of(source, *moving.values()), *shape])) > _MOST_GATHERED:
        raise DivergenceError
    machine.allocate([count])
    # A view of the tile at every offset that is in bounds, from which each lane picks its own.
    counts = tuple([whole[dim] - (dims[dim][1] - 1) * dims[dim][2] for dim in moving])
    picks = (*grid([*map(range, source.shape[:depth])]), *_checked([it.data for it in moving.values()], counts))

    def picked(data: Data) -> Data:
        corner = data[window]
        steps = [*data.strides[:depth], *[data.strides[depth + dim] for dim in moving], *corner.strides[depth:]]
        return np.asarray(strided(corner, (*corner.shape[:depth], *counts, *corner.shape[depth:]), steps)[picks])

    return [tiles.reshaped(source.moved(picked), shape)]


@on_tiles(ops.InsertSlice)
def _insert_tiles(op: ops.InsertSlice, tiles: Tiles) -> list[Array]:
    dest, whole = tiles[op.dest], tiles.shape_of(op.dest)
    dims, shape = _window(op, whole, tiles.machine, tiles.rebased[op])
    require_shape("the source", tiles.shape_of(op.source), shape)
    if any(stride < 1 for _, _, stride in dims):
        raise DivergenceError
    part = tiles.reshaped(tiles[op.source], [size for _, size, _ in dims])
    if part.shape[tiles.depth :] == whole and 0 not in whole:
        return [part]
    result = tiles.machine.writable(dest.broadcast(tiles.lanes_of(dest, part) + whole))
    result[(slice(None),) * tiles.depth + _slices(dims)] = part
    return [result]
