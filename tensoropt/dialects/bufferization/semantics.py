"""What the bufferization dialect's ops do."""

from __future__ import annotations

from contextlib import suppress

from tensoropt.dialects.bufferization.ops import (
    AllocTensor,
    Clone,
    Dealloc,
    DeallocTensor,
    MaterializeInDestination,
    ToBuffer,
    ToTensor,
)
from tensoropt.execute.interpreter.arrays import UNDEFINED, Array
from tensoropt.execute.interpreter.faults import UndefinedBehaviourError, UnsupportedError, require_shape
from tensoropt.execute.interpreter.literals import from_attribute, zeros
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.execute.interpreter.memory import MemRef
from tensoropt.execute.interpreter.tiles import Tiles, on_tiles
from tensoropt.ir.builtin.attributes import FALSE, TRUE
from tensoropt.ir.builtin.types import BaseMemRefType, RankedType
from tensoropt.ir.indices import mixed


@semantics(AllocTensor)
def _alloc_tensor(op: AllocTensor, machine: Machine) -> Array:
    if op.copy is not None:
        return machine[op.copy]
    if not isinstance(op.result.type, RankedType):
        raise UnsupportedError("its shape is unknown")
    return zeros(machine.shape(mixed(op.result.shape, op.dynamic_sizes)), op.result.type, UNDEFINED)


@semantics(MaterializeInDestination)
def _materialize_in_destination(op: MaterializeInDestination, machine: Machine) -> list[Array]:
    if not op.results:
        machine.memref(op.dest).store(machine[op.source])
        return []
    require_shape("the source", machine[op.source].shape, machine[op.dest].shape)
    return [machine[op.source]]


@on_tiles(MaterializeInDestination)
def _materialize_tiles(op: MaterializeInDestination, tiles: Tiles) -> list[Array]:
    require_shape("the source", tiles.shape_of(op.source), tiles.shape_of(op.dest))
    return [tiles[op.source]]


@semantics(DeallocTensor)
def _dealloc_tensor(op: DeallocTensor, machine: Machine) -> list[Array]:
    return []


@semantics(ToTensor)
def _to_tensor(op: ToTensor, machine: Machine) -> Array:
    memref = machine.memref(op.buffer)
    machine.memory.tensor_buffers[tensor := memref.load()] = memref
    return tensor


@semantics(ToBuffer)
def _to_buffer(op: ToBuffer, machine: Machine) -> Array:
    """A tensor has one buffer: that which it was read from, or else a new one. Only another layout takes a copy."""
    tensor, type_, buffers = machine[op.tensor], op.result.type, machine.memory.tensor_buffers
    assert isinstance(type_, BaseMemRefType)
    if tensor in buffers:
        with suppress(UndefinedBehaviourError):
            return buffers[tensor].as_type(type_).handle
    memref = MemRef.holding(tensor, type_, machine)
    buffers.setdefault(tensor, memref)
    return memref.handle


@semantics(Clone)
def _clone(op: Clone, machine: Machine) -> Array:
    """The two may share their memory, so neither may change from then on."""
    source, type_ = machine.memref(op.input), op.result.type
    assert isinstance(type_, BaseMemRefType)
    if type_.element is not source.element:
        raise UnsupportedError("its input and its result have different elements")
    require_shape("the input", source.sizes, type_.shape if isinstance(type_, RankedType) else source.sizes)
    clone = MemRef.holding(source.load(), type_, machine)
    source.buffer.protection, clone.buffer.protection = "was cloned", "is a clone"
    return clone.handle


@semantics(Dealloc)
def _dealloc(op: Dealloc, machine: Machine) -> list[Array]:
    conditions = machine.integers(op.conditions, "a condition")
    owned = {machine.memref(it).buffer: None for it, holds in zip(op.memrefs, conditions, strict=True) if holds}
    retained = [machine.memref(it).buffer for it in op.retained]
    for buffer in owned:
        if buffer not in retained:
            buffer.free()
    return [from_attribute(TRUE if buffer in owned else FALSE) for buffer in retained]
