"""What the memref dialect's ops do. `execute/interpreter/memory.py` has the model of memory."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any, TypeVar

from tensoropt.dialects.arith.semantics import combined
from tensoropt.dialects.memref import ops
from tensoropt.execute.interpreter import literals
from tensoropt.execute.interpreter.arrays import UNDEFINED, UNSPECIFIED, Array
from tensoropt.execute.interpreter.faults import (
    UndefinedBehaviourError,
    UnsupportedError,
    require_dim,
    require_shape,
    require_slice_in_bounds,
)
from tensoropt.execute.interpreter.functions import contents_type
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.execute.interpreter.memory import MemRef, contiguous_strides
from tensoropt.ir.builtin.attributes import UNIT, SymbolRefAttr
from tensoropt.ir.builtin.elements import DenseResourceAttr
from tensoropt.ir.builtin.types import FloatType, MemRefType, RankedType, element_type_of
from tensoropt.ir.operation import Operation
from tensoropt.shapes.slices import wrap_index
from tensoropt.shapes.strided_layout import strided_layout

_View = TypeVar("_View", bound=Callable[[Any, MemRef, Machine], MemRef])

# The arith op for each kind of `atomic_rmw` that is not named like it.


@semantics(ops.DmaStart, ops.DmaWait, ops.Prefetch, ops.ExtractAlignedPointerAsIndex)
def not_portable(op: Operation, machine: Machine) -> Array:
    raise UnsupportedError("its meaning depends on the target")


# Allocation.


@semantics(ops.AllocLike)
def _alloc(op: ops.AllocLike, machine: Machine) -> Array:
    sizes, symbols = machine.shape(op.mixed_sizes), machine.integers(op.symbol_operands, "a symbol")
    is_local = isinstance(op, ops.Alloca)
    return MemRef.allocate(
        op.result.memref_type, sizes, machine, "stack" if is_local else "heap", symbols=symbols
    ).handle


@semantics(ops.Realloc)
def _realloc(op: ops.Realloc, machine: Machine) -> Array:
    old = machine.memref(op.source)
    sizes = machine.shape([op.dynamic_size] if op.dynamic_size else op.result.shape)
    new, kept = MemRef.allocate(op.result.memref_type, sizes, machine), min(old.sizes, sizes)
    new.viewed(kept, (1,), 0).store(old.viewed(kept, old.strides, old.offset).load())
    old.buffer.free()
    return new.handle


@semantics(ops.Dealloc)
def _dealloc(op: ops.Dealloc, machine: Machine) -> list[Array]:
    machine.memref(op.memref).buffer.free()
    return []


@semantics(ops.AllocaScope)
def _alloca_scope(op: ops.AllocaScope, machine: Machine) -> list[Array]:
    return machine.run_region(op.body)


@semantics(ops.GetGlobal)
def _get_global(op: ops.GetGlobal, machine: Machine) -> Array:
    used = machine.memory.globals
    if op.symbol not in used:
        definition = machine.find_symbol(SymbolRefAttr(op.symbol), op)
        assert isinstance(definition, ops.Global)
        contents = _initial_contents(definition, machine)
        used[op.symbol] = MemRef.holding(contents, op.result.memref_type, machine, "global"), contents
        used[op.symbol][0].buffer.protection = "is a constant" if definition.constant else None
    return used[op.symbol][0].handle


def _initial_contents(op: ops.Global, machine: Machine) -> Array:
    value, type_ = op.initial_value, contents_type(op.type)
    if value is None:
        raise UnsupportedError(f"@{op.sym_name} is defined elsewhere")
    if not isinstance(type_, RankedType) or not literals.is_supported(type_):
        raise UnsupportedError(f"@{op.sym_name} does not hold numbers")
    machine.allocate(type_.shape, cost=0)
    if value is UNIT:
        return literals.zeros(type_.shape, type_, UNDEFINED)
    if isinstance(value, DenseResourceAttr):
        return machine.weights.load(value, machine.program, machine.weight_numbers.get(op, 0))
    return literals.from_attribute(value)


# Elements.


@semantics(ops.Load, takes_lanes=True)
def _load(op: ops.Load, machine: Machine) -> Array:
    return machine.memref(op.memref).read(machine.indices(op.indices))


@semantics(ops.Store)
def _store(op: ops.Store, machine: Machine) -> list[Array]:
    machine.memref(op.memref).write(machine.indices(op.indices), machine[op.value])
    return []


@semantics(ops.Copy)
def _copy(op: ops.Copy, machine: Machine) -> list[Array]:
    source, target = machine.memref(op.source), machine.memref(op.target)
    require_shape("the source", source.sizes, target.sizes)
    if not source.coincides_with(target):
        contents = source.load()
        # MLIR does not say in which order the elements are copied.
        is_open = source.overlaps(target) or target.may_overlap_itself
        target.store(Array(contents.data, contents.flaws_or_sound().clip(UNSPECIFIED)) if is_open else contents)
    return []


@semantics(ops.AtomicRMW)
def _atomic_rmw(op: ops.AtomicRMW, machine: Machine) -> Array:
    memref, indices = machine.memref(op.memref), machine.indices(op.indices)
    old = memref.read(indices)
    if op.kind.endswith("f") and not isinstance(op.value.type, FloatType):
        raise UnsupportedError(f"'{op.kind}' has no meaning on integers")
    memref.write(indices, combined(op.kind, op.value.type, old, machine[op.value], machine))
    return old


@semantics(ops.GenericAtomicRMW)
def _generic_atomic_rmw(op: ops.GenericAtomicRMW, machine: Machine) -> Array:
    memref, indices = machine.memref(op.memref), machine.indices(op.indices)
    if len(indices) != len(memref.sizes):
        raise UndefinedBehaviourError(f"it has {len(indices)} indices for a memref of rank {len(memref.sizes)}")
    old = memref.read(indices)
    memref.write(indices, machine.run_region(op.body, [old])[0])
    return old


# Metadata.


@semantics(ops.Dim, takes_lanes=True)
def _dim(op: ops.Dim, machine: Machine) -> Array:
    sizes, dim = machine.memref(op.source).sizes, machine.integer(op.index, "the dim")
    require_dim(len(sizes), dim, "a memref")
    return Array.index(sizes[dim])


@semantics(ops.Rank)
def _rank(op: ops.Rank, machine: Machine) -> Array:
    return Array.index(len(machine.memref(op.memref).sizes))


@semantics(ops.ExtractStridedMetadata)
def _extract_strided_metadata(op: ops.ExtractStridedMetadata, machine: Machine) -> list[Array]:
    """A reshape may change a stride or an offset that leads to no element, so such a one is unspecified."""
    source = machine.memref(op.source)

    def number(value: int, matters: bool) -> Array:
        return Array(Array.index(wrap_index(value)).data, None if matters else UNSPECIFIED)

    strides = [number(stride, dim in source.spanned_dims) for dim, stride in enumerate(source.strides)]
    offset = number(source.offset, 0 not in source.sizes)
    return [source.viewed((), (), 0).handle, offset, *map(Array.index, source.sizes), *strides]


@semantics(ops.DistinctObjects)
def _distinct_objects(op: ops.DistinctObjects, machine: Machine) -> list[Array]:
    if any(first.overlaps(second) for first, second in combinations(map(machine.memref, op.inputs), 2)):
        raise UndefinedBehaviourError("two of its operands overlap")
    return machine.arrays(op.inputs)


# Views.


def _view(*kinds: type[Operation]) -> Callable[[_View], _View]:
    """Registers a function from the first operand to the result, which is then held to its type."""

    def register(function: _View) -> _View:
        @semantics(*kinds)
        def run(op: Operation, machine: Machine) -> Array:
            return function(op, machine.memref(op.operands[0]), machine).as_type(op.result_types[0]).handle

        return function

    return register


@_view(ops.Cast, ops.MemorySpaceCast, ops.AssumeAlignment)
def _cast(op: Operation, source: MemRef, machine: Machine) -> MemRef:
    return source


@_view(ops.SubView)
def _subview(op: ops.SubView, source: MemRef, machine: Machine) -> MemRef:
    slice_ = op.slice
    sizes = machine.shape(slice_.sizes)
    offsets, steps = machine.integers(slice_.offsets, "an offset"), machine.integers(slice_.strides, "a stride")
    require_slice_in_bounds(zip(offsets, sizes, steps, strict=True), source.sizes)
    offset = source.offset + sum(start * stride for start, stride in zip(offsets, source.strides, strict=True))
    kept = slice_.kept_dims
    return source.viewed([sizes[dim] for dim in kept], [source.strides[dim] * steps[dim] for dim in kept], offset)


@_view(ops.ReinterpretCast)
def _reinterpret_cast(op: ops.ReinterpretCast, source: MemRef, machine: Machine) -> MemRef:
    if isinstance(op.source.type, MemRefType) and strided_layout(op.source.type) is None:
        raise UnsupportedError("the layout of its source is not strided")
    offset = machine.integer(op.mixed_offsets[0], "the offset")
    return source.viewed(machine.shape(op.mixed_sizes), machine.integers(op.mixed_strides, "a stride"), offset)


@_view(ops.Transpose)
def _transpose(op: ops.Transpose, source: MemRef, machine: Machine) -> MemRef:
    dims = op.permutation.projected_dims or ()
    return source.viewed([source.sizes[dim] for dim in dims], [source.strides[dim] for dim in dims], source.offset)


def _merged(source: MemRef, dims: Sequence[int]) -> tuple[int, int]:
    """The size and the stride of the one dim that runs over all of these."""
    spanned = [dim for dim in source.spanned_dims if dim in dims]
    for outer, inner in pairwise(spanned):
        if (have := source.strides[outer]) != (want := source.strides[inner] * source.sizes[inner]):
            raise UndefinedBehaviourError(f"dims {outer} and {inner} of the source are not contiguous", [(have, want)])
    return math.prod([source.sizes[dim] for dim in dims]), source.strides[(spanned or dims)[-1]] if dims else 1


@_view(ops.CollapseShape)
def _collapse_shape(op: ops.CollapseShape, source: MemRef, machine: Machine) -> MemRef:
    dims = [_merged(source, group) for group in op.reassociation]
    return source.viewed([size for size, _ in dims], [stride for _, stride in dims], source.offset)


@_view(ops.ExpandShape)
def _expand_shape(op: ops.ExpandShape, source: MemRef, machine: Machine) -> MemRef:
    sizes = machine.shape(op.mixed_output_shape)
    groups = op.reassociation.split(sizes)
    require_shape("the source", source.sizes, [*map(math.prod, groups)])
    strides = [
        it * stride for group, stride in zip(groups, source.strides, strict=True) for it in contiguous_strides(group)
    ]
    return source.viewed(sizes, strides or [1] * len(sizes), source.offset)


@_view(ops.Reshape)
def _reshape(op: ops.Reshape, source: MemRef, machine: Machine) -> MemRef:
    given = machine.memref(op.shape).load()
    given.require_defined("a size")
    sizes, (count, stride) = machine.shape(given.data.tolist()), _merged(source, range(len(source.sizes)))
    if (new_count := math.prod(sizes)) != count:
        raise UndefinedBehaviourError(
            f"the source has {count} elements, and the result {new_count}", [(count, new_count)]
        )
    return source.viewed(sizes, [it * stride for it in contiguous_strides(sizes)], source.offset)


@_view(ops.View)
def _view_of_bytes(op: ops.View, source: MemRef, machine: Machine) -> MemRef:
    element = op.result.memref_type.element
    scalar = element_type_of(element)
    if not isinstance(scalar, literals.Scalar) or scalar.width not in (8, 16, 32, 64):
        raise UnsupportedError(f"how a '{element}' lies in bytes depends on the target")
    sizes, shift = machine.shape(op.mixed_sizes), machine.integer(op.byte_shift, "the shift")
    view = source.viewed(sizes, contiguous_strides(sizes), 0)
    return replace(view, element=element, origin=source.origin + source.offset + shift)
