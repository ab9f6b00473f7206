"""Where the elements of a memref lie in its buffer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from tensoropt.ir.affine.expressions import ONE, ZERO, AffineExpr, BinaryExpr, ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import StridedLayoutAttr
from tensoropt.ir.builtin.types import DYNAMIC, MemRefType, Shape, Type
from tensoropt.shapes.reassociation import Reassociation
from tensoropt.shapes.slices import Slice, static_entries, wrap_index


class StridedLayout(NamedTuple):
    """The element at `indices` lies at `offset + sum(indices * strides)`. Any of the numbers may be DYNAMIC."""

    strides: tuple[int, ...]
    offset: int = 0

    @classmethod
    def contiguous(cls, shape: Shape) -> StridedLayout:
        """The identity layout's. As in MLIR, the strides before a size of 0 are dynamic."""
        return cls(_running_products(1, [size or DYNAMIC for size in shape]))

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.offset, *self.strides

    def applied_to(self, type_: MemRefType, shape: Iterable[int]) -> MemRefType:
        """A type of this layout, with the elements and the memory space of the given one."""
        return MemRefType(shape, type_.element, StridedLayoutAttr(self.strides, self.offset), type_.memory_space)

    def sliced(self, slice_: Slice) -> StridedLayout:
        offset = self.offset
        for start, stride in zip(static_entries(slice_.offsets), self.strides, strict=True):
            step = _product(start, stride)
            offset = DYNAMIC if DYNAMIC in (offset, step) else wrap_index(offset + step)
        steps = static_entries(slice_.strides)
        return StridedLayout(tuple([_product(self.strides[dim], steps[dim]) for dim in slice_.kept_dims]), offset)

    def permuted(self, dims: Sequence[int]) -> StridedLayout:
        return self._replace(strides=tuple([self.strides[dim] for dim in dims]))

    def expanded(self, groups: Reassociation, shape: Shape) -> StridedLayout:
        """`shape` is the expanded one."""
        parts = map(_running_products, self.strides, groups.split(shape))
        return self._replace(strides=tuple([it for part in parts for it in part]) or (1,) * len(shape))

    def collapsed(self, groups: Reassociation, shape: Shape) -> StridedLayout | None:
        """`shape` is the expanded one. None if static numbers show a gap within a group.

        The stride of a unit dim means nothing, and a dynamic dim may turn out to be one.
        """
        strides = []
        for sizes, given in zip(groups.split(shape), groups.split(self.strides), strict=True):
            last = max([dim for dim, size in enumerate(sizes) if size != 1], default=0)
            strides.append(DYNAMIC if last and sizes[last] == DYNAMIC else given[last])
            for size, have, want in zip(sizes[:-1], given, _running_products(strides[-1], sizes), strict=False):
                if size != 1 and have != want and DYNAMIC not in (have, want):
                    return None
        return self._replace(strides=tuple(strides))

    def dropped_dims(self, sizes: Shape, kept: Sequence[int]) -> tuple[int, ...] | None:
        """Which unit dims to omit so that as many of each stride remain as `kept` has: the first, given a choice."""
        spare = {stride: self.strides.count(stride) - kept.count(stride) for stride in self.strides}
        dropped = []
        for dim, (size, stride) in enumerate(zip(sizes, self.strides, strict=True)):
            if size == 1 and spare[stride] > 0:
                spare[stride] -= 1
                dropped.append(dim)
        return tuple(dropped) if len(dropped) + len(kept) == len(sizes) else None

    @property
    def map(self) -> AffineMap:
        """With a symbol for each dynamic number, the offset's first."""
        symbols = count()
        offset, *strides = [SymbolExpr(next(symbols)) if it == DYNAMIC else ConstantExpr(it) for it in self.numbers]
        position = sum([DimExpr(dim) * stride for dim, stride in enumerate(strides)], offset)
        return AffineMap(len(strides), next(symbols), [position])


def _product(first: int, second: int) -> int:
    if 0 in (first, second):
        return 0
    return DYNAMIC if DYNAMIC in (first, second) else wrap_index(first * second)


def _running_products(innermost: int, sizes: Sequence[int]) -> tuple[int, ...]:
    """The strides of dims that lie within each other without gaps."""
    strides = []
    for size in reversed(sizes):
        strides.append(innermost)
        innermost = _product(innermost, size)
    return tuple(reversed(strides))


def layout_map(type_: MemRefType) -> AffineMap:
    layout = type_.layout
    if isinstance(layout, StridedLayoutAttr):
        return StridedLayout(layout.strides, layout.offset).map
    return layout if isinstance(layout, AffineMap) else AffineMap.identity(type_.rank)


def has_identity_layout(type_: MemRefType) -> bool:
    """`strided<[1]>` counts, since its map is the identity."""
    return type_.layout is None or layout_map(type_).is_identity


def strided_layout(type_: Type) -> StridedLayout | None:
    """None unless it is a ranked memref whose layout is linear. MLIR's `getStridesAndOffset`."""
    if not isinstance(type_, MemRefType):
        return None
    layout = type_.layout
    if layout is None:
        return StridedLayout.contiguous(type_.shape)
    if isinstance(layout, StridedLayoutAttr):
        return StridedLayout(layout.strides, layout.offset)
    return _linear_layout(layout) if isinstance(layout, AffineMap) and len(layout.results) == 1 else None


def _linear_layout(map_: AffineMap) -> StridedLayout | None:
    from tensoropt.ir.affine.simplify import simplify

    factors: dict[AffineExpr, AffineExpr] = dict.fromkeys([*map(DimExpr, range(map_.dim_count)), ONE], ZERO)
    pending: list[tuple[AffineExpr, AffineExpr]] = [(simplify(map_.results[0], map_.dim_count, map_.symbol_count), ONE)]
    while pending:
        term, factor = pending.pop()
        match term:
            case DimExpr():
                factors[term] += factor
            case BinaryExpr("+", lhs, rhs):
                pending += (lhs, factor), (rhs, factor)
            case BinaryExpr("*", lhs, rhs):
                pending.append((rhs, factor * lhs) if lhs.is_symbolic else (lhs, factor * rhs))
            case BinaryExpr():
                return None
            case _:
                factors[ONE] += term * factor
    *strides, offset = [it.value if isinstance(it, ConstantExpr) else DYNAMIC for it in factors.values()]
    return StridedLayout(tuple(strides), offset)


def with_canonical_layout(type_: MemRefType) -> MemRefType:
    """With no layout where that is the same as its own, and otherwise with a simplified map."""
    from tensoropt.ir.affine.simplify import simplify_map

    map_ = layout_map(type_)
    if len(map_.results) > 1 or (not type_.shape and map_.results not in ((), (ZERO,))):
        return type_
    map_ = simplify_map(map_)
    # MLIR numbers the symbols for the identity layout's strides from the innermost.
    symbols = count()
    position: AffineExpr = ZERO
    for dim, stride in reversed([*enumerate(StridedLayout.contiguous(type_.shape).strides)]):
        position += DimExpr(dim) * (SymbolExpr(next(symbols)) if stride == DYNAMIC else stride)
    is_implied = (
        map_.is_identity or map_.results == simplify_map(AffineMap(type_.rank, next(symbols), [position])).results
    )
    return MemRefType(type_.shape, type_.element, None if is_implied else map_, type_.memory_space)
