"""How `linalg.pack` and `linalg.unpack` compute one tile."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from tensoropt.dialects.affine.utils.building import AffineArithmetic, apply_composed
from tensoropt.dialects.arith.ops import MulI
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Pack, Relayout, UnPack
from tensoropt.dialects.linalg.utils.relayout import obstacle_to_relayout, of_dividend
from tensoropt.dialects.tensor.utils.building import insert_empty
from tensoropt.dialects.tensor.utils.slice_building import extract_part
from tensoropt.ir.affine.expressions import AffineExpr
from tensoropt.ir.builtin.types import Shape
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.values import Value
from tensoropt.rewrite.bounds import Bounds, nearest_upper_bound
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.rewrite.tileable import Tileable, Tiled, tiling_for
from tensoropt.shapes.packed_tiles import Cover, elements_of, without_padding
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.tiles import WHOLE, Span, Steps, Tile

_Relayout = TypeVar("_Relayout", bound=Relayout)


class _RelayoutTiling(Tileable[_Relayout]):
    """It has a loop for each dim of an unpack's result, and for each outer dim of a pack's."""

    @property
    def loop_count(self) -> int:
        return self.op.plain_type.rank

    @property
    def static_loop_sizes(self) -> Shape:
        return self.op.dest.shape[: self.loop_count]

    def loop_sizes(self, rewriter: Rewriter) -> list[Index]:
        return mixed_sizes(rewriter, self.op.dest)[: self.loop_count]

    def objection(self, steps: Steps, order: Sequence[int]) -> Skip | None:
        return obstacle_to_relayout(self.op)

    @property
    def _inner_tiles(self) -> dict[int, Index]:
        """By plain dim."""
        return dict(zip(self.op.inner_dims_pos, self.op.mixed_tiles, strict=True))

    def _applied_to(self, source: Value, dest: Value, rewriter: Rewriter) -> Tiled:
        op = rewriter.insert(rebuild(self.op, [source, dest, *self.op.operands[2:]]))
        return Tiled([op], op.results, [it.op for it in (source, dest) if it.op is not None])


class PackTiling(_RelayoutTiling[Pack]):
    def tiled(self, tile: Tile, rewriter: Rewriter) -> Tiled:
        op, arithmetic, inner_tiles = self.op, AffineArithmetic(rewriter), self._inner_tiles
        outer = dict(zip(op.layout.outer_order, map(Span, tile.offsets, tile.sizes), strict=True))
        spans = []
        for dim, extent in enumerate(mixed_sizes(rewriter, op.source)):
            span = elements_of(outer[dim], inner_tiles[dim], arithmetic) if dim in inner_tiles else outer[dim]
            if op.padding_value is not None:
                span = without_padding(span, extent, arithmetic, may_be_empty=tile.may_be_empty)
            spans.append(span)
        source = extract_part(op.source, _slice_of(spans), rewriter)
        return self._applied_to(source, extract_part(op.dest, self.result_slice(0, tile, rewriter), rewriter), rewriter)

    def result_slice(self, number: int, tile: Tile, rewriter: Rewriter) -> Slice:
        inner = mixed_sizes(rewriter, self.op.dest)[self.loop_count :]
        return Slice.of([*tile.offsets, *[0] * len(inner)], [*tile.sizes, *inner])

    def objection_to_slice(self, number: int, steps: Steps) -> Skip | None:
        if any(step != WHOLE for step in steps[self.loop_count :]):
            return Skip("the slice may cut the inner tiles of the pack on {}", self.op)
        return super().objection_to_slice(number, steps)

    def tile_for_slice(self, number: int, part: Slice, steps: Steps, rewriter: Rewriter) -> Tile:
        tile, count = super().tile_for_slice(number, part, steps, rewriter), self.loop_count
        return tile._replace(offsets=tile.offsets[:count], sizes=tile.sizes[:count], steps=tile.steps[:count])


class UnPackTiling(_RelayoutTiling[UnPack]):
    """A tile that may start inside an inner tile is cut out of all the inner tiles that it touches."""

    def tiled(self, tile: Tile, rewriter: Rewriter) -> Tiled:
        op, arithmetic, inner_tiles = self.op, AffineArithmetic(rewriter), self._inner_tiles
        covers, sizes, is_aligned = [], list(tile.sizes), True
        for dim, span in enumerate(map(Span, tile.offsets, tile.sizes)):
            if dim not in inner_tiles:
                covers.append(Cover(span))
            elif count := _aligned_tile_count(span, inner_tiles[dim]):
                is_one = count == 1 and not tile.may_be_empty
                covers.append(Cover.of_aligned(span, inner_tiles[dim], arithmetic, is_one=is_one))
            else:
                dividing = partial(_apply_unfolded, rewriter)
                covers.append(
                    Cover.of(span, inner_tiles[dim], arithmetic, may_be_empty=tile.may_be_empty, dividing=dividing)
                )
                factors = [index_value(rewriter, it) for it in (covers[dim].tiles.size, inner_tiles[dim])]
                sizes[dim], is_aligned = rewriter.insert_folded(MulI.of(*factors)), False

        spans = op.packing.packed_entries([it.tiles for it in covers], [Span(0, it) for it in op.mixed_tiles])
        source = extract_part(op.source, _slice_of(spans), rewriter)
        if is_aligned:
            return self._applied_to(source, extract_part(op.dest, Slice.of(tile.offsets, sizes), rewriter), rewriter)
        whole = self._applied_to(source, insert_empty(sizes, op.plain_type.element, rewriter), rewriter)
        part = extract_part(whole.values[0], Slice.of([it.skipped for it in covers], tile.sizes), rewriter)
        return Tiled(whole.ops, [part], whole.slices[:1])


def _aligned_tile_count(span: Span, inner_tile: Index) -> int | None:
    """If the span provably starts where an inner tile does, and at its longest fills some: how many."""
    size, longest = known_int(inner_tile), nearest_upper_bound(span.size)
    if size is None or longest is None or longest % size or not Bounds().is_multiple(span.offset, size):
        return None
    return longest // size


def _apply_unfolded(rewriter: Rewriter, exprs: Sequence[AffineExpr], operands: Sequence[Index]) -> list[Index]:
    """As mlir-opt divides: with an op for each operand and each result, even where those are numbers."""
    values = [index_value(rewriter, it) for it in operands]
    return [apply_composed(rewriter, of_dividend(it, values[0]), values) for it in exprs]


def _slice_of(spans: Sequence[Span]) -> Slice:
    return Slice.of([it.offset for it in spans], [it.size for it in spans])


tiling_for.register(Pack, PackTiling)
tiling_for.register(UnPack, UnPackTiling)
