"""How `tensor.pad` computes one tile. It is here because a tile that may miss the source needs an `scf.if`."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.scf.transforms.slice_of_pad import obstacle_to_slicing, slice_pad
from tensoropt.dialects.tensor.ops import Pad
from tensoropt.ir.builtin.types import Shape
from tensoropt.ir.indices import Index
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import reify_result_shapes
from tensoropt.rewrite.tileable import Tileable, Tiled, tiling_for
from tensoropt.shapes.tiles import Steps, Tile


class PadTiling(Tileable[Pad]):
    @property
    def loop_count(self) -> int:
        return len(self.op.result.shape)

    @property
    def static_loop_sizes(self) -> Shape:
        return self.op.result.shape

    def loop_sizes(self, rewriter: Rewriter) -> list[Index]:
        shapes = reify_result_shapes(self.op, rewriter)
        assert shapes is not None
        return shapes[0]

    def objection(self, steps: Steps, order: Sequence[int]) -> Skip | None:
        return obstacle_to_slicing(self.op)

    def tiled(self, tile: Tile, rewriter: Rewriter) -> Tiled:
        return slice_pad(self.op, tile.offsets, tile.sizes, rewriter)


tiling_for.register(Pad, PadTiling)
