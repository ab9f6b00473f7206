"""The layouts of views, against NumPy's."""

import random

import numpy as np
import pytest

from tensoropt import parse_type
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.shapes.reassociation import Reassociation
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.strided_layout import StridedLayout, strided_layout


def positions(layout, shape):
    return layout.offset + np.tensordot(layout.strides, np.indices(shape), 1)


@pytest.mark.parametrize("seed", range(100))
def test_views_select_the_same_positions(seed):
    rng = random.Random(seed)
    shape = [rng.randint(1, 4) for _ in range(3)]
    starts, steps = [rng.randrange(size) for size in shape], [rng.choice((1, 1, 2, -1)) for _ in shape]
    order = rng.choice([[0, 1, 2], rng.sample(range(3), 3)])
    part = np.arange(np.prod(shape)).reshape(shape)[tuple(map(slice, starts, [None] * 3, steps))]
    layout = StridedLayout.contiguous(shape).sliced(Slice.of(starts, part.shape, steps)).permuted(order)
    part = part.transpose(order)
    assert (positions(layout, part.shape) == part).all()

    groups = Reassociation.of_lengths(rng.choice([[3], [1, 2], [2, 1]]))
    merged, collapsed = part.reshape(groups.collapsed_shape(part.shape)), layout.collapsed(groups, part.shape)
    is_regular = all(len(np.unique(np.diff(merged, axis=dim))) <= 1 for dim in range(merged.ndim))
    assert (collapsed is not None) == is_regular
    if is_regular:
        assert (positions(collapsed, merged.shape) == merged).all()
        assert (positions(collapsed.expanded(groups, part.shape), part.shape) == part).all()


@pytest.mark.parametrize(
    ("type_", "expected"),
    [
        ("memref<2x?x3xf32>", ((DYNAMIC, 3, 1), 0)),
        ("memref<2x3xf32, affine_map<(d0, d1)[s0] -> ((d0 + 2) * 8 + d1 * s0)>>", ((8, DYNAMIC), 16)),
        ("memref<4xf32, affine_map<(d0) -> (d0 floordiv 2)>>", None),
        ("memref<2x3xf32, affine_map<(d0, d1) -> (d1, d0)>>", None),
    ],
)
def test_layouts_of_types(type_, expected):
    assert strided_layout(parse_type(type_)) == expected
