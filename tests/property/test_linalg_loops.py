"""What linalg says about loops and shapes, against running the loops."""

import itertools
import random
import re

import numpy as np
import pytest

from tensoropt.dialects.linalg.ops.named import StridedConvolution, decode_maps
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.registry import all_op_kinds
from tensoropt.shapes import loops


def indices(map_, point):
    return tuple(result.value for result in map_.apply(point))


def test_bounds_fault_is_an_access_out_of_bounds():
    rng = random.Random(0)
    for _ in range(300):
        sizes = (rng.randint(1, 4), rng.randint(1, 4))
        expr = DimExpr(0) * rng.randint(1, 3) + DimExpr(1) * rng.randint(1, 3) + rng.randint(-1, 2)
        window, size = AffineMap(2, 0, [expr]), rng.randint(1, 12)
        fits = all(0 <= indices(window, point)[0] < size for point in itertools.product(*map(range, sizes)))
        assert (loops.bounds_fault((window, AffineMap.identity(2)), ((size,), sizes)) is None) == fits


def test_inferred_sizes_are_the_true_ones():
    rng = random.Random(0)
    for _ in range(300):
        sizes = [rng.randint(0, 5) for _ in range(4)]
        operands = [rng.sample(range(4), rng.randint(0, 4)) for _ in range(3)]
        shapes = tuple(tuple(rng.choice([sizes[loop], DYNAMIC]) for loop in dims) for dims in operands)
        pairs = zip(itertools.chain(*operands), itertools.chain(*shapes), strict=True)
        known = {loop for loop, size in pairs if size != DYNAMIC}
        maps = tuple(AffineMap.projection(4, dims) for dims in operands)
        assert loops.sizes_agree(maps, shapes)
        assert loops.infer_shapes(maps, shapes) == tuple(
            tuple(sizes[loop] if loop in known else DYNAMIC for loop in dims) for dims in operands
        )


def test_subscripts_decode_to_a_strided_dilated_convolution():
    rng = np.random.default_rng(0)
    image, kernel = rng.integers(9, size=(2, 12, 3)), rng.integers(9, size=(2, 3, 4))
    maps = decode_maps(all_op_kinds()["linalg.conv_1d_nwc_wcf"].subscripts, (2,), (3,))
    output = np.zeros((2, 5, 4), int)
    for point in np.ndindex(loops.loop_sizes(maps, (image.shape, kernel.shape, output.shape))):
        output[indices(maps[2], point)] += image[indices(maps[0], point)] * kernel[indices(maps[1], point)]
    assert (output == image[:, 0:9:2] @ kernel[0] + image[:, 3:12:2] @ kernel[1]).all()


@pytest.mark.parametrize(
    "name", [name for name, kind in all_op_kinds().items() if issubclass(kind, StridedConvolution)]
)
def test_subscripts_are_the_layouts_in_the_name(name):
    layouts = re.search(r"(?:\dd|pooling)_(n[a-z]+)(?:_(?!sum|max|min)([a-z]+))?", name).groups()
    _, image, kernel, *_ = all_op_kinds()[name].subscripts.lower().split()
    assert (image, None if "pooling" in name else kernel) == layouts
