"""What must hold for a pack or an unpack to change places with another op."""

from __future__ import annotations

from collections.abc import Iterable

from tensoropt.dialects.linalg.ops import Pack, UnPack
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.facts import runs_whenever
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, Prover


def has_full_tiles(op: UnPack) -> bool:
    """Whether it provably drops no element."""
    layout, shape = op.known_layout, op.dest.shape
    for dim, tile in zip(layout.tiled_dims, layout.tiles, strict=True):
        if tile == 1 or (DYNAMIC not in (tile, shape[dim]) and shape[dim] % tile == 0):
            continue
        count = DimOf(op.source, layout.outer_order.index(dim))
        if tile == DYNAMIC or Prover().constant([(1, DimOf(op.dest, dim)), (-tile, count)]) != 0:
            return False
    return True


def obstacle_to_lifting(op: Pack, producer: Operation, needed: Iterable[Value], rewriter: Rewriter) -> Skip | None:
    """Why the pack cannot run just before its producer, where it also needs those values."""
    if op.padding_value is not None:
        return Skip("it has a padding value, which the op on {} may change", producer)
    if not all(Dominance().is_available(value, producer) for value in (*op.inner_tiles, *needed)):
        return Skip("a tile size or the destination is defined after the op on {}", producer)
    # A pack promises that its tiles are full, and that its destination fits.
    if not ((op.plain_type.is_static and op.packed_type.is_static) or runs_whenever(op, producer, rewriter)):
        return Skip("it may not run whenever the op on {} does", producer)
    return None
