"""Builds packs and unpacks, and tells what may be done with one."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.affine.utils.building import AffineArithmetic
from tensoropt.dialects.affine.utils.validity import is_valid_symbol
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Pack, Relayout, UnPack
from tensoropt.dialects.tensor.ops import Dim, ExtractSlice
from tensoropt.dialects.tensor.utils.building import cast_to, forget_sizes, insert_empty
from tensoropt.ir.affine.expressions import AffineExpr, input_replacements
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC, are_compatible_shapes
from tensoropt.ir.indices import Index
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes
from tensoropt.shapes.arithmetic import D0, S0
from tensoropt.shapes.packing import Packing


def of_dividend(expr: AffineExpr, dividend: Index) -> AffineExpr:
    """Of a division of s0 by s1: the dividend becomes a dim, unless it is a valid symbol."""
    if isinstance(dividend, int) or is_valid_symbol(dividend):
        return expr
    return AffineMap(0, 2, [expr]).replace(input_replacements([], [D0, S0]), 1, 1).results[0]


class _TileCounting(AffineArithmetic):
    def apply(self, expr: AffineExpr, operands: Sequence[Index]) -> Index:
        return super().apply(of_dividend(expr, operands[0]), operands)


def packed_empty(plain: Value, packing: Packing, rewriter: Rewriter) -> Value:
    """A destination into which to pack that tensor."""
    sizes = packing.packed_sizes(_leading_sizes(plain, packing.rank, rewriter), _TileCounting(rewriter))
    return insert_empty(sizes, plain.tensor_type.element, rewriter)


def unpacked_empty(packed: Value, packing: Packing, rewriter: Rewriter) -> Value:
    """A destination that takes all of each tile."""
    sizes = packing.covered_sizes(_leading_sizes(packed, packing.rank, rewriter), AffineArithmetic(rewriter))
    return insert_empty(sizes, packed.tensor_type.element, rewriter)


def _leading_sizes(tensor: Value, count: int, rewriter: Rewriter) -> list[Index]:
    """A dynamic one is not folded yet, so that the destination is no more static than the tensor."""
    return [
        rewriter.insert(Dim.of(tensor, index_value(rewriter, dim))).result if size == DYNAMIC else size
        for dim, size in enumerate(tensor.shape[:count])
    ]


def insert_pack(source: Value, dest: Value, packing: Packing, padding: Value | None, rewriter: Rewriter) -> Pack:
    """Static sizes that the verifier would refuse, which only code that cannot run has, are cast away."""
    lacks_padding = padding is None and packing.layout.needs_padding(source.shape, dest.shape)
    if lacks_padding or not _fits(packing, source, dest):
        source = forget_sizes(source, rewriter)
    return rewriter.insert(Pack.of(source, dest, packing.tiled_dims, packing.tiles, packing.outer_dims_perm, padding))


def insert_unpack(source: Value, dest: Value, packing: Packing, rewriter: Rewriter) -> UnPack:
    """As `insert_pack`, so the result's type may be less static than that of `dest`."""
    tiles = [tile if isinstance(tile, int) else DYNAMIC for tile in packing.tiles]
    source = cast_to(source.tensor_type.with_shape([*source.shape[: packing.rank], *tiles]), source, rewriter)
    if not _fits(packing, dest, source):
        dest = forget_sizes(dest, rewriter)
    return rewriter.insert(UnPack.of(source, dest, packing.tiled_dims, packing.tiles, packing.outer_dims_perm))


def _fits(packing: Packing, plain: Value, packed: Value) -> bool:
    return are_compatible_shapes(packing.layout.packed_shape(plain.shape), packed.shape)


def obstacle_to_relayout(op: Relayout) -> Skip | None:
    """The verifier accepts some packs and unpacks that have no meaning. No rewrite touches those."""
    if op.plain_type.element is not op.packed_type.element or any(DYNAMIC < it < 0 for it in op.known_layout.tiles):
        return Skip("the op on {} changes the element type, or has a negative tile size", op)
    return None


def obstacle_to_trimming(op: UnPack, user: ExtractSlice) -> Skip | None:
    """Why a smaller destination would not do the work of this slice of the result."""
    part = user.slice
    if part.dropped or not part.has_zero_offsets or not part.has_unit_strides:
        return Skip("the slice on {} drops a dim, has an offset or has a stride", user)
    spare = op.layout.padding(part.shape, op.source.shape)
    for dim, tile in zip(op.inner_dims_pos, op.static_inner_tiles, strict=True):
        if not 0 <= spare[dim] < tile:
            return Skip(f"the slice on {{}} may remove a whole tile from dim {dim}", user)
    for position, dim in enumerate(op.layout.outer_order):
        wholes = DimOf(op.dest, dim), DimOf(op.source, position)
        if dim not in op.inner_dims_pos and not any(are_equal_sizes(part.sizes[dim], whole) for whole in wholes):
            return Skip(f"the slice on {{}} may shorten dim {dim}, which is not tiled", user)
    return None
