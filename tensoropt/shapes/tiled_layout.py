"""How `pack` and `unpack` relate a plain tensor to its tiled form."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensoropt.ir.builtin.types import DYNAMIC, Shape


class TiledLayout(NamedTuple):
    """A packed tensor has an outer dim for each plain dim, in `outer_order`, then an inner dim for each tile.

    The outer dim of a tiled dim counts its tiles, of which the last may be partial.
    """

    tiled_dims: tuple[int, ...]
    tiles: Shape  # DYNAMIC where an operand gives the size.
    outer_order: tuple[int, ...]

    def packed_shape(self, plain: Shape) -> Shape:
        counts = list(plain)
        for dim, tile in zip(self.tiled_dims, self.tiles, strict=True):
            counts[dim] = DYNAMIC if DYNAMIC in (plain[dim], tile) else -(-plain[dim] // tile)
        return (*[counts[dim] for dim in self.outer_order], *self.tiles)

    def outer_sizes(self, packed: Shape) -> list[int]:
        """The packed shape's outer dims, in the order of the plain ones."""
        return [packed[self.outer_order.index(dim)] for dim in range(len(self.outer_order))]

    def padding(self, plain: Shape, packed: Shape) -> list[int]:
        """For each plain dim, how many places its tiles have to spare. DYNAMIC where the shapes do not say."""
        amounts, counts = [0] * len(plain), self.outer_sizes(packed)
        for dim, tile in zip(self.tiled_dims, self.tiles, strict=True):
            is_known = DYNAMIC not in (plain[dim], counts[dim], tile)
            amounts[dim] = counts[dim] * tile - plain[dim] if is_known else DYNAMIC
        return amounts

    def needs_padding(self, plain: Shape, packed: Shape) -> bool:
        """Whether the shapes show that some tile is partial."""
        counts = self.outer_sizes(packed)
        for dim, tile in zip(self.tiled_dims, self.tiles, strict=True):
            divisor = counts[dim] if tile == DYNAMIC else tile
            if DYNAMIC not in (plain[dim], divisor) and (plain[dim] % divisor if divisor else plain[dim]):
                return True
        return False

    def has_only_full_tiles(self, plain: Shape) -> bool:
        """Whether the shape shows that no tile is partial."""
        return all(
            DYNAMIC not in (plain[dim], tile) and plain[dim] % tile == 0
            for dim, tile in zip(self.tiled_dims, self.tiles, strict=True)
        )

    def refine(self, plain: Shape, packed: Shape) -> tuple[Shape, Shape]:
        """Both shapes, each with the static sizes that the other has for the dims that are not tiled."""
        new_plain, new_packed = list(plain), list(packed)
        for position, dim in enumerate(self.outer_order):
            if dim not in self.tiled_dims:
                new_plain[dim] = new_packed[position] = packed[position] if plain[dim] == DYNAMIC else plain[dim]
        return tuple(new_plain), tuple(new_packed)

    def with_tiles(self, tiles: Sequence[int]) -> TiledLayout:
        return self._replace(tiles=tuple(tiles))
