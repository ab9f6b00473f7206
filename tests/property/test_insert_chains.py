"""The search down a chain of inserts against NumPy masks."""

import random

import numpy as np
import pytest

from tensoropt.dialects.linalg.canonicalize import insert_chains
from tensoropt.dialects.linalg.canonicalize.insert_chains import InsertChains
from tensoropt.dialects.tensor.ops import InsertSlice
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.types import F32, RankedTensorType
from tensoropt.ir.values import Value
from tensoropt.shapes.slices import Slice

SIDE = 64


def tensor(*shape):
    return Value(RankedTensorType(shape, F32))


def chain_of(parts):
    values = [InsertSlice.of(tensor(SIDE, SIDE), tensor(SIDE, SIDE), Slice.of([0, 0], [SIDE, SIDE])).result]
    Block([], [values[0].op])
    for part in parts:
        values.append(InsertSlice.of(tensor(*part.shape), values[-1], part).result)
        values[0].block.insert(values[-1].op, None)
    return values


def random_part(rng):
    return Slice.of(*[[rng.choice(choices) for _ in range(2)] for choices in (range(4, SIDE - 4), (1, 2, 5), (1, -1))])


def mask(part):
    selected = np.zeros((SIDE + 1, SIDE + 1), bool)
    selected[np.ix_(*[offset + stride * np.arange(size) for offset, size, stride in zip(*part[:3], strict=True)])] = 1
    return selected


@pytest.mark.parametrize("seed", range(3))
def test_finds_the_last_insert_that_overlaps(seed):
    rng = random.Random(seed)
    parts = [random_part(rng) for _ in range(100)]
    values, masks, chains = chain_of(parts), list(map(mask, parts)), InsertChains()
    for _ in range(50):
        part, length = random_part(rng), rng.randrange(len(values))
        overlaps = [number for number, written in enumerate(masks[:length], 1) if (written & mask(part)).any()]
        assert chains.origin(values[length], part) is values[max(overlaps, default=0)]


def test_tiling_a_tensor_takes_far_fewer_than_quadratic_steps(monkeypatch):
    parts = [Slice.of([row, column], [2, 2]) for row in range(0, SIDE, 2) for column in range(0, SIDE, 2)]
    values, chains, steps, link = chain_of(parts), InsertChains(), [], insert_chains._link
    monkeypatch.setattr(insert_chains, "_link", lambda value: steps.append(value) or link(value))
    assert all(chains.origin(value, part) is values[0] for value, part in zip(values, parts, strict=False))
    assert len(steps) < 40 * len(parts)
