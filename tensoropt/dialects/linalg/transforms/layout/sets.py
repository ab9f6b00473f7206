"""The layout passes that are some of the patterns, under one of mlir-opt's control functions."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Relayout
from tensoropt.dialects.linalg.transforms.layout import folding, through_generic, through_shapes
from tensoropt.rewrite.control import Control, OpOperand, always, only_use
from tensoropt.rewrite.patterns import OrderedPatterns, Rewrite, Skip


def propagation_patterns(control: Control) -> list[Rewrite]:
    patterns = (
        through_generic.lift_pack_through_generic,
        through_shapes.lift_pack_through_pad,
        through_shapes.lift_pack_through_collapse,
        through_shapes.lift_pack_through_expand,
        through_generic.sink_unpack_through_generic,
        through_shapes.sink_unpack_through_pad,
        through_shapes.sink_unpack_through_expand,
    )
    return [it.under(control) for it in patterns]


def folding_patterns(control: Control) -> list[Rewrite]:
    patterns = (
        folding.fold_pad_into_pack,
        folding.fold_slice_into_unpack,
        folding.fold_transpose_of_pack,
        folding.fold_pack_of_transpose,
        folding.fold_transpose_of_unpack,
        folding.fold_unpack_of_transpose,
    )
    return [it.under(control) for it in patterns]


def _in_one_block(use: OpOperand) -> Skip | None:
    return None if use.producer.block is use.owner.block else Skip("the op on {} is in another block", use.producer)


def _only_use_of_producer(use: OpOperand) -> Skip | None:
    return only_use(use) if isinstance(use.owner, Relayout) else None


PROPAGATION = OrderedPatterns(
    *propagation_patterns(always), through_generic.sink_slice_through_generic.under(_in_one_block)
)
FOLDING = OrderedPatterns(*folding_patterns(always))
FOLDING_UNSHARED = OrderedPatterns(*folding_patterns(_only_use_of_producer))
