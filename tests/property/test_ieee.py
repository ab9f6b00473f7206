"""The float arithmetic behind constant folding gives the hardware's results, as NumPy shows them."""

import operator
import random

import numpy as np
import pytest

from tensoropt.dialects.arith.ops.constraints import FLOAT_PREDICATES
from tensoropt.dialects.arith.utils import ieee
from tensoropt.dialects.arith.utils.native import compute_natively
from tensoropt.dialects.math.utils.libm import c_function
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.floats import FLOAT_FORMATS
from tensoropt.ir.builtin.types import FloatType, RankedTensorType

DTYPES = {"f16": np.float16, "f32": np.float32, "f64": np.float64}
SMALL_FORMATS = [name for name, format_ in FLOAT_FORMATS.items() if format_.width <= 8]

each_type = pytest.mark.parametrize("name", DTYPES)
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def as_floats(name, bits):
    return np.array(bits, f"u{FLOAT_FORMATS[name].width // 8}").view(DTYPES[name])


def as_bits(values):
    return values.view(f"u{values.itemsize}").tolist()


def samples(name, seed, count=600):
    """Special values, any bits at all, and small numbers whose sums round and cancel."""
    format_, rng = FLOAT_FORMATS[name], random.Random(seed)
    specials = [0, 1, format_.largest, format_.infinity(), format_.nan(), 1 << format_.fraction_bits]
    draws = [
        lambda: rng.choice(specials) | format_.sign_bit * rng.getrandbits(1),
        lambda: rng.getrandbits(format_.width),
        lambda: format_.from_float(rng.uniform(-8, 8)),
        lambda: format_.from_float(rng.randint(-8, 8) / 2),
    ]
    return [rng.choice(draws)() for _ in range(count)]


def assert_same(name, results, expected):
    """Hardware differs in which NaN it gives."""
    format_ = FLOAT_FORMATS[name]
    assert [None if format_.is_nan(bits) else bits for bits in results] == [
        None if format_.is_nan(bits) else bits for bits in as_bits(expected)
    ]


@each_type
@pytest.mark.parametrize(
    ("ours", "numpys"),
    [
        (ieee.add, np.add),
        (ieee.subtract, np.subtract),
        (ieee.multiply, np.multiply),
        (ieee.divide, np.divide),
        (ieee.remainder, np.fmod),
    ],
)
def test_arithmetic(name, ours, numpys):
    lhs, rhs = samples(name, 1), samples(name, 2)
    results = [ours(FLOAT_FORMATS[name], a, b) for a, b in zip(lhs, rhs, strict=True)]
    assert_same(name, results, numpys(as_floats(name, lhs), as_floats(name, rhs)))


@each_type
@pytest.mark.parametrize(
    ("exact", "native"),
    [
        (ieee.add, operator.add),
        (ieee.subtract, operator.sub),
        (ieee.multiply, operator.mul),
        (ieee.divide, operator.truediv),
    ],
)
def test_native_arithmetic_gives_the_same_bits(name, exact, native):
    type_, lhs, rhs = RankedTensorType([2], FloatType(name)), samples(name, 9), samples(name, 10)

    def dense(bits):
        return DenseElementsAttr(as_floats(name, bits).tobytes(), type_)

    computed = 0
    for start in range(0, len(lhs), 2):
        a, b = lhs[start : start + 2], rhs[start : start + 2]
        if result := compute_natively(native, dense(a), dense(b)):
            assert result is dense([exact(FLOAT_FORMATS[name], *pair) for pair in zip(a, b, strict=True)])
            computed += 1
    assert computed > 100


@each_type
@pytest.mark.parametrize(
    ("rounding", "numpys"), [("up", np.ceil), ("down", np.floor), ("toward_zero", np.trunc), ("nearest_even", np.rint)]
)
def test_rounding(name, rounding, numpys):
    operands = samples(name, 3)
    results = [ieee.round_to_integral(rounding, FLOAT_FORMATS[name], bits) for bits in operands]
    assert_same(name, results, numpys(as_floats(name, operands)))


@each_type
def test_predicates(name):
    lhs, rhs = samples(name, 4), samples(name, 5)
    a, b = as_floats(name, lhs), as_floats(name, rhs)
    unordered = np.isnan(a) | np.isnan(b)
    ordered = {"eq": a == b, "ne": (a < b) | (a > b), "lt": a < b, "le": a <= b, "gt": a > b, "ge": a >= b}
    expected = {"ord": ~unordered, "uno": unordered, "true": np.ones_like(unordered), "false": np.zeros_like(unordered)}
    for relation, truths in ordered.items():
        expected |= {f"o{relation}": truths, f"u{relation}": truths | unordered}
    outcomes = [ieee.order(FLOAT_FORMATS[name], *pair) for pair in zip(lhs, rhs, strict=True)]
    for predicate in FLOAT_PREDICATES:
        assert [ieee.holds(predicate, it) for it in outcomes] == expected[predicate].tolist(), predicate


@each_type
def test_integers_round_once(name):
    rng = random.Random(6)
    numbers = [rng.getrandbits(rng.randint(1, 63)) * rng.choice((1, -1)) for _ in range(600)]
    results = [ieee.from_integer(FLOAT_FORMATS[name], number) for number in numbers]
    assert_same(name, results, np.array(numbers, np.int64).astype(DTYPES[name]))


@pytest.mark.parametrize(("source", "target"), [("f64", "f32"), ("f32", "f16"), ("f16", "f64")])
def test_conversion_happens_where_it_is_exact(source, target):
    operands = [bits for bits in samples(source, 7) if not FLOAT_FORMATS[source].is_nan(bits)]
    values = as_floats(source, operands)
    converted = values.astype(DTYPES[target])
    expected = [bits if exact else None for bits, exact in zip(as_bits(converted), converted == values, strict=True)]
    assert [ieee.convert_exactly(FLOAT_FORMATS[source], FLOAT_FORMATS[target], it) for it in operands] == expected


@pytest.mark.parametrize("name", SMALL_FORMATS)
def test_every_value_converts_to_a_format_that_includes_it(name):
    narrow = FLOAT_FORMATS[name]
    numbers = [bits for bits in range(1 << narrow.width) if not narrow.is_nan(bits)]
    wider = [it for it in FLOAT_FORMATS.values() if narrow.width < it.width <= 64 and ieee.includes(it, narrow)]
    assert wider
    for wide in wider:
        assert [ieee.convert_exactly(wide, narrow, ieee.convert_exactly(narrow, wide, it)) for it in numbers] == numbers


@pytest.mark.parametrize("name", ["f32", "f64"])
@pytest.mark.parametrize("function", ["sqrt", "exp", "log", "tanh"])
def test_library_functions(name, function):
    operands = samples(name, 8)
    results = as_floats(name, [*map(c_function(function, FLOAT_FORMATS[name].width), operands)])
    expected = getattr(np, function)(as_floats(name, operands))
    limits = np.finfo(DTYPES[name])
    np.testing.assert_allclose(results, expected, rtol=8 * limits.eps, atol=limits.smallest_normal)
