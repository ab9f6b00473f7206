"""`--swap-extract-slice-with-pad`: pads only the part that a slice needs."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.affine.utils.building import AffineArithmetic
from tensoropt.dialects.arith.ops import CmpI, OrI
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.scf.ops import If, Yield
from tensoropt.dialects.tensor import ops as tensor
from tensoropt.dialects.tensor.ops import ExtractSlice, Generate, Pad
from tensoropt.dialects.tensor.utils.building import as_size, cast_to, constant_padding
from tensoropt.dialects.tensor.utils.slice_building import extract_part
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.types import INDEX
from tensoropt.ir.cloning import Cloner
from tensoropt.ir.indices import Index, known_int, split_mixed
from tensoropt.rewrite.control import Control, OpOperand, always, controlled
from tensoropt.rewrite.patterns import OrderedPatterns, Outcome, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes
from tensoropt.rewrite.sizes import mixed_size, mixed_sizes
from tensoropt.rewrite.tileable import Tiled
from tensoropt.shapes.padding import PaddedSpan
from tensoropt.shapes.slices import Slice


@controlled(ExtractSlice, fed_by=Pad)
def swap_slice_with_pad(op: ExtractSlice, rewriter: Rewriter, control: Control) -> Outcome:
    """extract_slice(pad(x, v)) -> pad(extract_slice(x), v), or a generate of v wherever the slice misses x."""
    pad, part = op.source.producer(Pad), op.slice
    if pad is None:
        return None
    if not part.has_unit_strides:
        return Skip("a stride is not known to be 1")
    if obstacle := obstacle_to_slicing(pad):
        return obstacle
    if part.dropped and pad.has_zero_low and pad.has_zero_high and _takes_all(op):
        return Skip("it only drops unit dims of a pad that adds nothing, as the result of this rewrite would")
    if objection := control(OpOperand(op, 0)):
        return objection
    result = slice_pad(pad, part.offsets, part.sizes, rewriter).values[0]
    if part.dropped:
        whole = Slice.of([0] * part.rank, mixed_sizes(rewriter, result), dropped=part.dropped)
        result = extract_part(result, whole, rewriter)
    return cast_to(op.result.type, result, rewriter)


def _takes_all(op: ExtractSlice) -> bool:
    return all(are_equal_sizes(size, DimOf(op.source, dim)) for dim, size in enumerate(op.slice.sizes))


def obstacle_to_slicing(op: Pad) -> Skip | None:
    if op.padding_value is None or op.may_crop:
        return Skip("the pad on {} has no one padding value, or has a negative amount", op)
    return None


def slice_pad(op: Pad, offsets: Sequence[Index], sizes: Sequence[Index], rewriter: Rewriter) -> Tiled:
    """Inserts ops that compute that part of a pad with one padding value.

    No slice that they take is empty in a padded dim: an `scf.if` tests for that, unless it is known to be.
    """
    arithmetic = AffineArithmetic(rewriter)
    spans: list[PaddedSpan] = []
    highs: list[Index] = []
    is_padding, misses_source = False, None
    for dim, (offset, size, low, high) in enumerate(zip(offsets, sizes, op.mixed_low, op.mixed_high, strict=True)):
        source_size = mixed_size(rewriter, op.source, dim)
        if known_int(low) == 0 and known_int(high) == 0:
            spans.append(PaddedSpan(0, offset, size))
            highs.append(0)
            continue
        spans.append(span := PaddedSpan.of(offset, size, low, source_size, arithmetic))
        is_padding |= known_int(span.size) == 0
        if not is_padding:
            test = rewriter.insert(CmpI.of("eq", index_value(rewriter, span.size), index_value(rewriter, 0))).result
            misses_source = rewriter.insert(OrI.of(test, misses_source)).result if misses_source else test
        highs.append(0 if known_int(high) == 0 else span.high(size, arithmetic))
    shape, dynamic_sizes = split_mixed(sizes)
    type_ = op.result.tensor_type.with_shape(shape)

    def only_padding() -> Tiled:
        body = Block([INDEX] * len(shape), [tensor.Yield.of(constant_padding(op, rewriter))])
        generate = rewriter.insert(Generate.of(type_, dynamic_sizes, body))
        return Tiled([generate], generate.results, [])

    def padded_part() -> Tiled:
        part = extract_part(op.source, Slice.of([it.offset for it in spans], [it.size for it in spans]), rewriter)
        low, high = [[as_size(it, rewriter) for it in amounts] for amounts in ([it.low for it in spans], highs)]
        pad = Pad.of(part, low, high, Cloner().region(op.region), nofold=op.nofold, attributes=op.attributes)
        assert part.op is not None
        return Tiled([pad], [cast_to(type_, rewriter.insert(pad).result, rewriter)], [part.op])

    if is_padding or misses_source is None:
        return only_padding() if is_padding else padded_part()
    branch = rewriter.insert(If.of(misses_source, [type_]))
    for region, build in zip(branch.regions, (only_padding, padded_part), strict=True):
        region.append(Block())
        rewriter.at_end(region.entry)
        tiled = build()
        rewriter.insert(Yield.of(tiled.values))
    rewriter.after(branch)
    return tiled._replace(values=branch.results)


PATTERNS = OrderedPatterns(swap_slice_with_pad.under(always))
