"""What the arith dialect's ops do to integers."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from tensoropt.dialects.arith import ops
from tensoropt.dialects.arith.ops.families import (
    Cast,
    ExactBinary,
    IntegerBinary,
    MulExtended,
    OverflowingBinary,
    width_of,
)
from tensoropt.execute.interpreter.arrays import SOUND, UNDEFINED, Data, compact
from tensoropt.execute.interpreter.elementwise import Elements, elementwise
from tensoropt.execute.interpreter.faults import UndefinedBehaviourError
from tensoropt.execute.interpreter.integers import from_truth, least, unsigned, widened, wrap
from tensoropt.ir.operation import Operation

_Binary = Callable[[Data, Data], Data]


def _truncated_quotient(x: Data, y: Data) -> Data:
    return np.asarray(x // y + ((x % y != 0) & ((x < 0) != (y < 0))))


def _ceiling_quotient(x: Data, y: Data) -> Data:
    return np.asarray(x // y + (x % y != 0))


_WRAPPING: dict[type, _Binary] = {ops.AddI: operator.add, ops.SubI: operator.sub, ops.MulI: operator.mul}
_TOTAL: dict[type, _Binary] = {
    ops.AndI: operator.and_,
    ops.OrI: operator.or_,
    ops.XOrI: operator.xor,
    ops.MaxSI: np.maximum,
    ops.MaxUI: np.maximum,
    ops.MinSI: np.minimum,
    ops.MinUI: np.minimum,
}
_DIVISIONS: dict[type, _Binary] = {
    ops.DivSI: _truncated_quotient,
    ops.DivUI: operator.floordiv,
    ops.FloorDivSI: operator.floordiv,
    ops.CeilDivSI: _ceiling_quotient,
    ops.CeilDivUI: _ceiling_quotient,
    ops.RemSI: lambda x, y: x - _truncated_quotient(x, y) * y,
    ops.RemUI: operator.mod,
}
_UNSIGNED = (
    *(ops.MaxUI, ops.MinUI, ops.DivUI, ops.CeilDivUI, ops.RemUI, ops.ShRUI, ops.MulUIExtended, ops.AddUIExtended),
    *(ops.ExtUI, ops.IndexCastUI, ops.UIToFP),
)


def as_read_by(op: Operation, data: Data) -> Data:
    """An operand, as signed or unsigned numbers."""
    return unsigned(data, width_of(op.operand_types[0])) if isinstance(op, _UNSIGNED) else data


def _flag_overflow(op: Any, elements: Elements, result: Data, exactly: Callable[..., Data], *operands: Data) -> None:
    width, result_width = width_of(op.operand_types[0]), width_of(op.result.type)
    if "nsw" in op.overflow_flags:
        elements.flag(exactly(*[widened(it, 2 * width) for it in operands]) != result)
    if "nuw" in op.overflow_flags:
        exact = exactly(*[widened(unsigned(it, width), 2 * width) for it in operands])
        elements.flag(exact != unsigned(result, result_width))


@elementwise(*_WRAPPING)
def _wrapping(op: OverflowingBinary, elements: Elements, x: Data, y: Data) -> Data:
    result = wrap(_WRAPPING[type(op)](x, y), width_of(op.result.type))
    _flag_overflow(op, elements, result, _WRAPPING[type(op)], x, y)
    return result


@elementwise(*_TOTAL)
def _total(op: IntegerBinary, elements: Elements, x: Data, y: Data) -> Data:
    return wrap(_TOTAL[type(op)](as_read_by(op, x), as_read_by(op, y)), width_of(op.result.type))


@elementwise(*_DIVISIONS, cost=10)
def _divide(op: IntegerBinary, elements: Elements, x: Data, y: Data) -> Data:
    width, (dividend, divisor) = width_of(op.result.type), elements.operands
    divisor.require_defined("the divisor")
    if not y.all():
        raise UndefinedBehaviourError("division by zero", [(0, 1)])
    if isinstance(op, ops.DivSI | ops.CeilDivSI | ops.FloorDivSI):
        is_defined = (SOUND if dividend.flaws is None else compact(dividend.flaws)) < UNDEFINED
        if ((x == least(width)) & (y == -1) & is_defined).any():
            raise UndefinedBehaviourError("the quotient overflows", [(-1, 1)])
    x, y = as_read_by(op, x), as_read_by(op, y)
    if isinstance(op, ExactBinary) and op.is_exact:
        elements.flag(x % y != 0)
    return wrap(_DIVISIONS[type(op)](x, y), width)


@elementwise(ops.ShLI, ops.ShRSI, ops.ShRUI)
def _shift(op: IntegerBinary, elements: Elements, x: Data, amount: Data) -> Data:
    width = width_of(op.result.type)
    is_too_far = unsigned(amount, width) >= width
    elements.flag(is_too_far)
    x = as_read_by(op, x)
    amount = np.where(is_too_far, 0, amount).astype(x.dtype)
    if isinstance(op, ExactBinary):
        if op.is_exact:
            elements.flag(x >> amount << amount != x)
        return wrap(x >> amount, width)
    result = wrap(x << amount, width)
    _flag_overflow(op, elements, result, operator.lshift, x, amount)
    return result


@elementwise(MulExtended, ops.AddUIExtended, cost=50)
def _extended(op: MulExtended | ops.AddUIExtended, elements: Elements, x: Data, y: Data) -> list[Data]:
    width = width_of(op.lhs.type)
    x, y = widened(as_read_by(op, x), 2 * width), widened(as_read_by(op, y), 2 * width)
    whole = x * y if isinstance(op, MulExtended) else x + y
    return [wrap(whole, width), wrap(whole >> width, width_of(op.result_types[1]))]


@elementwise(ops.ExtSI, ops.ExtUI, ops.TruncI, ops.IndexCast, ops.IndexCastUI)
def _resize(op: Cast, elements: Elements, x: Data) -> Data:
    result = wrap(as_read_by(op, x), width_of(op.result.type))
    if isinstance(op, ops.TruncI):
        _flag_overflow(op, elements, result, operator.pos, x)
    return result


@elementwise(ops.CmpI)
def _compare(op: ops.CmpI, elements: Elements, x: Data, y: Data) -> Data:
    if op.predicate.startswith("u"):
        x, y = unsigned(x, width_of(op.lhs.type)), unsigned(y, width_of(op.lhs.type))
    return from_truth(getattr(operator, op.predicate[-2:])(x, y))
