"""`--linalg-decompose-pad`."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import AddI
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Fill
from tensoropt.dialects.tensor.ops import Empty, Generate, Pad
from tensoropt.dialects.tensor.utils.building import constant_padding
from tensoropt.dialects.tensor.utils.slice_building import insert_part
from tensoropt.ir.indices import inline_constants, mixed
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_size, mixed_sizes
from tensoropt.rewrite.speculation import find_unsafe
from tensoropt.shapes.slices import Slice

PATTERNS = PatternSet()


@PATTERNS.pattern(Pad)
def decompose_pad(op: Pad, rewriter: Rewriter) -> Outcome:
    """pad(x, v) -> insert_slice(x, fill(v, empty)), with a generate in place of the fill if the padding varies."""
    if op.may_crop:
        return Skip("an amount is negative")
    if op.padding_value is None and (unsafe := find_unsafe(op.region.entry)):
        return Skip("at the places of the source, the op on {} may be undefined or have an effect", unsafe)
    type_, low, high = op.result.tensor_type, inline_constants(op.mixed_low), inline_constants(op.mixed_high)
    sizes = []
    for dim in type_.dynamic_dims:
        size = index_value(rewriter, mixed_size(rewriter, op.source, dim))
        for amount in low[dim], high[dim]:
            size = rewriter.insert_folded(AddI.of(size, index_value(rewriter, amount)))
        sizes.append(size)
    if op.padding_value is None:
        background = rewriter.insert(Generate.of(type_, sizes, op.region.take_blocks()[0])).result
    else:
        empty = rewriter.insert(Empty.of(mixed(type_.shape, sizes), type_.element, type_.encoding)).result
        background = rewriter.insert(Fill.of(constant_padding(op, rewriter), empty)).result
    return insert_part(op.source, background, Slice.of(low, mixed_sizes(rewriter, op.source)), rewriter)
