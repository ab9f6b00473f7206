"""Drops a pad whose result is inserted where the destination already holds the padding value."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import AffineArithmetic
from tensoropt.dialects.linalg.canonicalize.fills import filled_value
from tensoropt.dialects.linalg.canonicalize.insert_chains import InsertChains
from tensoropt.dialects.linalg.ops import Fill
from tensoropt.dialects.tensor.ops import InsertSlice, Pad
from tensoropt.dialects.tensor.utils.slice_building import verifiable
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.arithmetic import STATIC
from tensoropt.shapes.slices import Slice


@canonicalization(InsertSlice, fed_by=Pad, owner=Fill.name)
def insert_pad_into_fill(op: InsertSlice, rewriter: Rewriter) -> Outcome:
    """insert_slice(pad(x, v), fill(v)) -> insert_slice(x, fill(v)), at offset + low * stride.

    Other inserts may come between the fill and this one, if each is provably disjoint from it.
    """
    pad = op.source.producer(Pad)
    if pad is None:
        return None
    part = op.slice
    chains: InsertChains = rewriter.notes.setdefault(InsertChains, InsertChains())
    origin = chains.origin(op.dest, part)
    if earlier := origin.producer(InsertSlice):
        if earlier.slice.dropped:
            return Skip("the insert on {} adds unit dims, so the two are not compared", earlier)
        return Skip("may overlap the insert on {}", earlier)
    if (fill := origin.producer(Fill)) is None:
        return Skip("the destination does not start from a fill")
    if pad.padding_value is None:
        return Skip("the pad on {} computes its values in its region", pad)
    if pad.padding_value is not filled_value(origin):
        return Skip("the pad on {} and the fill on {} may have different values", pad, fill)
    if part.dropped:
        return Skip("the insert adds unit dims to the padded tensor")
    if pad.may_crop:
        return Skip("the pad on {} has a negative amount, which crops its source", pad)
    return _insert_unpadded(op, pad, rewriter)


def _insert_unpadded(op: InsertSlice, pad: Pad, rewriter: Rewriter) -> Outcome:
    part = op.slice
    if not Slice.of(part.offsets_after(pad.mixed_low, STATIC), pad.source.shape, part.strides).in_bounds(op.dest.shape):
        return Skip("the unpadded tensor would start or end out of bounds")
    starts = part.offsets_after(pad.mixed_low, AffineArithmetic(rewriter))
    unpadded = Slice.of(starts, mixed_sizes(rewriter, pad.source), part.strides)
    return InsertSlice.of(pad.source, op.dest, verifiable(unpadded, op.dest.shape, rewriter))
