"""Trip counts against Python's `range`, for every loop over the narrow integer types."""

from itertools import product

import pytest

from tensoropt.dialects.arith.ops import AddI, Constant
from tensoropt.dialects.scf.ops.trip_counts import trip_count
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import IntegerType
from tensoropt.ir.values import Value

pytestmark = pytest.mark.parametrize(("width", "unsigned"), list(product((1, 2, 4), (False, True))))


def numbers(width, unsigned):
    return range(2**width) if unsigned else range(-(2 ** (width - 1)), 2 ** (width - 1))


def constant(number, width):
    return Constant.of(IntegerAttr(number, IntegerType(width))).result


def test_constant_bounds(width, unsigned):
    for lower, upper, step in product(numbers(width, unsigned), repeat=3):
        bounds = [constant(number, width) for number in (lower, upper, step)]
        assert trip_count(*bounds, unsigned=unsigned) == (len(range(lower, upper, step)) if step > 0 else 0)


def test_upper_bound_at_an_offset(width, unsigned):
    lower = Value(IntegerType(width))
    for offset, step, flag in product(numbers(width, unsigned), numbers(width, unsigned), ("nsw", "nuw")):
        if step > 0:
            upper = AddI.build([lower, constant(offset, width)], [lower.type], overflow_flags={flag}).result
            cannot_wrap = unsigned == (flag == "nuw")
            trips = trip_count(lower, upper, constant(step, width), unsigned=unsigned)
            assert trips == (len(range(0, offset, step)) if cannot_wrap else None)
