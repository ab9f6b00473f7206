"""Looks down a chain of `insert_slice` ops for the one that last wrote some part of a tensor."""

from __future__ import annotations

from typing import NamedTuple

from tensoropt.dialects.tensor.ops import InsertSlice
from tensoropt.ir.values import Value
from tensoropt.shapes.slices import Slice

# For each dim, the least and the greatest position, where static entries give them.
_Box = tuple[tuple[int, int] | None, ...]


class _Run(NamedTuple):
    """`length` consecutive inserts, which start from `base` and write nothing outside `box`."""

    base: Value
    length: int
    box: _Box


class InsertChains:
    """Remembers runs of 1, 3, 7, ... inserts, so that a search passes a long chain in a few steps.

    A run is a fact about values: its result equals its base outside its box. Rewrites keep that true.
    """

    def __init__(self) -> None:
        self._runs: dict[Value, _Run] = {}

    def origin(self, tensor: Value, part: Slice) -> Value:
        """The earliest tensor in the chain that provably has the same elements in `part`."""
        self._summarize(tensor)
        box, seen = _box_of(part), set()
        while (insert := _link(tensor)) is not None and tensor not in seen:
            seen.add(tensor)
            run = self._runs.get(tensor)
            if run is not None and run.base.block is not None and _are_apart(run.box, box):
                tensor = run.base
            elif insert.slice.is_disjoint_from(part):
                tensor = insert.dest
            else:
                break
        return tensor

    def _summarize(self, tensor: Value) -> None:
        runs = self._runs
        pending: dict[Value, InsertSlice] = {}
        while tensor not in runs and tensor not in pending and (insert := _link(tensor)) is not None:
            pending[tensor] = insert
            tensor = insert.dest
        for result, insert in reversed(pending.items()):
            run = _Run(insert.dest, 1, _box_of(insert.slice))
            if (near := runs.get(run.base)) and (far := runs.get(near.base)) and near.length == far.length:
                run = _Run(far.base, 2 * far.length + 1, _hull(run.box, near.box, far.box))
            runs[result] = run


def _link(tensor: Value) -> InsertSlice | None:
    insert = tensor.producer(InsertSlice)
    return insert if insert is not None and not insert.slice.dropped else None


def _box_of(part: Slice) -> _Box:
    return tuple(map(part.extent, range(part.rank)))


def _hull(*boxes: _Box) -> _Box:
    return tuple(
        [
            None if None in extents else (min(low for low, _ in extents), max(high for _, high in extents))
            for extents in zip(*boxes, strict=True)
        ]
    )


def _are_apart(first: _Box, second: _Box) -> bool:
    return any(a and b and (a[1] < b[0] or b[1] < a[0]) for a, b in zip(first, second, strict=True))
