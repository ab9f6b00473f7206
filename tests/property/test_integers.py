"""The integer arithmetic behind constant folding agrees with NumPy's on every pair of 8-bit operands."""

import numpy as np
import pytest

from tensoropt.dialects.arith.ops.constraints import INTEGER_PREDICATES
from tensoropt.dialects.arith.utils import integers

LHS_BITS, RHS_BITS = np.mgrid[:256, :256].reshape(2, -1).astype(np.uint8)
LHS, RHS = LHS_BITS.view(np.int8).astype(int), RHS_BITS.view(np.int8).astype(int)
PAIRS = list(zip(LHS_BITS.tolist(), RHS_BITS.tolist(), strict=True))

DIVISOR = np.where(RHS == 0, 1, RHS)
IS_DIVISIBLE = (RHS != 0) & ~((LHS == -128) & (RHS == -1))
WRAPPED_POWER = np.power(LHS_BITS, abs(RHS).astype(np.uint8))

# Each function's results, and where they are defined.
EXPECTED = {
    integers.truncating_divide: (np.trunc(LHS / DIVISOR), IS_DIVISIBLE),
    integers.floor_divide: (np.floor(LHS / DIVISOR), IS_DIVISIBLE),
    integers.ceil_divide: (np.ceil(LHS / DIVISOR), IS_DIVISIBLE),
    integers.signed_remainder: (np.fmod(LHS, DIVISOR), RHS != 0),
    integers.signed_max: (np.maximum(LHS, RHS), True),
    integers.signed_min: (np.minimum(LHS, RHS), True),
    integers.signed_high_product: (np.floor(LHS * RHS / 256), True),
    integers.power: (np.where((RHS < 0) & (abs(LHS) > 1), 0, WRAPPED_POWER), (LHS != 0) | (RHS >= 0)),
}


@pytest.mark.parametrize("function", EXPECTED, ids=lambda function: function.__name__)
def test_signed_operations(function):
    values, is_defined = EXPECTED[function]
    results = [function(8, *pair) for pair in PAIRS]
    assert [-1 if it is None else it % 256 for it in results] == np.where(is_defined, values % 256.0, -1).tolist()


@pytest.mark.parametrize("predicate", INTEGER_PREDICATES)
def test_predicates(predicate):
    lhs, rhs = (LHS, RHS) if predicate[0] == "s" else (LHS_BITS, RHS_BITS)
    expected = getattr(lhs, f"__{predicate[-2:]}__")(rhs)
    assert [integers.compare(predicate, 8, *pair) for pair in PAIRS] == expected.tolist()
