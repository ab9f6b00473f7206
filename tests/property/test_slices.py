"""The Slice value type, against NumPy."""

import itertools
import math
import random

import numpy as np
import pytest

from tensoropt.ir.builtin.types import DYNAMIC, INDEX
from tensoropt.ir.values import Value
from tensoropt.shapes.arithmetic import STATIC
from tensoropt.shapes.reassociation import box_of_range
from tensoropt.shapes.slices import Slice, dropped_dims

RUNS = 400


@pytest.fixture
def rng():
    return random.Random(0)


def numbered(shape):
    return np.arange(math.prod(shape)).reshape(shape)


def random_shape(rng):
    return tuple(rng.choice([1, 1, 2, 3, 5]) for _ in range(rng.randint(0, 4)))


def random_slice(rng, shape):
    """One that stays inside the shape. It may be empty, reversed or rank-reducing."""
    ranges = []
    for extent in shape:
        offset, stride = rng.randrange(max(extent, 1)), rng.choice([1, 1, 2, 3, -1, -2])
        most = len(range(offset, extent if stride > 0 else -1, stride)) if extent else 0
        ranges.append((offset, rng.choice([most, most, min(most, 1), rng.randint(0, most)]), stride))
    offsets, sizes, strides = ([entry[field] for entry in ranges] for field in range(3))
    return Slice.of(
        offsets, sizes, strides, [dim for dim, size in enumerate(sizes) if size == 1 and rng.random() < 0.5]
    )


def select(array, slice_):
    for dim, (offset, size, stride) in enumerate(zip(slice_.offsets, slice_.sizes, slice_.strides, strict=True)):
        array = array.take(offset + stride * np.arange(size), axis=dim)
    return array.squeeze(slice_.dropped)


def test_shape_is_that_of_the_selected_part(rng):
    for _ in range(RUNS):
        array = numbered(random_shape(rng))
        slice_ = random_slice(rng, array.shape)
        assert select(array, slice_).shape == slice_.shape


def test_composed_slice_selects_what_the_two_do(rng):
    for _ in range(RUNS):
        array = numbered(random_shape(rng))
        outer = random_slice(rng, array.shape)
        inner = random_slice(rng, outer.shape)
        composed = outer.compose(inner, STATIC)
        np.testing.assert_array_equal(select(array, composed), select(select(array, outer), inner), strict=True)


def test_disjoint_slices_share_no_element(rng):
    disjoint = 0
    for _ in range(RUNS):
        array = numbered(random_shape(rng))
        first, second = random_slice(rng, array.shape), random_slice(rng, array.shape)
        assert first.is_disjoint_from(second) == second.is_disjoint_from(first)
        if first.is_disjoint_from(second):
            disjoint += 1
            assert not np.intersect1d(select(array, first), select(array, second)).size
    assert disjoint > RUNS // 10


def test_covering_slice_is_the_whole_tensor_in_order(rng):
    for _ in range(RUNS):
        array = numbered(random_shape(rng))
        slice_ = random_slice(rng, array.shape)
        is_whole = np.array_equal(select(array, slice_).ravel(), array.ravel())
        assert slice_.covers(array.shape) == (is_whole and slice_.has_unit_strides)
        assert is_whole == (slice_.sizes == array.shape and slice_.keeps_order)


def test_bounds_of_forward_slices():
    for extent, offset, size, stride in itertools.product(range(5), range(-1, 6), range(1, 5), range(1, 4)):
        is_inside = all(0 <= offset + step * stride < extent for step in range(size))
        assert Slice.of([offset], [size], [stride]).in_bounds((extent,)) == is_inside


def test_dropping_dims_from_the_tensor_instead(rng):
    for _ in range(RUNS):
        array = numbered(random_shape(rng))
        slice_ = random_slice(rng, array.shape)
        lower = array[tuple(it if dim in slice_.dropped else slice(None) for dim, it in enumerate(slice_.offsets))]
        np.testing.assert_array_equal(select(lower, slice_.without_dropped_dims()), select(array, slice_), strict=True)


def test_dropped_dims_are_the_first_that_give_the_shape():
    shapes = [shape for rank in range(5) for shape in itertools.product([1, 2, DYNAMIC], repeat=rank)]
    for sizes, shape in itertools.product(shapes, shapes[:40]):
        units = [dim for dim, size in enumerate(sizes) if size == 1]
        choices = [
            dropped
            for dropped in itertools.combinations(units, max(len(sizes) - len(shape), 0))
            if tuple(size for dim, size in enumerate(sizes) if dim not in dropped) == shape
        ]
        assert dropped_dims(sizes, shape) == min(choices, default=None)


def test_a_size_that_becomes_one_is_not_the_dropped_one():
    size = Value(INDEX)
    slice_ = Slice.of([0, 0, 0], [Value(INDEX), size, 1], dropped=[2]).with_shape((1, DYNAMIC))
    assert (slice_.sizes, slice_.shape) == ((1, size, 1), (1, DYNAMIC))


def test_unknown_entries_prove_nothing():
    unknown = Value(INDEX)
    assert not Slice.of([unknown], [2]).is_disjoint_from(Slice.of([9], [2]))
    assert not Slice.of([0], [unknown]).covers((DYNAMIC,))
    assert Slice.of([unknown], [9]).in_bounds((4,))


@pytest.mark.parametrize("extents", [(6,), (2, 3), (3, 1, 4), (1, 2, 2, 3), (1, 1)])
def test_box_holds_just_its_range(extents):
    array, found = numbered(extents), 0
    for start, stop in itertools.combinations(range(array.size + 1), 2):
        box = box_of_range(start, stop - start, extents)
        if box is not None:
            found += 1
            part = select(array, Slice.of(*zip(*box, strict=True)))
            assert part.ravel().tolist() == list(range(start, stop))
    assert found
