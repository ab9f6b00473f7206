"""Looks down a chain of `insert_slice` ops for the one that last wrote some part of a tensor."""

from __future__ import annotations

from typing import NamedTuple

from tensoropt.dialects.tensor.ops import InsertSlice
from tensoropt.ir.values import Value
from tensoropt.shapes.slices import Box, Slice, are_apart, hull


class _Run(NamedTuple):
    """`length` consecutive inserts, which start from `base` and write nothing outside `box`."""

    base: Value
    length: int
    box: Box


class InsertChains:
    """Remembers runs of 1, 3, 7, ... inserts, so that a search passes a long chain in a few steps.

    A run is a fact about values: its result equals its base outside its box. Rewrites keep that true.
    """

    def __init__(self) -> None:
        self._runs: dict[Value, _Run] = {}

    def origin(self, tensor: Value, part: Slice) -> Value:
        """The earliest tensor in the chain that provably has the same elements in `part`."""
        self._summarize(tensor)
        box, seen = part.box, set()
        while (insert := _link(tensor)) is not None and tensor not in seen:
            seen.add(tensor)
            run = self._runs.get(tensor)
            if run is not None and run.base.block is not None and are_apart(run.box, box):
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
            run = _Run(insert.dest, 1, insert.slice.box)
            if (near := runs.get(run.base)) and (far := runs.get(near.base)) and near.length == far.length:
                run = _Run(far.base, 2 * far.length + 1, hull(run.box, near.box, far.box))
            runs[result] = run


def _link(tensor: Value) -> InsertSlice | None:
    insert = tensor.producer(InsertSlice)
    return insert if insert is not None and not insert.slice.dropped else None
