"""What the linalg dialect's ops do. A named op runs as its maps and its body say, like any other structured op."""

from __future__ import annotations

import math

import numpy as np

from tensoropt.dialects.linalg.ops import Index, Pack, Relayout, Softmax, Structured, UnPack
from tensoropt.dialects.linalg.semantics.loop_nest import LoopNest
from tensoropt.execute.interpreter import floats
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.execute.interpreter.elementwise import Elements
from tensoropt.execute.interpreter.faults import (
    DivergenceError,
    UndefinedBehaviourError,
    UnsupportedError,
    require_at_least,
    require_shape,
)
from tensoropt.execute.interpreter.literals import scalar_of
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.execute.interpreter.tiles import Tiles, on_tiles
from tensoropt.ir.builtin.types import FloatType, MemRefType, Shape, element_type_of
from tensoropt.ir.structure import used_values
from tensoropt.ir.values import Value


@semantics(Structured)
def _structured(op: Structured, machine: Machine, tiles: Tiles | None = None) -> list[Array]:
    if machine.has_lanes:
        raise DivergenceError
    enclosing = machine.loop_indices
    try:
        return LoopNest(op, machine, tiles).run()
    finally:
        machine.loop_indices = enclosing


@on_tiles(Structured)
def _structured_tiles(op: Structured, tiles: Tiles) -> list[Array]:
    tiles.require_uniform(value for it in op.body for value in used_values(it))
    return _structured(op, tiles.machine, tiles)


@semantics(Index)
def _index(op: Index, machine: Machine) -> Array:
    return machine.loop_indices[op.dim]


@semantics(Softmax)
def _softmax(op: Softmax, machine: Machine) -> list[Array]:
    """It is worked out in f64, and rounded once."""
    source, type_, axis = machine.contents(op.input), scalar_of(op.output.type), op.dimension
    if not isinstance(type_, FloatType) or {element_type_of(it.type) for it in (op.input, op.output)} != {type_}:
        raise UnsupportedError("it does not map floats to floats of the same type")
    require_shape("the input", source.shape, machine.contents(op.output).shape)
    machine.allocate(source.shape, cost=20)
    values = np.ascontiguousarray(floats.as_doubles(floats.numbers(source.data, type_)))
    machine.note_library_call(op, [values])
    powers = np.exp(values - values.max(axis, keepdims=True, initial=-np.inf))
    shares = powers / powers.sum(axis, keepdims=True)
    flaws = None if source.flaws is None else source.flaws.max(axis, keepdims=True, initial=0)
    elements = Elements(machine, [Array(shares, flaws)])
    if machine.leeway and machine.leeway.of(op):
        shares = machine.leeway.rounding(shares, shares, source.shape[axis], type_, elements.flag)
    return _delivered(Array(floats.rounded(shares, type_), elements.flaws), op.output, machine)


def _delivered(result: Array, output: Value, machine: Machine) -> list[Array]:
    """The results of an op whose one output is a tensor or a memref."""
    if not isinstance(output.type, MemRefType):
        return [result]
    machine.memref(output).store(result)
    return []


class _Tiling:
    """Packing pads a tensor to whole tiles, splits each tiled dim in two, and transposes."""

    def __init__(self, op: Relayout, plain: Shape, machine: Machine) -> None:
        tiles = dict(zip(op.inner_dims_pos, machine.integers(op.mixed_tiles, "a tile size"), strict=True))
        require_at_least("a tile size", tiles.values(), 1)
        groups = [(-(-size // tiles[dim]), tiles[dim]) if dim in tiles else (size,) for dim, size in enumerate(plain)]
        starts = [sum(map(len, groups[:dim])) for dim in range(len(plain))]
        self.padded = tuple(map(math.prod, groups))
        self.split = [size for group in groups for size in group]
        self.order = [starts[dim] for dim in op.outer_dims_perm or range(len(plain))] + [
            starts[dim] + 1 for dim in tiles
        ]
        self.packed = tuple([self.split[dim] for dim in self.order])
        self.unpadded = tuple(map(slice, plain))


@semantics(Pack)
def _pack(op: Pack, machine: Machine) -> Array:
    source = machine[op.source]
    tiling = _Tiling(op, source.shape, machine)
    require_shape("the destination", machine[op.dest].shape, tiling.packed)
    if tiling.padded != source.shape:
        if op.padding_value is None:
            misfits = [pair for pair in zip(source.shape, tiling.padded, strict=True) if pair[0] != pair[1]]
            raise UndefinedBehaviourError("a tile is partial, and there is no padding value", misfits)
        padded = machine.writable(machine[op.padding_value].broadcast(tiling.padded))
        padded[tiling.unpadded] = source
        source = padded
    return source.reshape(tiling.split).transpose(tiling.order)


@semantics(UnPack)
def _unpack(op: UnPack, machine: Machine) -> Array:
    source, tiling = machine[op.source], _Tiling(op, machine[op.dest].shape, machine)
    require_shape("the source", source.shape, tiling.packed)
    machine.allocate(source.shape)
    return source.transpose(np.argsort(tiling.order).tolist()).reshape(tiling.padded)[tiling.unpadded]
