"""Transfers, loads and stores. Each works out the indices of its lanes, and which lanes are active."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tensoropt.dialects.vector import ops
from tensoropt.dialects.vector.ops.constraints import vector_type
from tensoropt.dialects.vector.ops.memory import Access, Masked, MaskedRead, MaskedWrite
from tensoropt.dialects.vector.semantics.elements import select
from tensoropt.execute.interpreter.arrays import UNSPECIFIED, Array, Data, grid
from tensoropt.execute.interpreter.faults import (
    UndefinedBehaviourError,
    UnsupportedError,
    require_in_bounds,
    require_shape,
)
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.execute.interpreter.memory import contiguous_strides
from tensoropt.execute.interpreter.printing import Printed
from tensoropt.ir.builtin.types import BaseMemRefType, Shape, element_type_of
from tensoropt.ir.values import Value

_PUNCTUATION = {"no_punctuation": "", "newline": "\n", "comma": ", ", "open": "( ", "close": " )"}


class _Lanes(NamedTuple):
    """Where each lane of a vector lies in the base. An element of the base that is a vector takes one lane."""

    indices: Sequence[Data]  # For each dim of the base. They broadcast to the shape of `is_active`.
    is_active: Data

    def active_indices(self, base: Value, machine: Machine) -> list[Data]:
        """Each has an entry for each active lane."""
        indices = [np.broadcast_to(it, self.is_active.shape)[self.is_active] for it in self.indices]
        pairs = zip(indices, _sizes(base, machine), strict=True)
        require_in_bounds([(int(it.min()), int(it.max()), size) for it, size in pairs if it.size])
        return indices


def _sizes(base: Value, machine: Machine) -> Shape:
    return machine.memref(base).sizes if isinstance(base.type, BaseMemRefType) else machine[base].shape


def _read(base: Value, lanes: _Lanes, otherwise: Array, machine: Machine) -> Array:
    result = machine.writable(otherwise)
    if lanes.is_active.any():
        indices = lanes.active_indices(base, machine)
        is_memref = isinstance(base.type, BaseMemRefType)
        result[lanes.is_active,] = machine.memref(base).read(indices) if is_memref else machine[base][*indices,]
    return result


def _write(base: Value, lanes: _Lanes, vector: Array, machine: Machine) -> list[Array]:
    """Gives the new tensor, if the base is one."""
    indices, values = lanes.active_indices(base, machine), vector[lanes.is_active,]
    if not indices and lanes.is_active.any():
        values = values[-1,]
    if isinstance(base.type, BaseMemRefType):
        if lanes.is_active.any():
            machine.memref(base).write(indices, values)
        return []
    tensor = machine.writable(machine[base])
    if lanes.is_active.any():
        tensor[*indices,] = values
    return [tensor]


def _truth(mask: Value, machine: Machine) -> Data:
    return machine.decisive(mask, "the mask").data.astype(bool)


def _lane_shape(base: Value, vector: Value, machine: Machine) -> Shape:
    """The vector's shape, less that of the base's elements."""
    shape, element = machine.vector_shape(vector.type), element_type_of(base.type)
    inner = machine.vector_shape(element)
    count = len(shape) - len(inner)
    if element_type_of(element) is not vector_type(vector).element or shape[count:] != inner:
        raise UnsupportedError(f"how a '{vector.type}' lies in '{element}' elements depends on the target")
    machine.allocate(shape, cost=4)
    return shape[:count]


def _indices(start: Sequence[Value], base_dims: Sequence[int | None], shape: Shape, machine: Machine) -> list[Data]:
    """Of lanes that run along these dims of the base."""
    indices = machine.indices(start)
    for base_dim, steps in zip(base_dims, grid([*map(range, shape)]), strict=True):
        if base_dim is not None:
            indices[base_dim] = indices[base_dim] + steps
    return indices


# Transfers.


def _transfer_mask(op: ops.Transfer, mask: Value, machine: Machine) -> Data:
    """In the order of the vector's dims."""
    dims, truth = [dim for dim in op.base_dims if dim is not None], _truth(mask, machine)
    if not dims:
        return truth.reshape(())
    arranged = truth.transpose([sorted(dims).index(dim) for dim in dims])
    return np.expand_dims(arranged, [place for place, dim in enumerate(op.base_dims) if dim is None])


def _transfer_lanes(op: ops.Transfer, machine: Machine) -> _Lanes:
    shape, sizes = _lane_shape(op.base, op.part, machine), _sizes(op.base, machine)
    indices, is_active = _indices(op.indices, op.base_dims, shape, machine), np.ones(shape, bool)
    for base_dim, is_promised in zip(op.base_dims, op.in_bounds, strict=True):
        if base_dim is not None and not is_promised:
            is_active &= indices[base_dim] < sizes[base_dim]
    masking = op.masking_op
    for mask in filter(None, (op.mask, masking.mask if masking else None)):
        is_active &= _transfer_mask(op, mask, machine)
    return _Lanes(indices, is_active)


@semantics(ops.TransferRead)
def _transfer_read(op: ops.TransferRead, machine: Machine) -> Array:
    lanes, masking = _transfer_lanes(op, machine), op.masking_op
    result = _read(op.base, lanes, machine[op.padding].broadcast(machine.vector_shape(op.result.type)), machine)
    if masking is None or masking.passthru is None:
        return result
    mask = _transfer_mask(op, masking.mask, machine)
    inner = (1,) * (len(result.shape) - len(lanes.is_active.shape))
    return select(Array(mask.reshape(mask.shape + inner)), result, machine[masking.passthru])


@semantics(ops.TransferWrite)
def _transfer_write(op: ops.TransferWrite, machine: Machine) -> list[Array]:
    return _write(op.base, _transfer_lanes(op, machine), machine[op.value_to_store], machine)


# Loads and stores.


def _access_lanes(op: Access, machine: Machine) -> _Lanes:
    shape, rank = _lane_shape(op.base, op.vector, machine), len(op.start)
    is_active = _truth(op.mask, machine) if isinstance(op, Masked) else np.ones(shape, bool)
    require_shape("the mask", is_active.shape, shape)
    if isinstance(op, ops.Gather | ops.Scatter):
        return _indexed_lanes(op, is_active, machine)
    if len(shape) > rank:
        raise UnsupportedError("its vector has more dims than its memref")
    indices = _indices(op.start, range(rank - len(shape), rank), shape, machine)
    if isinstance(op, ops.ExpandLoad | ops.CompressStore):
        indices[-1] = machine.indices(op.start)[-1] + is_active.cumsum(-1) - 1
    return _Lanes(indices, is_active)


def _indexed_lanes(op: ops.Gather | ops.Scatter, is_active: Data, machine: Machine) -> _Lanes:
    indices, offsets = machine.indices(op.offsets), machine[op.indices]
    if not indices:
        raise UnsupportedError("its base has no dim to index")
    require_shape("the index vector", offsets.shape, is_active.shape)
    if isinstance(op, ops.Gather) and (masking := op.masking_op):
        is_active = is_active & _truth(masking.mask, machine)
    used = offsets[is_active,]
    used.require_defined("an index")
    if used.worst_flaw >= UNSPECIFIED:
        machine.liberties.add("choice")
    if isinstance(op, ops.Scatter) and len(np.unique(used.data)) < used.data.size:
        raise UndefinedBehaviourError("two of its lanes have the same index")
    steps = offsets.data.clip(-(2**62), 2**62) if offsets.data.dtype == object else offsets.data
    return _Lanes([*indices[:-1], indices[-1] + steps.astype(np.int64)], is_active)


@semantics(ops.Load)
def _load(op: ops.Load, machine: Machine) -> Array:
    return (
        machine.memref(op.base).read(_access_lanes(op, machine).indices).reshape(machine.vector_shape(op.result.type))
    )


@semantics(MaskedRead)
def _masked_read(op: MaskedRead, machine: Machine) -> Array:
    result = _read(op.base, _access_lanes(op, machine), machine[op.pass_thru], machine)
    masking = op.masking_op if isinstance(op, ops.Gather) else None
    return select(machine[masking.mask], result, Array(result.data, UNSPECIFIED)) if masking else result


@semantics(ops.Store, MaskedWrite)
def _store(op: ops.Store | MaskedWrite, machine: Machine) -> list[Array]:
    tensors = _write(op.base, _access_lanes(op, machine), machine[op.vector], machine)
    if len(tensors) < len(op.results):
        raise UnsupportedError("it has a result, but its base is no tensor")
    return tensors[: len(op.results)]


@semantics(ops.TypeCast)
def _type_cast(op: ops.TypeCast, machine: Machine) -> Array:
    source, type_ = machine.memref(op.memref), op.result.memref_type
    view = source.viewed(type_.shape, contiguous_strides(type_.shape), source.offset)
    return replace(view, element=type_.element).handle


@semantics(ops.Print)
def _print(op: ops.Print, machine: Machine) -> list[Array]:
    if op.source:
        machine.allocate(machine[op.source].shape)
        machine.printed.append(Printed(machine[op.source], op.source.type))
    machine.printed.append(_PUNCTUATION[op.punctuation] if op.string is None else op.string)
    return []
