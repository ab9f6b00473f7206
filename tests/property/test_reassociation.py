"""Holds Reassociation to what NumPy's reshapes do."""

import itertools
import random

import numpy as np
import pytest

from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.shapes.reassociation import Reassociation


def groupings(rank):
    for cuts in itertools.product([False, True], repeat=rank - 1):
        stops = [dim + 1 for dim, is_cut in enumerate([*cuts, True]) if is_cut]
        yield Reassociation(range(start, stop) for start, stop in itertools.pairwise([0, *stops]))


def samples(sizes, count=300):
    rng = random.Random(0)
    for _ in range(count):
        shape = tuple(rng.choices(sizes, k=rng.randint(1, 5)))
        yield shape, rng.choice(list(groupings(len(shape)))), rng


def instances(shape):
    return itertools.product(*[(0, 1, 2, 3) if size == DYNAMIC else (size,) for size in shape])


def test_each_collapsed_index_is_its_group_raveled():
    for shape, groups, rng in samples([1, 2, 3]):
        array = np.arange(np.prod(shape)).reshape(shape)
        index = tuple(map(rng.randrange, shape))
        raveled = tuple(map(np.ravel_multi_index, groups.split(index), groups.split(shape)))
        assert array.reshape(groups.collapsed_shape(shape))[raveled] == array[index]


def test_composition_collapses_twice_and_refinement_undoes_it():
    for shape, inner, rng in samples([1, 2, 3, DYNAMIC]):
        outer = rng.choice(list(groupings(len(inner))))
        both = outer.compose(inner)
        assert both.collapsed_shape(shape) == outer.collapsed_shape(inner.collapsed_shape(shape))
        assert inner.refinement(both) == outer


def test_a_refinement_exists_only_if_some_composition_gives_it():
    for fine, coarse in itertools.product(groupings(5), repeat=2):
        exists = any(outer.compose(fine) == coarse for outer in groupings(len(fine)))
        assert (fine.refinement(coarse) is not None) == exists


def test_adding_only_unit_dims_is_what_squeeze_undoes():
    for shape, groups, _ in samples([1, 1, 2, 3]):
        squeezed = [np.empty(it).squeeze().shape for it in (shape, groups.collapsed_shape(shape))]
        assert groups.only_adds_unit_dims(shape) == (squeezed[0] == squeezed[1])


def test_a_determined_shape_is_the_only_one_with_its_collapse():
    for shape, groups, _ in samples([0, 1, 2, DYNAMIC]):
        collapsed = [groups.collapsed_shape(instance) for instance in instances(shape)]
        assert groups.determines(shape) == (len(set(collapsed)) == len(collapsed))


def test_an_inferred_grouping_agrees_with_the_real_one_at_run_time():
    inferred_count = 0
    for shape, groups, _ in samples([1, 1, 2, 3, DYNAMIC], count=1000):
        collapsed = groups.collapsed_shape(shape)
        if inferred := Reassociation.between(shape, collapsed):
            inferred_count += 1
            assert inferred.collapsed_shape(shape) == collapsed
            assert all(inferred.collapsed_shape(it) == groups.collapsed_shape(it) for it in instances(shape))
    assert inferred_count > 400


@pytest.mark.parametrize(
    ("expanded", "collapsed", "groups"),
    [
        ((2, 1, 3), (2, 3), [[0], [1, 2]]),
        ((DYNAMIC, 2, 3), (DYNAMIC, 3), [[0, 1], [2]]),
        ((1, DYNAMIC), (), []),
        ((2, 1), (), None),
        ((DYNAMIC, 2, DYNAMIC), (DYNAMIC, DYNAMIC), None),
        ((2, 3, 4), (12, 2), None),
    ],
)
def test_inference_from_two_shapes(expanded, collapsed, groups):
    assert Reassociation.between(expanded, collapsed) == (None if groups is None else Reassociation(groups))
