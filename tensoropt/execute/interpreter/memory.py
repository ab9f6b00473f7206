"""Memory at run time: buffers, and the strided views through which ops reach them.

A value of memref type is a scalar Array that holds a MemRef. Semantics get it from `machine.memref(value)`, and use
`read` and `write` for some elements, or `load` and `store` for all. Those check bounds and lifetimes.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from tensoropt.execute.interpreter import literals
from tensoropt.execute.interpreter.arrays import UNDEFINED, Array, Data, compact, grid
from tensoropt.execute.interpreter.faults import (
    DivergenceError,
    UndefinedBehaviourError,
    UnsupportedError,
    require_in_bounds,
    require_shape,
)
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.elements import element_size
from tensoropt.ir.builtin.types import DYNAMIC, BaseMemRefType, MemRefType, Shape, Type, VectorType, element_type_of
from tensoropt.shapes.strided_layout import layout_map, strided_layout

if TYPE_CHECKING:
    from tensoropt.execute.interpreter.machine import Machine

Storage = Literal["heap", "stack", "global"]

_GAP = 2  # In elements, wherever a dynamic stride or offset leaves room for one.


class Buffer:
    """One allocation: a row of scalars, all undefined at first."""

    def __init__(self, count: int, scalar: Type, storage: Storage, machine: Machine) -> None:
        self.machine = machine
        self.scalar = scalar
        self.storage = storage
        self.contents = machine.writable(literals.zeros(machine.shape([count]), scalar, UNDEFINED))
        self.end: str | None = None  # What ended its life.
        self.protection: str | None = None  # Why it must not be written.

    def require_live(self) -> None:
        if self.end is not None:
            raise UndefinedBehaviourError(f"the buffer {self.end}")

    def free(self) -> None:
        if self.machine.has_lanes:
            raise DivergenceError
        self.require_live()
        if self.storage != "heap":
            raise UndefinedBehaviourError(f"a {self.storage} buffer cannot be deallocated")
        self.end = "was deallocated"


@dataclass(frozen=True, eq=False)
class MemRef:
    """The element at `indices` is number `offset + sum(indices * strides)`, counted from `origin` in the buffer.

    An element that is a vector adds its dims to the end of whatever is read or written.
    """

    buffer: Buffer
    element: Type
    sizes: Shape
    strides: Shape
    offset: int = 0
    origin: int = 0  # In the buffer's scalars.

    @staticmethod
    def allocate(
        type_: BaseMemRefType,
        sizes: Shape,
        machine: Machine,
        storage: Storage = "heap",
        *,
        symbols: Sequence[int] | None = None,
        with_gaps: bool = False,
    ) -> MemRef:
        """Without the `symbols` of its layout, what the type leaves open is contiguous, or else `with_gaps`."""
        strides, offset = _choose_layout(type_, sizes, symbols, _GAP * with_gaps)
        reaches = [(size - 1) * stride for size, stride in zip(sizes, strides, strict=True)]
        first = min(0, offset + sum(it for it in reaches if it < 0))
        count = 0 if 0 in sizes else offset + sum(it for it in reaches if it > 0) + 1 - first
        width = math.prod(_inner_shape(type_.element))
        buffer = Buffer(count * width, _scalar_of(type_.element), storage, machine)
        if storage == "stack":
            machine.memory.stack.append(buffer)
        return MemRef(buffer, type_.element, sizes, strides, offset, -first * width)

    @staticmethod
    def holding(
        contents: Array, type_: BaseMemRefType, machine: Machine, storage: Storage = "heap", *, with_gaps: bool = False
    ) -> MemRef:
        sizes = contents.shape[: len(contents.shape) - len(_inner_shape(type_.element))]
        memref = MemRef.allocate(type_, sizes, machine, storage, with_gaps=with_gaps)
        memref._scatter(memref._all_places(), contents)
        return memref

    @property
    def handle(self) -> Array:
        """As the value of an op's result."""
        return Array(np.array(self, object))

    def viewed(self, sizes: Sequence[int], strides: Sequence[int], offset: int) -> MemRef:
        return replace(self, sizes=tuple(sizes), strides=tuple(strides), offset=offset)

    def as_type(self, type_: Type) -> MemRef:
        """Holds it to what the type promises. A stride that leads to no other element becomes the type's."""
        if not isinstance(type_, MemRefType):
            return self
        require_shape("the memref", self.sizes, type_.shape)
        if (layout := strided_layout(type_)) is None:
            return self
        strides = [have if want == DYNAMIC else want for have, want in zip(self.strides, layout.strides, strict=True)]
        offset = self.offset if layout.offset == DYNAMIC else layout.offset
        numbers = [(f"stride {dim}", self.strides[dim], strides[dim]) for dim in self.spanned_dims]
        for what, have, want in [*numbers, ("the offset", self.offset, offset)] if 0 not in self.sizes else ():
            if have != want:
                raise UndefinedBehaviourError(f"{what} is {have}, not {want}", [(have, want)])
        return self.viewed(self.sizes, strides, offset)

    @property
    def spanned_dims(self) -> list[int]:
        """Those whose stride matters."""
        return [dim for dim, size in enumerate(self.sizes) if size > 1] if 0 not in self.sizes else []

    @property
    def may_overlap_itself(self) -> bool:
        reach = 0
        for stride, size in sorted((abs(self.strides[dim]), self.sizes[dim]) for dim in self.spanned_dims):
            if stride <= reach:
                return True
            reach += stride * (size - 1)
        return False

    def overlaps(self, other: MemRef) -> bool:
        return self.buffer is other.buffer and bool(np.isin(self._all_places(), other._all_places()).any())

    def coincides_with(self, other: MemRef) -> bool:
        return self.buffer is other.buffer and np.array_equal(self._all_places(), other._all_places())

    def read(self, indices: Sequence[Data | int]) -> Array:
        """The indices, one for each dim, broadcast together to the shape of the result."""
        if (place := self._lone_place(indices)) is not None:
            contents = self.buffer.contents
            return Array(contents.data[place, ...].copy(), contents.flaws_or_sound()[place] or None)
        return self._gather(self._places(indices))

    def write(self, indices: Sequence[Data | int], values: Array) -> None:
        """Of two values for one element, the later counts."""
        self._require_writable()
        if (place := self._lone_place(indices)) is not None:
            self.buffer.contents[place,] = values
        else:
            self._scatter(self._places(indices), values)

    def load(self) -> Array:
        """A copy of all its elements."""
        return self._gather(self._all_places())

    def store(self, values: Array) -> None:
        require_shape("the source", values.shape, (*self.sizes, *_inner_shape(self.element)))
        if 0 not in self.sizes:
            self._require_writable()
            self._scatter(self._all_places(), values)

    def final_contents(self) -> Array:
        """As a caller finds them."""
        if self.buffer.end is None:
            return self.load()
        return literals.zeros((*self.sizes, *_inner_shape(self.element)), _scalar_of(self.element), UNDEFINED)

    def _require_writable(self) -> None:
        if self.buffer.machine.has_lanes:
            raise DivergenceError
        if self.buffer.protection is not None:
            raise UndefinedBehaviourError(f"the buffer {self.buffer.protection}, and must not be written")

    @property
    def _is_of_bytes(self) -> bool:
        """Whether a `memref.view` has made each scalar of several of the buffer's."""
        return _scalar_of(self.element) is not self.buffer.scalar

    def _all_places(self) -> Data:
        self.buffer.machine.allocate(self.sizes)
        return self._places(grid([range(size) for size in self.sizes]))

    def _lone_place(self, indices: Sequence[Data | int]) -> int | None:
        """A short cut for loops: the place of one scalar. None for any other access, and for one at fault."""
        if self.element is not self.buffer.scalar or self.buffer.end is not None:
            return None
        place = self.origin + self.offset
        for index, size, stride in zip(indices, self.sizes, self.strides, strict=True):
            if getattr(index, "ndim", 0) or not 0 <= (number := int(index)) < size:
                return None
            place += number * stride
        return place if 0 <= place < len(self.buffer.contents.data) else None

    def _places(self, indices: Sequence[Data | int]) -> Data:
        """In the buffer, with further dims for the parts of an element."""
        arrays = [np.asarray(index) for index in indices]
        shape, inner = np.broadcast_shapes(*[it.shape for it in arrays]), _inner_shape(self.element)
        if self._is_of_bytes:
            inner += (element_size(_scalar_of(self.element)),)
        self.buffer.machine.allocate(shape + inner, cost=4)
        if 0 in shape:
            return np.zeros(shape + inner, np.int64)
        self.buffer.require_live()
        spans = [(int(it.min()), int(it.max())) for it in map(compact, arrays)]
        require_in_bounds([(*span, size) for span, size in zip(spans, self.sizes, strict=True)])
        # Python's ints do not wrap, so the bounds are settled in those.
        ends = [sorted((low * stride, high * stride)) for (low, high), stride in zip(spans, self.strides, strict=True)]
        width, count = math.prod(inner), self.buffer.contents.data.size
        first, last = [self.origin + (self.offset + sum(it[side] for it in ends)) * width for side in (0, 1)]
        if first < 0 or last + width > count:
            raise UndefinedBehaviourError(
                f"the view reaches outside its buffer of {count} scalars",
                [(first, 0) if first < 0 else (last + width, count)],
            )
        places = np.full(shape, first)
        for index, stride, (low, high) in zip(arrays, self.strides, spans, strict=True):
            if low != high:
                places += (index.astype(np.int64) - (low if stride > 0 else high)) * (stride * width)
        return np.add.outer(places, np.arange(width).reshape(inner)) if inner else places

    def _gather(self, places: Data) -> Array:
        found = self.buffer.contents[places.reshape(-1),].reshape(places.shape)
        if self._is_of_bytes:
            data = literals.from_bytes(found.data.astype(np.int8).tobytes(), literals.scalar_of(self.element))
            found = Array(data.reshape(places.shape[:-1]), found.flaws_or_sound().max(-1))
        return found if found.worst_flaw else Array(found.data)

    def _scatter(self, places: Data, values: Array) -> None:
        if self._is_of_bytes:
            values = values.broadcast(places.shape[:-1])
            raw = np.frombuffer(literals.to_bytes(values.data, literals.scalar_of(self.element)), np.int8)
            values = Array(raw.reshape(places.shape), values.flaws_or_sound()[..., None])
        self.buffer.contents[places.reshape(-1),] = values.broadcast(places.shape).reshape([-1])


class Memory:
    """What one run keeps besides its values."""

    def __init__(self) -> None:
        self.stack: list[Buffer] = []
        self.globals: dict[str, tuple[MemRef, Array]] = {}  # Those that it has used, each with its first contents.
        self.tensor_buffers: dict[Array, MemRef] = {}  # Between `to_tensor` and `to_buffer`.

    def release_stack(self, depth: int) -> None:
        while len(self.stack) > depth:
            self.stack.pop().end = "is out of scope"


def _inner_shape(element: Type) -> Shape:
    if not isinstance(element, VectorType):
        return ()
    if element.scalable_dims:
        raise UnsupportedError(f"a '{element}' has no fixed size in memory")
    return element.shape


def _scalar_of(element: Type) -> Type:
    return element if isinstance(element, BaseMemRefType) else element_type_of(element)


def contiguous_strides(sizes: Shape) -> Shape:
    return tuple([math.prod(sizes[dim + 1 :]) for dim in range(len(sizes))])


def _choose_layout(type_: BaseMemRefType, sizes: Shape, symbols: Sequence[int] | None, gap: int) -> tuple[Shape, int]:
    """Strides and an offset. No op can tell a layout that is not strided from the identity."""
    layout = strided_layout(type_)
    if not isinstance(type_, MemRefType) or type_.layout is None or layout is None:
        return contiguous_strides(sizes), 0
    if symbols:
        return _evaluated(layout_map(type_), symbols)
    strides = list(layout.strides)
    # A dynamic stride clears the dims after it, and any before it whose static stride is too small to clear it.
    for dim in reversed([dim for dim, stride in enumerate(strides) if stride == DYNAMIC]):
        extent = _extent(sizes[dim + 1 :], strides[dim + 1 :]) + gap
        if any(0 < strides[it] < extent * sizes[dim] and sizes[it] > 1 for it in range(dim)):
            extent = _extent(sizes, strides) + gap
        strides[dim] = extent
    return tuple(strides), gap if layout.offset == DYNAMIC else layout.offset


def _extent(sizes: Sequence[int], strides: Sequence[int]) -> int:
    return max([abs(stride) * size for size, stride in zip(sizes, strides, strict=True) if stride != DYNAMIC] + [1])


def _evaluated(map_: AffineMap, symbols: Sequence[int]) -> tuple[Shape, int]:
    """The strides and the offset of a linear map."""
    dims = range(map_.dim_count)
    found = [map_.evaluate([*[int(dim == moved) for dim in dims], *symbols])[0] for moved in (None, *dims)]
    offset, *moved_once = [it or 0 for it in found]
    return tuple([it - offset for it in moved_once]), offset
