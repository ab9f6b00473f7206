"""What the arith dialect's ops do to floats."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from tensoropt.dialects.arith import ops
from tensoropt.dialects.arith.ops.families import FloatBinary, FloatToInteger, IntegerToFloat, ScalingCast, width_of
from tensoropt.dialects.arith.semantics.integers import as_read_by
from tensoropt.execute.interpreter import floats, integers, rationals
from tensoropt.execute.interpreter.arrays import UNSPECIFIED, Data
from tensoropt.execute.interpreter.elementwise import Elements, Kernel, elementwise
from tensoropt.execute.interpreter.floats import NEAREST, is_nan, stand_ins
from tensoropt.execute.interpreter.literals import scalar_of
from tensoropt.ir.builtin.types import FloatType, Type
from tensoropt.ir.operation import Operation

_Kernel = TypeVar("_Kernel", bound=Kernel)

_SCALE = FloatType("f8E8M0FNU")
_SUMS = ("arith.addf", "arith.subf", "math.fma", "complex.add", "complex.sub")


def on_numbers(*kinds: type[Operation], cost: int = 1, rounds: bool = True) -> Callable[[_Kernel], _Kernel]:
    """As `elementwise`, for a kernel that takes floats as `floats.numbers`, and whose results are yet to be rounded.

    An op that never `rounds` has no other rounding either, whatever its fastmath flags.
    """

    def register(kernel: _Kernel) -> _Kernel:
        elementwise(*kinds, cost=cost)(rounding(kernel, rounds=rounds))
        return kernel

    return register


def rounding(kernel: Kernel, *, rounds: bool) -> Callable[..., list[Data]]:
    """The kernel on elements, with the liberties and promises of the op's flags."""

    def run(op: Any, elements: Elements, *data: Data) -> list[Data]:
        flags = getattr(op, "fastmath", None) or ()
        elements.machine.liberties.update(flags)
        operands = [_read(it, type_, flags, elements) for it, type_ in zip(data, op.operand_types, strict=True)]
        leeway = elements.machine.leeway
        held = leeway.of(op) if leeway else frozenset()
        if leeway and "nsz" in held:
            operands = [leeway.zeros(it) for it in operands]
        exact = kernel(op, elements, *operands)
        results = [exact] if isinstance(exact, np.ndarray) else list(exact)
        if isinstance(type_ := scalar_of(op.result_types[0]), FloatType):
            for position, values in enumerate(results):
                if type_.format.specials == "none":
                    elements.flag(is_nan(values))
                if leeway and rounds and held - {"nsz", "arcp" * (not isinstance(op, ops.DivF))}:
                    adds = op.name in _SUMS
                    values = leeway.arithmetic(values, operands, type_, held, elements.flag, adds=adds)
                if leeway and "nsz" in held:
                    values = leeway.zeros(values)
                results[position] = floats.rounded(values, type_, getattr(op, "roundingmode", None) or NEAREST)
                if flags:
                    _read(results[position], type_, flags, elements)
        return results

    return run


def _read(data: Data, type_: Type, flags: frozenset[str] | tuple[()], elements: Elements) -> Data:
    """Poison where it breaks a promise of the fastmath flags."""
    if not isinstance(scalar := scalar_of(type_), FloatType):
        return data
    values = floats.numbers(data, scalar)
    if "nnan" in flags:
        elements.flag(is_nan(values))
    if "ninf" in flags:
        elements.flag(np.isinf(stand_ins(values)))
    return values


def calculate(name: str, *operands: Data) -> Data:
    """The function of that name, from NumPy or from `rationals`."""
    if operands[0].dtype == object:
        return floats.each(getattr(rationals, name), *operands)
    return np.asarray(getattr(np, name)(*operands))


_ARITHMETIC = {ops.AddF: "add", ops.SubF: "subtract", ops.MulF: "multiply", ops.DivF: "divide", ops.RemF: "fmod"}


@on_numbers(*_ARITHMETIC)
def _arithmetic(op: FloatBinary, elements: Elements, x: Data, y: Data) -> Data:
    return calculate(_ARITHMETIC[type(op)], x, y)


@on_numbers(ops.NegF, rounds=False)
def _negate(op: ops.NegF, elements: Elements, x: Data) -> Data:
    return -x


def extremum(x: Data, y: Data, *, is_greatest: bool) -> Data:
    """A NaN wins, and -0 is less than +0."""
    is_negative = np.signbit(stand_ins(x))
    wins = (x > y) | ((x == y) & ~is_negative) if is_greatest else (x < y) | ((x == y) & is_negative)
    return np.where(wins | is_nan(x), x, y)


@on_numbers(ops.MaximumF, ops.MinimumF, cost=4, rounds=False)
def _extremum(op: FloatBinary, elements: Elements, x: Data, y: Data) -> Data:
    return extremum(x, y, is_greatest=isinstance(op, ops.MaximumF))


@on_numbers(ops.MaxNumF, ops.MinNumF, cost=8, rounds=False)
def _extreme_number(op: FloatBinary, elements: Elements, x: Data, y: Data) -> Data:
    elements.flag((x == y) & (np.signbit(stand_ins(x)) != np.signbit(stand_ins(y))), UNSPECIFIED)
    x, y = np.where(is_nan(x), y, x), np.where(is_nan(y), x, y)
    return extremum(x, y, is_greatest=isinstance(op, ops.MaxNumF))


@on_numbers(ops.CmpF)
def _compare(op: ops.CmpF, elements: Elements, x: Data, y: Data) -> Data:
    predicate, is_unordered = op.predicate, is_nan(x) | is_nan(y)
    if predicate in ("false", "uno", "ord", "true"):
        holds = np.bool_(predicate in ("ord", "true"))
    else:
        holds = getattr(operator, predicate[1:])(x, y)
    return integers.from_truth(holds | is_unordered if predicate[0] in "ut" else holds & ~is_unordered)


@on_numbers(ops.ExtF, ops.TruncF)
def _convert(op: Operation, elements: Elements, x: Data) -> Data:
    return x


@on_numbers(ScalingCast, cost=20)
def _scale(op: ScalingCast, elements: Elements, x: Data, scale: Data) -> Data:
    """It works in the wider type, with the scale as a power of two."""
    is_widening = isinstance(op, ops.ScalingExtF)
    wide = scalar_of(op.result.type if is_widening else op.source.type)
    assert isinstance(wide, FloatType)
    x, scale = _through(x, wide), _through(_through(scale, _SCALE), wide)
    return _through(calculate("multiply" if is_widening else "divide", x, scale), wide)


def _through(values: Data, type_: FloatType) -> Data:
    return floats.numbers(floats.rounded(values, type_), type_)


@elementwise(IntegerToFloat, cost=4)
def _to_float(op: IntegerToFloat, elements: Elements, x: Data) -> Data:
    type_ = scalar_of(op.result.type)
    assert isinstance(type_, FloatType)
    return floats.from_integers(as_read_by(op, x), type_)


@on_numbers(FloatToInteger, cost=4)
def _to_integer(op: FloatToInteger, elements: Elements, x: Data) -> Data:
    """Poison if the number, less its fraction, does not fit."""
    width = width_of(op.result.type)
    low = integers.least(width) if isinstance(op, ops.FPToSI) else 0
    is_finite = np.isfinite(stand_ins(x))
    x = np.where(is_finite, x, 0)
    whole = x.astype(np.int64) if x.dtype != object and (np.abs(x) < 2.0**62).all() else floats.each(int, x)
    elements.flag(~is_finite | (whole < low) | (whole >= low + (1 << width)))
    return integers.wrap(whole, width)
