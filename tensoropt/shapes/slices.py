"""The mathematics of a slice: which elements of a tensor it selects, and in what shape."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.indices import Index, known_int
from tensoropt.shapes.arithmetic import S0, S1, S2, IndexArithmetic

_PRODUCT = S0 * S1
_MULTIPLY_ADD = _PRODUCT + S2

# For each dim, the least and the greatest position, where static entries give them.
Box = tuple[tuple[int, int] | None, ...]


class Slice(NamedTuple):
    """Along each dim of a tensor, the positions `offset + i * stride` for `i < size`.

    `dropped` lists the dims, each of static size 1, that the shape of the selected part omits. The types of an op
    imply them only until one more size becomes 1, so a rewrite carries them along and never derives them again.
    """

    offsets: tuple[Index, ...]
    sizes: tuple[Index, ...]
    strides: tuple[Index, ...]
    dropped: tuple[int, ...] = ()

    @classmethod
    def of(
        cls,
        offsets: Iterable[Index],
        sizes: Iterable[Index],
        strides: Iterable[Index] | None = None,
        dropped: Iterable[int] = (),
    ) -> Slice:
        """The strides are 1 by default."""
        sizes = tuple(sizes)
        return cls(tuple(offsets), sizes, (1,) * len(sizes) if strides is None else tuple(strides), tuple(dropped))

    @property
    def rank(self) -> int:
        """Of the tensor that is sliced."""
        return len(self.sizes)

    @property
    def kept_dims(self) -> list[int]:
        """For each dim of the part, the dim of the tensor along which it runs."""
        return [dim for dim in range(len(self.sizes)) if dim not in self.dropped]

    @property
    def kept_sizes(self) -> list[Index]:
        return [size for dim, size in enumerate(self.sizes) if dim not in self.dropped]

    @property
    def shape(self) -> Shape:
        """Of the part."""
        return static_entries(self.kept_sizes if self.dropped else self.sizes)

    @property
    def has_zero_offsets(self) -> bool:
        return all(known_int(offset) == 0 for offset in self.offsets)

    @property
    def has_unit_strides(self) -> bool:
        return all(known_int(stride) == 1 for stride in self.strides)

    @property
    def repeats_elements(self) -> bool:
        """Whether a stride is known to be 0 where the size may exceed 1."""
        return any(
            known_int(stride) == 0 and known_int(size) not in (0, 1)
            for size, stride in zip(self.sizes, self.strides, strict=True)
        )

    @property
    def keeps_order(self) -> bool:
        """Whether the stride is 1 wherever the size may exceed 1."""
        return all(
            known_int(stride) == 1 or known_int(size) in (0, 1)
            for size, stride in zip(self.sizes, self.strides, strict=True)
        )

    def without_dropped_dims(self) -> Slice:
        """The same selection from a tensor that lacks those dims."""
        kept = self.kept_dims
        offsets, sizes, strides = [tuple([entries[dim] for dim in kept]) for entries in self[:3]]
        return Slice(offsets, sizes, strides)

    def with_shape(self, shape: Shape) -> Slice:
        """With the static sizes of a shape of the part in place of its own."""
        sizes = list(self.sizes)
        for dim, size in zip(self.kept_dims, shape, strict=True):
            if size != DYNAMIC:
                sizes[dim] = size
        return self._replace(sizes=tuple(sizes))

    @property
    def entries(self) -> tuple[Index, ...]:
        """Equal for two slices that are written alike."""
        return self.offsets + self.sizes + self.strides

    def covers(self, shape: Shape) -> bool:
        """Whether it provably is the whole of a tensor of that shape, in order."""
        return (
            DYNAMIC not in shape
            and tuple(map(known_int, self.sizes)) == shape
            and self.has_zero_offsets
            and self.has_unit_strides
        )

    def in_bounds(self, shape: Shape) -> bool:
        """Whether the verifier accepts it as a slice of that shape. Only static entries count."""
        offsets, sizes = static_entries(self.offsets), static_entries(self.sizes)
        return not (sign_fault(offsets, sizes) or bounds_fault(shape, offsets, sizes, static_entries(self.strides)))

    def is_disjoint_from(self, other: Slice) -> bool:
        """Whether, along some dim, static entries put one wholly before the other."""
        for dim in range(self.rank):
            mine, theirs = self.extent(dim), other.extent(dim)
            if mine and theirs and (mine[1] < theirs[0] or theirs[1] < mine[0]):
                return True
        return False

    def extent(self, dim: int) -> tuple[int, int] | None:
        """Its least and greatest position along a dim, if static. They may be out of order where it is empty."""
        offset, size, stride = self.offsets[dim], self.sizes[dim], self.strides[dim]
        if not (isinstance(offset, int) and isinstance(size, int) and isinstance(stride, int)):
            return None
        last = offset + (size - 1) * stride
        return (last, offset) if size and stride < 0 else (offset, last)

    @property
    def box(self) -> Box:
        return tuple(map(self.extent, range(self.rank)))

    def offsets_after(self, skipped: Sequence[Index], arithmetic: IndexArithmetic[Any]) -> list[Index]:
        """Where it is once it has passed that many elements along each dim."""
        return [
            arithmetic.apply(S0 + S1, [count, offset])
            if arithmetic.constant(stride) == 1
            else arithmetic.apply(S0 * S2 + S1, [count, offset, stride])
            for count, offset, stride in zip(skipped, self.offsets, self.strides, strict=True)
        ]

    def compose(self, inner: Slice, arithmetic: IndexArithmetic[Any]) -> Slice:
        """The one slice that selects what `inner` selects from this one's part."""
        offsets, sizes, strides = list(self.offsets), list(self.sizes), list(self.strides)
        kept = self.kept_dims
        for dim, offset, size, stride in zip(kept, inner.offsets, inner.sizes, inner.strides, strict=True):
            offsets[dim] = arithmetic.apply(_MULTIPLY_ADD, [offset, strides[dim], offsets[dim]])
            sizes[dim] = size
            strides[dim] = arithmetic.apply(_PRODUCT, [stride, strides[dim]])
        dropped = sorted([*self.dropped, *[kept[dim] for dim in inner.dropped]])
        return Slice(tuple(offsets), tuple(sizes), tuple(strides), tuple(dropped))


def hull(*boxes: Box) -> Box:
    return tuple(
        [
            None if None in extents else (min(low for low, _ in extents), max(high for _, high in extents))
            for extents in zip(*boxes, strict=True)
        ]
    )


def are_apart(first: Box, second: Box) -> bool:
    return any(a and b and (a[1] < b[0] or b[1] < a[0]) for a, b in zip(first, second, strict=True))


def static_entries(indices: Iterable[Index]) -> tuple[int, ...]:
    return tuple([index if isinstance(index, int) else DYNAMIC for index in indices])


def dropped_dims(
    sizes: Shape, shape: Shape, may_become: Callable[[int, int], bool] | None = None
) -> tuple[int, ...] | None:
    """Which unit dims of `sizes` to omit to get `shape`: the first ones, given a choice. None if none will do.

    `may_become` further limits which dim of the shape a dim of the sizes may be.
    """
    if sizes == shape:
        return ()
    dropped, unmatched = [], len(shape)
    for dim in range(len(sizes) - 1, -1, -1):
        if unmatched and sizes[dim] == shape[unmatched - 1] and (may_become is None or may_become(dim, unmatched - 1)):
            unmatched -= 1
        elif sizes[dim] == 1:
            dropped.append(dim)
        else:
            return None
    return None if unmatched else tuple(dropped[::-1])


def wrap_index(number: int) -> int:
    """As 64-bit arithmetic leaves it."""
    return (number - DYNAMIC) % 2**64 + DYNAMIC


def sign_fault(offsets: Shape, sizes: Shape) -> str | None:
    """The verifier's complaint about a negative static entry."""
    for what, entries in ("offsets", offsets), ("sizes", sizes):
        for entry in entries:
            if DYNAMIC < entry < 0:
                return f"expected {what} to be non-negative, but got {entry}"
    return None


def bounds_fault(shape: Shape, offsets: Shape, sizes: Shape, strides: Shape) -> str | None:
    """The verifier's complaint about static entries that reach past the end of `shape`, even in an empty slice."""
    for dim, extent in enumerate(shape):
        if extent == DYNAMIC:
            continue
        offset, size, stride = offsets[dim], sizes[dim], strides[dim]
        if offset >= extent:
            return f"offset {dim} is out-of-bounds: {offset} >= {extent}"
        if DYNAMIC not in (offset, size, stride) and (last := wrap_index(offset + (size - 1) * stride)) >= extent:
            return f"slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"
    return None
