"""The tiling interface: how an op computes a box of its iterations, or a slice of a result.

A dialect's `tiling` module registers a subclass for its ops: `tiling_for.register(Pad, PadTiling)`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, singledispatch
from typing import Any, Generic, NamedTuple, TypeVar

from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import DIALECT_PACKAGES, load_dialect
from tensoropt.ir.values import Value
from tensoropt.rewrite.bounds import Bounds
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.tiles import Steps, Tile

EqualDims = Sequence[Sequence[DimOf]]  # Groups, in each of which all dims have one size.

_Op = TypeVar("_Op", bound=Operation)


class Tiled(NamedTuple):
    """What computes one tile."""

    ops: Sequence[Operation]  # Those that a handle to the tiled op holds.
    values: Sequence[Value]  # The tile of each result.
    slices: Sequence[Operation]  # The new slices of the operands, through which their producers can be fused.


class Tileable(Generic[_Op]):
    """An op seen as a nest of loops, each from 0 in steps of 1.

    Callers ask for an objection first. The methods that take a rewriter insert ops where it stands, and cannot fail.
    """

    def __init__(self, op: _Op) -> None:
        self.op = op

    @property
    def loop_count(self) -> int:
        raise NotImplementedError

    @property
    def static_loop_sizes(self) -> Shape:
        return (DYNAMIC,) * self.loop_count

    @property
    def reduction_loops(self) -> Sequence[int]:
        """The others are parallel."""
        return ()

    @property
    def equal_dims(self) -> EqualDims:
        """What the op needs of the sizes of its operands, and its tiles no longer say."""
        return ()

    def loop_start(self, rewriter: Rewriter) -> Index:
        """0, as a number or a value."""
        return 0

    def loop_sizes(self, rewriter: Rewriter) -> list[Index]:
        raise NotImplementedError

    # One tile of the iterations.

    def objection(self, steps: Steps, order: Sequence[int]) -> Skip | None:
        """Why tiles cut like this, run one after another by loops nested in that order, might not do what it does."""
        return None

    def objection_to_threads(self, steps: Steps) -> Skip | None:
        """Why those tiles might not, if they ran at the same time."""
        return self.objection(steps, range(self.loop_count))

    def changes_rounding(self, steps: Steps, order: Sequence[int]) -> bool:
        """Whether those loops add up floats in another order."""
        return False

    def partitions(self, number: int, steps: Steps) -> bool:
        """Whether each element of that result lies in exactly one tile."""
        return self.objection_to_threads(steps) is None

    def tiled(self, tile: Tile, rewriter: Rewriter) -> Tiled:
        raise NotImplementedError

    def result_slice(self, number: int, tile: Tile, rewriter: Rewriter) -> Slice:
        """Where the tile's value lands in that result. By default the loops are the result's dims."""
        return Slice.of(tile.offsets, tile.sizes)

    # One slice of a result. Its strides are 1, it drops no dim, and `steps` says how it cuts each dim.

    def objection_to_slice(self, number: int, steps: Steps) -> Skip | None:
        """Why such a slice of that result cannot be computed on its own."""
        return self.objection_to_threads(steps)

    def tile_for_slice(self, number: int, part: Slice, steps: Steps, rewriter: Rewriter) -> Tile:
        """The iterations that compute it. By default the loops are the result's dims."""
        return Tile(part.offsets, part.sizes, steps, idle_dims(part))

    def computed_slice(self, number: int, part: Slice, steps: Steps, rewriter: Rewriter) -> Tiled:
        """Its `values[number]` is that slice."""
        return self.tiled(self.tile_for_slice(number, part, steps, rewriter), rewriter)


def idle_dims(part: Slice) -> frozenset[int]:
    return frozenset([dim for dim, size in enumerate(part.sizes) if may_be_idle(size)])


def may_be_idle(size: Index) -> bool:
    """Whether it is 0, or may be because it comes from a size that is kept from falling below 0, as a thread's is."""
    if (number := known_int(size)) is not None:
        return number == 0
    bounds = Bounds()
    bounds.of(size)
    return bounds.has_maximum and not bounds.is_at_most(1, size)


@singledispatch
def tiling_for(op: Operation) -> Tileable[Any] | None:
    """What a dialect registers to answer `as_tileable`."""
    return None


def as_tileable(op: Operation) -> Tileable[Any] | None:
    _load_implementations()
    return tiling_for(op)


@cache
def _load_implementations() -> None:
    """Of every dialect, since an op's tiles may need the ops of a later one: a pad's need `scf.if`."""
    for dialect in DIALECT_PACKAGES:
        load_dialect(dialect, "tiling")
