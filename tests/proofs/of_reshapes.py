"""Proofs of the rules for collapsing and expanding shapes. An expansion is a collapse read backwards."""

import math

from proofs.elements import any_groups, any_index, any_subset, collapsed, equal, row_major, within
from proofs.solver import assume, choose, claim, discard, unknown
from proofs.statements import Twin, proof
from proofs.terms import Entry, numbers, some_type_of, unknowns
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.shapes import reassociation
from tensoropt.shapes.reassociation import Reassociation, box_of_range, direct_groups


def any_reassociation(rank):
    return Reassociation(any_groups(rank))


def _moves_alike(first, then, whole, rank):
    index, sizes = unknowns("index", rank), unknowns("size", rank, 0)
    (stepwise, stepwise_sizes), (direct, direct_sizes) = (
        collapsed(then, *collapsed(first, index, sizes)),
        collapsed(whole, index, sizes),
    )
    return equal(stepwise + stepwise_sizes, direct + direct_sizes)


@proof(
    "Rank 5",
    Twin(Reassociation.compose, "in inner[member]", "in inner[member][::-1]"),
    rewrites="collapse_of_collapse expand_of_expand",
)
def composed_reassociations():
    """A composed reassociation moves each element as the two do in turn."""
    rank = choose(range(1, 6))
    inner = any_reassociation(rank)
    outer = any_reassociation(len(inner))
    claim(_moves_alike(inner, outer, outer.compose(inner), rank))


@proof("Rank 5", Twin(Reassociation.refinement, "group[-1]", "group[0]"), rewrites="collapse_of_expand")
def refined_reassociations():
    """A collapse and then its refinement move each element as the coarser collapse does."""
    rank = choose(range(1, 6))
    fine, coarse = any_reassociation(rank), any_reassociation(rank)
    if (rest := fine.refinement(coarse)) is not None:
        claim(_moves_alike(fine, rest, coarse, rank))


@proof(
    "Rank 3",
    Twin(Reassociation.determines, "(0 not in sizes)", "1"),  # mlir-opt overlooks a 0 beside the dynamic size.
    rewrites="expand_of_collapse merge_memref_reassociations pack_as_expand",
)
def determined_sizes():
    """Where a reassociation is said to determine a shape, tensors of that type that collapse alike have equal sizes."""
    rank = choose(range(1, 4))
    groups, sizes = any_reassociation(rank), unknowns("size", rank, 0)
    shape = some_type_of(sizes)
    others = [unknown("other", 0) if it is DYNAMIC else it for it in shape]
    if groups.determines(shape):
        claim(
            equal(sizes, others), given=equal(collapsed(groups, sizes, sizes)[1], collapsed(groups, sizes, others)[1])
        )


@proof(
    "Rank 3",
    Twin(reassociation._earliest_cuts, "any(size != 1", "any(size == 0"),
    Twin(Reassociation.between, "if any(size != 1 for size in expanded[low:high])", "if False"),
    rewrites="expand_of_collapse merge_memref_reassociations",
)
def inferred_reassociation():
    """The grouping found between two shapes gives the static sizes, and no other gives different dynamic ones."""
    rank = choose([2, 3])
    sizes = unknowns("size", rank, 0)
    expanded, shape = some_type_of(sizes), some_type_of(unknowns("collapsed", choose(range(1, rank)), 0))

    def has_type(groups):
        static = [
            DYNAMIC if any(expanded[dim] is DYNAMIC for dim in it) else math.prod(sizes[dim] for dim in it)
            for it in groups
        ]
        return equal(static, shape)

    if (found := Reassociation.between(expanded, shape)) is not None:
        claim(has_type(found))
        if len(other := any_groups(rank)) == len(found):
            claim(equal(collapsed(found, sizes, sizes)[1], collapsed(other, sizes, sizes)[1]), given=has_type(other))


@proof(
    "Rank 3",
    Twin(direct_groups, "not low_groups.determines(low)", "False"),
    rewrites="expand_of_collapse merge_memref_reassociations",
)
def direct_reassociation():
    """The one reshape that replaces a collapse and an expansion gives the run-time sizes that they do."""
    rank = choose([2, 3])
    high, low = unknowns("high", rank, 0), unknowns("low", choose(range(1, rank)), 0)
    high_groups, low_groups = any_reassociation(len(high)), any_reassociation(len(low))
    if len(high_groups) != len(low_groups):
        discard()
    assume(equal(collapsed(high_groups, high, high)[1], collapsed(low_groups, low, low)[1]))
    if (groups := direct_groups(some_type_of(high), high_groups, some_type_of(low), low_groups)) is not None:
        claim(equal(collapsed(groups, high, high)[1], low))


@proof(
    "Rank 5",
    Twin(Reassociation.dropping, "kept[1:]", "kept[:-1]"),
    rewrites="drop_unit_dims rank_reduce_extract_slice rank_reduce_insert_slice",
)
def dropped_unit_dims():
    """The collapse that drops some unit dims leaves each element's other indices as they are."""
    rank = choose(range(1, 6))
    units = any_subset(rank)
    sizes = [1 if dim in units else unknown("size", 0) for dim in range(rank)]
    index = [0 if dim in units else unknown("index") for dim in range(rank)]
    new_index, new_sizes = collapsed(
        Reassociation.dropping(rank, units, joins_next=choose([True, False])), index, sizes
    )
    kept = [dim for dim in range(rank) if dim not in units]
    claim(equal(new_index + new_sizes, [index[dim] for dim in kept] + [sizes[dim] for dim in kept]))


@proof(
    "Groups of 3 dims, each of size 4 or less",
    Twin(box_of_range, "start == 0 and ", ""),
    Twin(box_of_range, "start + size < extent", "size < extent"),
    Twin(box_of_range, "for extent in extents) != 1", "for extent in extents) > 2"),
    rewrites="extract_slice_of_collapse",
)
def range_as_box():
    """The box for a range of a collapsed dim lies within the expanded dims, and has just its elements, in order."""
    extents = [choose(range(1, 5)) for _ in range(choose([1, 2, 3]))]
    offset, size = unknown("offset", 0), unknown("size", 1)
    assume(offset + size <= math.prod(extents))
    if (box := box_of_range(Entry(offset), Entry(size), extents)) is not None:
        starts, sizes = map(numbers, zip(*box, strict=True))
        claim(math.prod(sizes) == size)
        index = any_index(sizes)
        position = [start + at for start, at in zip(starts, index, strict=True)]
        claim(within(position, extents) & (row_major(position, extents) == offset + row_major(index, sizes)))
