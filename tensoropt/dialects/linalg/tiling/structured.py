"""How a structured op computes one tile: as the same op, on slices of its operands."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tensoropt.dialects.affine.utils.building import AffineArithmetic, apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Index as LoopIndex
from tensoropt.dialects.linalg.ops import Structured
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.dialects.linalg.tiling.operands import objection_to_layouts, part_of
from tensoropt.dialects.linalg.tiling.ordering import (
    objection_to_order,
    objection_to_slice,
    objection_to_threads,
    reorders_floats,
)
from tensoropt.dialects.linalg.utils.operands import mixed_loop_sizes
from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr, DimExpr
from tensoropt.ir.builtin.types import Shape, TensorType
from tensoropt.ir.cloning import Cloner, rebuild
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.bounds import Bounds
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf
from tensoropt.rewrite.sizes import mixed_size
from tensoropt.rewrite.tileable import EqualDims, Tileable, Tiled, idle_dims, may_be_idle, tiling_for
from tensoropt.shapes import tiles
from tensoropt.shapes.arithmetic import D0, D1
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.tiles import WHOLE, Span, Steps, Tile

_T = TypeVar("_T")


class StructuredTiling(Tileable[Structured]):
    @property
    def loop_count(self) -> int:
        return len(self.op.iterator_types)

    @property
    def static_loop_sizes(self) -> Shape:
        return self.op.loop_sizes

    @property
    def reduction_loops(self) -> Sequence[int]:
        return [loop for loop, kind in enumerate(self.op.iterator_types) if kind == REDUCTION]

    @property
    def equal_dims(self) -> EqualDims:
        groups: list[list[DimOf]] = [[] for _ in range(self.loop_count)]
        for operand, map_ in zip(self.op.operands, self.op.indexing_maps, strict=True):
            for dim, expr in enumerate(map_.results):
                if isinstance(expr, DimExpr) and isinstance(operand.type, TensorType):
                    groups[expr.position].append(DimOf(operand, dim))
        return groups

    def loop_sizes(self, rewriter: Rewriter) -> list[Index]:
        """As in mlir-opt, they are computed just before the op."""
        position = rewriter.position
        sizes = [apply_folded(rewriter, D0, [it]) for it in mixed_loop_sizes(self.op, rewriter.before(self.op))]
        rewriter.back_at(position)
        return sizes

    def objection(self, steps: Steps, order: Sequence[int]) -> Skip | None:
        return self.objection_to_operands(steps) or objection_to_order(self.op, steps, order)

    def objection_to_threads(self, steps: Steps) -> Skip | None:
        return self.objection_to_operands(steps) or objection_to_threads(self.op, steps)

    def objection_to_operands(self, steps: Steps) -> Skip | None:
        for number, map_ in enumerate(self.op.indexing_maps):
            for expr in map_.results:
                if not (tiles.moves_with_tile(expr, steps) or tiles.is_same_in_each_tile(expr, steps)):
                    return Skip(f"operand #{number} is indexed by `{expr}`, which has another pattern in each tile")
        return objection_to_layouts([self.op.operands[it] for it in self._sliced_operands])

    def changes_rounding(self, steps: Steps, order: Sequence[int]) -> bool:
        return reorders_floats(self.op, steps, order)

    def partitions(self, number: int, steps: Steps) -> bool:
        loops = self._output_map_dims(number)
        return loops is not None and all(step == WHOLE or loop in loops for loop, step in enumerate(steps))

    def tiled(self, tile: Tile, rewriter: Rewriter) -> Tiled:
        operands, slices = self.tiled_operands(self._sliced_operands, tile, rewriter)
        new = rewriter.insert(rebuild(self.op, operands, regions=[Cloner().region(self.op.regions[0])]))
        offset_indices(new, tile.offsets, rewriter)
        return Tiled([new], new.results, slices)

    def tiled_operands(
        self, numbers: Iterable[int], tile: Tile, rewriter: Rewriter
    ) -> tuple[list[Value], list[Operation]]:
        """All operands, with these sliced, and the ops that slice them."""
        lasts = tiles.last_iterations(tile.sizes, AffineArithmetic(rewriter))
        parts = {number: self._reached_part(number, tile, lasts, rewriter) for number in numbers}
        sliced = {number: part_of(self.op.operands[number], part, rewriter) for number, part in parts.items()}
        operands = [sliced[number].results[0] if number in sliced else it for number, it in enumerate(self.op.operands)]
        return operands, [*sliced.values()]

    def result_slice(self, number: int, tile: Tile, rewriter: Rewriter) -> Slice:
        lasts = tiles.last_iterations(tile.sizes, AffineArithmetic(rewriter))
        return self._reached_part(len(self.op.inputs) + number, tile, lasts, rewriter)

    def objection_to_slice(self, number: int, steps: Steps) -> Skip | None:
        if self._output_map_dims(number) is None:
            return Skip("a dim of the result of the op on {} has no loop of its own", self.op)
        loop_steps = self._for_loops(number, steps, [WHOLE] * self.loop_count)
        return self.objection_to_operands(loop_steps) or objection_to_slice(self.op, number, loop_steps)

    def tile_for_slice(self, number: int, part: Slice, steps: Steps, rewriter: Rewriter) -> Tile:
        return Tile(
            self._for_loops(number, part.offsets, [0] * self.loop_count),
            self._for_loops(number, part.sizes, self.loop_sizes(rewriter)),
            self._for_loops(number, steps, [WHOLE] * self.loop_count),
            frozenset([loop for dim, loop in enumerate(self._output_map_dims(number) or ()) if dim in idle_dims(part)]),
        )

    def _for_loops(self, number: int, by_dim: Sequence[_T], defaults: Sequence[_T]) -> tuple[_T, ...]:
        """For each loop, the entry of the dim of that result that it indexes, or else its default."""
        entries = dict(zip(self._output_map_dims(number) or (), by_dim, strict=True))
        return tuple([entries.get(loop, default) for loop, default in enumerate(defaults)])

    def _output_map_dims(self, number: int) -> tuple[int, ...] | None:
        return self.op.indexing_maps[len(self.op.inputs) + number].projected_dims

    @property
    def _sliced_operands(self) -> list[int]:
        """Those that a loop indexes, and every tensor that is written."""
        op = self.op
        return [
            number
            for number, (type_, map_) in enumerate(zip(op.operand_types, op.indexing_maps, strict=True))
            if map_.used_inputs or (number >= len(op.inputs) and isinstance(type_, TensorType))
        ]

    def _reached_part(self, number: int, tile: Tile, lasts: Sequence[Index], rewriter: Rewriter) -> Slice:
        arithmetic, operand = AffineArithmetic(rewriter), self.op.operands[number]
        spans = []
        for dim, expr in enumerate(self.op.indexing_maps[number].results):
            if not expr.dim_positions() or not tiles.moves_with_tile(expr, tile.steps):
                spans.append(Span(0, mixed_size(rewriter, operand, dim)))
                continue
            spans.append(tiles.reached_span(expr, tile.offsets, lasts, arithmetic))
            if self._may_overhang(expr, tile) or _may_be_negative(expr, tile):
                spans[dim] = tiles.clamped_span(spans[dim], mixed_size(rewriter, operand, dim), arithmetic)
        return Slice.of([it.offset for it in spans], [it.size for it in spans])

    def _may_overhang(self, expr: AffineExpr, tile: Tile) -> bool:
        """Whether a tile without iterations may reach a span that is not empty, and that the operand lacks."""
        if 0 in tile.sizes or 0 in self.op.loop_sizes:
            return not isinstance(expr, DimExpr)
        varying = expr.substitute([ConstantExpr(0) if size == 1 else DimExpr(it) for it, size in enumerate(tile.sizes)])
        loops = [] if isinstance(varying, DimExpr) else expr.dim_positions()
        # The op may itself be an idle thread's tile.
        return any(loop in tile.idle_loops or may_be_idle(tile.sizes[loop]) for loop in loops)


def _may_be_negative(expr: AffineExpr, tile: Tile) -> bool:
    """Whether the size of the span may be, because a whole loop has no trips: `2 * i` then spans -1 elements."""
    lasts = [(known_int(size) or int(step != WHOLE)) - 1 for size, step in zip(tile.sizes, tile.steps, strict=True)]
    if (expr.evaluate(lasts) or 0) >= -1:
        return False
    return not all(Bounds().is_at_most(1, tile.sizes[loop]) for loop in expr.dim_positions() if lasts[loop] < 0)


def offset_indices(tiled: Structured, offsets: Sequence[Index], rewriter: Rewriter) -> None:
    """Makes the body of a tile count from the start of the whole loops."""
    position = rewriter.position
    for index in [it for it in tiled.body if isinstance(it, LoopIndex)]:
        users = set(index.result.users)
        shifted = apply_folded(rewriter.after(index), D0 + D1, [index.result, offsets[index.dim]])
        if shifted is not index.result:
            rewriter.replace_uses(index.result, index_value(rewriter, shifted), users.__contains__)
    rewriter.back_at(position)


tiling_for.register(Structured, StructuredTiling)
