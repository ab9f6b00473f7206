"""Proofs of the rules for slices and pads."""

from proofs.elements import any_index, any_subset, equal, part_sizes, sliced, within
from proofs.solver import assume, choose, claim, unknown
from proofs.statements import Twin, proof
from proofs.terms import TERMS, Entry, entries, number, numbers, some_type_of, unknowns
from tensoropt.shapes.padding import PaddedSpan
from tensoropt.shapes.slices import Slice, are_apart, hull


def any_slice(rank, dropped=()):
    """Its strides may be 0 or negative."""
    sizes = [1 if dim in dropped else size for dim, size in enumerate(entries("size", rank, 0))]
    return Slice.of(entries("offset", rank), sizes, entries("stride", rank), dropped)


@proof(
    "Rank 4",
    Twin(Slice.compose, "_MULTIPLY_ADD, [offset, strides[dim],", "_MULTIPLY_ADD, [offset, stride,"),
    Twin(Slice.compose, "kept[dim] for dim in inner.dropped", "dim for dim in inner.dropped"),
    rewrites="merge_extract_slices",
)
def composed_slices():
    """A composed slice selects the elements that one slice takes of another, with any strides and dropped dims."""
    rank = choose(range(5))
    outer = any_slice(rank, any_subset(rank))
    inner = any_slice(rank - len(outer.dropped), any_subset(rank - len(outer.dropped)))
    composed = outer.compose(inner, TERMS)
    claim(equal(part_sizes(composed), part_sizes(inner)))
    claim(equal([composed.sizes[dim] for dim in composed.dropped], [1] * len(composed.dropped)))
    index = unknowns("index", len(part_sizes(inner)))
    claim(equal(sliced(composed, index), sliced(outer, sliced(inner, index))))


@proof(
    "Rank 2",
    Twin(Slice.extent, "if size and stride < 0", "if False"),  # As in mlir-opt, a reversed slice runs upwards.
    Twin(Slice.is_disjoint_from, "mine[1] < theirs[0]", "mine[1] <= theirs[0]"),
    rewrites="insert_pad_into_fill strided_slice_through_inserts",
)
def disjoint_slices():
    """Slices that are called disjoint share no element."""
    rank = choose([1, 2])
    first, second = any_slice(rank), any_slice(rank)
    if first.is_disjoint_from(second):
        claim(~equal(sliced(first, any_index(first.sizes)), sliced(second, any_index(second.sizes))))


@proof(
    "Rank 1, two slices",
    Twin(hull, "max(high", "min(high"),
    Twin(are_apart, "b[1] < a[0]", "b[0] < a[0]"),
    rewrites="insert_pad_into_fill",
)
def hull_of_slices():
    """A slice that lies apart from the hull of others shares no element with any of them."""
    part, *others = [any_slice(1) for _ in range(3)]
    if are_apart(hull(*[it.box for it in others]), part.box):
        other = choose(others)
        claim(~equal(sliced(part, any_index(part.sizes)), sliced(other, any_index(other.sizes))))


@proof(
    "Rank 3",
    Twin(Slice.covers, "and self.has_unit_strides", ""),
    Twin(Slice.covers, "and self.has_zero_offsets", ""),
    rewrites="slice_of_whole_tensor subview_of_whole write_of_whole_read",
)
def covering_slice():
    """A slice that is said to cover a tensor has each of its elements, in the same place."""
    rank = choose(range(4))
    part, sizes = any_slice(rank), unknowns("extent", rank, 0)
    if part.covers(some_type_of(sizes)):
        claim(equal(part.sizes, sizes))
        index = any_index(sizes)
        claim(equal(sliced(part, index), index))


@proof(
    "Rank 2",
    Twin(Slice.keeps_order, "in (0, 1)", "in (0, 1, 2)"),
    rewrites="extract_of_rank_expansion",
)
def ordered_slice():
    """A slice that is said to keep the order selects what it would with strides of 1."""
    part = any_slice(choose([1, 2]))
    if part.keeps_order:
        index = any_index(part.sizes)
        claim(equal(sliced(part, index), sliced(Slice.of(part.offsets, part.sizes), index)))


@proof(
    "Rank 3",
    Twin(Slice.offsets_after, "S0 * S2 + S1", "S0 + S1"),  # mlir-opt's low padding, which the stride does not scale.
    rewrites="insert_pad_into_fill",
)
def padding_skipped():
    """Inserted past the low padding, each element of a pad's source lands where an insert of the pad puts it."""
    rank = choose(range(4))
    padded, low = any_slice(rank), entries("low", rank, 0)
    unpadded = Slice.of(padded.offsets_after(low, TERMS), entries("source", rank, 0), padded.strides)
    index = unknowns("index", rank)
    in_pad = [at + amount for at, amount in zip(index, numbers(low), strict=True)]
    claim(equal(sliced(unpadded, index), sliced(padded, in_pad)))


@proof(
    "Any rank, dim by dim",
    Twin(PaddedSpan.of, "difference(size, padding)", "size"),
    Twin(PaddedSpan.of, "[passed, source_size]", "[passed, passed]"),
    Twin(PaddedSpan.high, "self.low]", "0]"),
    rewrites="swap_slice_with_pad",
)
def padded_span():
    """The span that a slice sees of a pad lies within the source, and has its elements and its padding in place."""
    offset, size, low, high, extent = [unknown(it, 0) for it in ("offset", "size", "low", "high", "extent")]
    assume(offset + size <= low + extent + high)
    span = PaddedSpan.of(*map(Entry, (offset, size, low, extent)), TERMS)
    (before, start, length), after = numbers(span), number(span.high(Entry(size), TERMS))
    claim((length >= 0) & (start >= 0) & (start + length <= extent))
    claim((before >= 0) & (after >= 0) & (before + length + after == size), given=length > 0)
    [at] = any_index([size])
    is_source = within([offset + at - low], [extent])
    claim(is_source == within([at - before], [length]))
    claim(start + at - before == offset + at - low, given=is_source)
