"""What slices, reshapes and packs mean, element by element. The proofs hold the rules to this, and it uses none."""

import math
from itertools import combinations, permutations

from proofs.solver import all_of, assume, choose, unknown
from proofs.terms import number, numbers


def equal(first, second):
    return len(first) == len(second) and all_of(a == b for a, b in zip(numbers(first), numbers(second), strict=True))


def within(index, sizes):
    return all_of((at >= 0) & (at < size) for at, size in zip(numbers(index), numbers(sizes), strict=True))


def holds(span, position):
    return within([position - number(span.offset)], [span.size])


def any_index(sizes):
    """Of any one element."""
    index = [unknown("index") for _ in sizes]
    assume(within(index, sizes))
    return index


def any_subset(count):
    return choose([it for length in range(count + 1) for it in combinations(range(count), length)])


def any_permutation(count):
    return choose([*permutations(range(count))])


def part_sizes(slice_):
    return [number(size) for dim, size in enumerate(slice_.sizes) if dim not in slice_.dropped]


def sliced(slice_, index):
    """Where an element of the part lies in the whole."""
    rest = iter(index)
    steps = [0 if dim in slice_.dropped else next(rest) for dim in range(len(slice_.sizes))]
    return [number(at) + step * number(by) for at, step, by in zip(slice_.offsets, steps, slice_.strides, strict=True)]


def row_major(index, sizes):
    return sum(at * math.prod(sizes[dim + 1 :]) for dim, at in enumerate(index))


def collapsed(groups, index, sizes):
    """An element's index after a collapse, and the sizes."""
    parts = [([index[dim] for dim in group], [sizes[dim] for dim in group]) for group in groups]
    return [row_major(*part) for part in parts], [math.prod(part[1]) for part in parts]


def any_groups(rank):
    """Each way to collapse that many dims to one or more."""
    cuts = [0, *[it + 1 for it in any_subset(rank - 1)], rank]
    return [range(cuts[at], cuts[at + 1]) for at in range(len(cuts) - 1)]


def unpacked(packing, index):
    """Where an element of a packed tensor lies in the plain one. It is padding if that is beyond the end."""
    plain = dict(zip(packing.outer_dims_perm or range(packing.rank), index[: packing.rank], strict=True))
    for dim, tile, at in zip(packing.tiled_dims, packing.tiles, index[packing.rank :], strict=True):
        plain[dim] = plain[dim] * number(tile) + at
    return [plain[dim] for dim in range(packing.rank)]
