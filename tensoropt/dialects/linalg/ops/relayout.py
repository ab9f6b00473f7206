"""`linalg.pack` and `linalg.unpack`, which move a tensor into and out of a tiled layout."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType, are_compatible_shapes
from tensoropt.ir.declarations.constraints import ANY_RANKED_TENSOR, DENSE_I64_ARRAY
from tensoropt.ir.declarations.fields import (
    IndexList,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    index_list,
)
from tensoropt.ir.declarations.type_relations import same_as
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import per_form
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.traits import DestinationStyle, Pure
from tensoropt.ir.values import Value
from tensoropt.shapes.packing import Packing
from tensoropt.shapes.tiled_layout import TiledLayout

_LAYOUT_AND_TYPES = (
    "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos "
    "`inner_tiles` `=` `[` $mixed_tiles `]` `into` $dest attr-dict `:` type($source) `->` type($dest)"
)


class Relayout(DestinationStyle, Pure):
    """What pack and unpack share. One of `source` and `dest` is plain, and the other is packed."""

    takes_static_operands = False

    source = Operand(ANY_RANKED_TENSOR)
    dest = Operand(ANY_RANKED_TENSOR)
    outer_dims_perm = OptionalProperty(DENSE_I64_ARRAY, implied=())
    inner_dims_pos = Property(DENSE_I64_ARRAY)
    result = Result(ANY_RANKED_TENSOR, same_as("dest"))

    # Each kind declares them, as its last operands.
    mixed_tiles: IndexList
    inner_tiles: Operands
    static_inner_tiles: Property[tuple[int, ...]]

    @property
    def plain_type(self) -> RankedTensorType:
        raise NotImplementedError

    @property
    def packed_type(self) -> RankedTensorType:
        raise NotImplementedError

    def is_speculatable(self) -> bool:
        """Only with static tiles."""
        has_static_tiles = None not in map(known_int, self.mixed_tiles)
        return has_static_tiles and DYNAMIC not in self.packed_type.shape[self.plain_type.rank :]

    @per_form
    def layout(self) -> TiledLayout:
        outer_order = self.outer_dims_perm or tuple(range(self.plain_type.rank))
        return TiledLayout(self.inner_dims_pos, self.static_inner_tiles, outer_order)

    @property
    def known_layout(self) -> TiledLayout:
        """With the tile sizes that constant ops give."""
        return self.packing.layout

    @property
    def packing(self) -> Packing:
        return Packing(self.plain_type.rank, self.inner_dims_pos, tuple(self.mixed_tiles), self.outer_dims_perm or ())

    def init_span(self) -> slice:
        return slice(1, 2)

    def verify(self) -> None:
        if (count := self.static_inner_tiles.count(DYNAMIC)) != len(self.inner_tiles):
            raise self.error(f"expected {count} dynamic inner tile values, but got {len(self.inner_tiles)}")
        if problem := self._layout_problem() or self._shape_problem():
            raise MlirError(problem, self)

    def verify_in_context(self) -> None:
        if any(tile.constant_int == 0 for tile in self.inner_tiles):
            raise MlirError("invalid zero tile factor", self)

    def _layout_problem(self) -> str | None:
        rank, tiles, outer = self.plain_type.rank, self.static_inner_tiles, self.outer_dims_perm or ()
        if 0 in tiles:
            return "invalid zero tile factor"
        for name, dims in (("inner_dims_pos", self.inner_dims_pos), ("outer_dims_perm", outer)):
            if len(set(dims).intersection(range(rank))) != len(dims):
                return f"invalid {name} vector"
        if outer and len(outer) != rank:
            return "outer_dims_perm must be a permutation or empty"
        if len(tiles) > rank:
            return "tiling factors must be less than or equal to the input rank for pack or output rank for unpack"
        if len(tiles) != len(self.inner_dims_pos):
            return "tiling factors must equal the number of dimensions to tile"
        return None

    def _shape_problem(self) -> str | None:
        plain, packed, tiles = self.plain_type, self.packed_type, self.static_inner_tiles
        if packed.rank != (rank := plain.rank + len(tiles)):
            return f"packed rank != (unpacked rank + num tiling factors), got {packed.rank} != {rank}"
        if packed.shape[plain.rank :] != tiles:
            return "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type"
        expected = RankedTensorType(self.layout.packed_shape(plain.shape), plain.element)
        if not are_compatible_shapes(expected.shape, packed.shape):
            return f"expected '{expected}' for the packed domain value, got '{packed}'"
        return None


def _layout_properties(dims: Sequence[int], tiles: Sequence[Index], outer: Sequence[int] | None) -> dict[str, Any]:
    return {"inner_dims_pos": dims, "mixed_tiles": tiles, "outer_dims_perm": outer or None}


class Pack(Relayout):
    name = "linalg.pack"
    result_name = "pack"
    assembly_format = f"$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? {_LAYOUT_AND_TYPES}"

    padding_value = OptionalOperand()
    mixed_tiles, inner_tiles, static_inner_tiles = index_list()

    @classmethod
    def of(
        cls,
        source: Value,
        dest: Value,
        inner_dims_pos: Sequence[int],
        tiles: Sequence[Index],
        outer_dims_perm: Sequence[int] | None = None,
        padding_value: Value | None = None,
    ) -> Self:
        properties = _layout_properties(inner_dims_pos, tiles, outer_dims_perm)
        return cls.build([source, dest, padding_value], **properties)

    def is_speculatable(self) -> bool:
        return self.padding_value is not None or super().is_speculatable()

    @property
    def plain_type(self) -> RankedTensorType:
        return self.source.tensor_type

    @property
    def packed_type(self) -> RankedTensorType:
        return self.dest.tensor_type

    def verify(self) -> None:
        super().verify()
        padding, element = self.padding_value, self.plain_type.element
        if padding is not None and padding.type is not element:
            raise self.error(f"expected padding_value has '{element}' but got: '{padding.type}'")
        if not self.inner_tiles:
            self._verify_full_tiles()

    def verify_in_context(self) -> None:
        if self.inner_tiles:
            super().verify_in_context()
            self._verify_full_tiles()

    def _verify_full_tiles(self) -> None:
        if self.padding_value is None and self.known_layout.needs_padding(self.source.shape, self.dest.shape):
            raise self.error(
                "invalid tile factor or output size provided. "
                "Only full tiles are supported when padding_value is not set"
            )


class UnPack(Relayout):
    name = "linalg.unpack"
    result_name = "unpack"
    assembly_format = f"$source {_LAYOUT_AND_TYPES}"

    mixed_tiles, inner_tiles, static_inner_tiles = index_list()

    @classmethod
    def of(
        cls,
        source: Value,
        dest: Value,
        inner_dims_pos: Sequence[int],
        tiles: Sequence[Index],
        outer_dims_perm: Sequence[int] | None = None,
    ) -> Self:
        properties = _layout_properties(inner_dims_pos, tiles, outer_dims_perm)
        return cls.build([source, dest], **properties)

    @property
    def plain_type(self) -> RankedTensorType:
        return self.dest.tensor_type

    @property
    def packed_type(self) -> RankedTensorType:
        return self.source.tensor_type
