"""Packings, and spans of pads, against NumPy."""

import random
from itertools import product

import numpy as np
import pytest

from tensoropt.ir.affine.maps import AffineMap
from tensoropt.shapes.arithmetic import STATIC
from tensoropt.shapes.packing import LoopPacking, Packing, inverse
from tensoropt.shapes.padding import PaddedSpan
from tensoropt.shapes.reassociation import Reassociation

SEEDS = range(200)


def shuffled(rng, items):
    items = list(items)
    return tuple(rng.sample(items, len(items)))


def random_array(rng, rank):
    shape = [rng.choice([1, 2, 3, 4, 6]) for _ in range(rank)]
    return np.arange(np.prod(shape)).reshape(shape)


def random_packing(rng, rank):
    tiled = shuffled(rng, range(rank))[: rng.randint(0, rank)]
    tiles = tuple(rng.choice([1, 2, 3]) for _ in tiled)
    return Packing(rank, tiled, tiles, rng.choice([(), shuffled(rng, range(rank))]))


def packed(array, packing):
    """Element by element, with -1 as the padding."""
    result = np.full(packing.packed_sizes(array.shape, STATIC), -1)
    tiles = dict(zip(packing.tiled_dims, packing.tiles, strict=True))
    for index in np.ndindex(array.shape):
        outer = [index[dim] // tiles.get(dim, 1) for dim in packing.outer_order]
        result[(*outer, *[index[dim] % tile for dim, tile in tiles.items()])] = array[index]
    return result


def cases(rank=3):
    for rng in map(random.Random, SEEDS):
        yield rng, random_array(rng, rank), random_packing(rng, rank)


def test_a_pack_is_a_pad_a_split_and_a_transpose():
    for _, array, packing in cases():
        split = packed(array, packing).transpose(packing.split_order)
        covered = packing.covered_sizes(packed(array, packing).shape[: array.ndim], STATIC)
        assert packing.split_groups.collapsed_shape(split.shape) == tuple(covered)
        assert np.array_equal(split.reshape(covered)[tuple(map(slice, array.shape))], array)


def test_transposes_on_either_side():
    for rng, array, packing in cases():
        order = shuffled(rng, range(3))
        assert np.array_equal(packed(array.transpose(order), packing), packed(array, packing.with_plain_dims(order)))
        order += shuffled(rng, range(3, 3 + len(packing.tiles)))
        assert np.array_equal(packed(array, packing).transpose(order), packed(array, packing.with_packed_dims(order)))
    assert Packing(1, (0,), (2,)).with_packed_dims([1, 0]) is None


def test_reshapes_on_either_side():
    groups, found = Reassociation([[0], [1, 2]]), set()
    for rng, array, packing in cases():
        flat, coarse = array.reshape(groups.collapsed_shape(array.shape)), random_packing(rng, 2)
        if expanded := coarse.expanded(groups, array.shape):
            fine = packed(array, expanded[0])
            assert np.array_equal(fine.reshape(expanded[1].collapsed_shape(fine.shape)), packed(flat, coarse))
            found.add("expanded")
        if (collapsed := packing.collapsed(groups)) and packing.layout.has_only_full_tiles(array.shape):
            assert np.array_equal(packed(array, packing).ravel(), packed(flat, collapsed).ravel())
            found.add("collapsed")
        if packing.reshape_groups(array.shape, packed(array, packing).shape) and packing.tiled_dims == (2,):
            assert np.array_equal(packed(array, packing).ravel(), array.ravel())
            found.add("reshape")
    assert len(found) == 3


def test_packed_loops_meet_the_same_elements():
    for rng, array, packing in cases():
        own, other = shuffled(rng, range(3)), shuffled(rng, range(3))[:2]
        maps = [AffineMap.projection(3, loops) for loops in (own, other)]
        sizes = [array.shape[dim] for dim in inverse(own)]
        partner = np.arange(sizes[other[0]] * sizes[other[1]]).reshape([sizes[loop] for loop in other])
        expected = {
            (array[tuple(maps[0].evaluate(it))], partner[tuple(maps[1].evaluate(it))]) for it in np.ndindex(*sizes)
        }
        loops = LoopPacking.from_operand(maps[0], packing)
        packings = packing, loops.operand_packing(maps[1])
        first, second = map(packed, (array, partner), packings)
        first_map, second_map = map(loops.packed_map, maps, packings)
        points = np.ndindex(*[first.shape[dim] for dim in inverse(first_map.projected_dims)])
        met = {(first[tuple(first_map.evaluate(it))], second[tuple(second_map.evaluate(it))]) for it in points}
        assert {pair for pair in met if pair[0] >= 0} == expected


@pytest.mark.parametrize(("low", "count", "high"), list(product([0, 2], [0, 3], [0, 2])))
def test_span_of_a_pad(low, count, high):
    source = list(range(count))
    whole = [None] * low + source + [None] * high
    for offset in range(len(whole) + 1):
        for size in range(len(whole) - offset + 1):
            span = PaddedSpan.of(offset, size, low, count, STATIC)
            seen = source[span.offset : span.offset + span.size]
            rebuilt = [None] * span.low + seen + [None] * span.high(size, STATIC) if span.size else [None] * size
            assert rebuilt == whole[offset : offset + size]
