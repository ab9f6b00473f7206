"""Drops a pad whose result is inserted where the destination already holds the padding value."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.linalg.canonicalize.fills import filled_value
from tensoropt.dialects.linalg.canonicalize.insert_chains import InsertChains
from tensoropt.dialects.linalg.ops import Fill
from tensoropt.dialects.tensor.ops import InsertSlice, Pad
from tensoropt.dialects.tensor.utils.building import mixed_sizes
from tensoropt.dialects.tensor.utils.slice_building import verifiable
from tensoropt.ir.affine.expressions import SymbolExpr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index, known_int
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import Slice, wrap_index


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
    if (fill := origin.producer(Fill)) is None or fill.needs_generic_form():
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
    terms = list(zip(part.offsets, pad.mixed_low, part.strides, strict=True))
    if not Slice.of([_known_start(*term) for term in terms], pad.source.shape, part.strides).in_bounds(op.dest.shape):
        return Skip("the unpadded tensor would start or end out of bounds")
    starts = [_start(rewriter, *term) for term in terms]
    unpadded = Slice.of(starts, mixed_sizes(rewriter, pad.source), part.strides)
    return InsertSlice.of(pad.source, op.dest, verifiable(unpadded, op.dest.shape, rewriter))


def _known_start(*term: Index) -> int:
    offset, low, stride = map(known_int, term)
    return DYNAMIC if offset is None or low is None or stride is None else wrap_index(offset + low * stride)


def _start(rewriter: Rewriter, offset: Index, low: Index, stride: Index) -> Index:
    s0, s1, s2 = map(SymbolExpr, range(3))
    if known_int(stride) == 1:
        return apply_folded(rewriter, s0 + s1, [low, offset])
    return apply_folded(rewriter, s0 * s2 + s1, [low, offset, stride])
