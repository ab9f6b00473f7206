"""The ops that make vectors and masks, and move their elements about."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tensoropt.dialects.vector import ops
from tensoropt.dialects.vector.ops.constraints import POISON_INDEX, dims_of
from tensoropt.execute.interpreter import floats, integers, literals
from tensoropt.execute.interpreter.arrays import (
    POISON,
    UNDEFINED,
    UNSPECIFIED,
    Array,
    Data,
    flaw_where,
    grid,
    joined,
    worst,
)
from tensoropt.execute.interpreter.faults import UndefinedBehaviourError, require_in_bounds, require_shape
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.builtin.elements import element_size
from tensoropt.ir.builtin.types import FloatType, Shape
from tensoropt.ir.values import Value


def select(mask: Array, if_true: Array, if_false: Array) -> Array:
    """The lane that is not chosen passes on no flaw. The three broadcast together."""
    truth = mask.data.astype(bool)
    chosen = joined([if_true, if_false], lambda it: np.where(truth, *it))
    return Array(chosen.data, worst([chosen.flaws, mask.flaws]))


def _poison(value: Value, machine: Machine) -> Array:
    return literals.zeros(machine.vector_shape(value.type), value.type, POISON)


def _as_result(array: Array, result: Value, machine: Machine) -> Array:
    """The verifier lets some ops move the scalable dims in ways that have no meaning."""
    require_shape("the result", array.shape, machine.vector_shape(result.type))
    return array


@semantics(ops.VectorScale)
def _vscale(op: ops.VectorScale, machine: Machine) -> Array:
    machine.is_scalable = True
    return Array.index(machine.vscale)


@semantics(ops.Step)
def _step(op: ops.Step, machine: Machine) -> Array:
    machine.allocate(shape := machine.vector_shape(op.result.type))
    return Array(np.arange(shape[0], dtype=np.int64))


# Masks.


def _box(bounds: Sequence[int], shape: Shape, machine: Machine) -> Data:
    machine.allocate(shape)
    is_inside = np.full(shape, min(bounds) > 0)
    for indices, bound in zip(grid([*map(range, shape)]), bounds, strict=False):
        is_inside &= indices < bound
    return np.asarray(integers.from_truth(is_inside))


@semantics(ops.ConstantMask)
def _constant_mask(op: ops.ConstantMask, machine: Machine) -> Array:
    scalable = [dim.is_scalable for dim in dims_of(op.result.type)] or [False]
    bounds = [size * machine.vscale**it for size, it in zip(op.mask_dim_sizes, scalable, strict=True)]
    return Array(_box(bounds, machine.vector_shape(op.result.type), machine))


@semantics(ops.CreateMask)
def _create_mask(op: ops.CreateMask, machine: Machine) -> Array:
    sizes = machine.arrays(op.sizes)
    data = _box([it.uniform() for it in sizes], machine.vector_shape(op.result.type), machine)
    return Array(data, worst([it.flaws for it in sizes]))


@semantics(ops.Mask)
def _mask(op: ops.Mask, machine: Machine) -> list[Array]:
    """The op inside looks up its own mask."""
    results = machine.run_region(op.region)
    if op.masked_op or op.passthru is None:
        return results
    for value in machine[op.passthru], *results:
        require_shape("the mask", machine[op.mask].shape, value.shape)
    return [select(machine[op.mask], it, machine[op.passthru]) for it in results]


# Positions.


def _position(op: ops.Extract | ops.Insert, shape: Shape, machine: Machine) -> tuple[int, ...] | None:
    """None where the result is poison."""
    if any(machine[index].worst_flaw >= UNDEFINED for index in op.dynamic_position):
        return None
    position = tuple(machine.integers(op.position))
    return position if all(0 <= index < size for index, size in zip(position, shape, strict=False)) else None


@semantics(ops.Extract)
def _extract(op: ops.Extract, machine: Machine) -> Array:
    source, shape = machine[op.source], machine.vector_shape(op.result.type)
    position = _position(op, source.shape, machine)
    if position is None:
        return _poison(op.result, machine)
    part = source[position]
    return part.reshape(shape) if part.data.size == np.prod(shape) else _as_result(part, op.result, machine)


def _updated(dest: Array, key: tuple[int | slice, ...], part: Array, machine: Machine) -> Array:
    result = machine.writable(dest)
    result[key] = part
    return result


@semantics(ops.Insert)
def _insert(op: ops.Insert, machine: Machine) -> Array:
    part, dest = machine[op.value_to_store], machine[op.dest]
    require_shape("the inserted value", part.shape, dest.shape[len(op.static_position) :])
    position = _position(op, dest.shape, machine)
    return _poison(op.result, machine) if position is None else _updated(dest, position, part, machine)


def _window(offsets: Sequence[int], sizes: Shape) -> tuple[slice, ...]:
    return tuple([slice(offset, offset + size) for offset, size in zip(offsets, sizes, strict=True)])


@semantics(ops.ExtractStridedSlice)
def _extract_strided_slice(op: ops.ExtractStridedSlice, machine: Machine) -> Array:
    return machine[op.source][_window(op.all_offsets, machine.vector_shape(op.result.type))]


@semantics(ops.InsertStridedSlice)
def _insert_strided_slice(op: ops.InsertStridedSlice, machine: Machine) -> Array:
    part, dest = machine[op.value_to_store], machine[op.dest]
    sizes = (1,) * (len(dest.shape) - len(part.shape)) + part.shape
    return _updated(dest, _window(op.offsets, sizes), part.reshape(sizes), machine)


def _scalable_window(position: int, part: Value, whole: Array, machine: Machine) -> tuple[slice, ...]:
    (size,) = machine.vector_shape(part.type)
    start = position * size // part.shape[0]
    require_in_bounds([(start, start + size - 1, whole.shape[0])])
    return _window([start], (size,))


@semantics(ops.ScalableExtract)
def _scalable_extract(op: ops.ScalableExtract, machine: Machine) -> Array:
    return machine[op.source][_scalable_window(op.pos, op.result, machine[op.source], machine)]


@semantics(ops.ScalableInsert)
def _scalable_insert(op: ops.ScalableInsert, machine: Machine) -> Array:
    part, dest = op.value_to_store, machine[op.dest]
    return _updated(dest, _scalable_window(op.pos, part, dest, machine), machine[part], machine)


@semantics(ops.FromElements)
def _from_elements(op: ops.FromElements, machine: Machine) -> Array:
    return joined(machine.arrays(op.elements), np.stack).reshape(op.dest.shape)


@semantics(ops.ToElements)
def _to_elements(op: ops.ToElements, machine: Machine) -> list[Array]:
    row = machine[op.source].reshape([-1])
    require_shape("the list of elements", row.shape, [len(op.results)])
    return [row[position,] for position in range(len(op.results))]


# Rearranging.


@semantics(ops.Broadcast)
def _broadcast(op: ops.Broadcast, machine: Machine) -> Array:
    return machine[op.source].broadcast(machine.vector_shape(op.result.type))


@semantics(ops.ShapeCast)
def _shape_cast(op: ops.ShapeCast, machine: Machine) -> Array:
    machine.allocate(shape := machine.vector_shape(op.result.type))
    return machine[op.source].reshape(shape)


@semantics(ops.Transpose)
def _transpose(op: ops.Transpose, machine: Machine) -> Array:
    return _as_result(machine[op.vector].transpose(op.permutation), op.result, machine)


@semantics(ops.BitCast)
def _bitcast(op: ops.BitCast, machine: Machine) -> Array:
    """The first element of a row has its lowest bits. An element has the worst flaw of those that it overlaps."""
    source, shape = machine[op.source], machine.vector_shape(op.result.type)
    old, new = literals.scalar_of(op.source.type), literals.scalar_of(op.result.type)
    if not old.width or source.data.size * old.width != np.prod(shape) * new.width:
        raise UndefinedBehaviourError("its source and its result differ in their number of bits")
    machine.allocate([*source.shape, old.width])
    raw = np.frombuffer(literals.to_bytes(source.data, old), np.uint8).reshape(-1, element_size(old))
    bits = np.unpackbits(raw, axis=1, count=old.width, bitorder="little").reshape(-1, new.width)
    data = literals.from_bytes(np.packbits(bits, axis=1, bitorder="little").tobytes(), new)
    flaws = source.flaws
    if isinstance(old, FloatType) and old is not new:
        flaws = worst([flaws, flaw_where(floats.is_nan(floats.numbers(source.data, old)), UNSPECIFIED)])
    if flaws is not None:
        flaws = np.broadcast_to(flaws, source.shape).repeat(old.width).reshape(*shape, new.width).max(-1)
    return Array(data.reshape(shape), flaws)


@semantics(ops.Shuffle)
def _shuffle(op: ops.Shuffle, machine: Machine) -> Array:
    machine.allocate([len(op.mask) + sum(op.v1.shape[:1] + op.v2.shape[:1]), *op.result.shape[1:]])
    rows = joined([it.reshape([-1, *op.result.shape[1:]]) for it in machine.arrays(op.operands)], np.concatenate)
    mask = np.array(op.mask)
    picked = rows[mask,]
    is_poison = np.expand_dims(mask == POISON_INDEX, tuple(range(1, len(op.result.shape))))
    return Array(picked.data, worst([picked.flaws, flaw_where(is_poison, POISON)]))


@semantics(ops.Interleave)
def _interleave(op: ops.Interleave, machine: Machine) -> Array:
    machine.allocate(shape := machine.vector_shape(op.result.type))
    return joined(machine.arrays(op.operands), lambda it: np.stack(it, -1)).reshape(shape)


@semantics(ops.Deinterleave)
def _deinterleave(op: ops.Deinterleave, machine: Machine) -> list[Array]:
    source = machine[op.source]
    return [source[(*[slice(None)] * (len(source.shape) - 1), slice(start, None, 2))] for start in (0, 1)]
