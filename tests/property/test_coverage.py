"""What fusion asks of an indexing map, and the transposing of constants, against going over every element."""

import itertools
import random

import numpy as np

from tensoropt.ir.affine.expressions import ConstantExpr, DimExpr, combine
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import I32, RankedTensorType
from tensoropt.shapes.loops import reaches_each_element, reaches_no_element_twice


def test_claims_about_a_map_are_true():
    rng, claims = random.Random(0), []
    for _ in range(500):
        sizes = tuple(rng.choices([0, 1, 1, 2, 3], k=rng.randint(1, 3)))
        first, second = (DimExpr(rng.randrange(len(sizes))) for _ in range(2))
        odd = [ConstantExpr(0), first + 1, first * 2, first + second, combine("floordiv", first, ConstantExpr(2))]
        results = rng.choices([*map(DimExpr, range(len(sizes)))] * 4 + odd, k=rng.randint(0, 3))
        map_ = AffineMap(len(sizes), 0, results)
        reached = [tuple(map_.evaluate(point)) for point in itertools.product(*map(range, sizes))]
        largest = map_.evaluate([max(size - 1, 0) for size in sizes])
        shape = tuple(
            sizes[expr.position] if isinstance(expr, DimExpr) else most + rng.choice([1, 1, 2])
            for expr, most in zip(results, largest, strict=True)
        )
        claims.append((reaches_each_element(map_, shape, sizes), reaches_no_element_twice(map_, sizes)))
        assert not claims[-1][0] or set(reached) == set(np.ndindex(shape)), (map_, sizes, shape)
        assert not claims[-1][1] or len(set(reached)) == len(reached), (map_, sizes)
    assert len(set(claims)) == 4


def test_a_transposed_constant_is_numpys():
    array = np.arange(2 * 3 * 1 * 5, dtype="<i4").reshape(2, 3, 1, 5) * 70001
    constant = DenseElementsAttr(array.tobytes(), RankedTensorType(array.shape, I32))
    for permutation in itertools.permutations(range(array.ndim)):
        expected = array.transpose(permutation)
        assert constant.transposed(permutation, RankedTensorType(expected.shape, I32)).data == expected.tobytes()
