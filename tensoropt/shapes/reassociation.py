"""Which dims of an expanded shape make up each dim of a collapsed one."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Self, TypeVar

from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.indices import Index

MAX_SIZE = 2**63 - 1

_T = TypeVar("_T")


def size_product(sizes: Sequence[int]) -> int:
    """DYNAMIC if any of the sizes is."""
    return DYNAMIC if DYNAMIC in sizes else math.prod(sizes)


class Reassociation(tuple[tuple[int, ...], ...]):
    """A group of consecutive expanded dims for each collapsed dim. With no groups, the collapsed rank is 0."""

    __slots__ = ()

    def __new__(cls, groups: Iterable[Iterable[int]] = ()) -> Self:
        return super().__new__(cls, map(tuple, groups))

    @classmethod
    def of_lengths(cls, lengths: Iterable[int]) -> Self:
        return cls(range(start, stop) for start, stop in pairwise(accumulate(lengths, initial=0)))

    @classmethod
    def dropping(cls, rank: int, dims: Collection[int], *, joins_next: bool) -> Self:
        """Removes these unit dims. Each joins the next dim that stays, or else the one before, where there is one."""
        kept = [dim for dim in range(rank) if dim not in dims]
        cuts = [dim + 1 for dim in kept[:-1]] if joins_next else kept[1:]
        return cls(range(start, stop) for start, stop in pairwise([0, *cuts, rank] if kept else []))

    @classmethod
    def between(cls, expanded: Shape, collapsed: Shape) -> Self | None:
        """The grouping that collapses one shape into another of lower rank.

        None if there is none, or if the shapes leave open where a dim other than a unit one belongs.
        """
        if len(expanded) <= len(collapsed):
            return None
        if not collapsed:
            return cls() if cls().can_collapse(expanded) else None
        leftmost = _earliest_cuts(expanded, collapsed)
        mirrored = _earliest_cuts(expanded[::-1], collapsed[::-1])
        if leftmost is None or mirrored is None:
            return None
        for left, from_end in zip(leftmost, reversed(mirrored), strict=True):
            low, high = sorted((left, len(expanded) - from_end))
            if any(size != 1 for size in expanded[low:high]):
                return None
        return cls(range(start, stop) for start, stop in pairwise(leftmost))

    def split(self, entries: Sequence[_T]) -> list[tuple[_T, ...]]:
        """One entry for each expanded dim, by group."""
        return [tuple([entries[dim] for dim in group]) for group in self]

    def collapsed_shape(self, expanded: Shape) -> Shape:
        return tuple(map(size_product, self.split(expanded)))

    def can_collapse(self, expanded: Shape) -> bool:
        """Whether a type can hold the collapsed shape. Only dims that may be unit ones collapse to rank 0."""
        if not self:
            return all(size in (1, DYNAMIC) for size in expanded)
        return max(self.collapsed_shape(expanded)) <= MAX_SIZE

    def group_of(self, dim: int) -> int:
        """The collapsed dim that an expanded one is part of."""
        return next(index for index, group in enumerate(self) if dim in group)

    def compose(self, inner: Reassociation) -> Reassociation:
        """The one collapse that does `inner` first, then this."""
        return Reassociation([dim for member in group for dim in inner[member]] for group in self)

    def refinement(self, coarse: Reassociation) -> Reassociation | None:
        """The collapse that remains to be done after this one to arrive at `coarse`, if that is possible."""
        ends = {group[-1]: index + 1 for index, group in enumerate(self)}
        if any(group[-1] not in ends for group in coarse):
            return None
        cuts = [0, *(ends[group[-1]] for group in coarse)]
        return Reassociation(range(start, stop) for start, stop in pairwise(cuts))

    def unit_groups(self, expanded: Shape) -> list[bool]:
        """For each group, whether it only adds unit dims to its collapsed dim."""
        return [len(sizes) - sizes.count(1) <= 1 for sizes in self.split(expanded)]

    def only_adds_unit_dims(self, expanded: Shape) -> bool:
        return all(self.unit_groups(expanded)) if self else all(size == 1 for size in expanded)

    def determines(self, expanded: Shape) -> bool:
        """Whether the run-time collapsed shape fixes the dynamic sizes of `expanded`.

        It does not where a group has two of them, or has one beside a size of 0.
        """
        return all(sizes.count(DYNAMIC) <= (0 not in sizes) for sizes in self.split(expanded))


def direct_groups(
    high: Shape, high_groups: Reassociation, low: Shape, low_groups: Reassociation
) -> Reassociation | None:
    """The collapse of `high` into `low`, given that their groups collapse both into one shape."""
    if not high_groups:
        return Reassociation.between(high, low)
    if not low_groups.determines(low):
        return None
    lengths: list[int] = []
    for many, few in zip(high_groups.split(high), low_groups.split(low), strict=True):
        groups = Reassociation.of_lengths([1] * len(few)) if many == few else Reassociation.between(many, few)
        if groups is None:
            return None
        lengths += map(len, groups)
    return Reassociation.of_lengths(lengths)


def box_of_range(offset: Index, size: Index, extents: Shape) -> Sequence[tuple[Index, Index]] | None:
    """For each of `extents`, the offset and size of the box that holds just that range of its row-major elements."""
    if not isinstance(offset, int) or not isinstance(size, int):
        if sum(extent != 1 for extent in extents) != 1:
            return None
        return [(0, 1) if extent == 1 else (offset, size) for extent in extents]
    if min(extents) <= 0:  # Dynamic or empty.
        return None
    box, is_within_row = [], False
    for extent in reversed(extents):
        offset, start = divmod(offset, extent)
        if is_within_row:
            box.append((start, 1))
        elif start + size < extent:  # As in mlir-opt, a partial row must stop short of the end.
            box.append((start, size))
            is_within_row = True
        elif start == 0 and size % extent == 0:
            box.append((0, extent))
            size //= extent
        else:
            return None
    return box[::-1]


def _earliest_cuts(expanded: Shape, collapsed: Shape) -> list[int] | None:
    """Where each group starts, and the last one stops, when each stops as early as it can."""
    cuts, position = [], 0
    for dim, size in enumerate(collapsed):
        run = _earliest_run(expanded, position, size)
        # Only a dynamic dim can take in the dims that were passed over.
        if run is None or (run.start > position and (dim == 0 or collapsed[dim - 1] != DYNAMIC)):
            return None
        cuts.append(run.start)
        position = run.stop
    if collapsed[-1] != DYNAMIC and any(size != 1 for size in expanded[position:]):
        return None
    return [*cuts, len(expanded)]


def _earliest_run(expanded: Shape, position: int, size: int) -> range | None:
    """Of the runs of dims at or after `position` that collapse to `size`, the longest among the first to end."""
    for stop in range(position + 1, len(expanded) + 1):
        for start in range(position, stop):
            if size_product(expanded[start:stop]) == size:
                return range(start, stop)
    return None
