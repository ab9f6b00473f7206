"""How a tiled layout changes when it moves through a transpose, a reshape or a nest of loops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from tensoropt.ir.affine.expressions import AffineExpr, DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.indices import Index, known_int
from tensoropt.shapes.arithmetic import S0, S1, IndexArithmetic
from tensoropt.shapes.reassociation import Reassociation
from tensoropt.shapes.tiled_layout import TiledLayout

_T = TypeVar("_T")
_TILE_COUNT = S0.ceildiv(S1)


def inverse(permutation: Sequence[int]) -> list[int]:
    return sorted(range(len(permutation)), key=permutation.__getitem__)


class Packing(NamedTuple):
    """A tiled layout as an op spells it: a tile may be a value, and an identity `outer_dims_perm` may be empty."""

    rank: int  # Of the plain tensor.
    tiled_dims: tuple[int, ...] = ()
    tiles: tuple[Index, ...] = ()
    outer_dims_perm: tuple[int, ...] = ()

    @property
    def outer_order(self) -> tuple[int, ...]:
        return self.outer_dims_perm or tuple(range(self.rank))

    @property
    def layout(self) -> TiledLayout:
        """With the tile sizes that constant ops give."""
        sizes = [DYNAMIC if size is None else size for size in map(known_int, self.tiles)]
        return TiledLayout(self.tiled_dims, tuple(sizes), self.outer_order)

    @property
    def is_trivial(self) -> bool:
        return not self.tiled_dims and not self.outer_dims_perm

    @property
    def plain_dims(self) -> tuple[int, ...]:
        """For each packed dim, the plain one that it is part of."""
        return self.outer_order + self.tiled_dims

    @property
    def split_order(self) -> list[int]:
        """The packed dims in the order of the plain tensor's elements: each tile follows its outer dim."""
        return sorted(range(len(self.plain_dims)), key=self.plain_dims.__getitem__)

    @property
    def split_groups(self) -> Reassociation:
        """From the dims in `split_order` to the plain ones."""
        return Reassociation.of_lengths([1 + (dim in self.tiled_dims) for dim in range(self.rank)])

    def packed_entries(self, outer: Sequence[_T], inner: Sequence[_T]) -> list[_T]:
        """One for each packed dim, from one for each plain dim and one for each tile."""
        return [*[outer[dim] for dim in self.outer_order], *inner]

    def packed_sizes(self, plain: Sequence[Index], arithmetic: IndexArithmetic[Any]) -> list[Index]:
        counts = list(plain)
        for dim, tile in zip(self.tiled_dims, self.tiles, strict=True):
            counts[dim] = arithmetic.apply(_TILE_COUNT, [counts[dim], tile])
        return self.packed_entries(counts, self.tiles)

    def covered_sizes(self, outer: Sequence[Index], arithmetic: IndexArithmetic[Any]) -> list[Index]:
        """The plain sizes, if all tiles are full, from those of the packed tensor's outer dims."""
        sizes = [outer[position] for position in inverse(self.outer_order)]
        for dim, tile in zip(self.tiled_dims, self.tiles, strict=True):
            sizes[dim] = arithmetic.apply(S0 * S1, [sizes[dim], tile])
        return sizes

    def with_plain_dims(self, dims: Sequence[int]) -> Packing:
        """Gives the same packed tensor from a plain one in which dim d is at `dims[d]`."""
        tiled, outer = [tuple([dims[dim] for dim in its]) for its in (self.tiled_dims, self.outer_order)]
        return Packing(self.rank, tiled, self.tiles, outer)

    def with_packed_dims(self, permutation: Sequence[int]) -> Packing | None:
        """Gives that transpose of the packed tensor. None if it mixes outer dims with tiles."""
        outer, inner = permutation[: self.rank], [position - self.rank for position in permutation[self.rank :]]
        if any(position < 0 for position in inner):
            return None
        tiled, tiles = tuple([self.tiled_dims[at] for at in inner]), tuple([self.tiles[at] for at in inner])
        return Packing(self.rank, tiled, tiles, tuple([self.outer_order[at] for at in outer]))

    def expanded(self, groups: Reassociation, shape: Shape) -> tuple[Packing, Reassociation] | None:
        """The packing of an expansion of the plain tensor to `shape`, and the groups that collapse its result to ours.

        A tile goes to the innermost dim of its group that is not a unit one. None unless it provably divides that.
        """
        tiled = [([dim for dim in groups[it] if shape[dim] != 1] or groups[it])[-1] for it in self.tiled_dims]
        outer = [dim for it in self.outer_dims_perm for dim in groups[it]]
        packing = Packing(len(shape), tuple(tiled), self.tiles, tuple(outer))
        lengths = self.packed_entries([*map(len, groups)], [1] * len(tiled))
        return (packing, Reassociation.of_lengths(lengths)) if packing.layout.has_only_full_tiles(shape) else None

    def collapsed(self, groups: Reassociation) -> Packing | None:
        """The packing of a collapse of the plain tensor. None unless all tiled dims end their groups, in order.

        Its result is a collapse of ours if no group that merges dims has a partial tile.
        """
        tiled = [groups.group_of(dim) for dim in self.tiled_dims] if groups else []
        if tuple([groups[it][-1] for it in tiled]) != self.tiled_dims or self.outer_order != (*range(self.rank),):
            return None
        return Packing(len(groups), tuple(tiled), self.tiles)

    def reshape_groups(self, plain: Shape, packed: Shape) -> Reassociation | None:
        """The groups that collapse the packed shape to the plain one, if that keeps each element where it belongs."""
        groups = Reassociation.between(packed, plain)
        if groups is None:
            return None
        members = [(dim, position) for dim, group in enumerate(groups) for position in group]
        return groups if all(packed[at] == 1 or self.plain_dims[at] == dim for dim, at in members) else None


class LoopPacking(NamedTuple):
    """Splits some loops of a structured op in two. The loops over the tiles' elements come last."""

    loop_count: int
    tiled_loops: tuple[int, ...]
    tiles: tuple[Index, ...]
    outer_order: tuple[int, ...] = ()  # The old loop at each new position. If empty, nothing is permuted.

    @classmethod
    def from_operand(cls, map_: AffineMap, packing: Packing) -> LoopPacking | None:
        """That which suits an operand's packing. None if that tiles or moves a dim that is not a loop of its own."""
        exprs = map_.results
        loops = {dim: it.position for dim, it in enumerate(exprs) if isinstance(it, DimExpr) and exprs.count(it) == 1}
        moved = [dim for position, dim in enumerate(packing.outer_dims_perm) if dim != position]
        if not loops.keys() >= {*packing.tiled_dims, *moved}:
            return None
        permuted = [loops[dim] for dim in packing.outer_dims_perm if dim in loops]
        places = dict(zip(sorted(permuted), permuted, strict=True))
        order = [places.get(loop, loop) for loop in range(map_.dim_count)] if permuted else []
        return cls(map_.dim_count, tuple([loops[dim] for dim in packing.tiled_dims]), packing.tiles, tuple(order))

    def loop_entries(self, entries: Sequence[_T]) -> list[_T]:
        """One for each new loop, from one for each old loop."""
        return [entries[loop] for loop in (*(self.outer_order or range(self.loop_count)), *self.tiled_loops)]

    def operand_packing(self, map_: AffineMap) -> Packing:
        """Its outer dims follow the order of the loops. No tiled loop may be in two results, or in a sum."""
        exprs = map_.results
        tiles = {
            exprs.index(loop): tile
            for loop, tile in zip(map(DimExpr, self.tiled_loops), self.tiles, strict=True)
            if loop in exprs
        }
        outer: list[int] = []
        if self.outer_order and len(exprs) + len(tiles) > 1:
            places = dict(enumerate(inverse(self.outer_order)))
            loops = [it.position if isinstance(it, DimExpr) else dim for dim, it in enumerate(exprs)]
            outer = sorted(range(len(exprs)), key=lambda dim: places.get(loops[dim], loops[dim]))
        return Packing(len(exprs), tuple(tiles), tuple(tiles.values()), tuple(outer))

    def packed_map(self, map_: AffineMap, packing: Packing) -> AffineMap:
        """From the new loops to the operand, once it is packed like that."""
        outer = map_.apply([*map(DimExpr, inverse(self.outer_order))]) if self.outer_order else map_.results
        tiled: list[AffineExpr] = [*map(DimExpr, self.tiled_loops)]
        inner = [DimExpr(self.loop_count + tiled.index(map_.results[dim])) for dim in packing.tiled_dims]
        return AffineMap(self.loop_count + len(tiled), 0, packing.packed_entries(outer, inner))
