"""Canonicalizations of comparisons and selects."""

from __future__ import annotations

from tensoropt.dialects.arith.canonicalize.integer_folds import complemented
from tensoropt.dialects.arith.ops import CmpF, CmpI, Constant, ExtUI, Select, SIToFP, XOrI
from tensoropt.dialects.arith.ops.families import IntegerToFloat, width_of
from tensoropt.dialects.arith.utils import ieee, integers
from tensoropt.dialects.arith.utils.constants import is_uniformly
from tensoropt.ir.builtin.attributes import FALSE, TRUE, FloatAttr, IntegerAttr
from tensoropt.ir.builtin.types import I1, IntegerType
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter

_OPPOSITE = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}


def _negation(condition: Value, rewriter: Rewriter) -> Value:
    return rewriter.insert(XOrI.of(condition, rewriter.insert(Constant.of(TRUE)).result)).result


@canonicalization(XOrI, fed_by=CmpI, when=lambda op: op.result.type is I1)
def negated_comparison(op: XOrI, rewriter: Rewriter) -> Outcome:
    """not(a < b) -> a >= b, and likewise for each integer predicate."""
    comparison = op.lhs.producer(CmpI)
    if comparison is None or op.rhs.constant is not TRUE:
        return None
    predicate = comparison.predicate
    return CmpI.of(predicate[:-2] + _OPPOSITE[predicate[-2:]], comparison.lhs, comparison.rhs)


@canonicalization(CmpF, fed_by=IntegerToFloat, when=lambda op: op.result.type is I1)
def comparison_of_converted_integer(op: CmpF, rewriter: Rewriter) -> Outcome:
    """cmpf(itofp(x), c) -> cmpi(x, c'), true or false, where rounding x cannot change the outcome."""
    conversion, bound = op.lhs.producer(IntegerToFloat), op.rhs.constant
    if conversion is None or not isinstance(bound, FloatAttr) or bound.type.format.is_nan(bound.bits):
        return None
    format_, source, signed = bound.type.format, conversion.source, isinstance(conversion, SIToFP)
    width = width_of(source.type)
    if _may_blur(op.predicate, bound, width, signed):
        return Skip("the conversion may round or overflow near the constant")
    low, high = (ieee.from_integer(format_, it) for it in integers.value_range(width, signed=signed))

    # Which of less, equal and greater can occur. If the predicate does not tell them apart, it is decided.
    number = ieee.to_integer(format_, bound.bits) or 0
    rounding = ieee.order(format_, ieee.from_integer(format_, number), bound.bits)
    if ieee.order(format_, high, bound.bits) == -1:
        outcomes = [-1]
    elif ieee.order(format_, low, bound.bits) == 1:
        outcomes = [1]
    else:
        outcomes = [-1, 1] if rounding else [-1, 0, 1]
    truths = {ieee.holds(op.predicate, outcome) for outcome in outcomes}
    if len(truths) == 1:
        return Constant.of(TRUE if truths.pop() else FALSE)

    relation = op.predicate[1:]
    if rounding:  # x = number lies on that side of the bound.
        relation = relation[0] + ("e" if ieee.holds(op.predicate, rounding) else "t")
    predicate = relation if relation in ("eq", "ne") else "us"[signed] + relation
    return CmpI.of(predicate, source, rewriter.insert(Constant.of(IntegerAttr(number, source.type))).result)


def _may_blur(predicate: str, bound: FloatAttr, width: int, signed: bool) -> bool:
    """Whether an integer and its converted value may compare differently with `bound`."""
    format_ = bound.type.format
    extremes = {it: ieee.from_integer(format_, it) for it in integers.value_range(width, signed=signed)}
    if format_.is_infinite(bound.bits):
        return any(map(format_.is_infinite, extremes.values()))
    numerator, denominator = ieee.ratio(format_, bound.bits)
    exponent = (abs(numerator) // denominator).bit_length() - 1
    if width > format_.precision and format_.precision <= exponent <= width - signed:
        return True
    # In a type without infinities, an integer that is too large becomes NaN or the largest value.
    return any(
        ieee.holds(predicate, ieee.order(format_, converted, bound.bits))
        != ieee.holds(predicate, (number * denominator > numerator) - (number * denominator < numerator))
        for number, converted in extremes.items()
    )


@canonicalization(Select, fed_by=Select)
def select_of_same_select(op: Select, rewriter: Rewriter) -> Outcome:
    """select(c, x, select(c, y, z)) -> select(c, x, z), in either arm."""
    for arm in (2, 1):
        inner = op.operands[arm].producer(Select)
        if inner and inner.condition is op.condition and inner.operands[arm] is not inner.result:
            operands = [*op.operands]
            operands[arm] = inner.operands[arm]
            return Select.of(*operands)
    return None


@canonicalization(Select, fed_by=XOrI, when=lambda op: op.condition.type is I1)
def select_on_negation(op: Select, rewriter: Rewriter) -> Outcome:
    """select(not(c), x, y) -> select(c, y, x)"""
    condition = complemented(op.condition)
    return condition and Select.of(condition, op.false_value, op.true_value)


@canonicalization(Select, fed_by=ConstantLike, when=lambda op: isinstance(op.result.type, IntegerType))
def select_zero_or_one(op: Select, rewriter: Rewriter) -> Outcome:
    """select(c, 1, 0) -> extui(c) and select(c, 0, 1) -> extui(not(c)), with no extension for i1."""
    if is_uniformly(op.true_value, 0) and is_uniformly(op.false_value, 1):
        bit = _negation(op.condition, rewriter)
    elif is_uniformly(op.true_value, 1) and is_uniformly(op.false_value, 0):
        bit = op.condition
    else:
        return None
    return bit if op.result.type is I1 else ExtUI.of(bit, op.result.type)
