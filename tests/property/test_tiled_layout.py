"""TiledLayout against packing done with NumPy."""

import random

import numpy as np
import pytest

from tensoropt.ir.builtin.types import DYNAMIC, are_compatible_shapes
from tensoropt.shapes.tiled_layout import TiledLayout

PADDING = -1


def pack(array, layout):
    """Splits each tiled dim into a count and a tile, then moves the tiles last."""
    tile_of = dict(zip(layout.tiled_dims, layout.tiles, strict=True))
    tiles = [tile_of.get(dim, 1) for dim in range(array.ndim)]
    spare = [(0, -size % tile) for size, tile in zip(array.shape, tiles, strict=True)]
    padded = np.pad(array, spare, constant_values=PADDING)
    split = padded.reshape([n for size, tile in zip(padded.shape, tiles, strict=True) for n in (size // tile, tile)])
    untiled = [dim for dim in range(array.ndim) if dim not in tile_of]
    order = [2 * dim for dim in layout.outer_order] + [2 * dim + 1 for dim in (*layout.tiled_dims, *untiled)]
    return split.transpose(order).squeeze(tuple(range(split.ndim - len(untiled), split.ndim)))


def examples(seed):
    rng = random.Random(seed)
    for _ in range(100):
        rank = rng.randint(1, 4)
        tiled = tuple(rng.sample(range(rank), rng.randint(0, rank)))
        layout = TiledLayout(tiled, tuple(rng.randint(1, 4) for _ in tiled), tuple(rng.sample(range(rank), rank)))
        plain = tuple(rng.randint(1, 6) for _ in range(rank))
        yield rng, layout, plain, pack(np.zeros(plain, int), layout)


def forget(sizes, rng):
    return tuple(DYNAMIC if rng.random() < 0.3 else size for size in sizes)


@pytest.mark.parametrize("seed", range(3))
def test_static_shapes_decide_everything(seed):
    for _, layout, plain, packed in examples(seed):
        is_padded = PADDING in packed
        assert layout.packed_shape(plain) == packed.shape
        assert layout.needs_padding(plain, packed.shape) == is_padded
        assert layout.has_only_full_tiles(plain) != is_padded
        assert np.prod(np.add(plain, layout.padding(plain, packed.shape))) == packed.size


@pytest.mark.parametrize("seed", range(3))
def test_dynamic_shapes_claim_nothing_false(seed):
    for rng, layout, plain, packed in examples(seed):
        vague = layout.with_tiles(forget(layout.tiles, rng))
        vague_plain, vague_packed = forget(plain, rng), forget(packed.shape, rng)
        assert are_compatible_shapes(vague.packed_shape(vague_plain), packed.shape)
        assert are_compatible_shapes(vague.padding(vague_plain, vague_packed), layout.padding(plain, packed.shape))
        if vague.needs_padding(vague_plain, vague_packed):
            assert PADDING in packed
        if vague.has_only_full_tiles(vague_plain):
            assert PADDING not in packed


@pytest.mark.parametrize("seed", range(3))
def test_refining_recovers_untiled_sizes(seed):
    for rng, layout, plain, packed in examples(seed):
        new_plain, new_packed = layout.refine(forget(plain, rng), forget(packed.shape, rng))
        assert are_compatible_shapes(new_plain, plain)
        assert are_compatible_shapes(new_packed, packed.shape)
        assert layout.refine(new_plain, new_packed) == (new_plain, new_packed)
        only_tiled_unknown = tuple(DYNAMIC if dim in layout.tiled_dims else size for dim, size in enumerate(plain))
        assert layout.refine((DYNAMIC,) * len(plain), packed.shape)[0] == only_tiled_unknown
