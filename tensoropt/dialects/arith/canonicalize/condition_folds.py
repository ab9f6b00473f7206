"""Folds of integer comparisons and of selects."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import CmpI, Select
from tensoropt.dialects.arith.ops.families import IntegerExtension
from tensoropt.dialects.arith.utils import integers
from tensoropt.dialects.arith.utils.constants import filled, is_uniformly, uniform_bits
from tensoropt.dialects.ub.ops import POISON, Poison
from tensoropt.ir.builtin.attributes import FALSE, TRUE
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import I1, TensorType
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import CHANGED, Folded, fold

_MIRRORED = str.maketrans("lg", "gl")


@fold(CmpI)
def compare_with_self(op: CmpI) -> Folded:
    """cmpi(x, x) -> true or false, for a static shape."""
    return filled(op.result.type, integers.compare(op.predicate, 1, 0, 0)) if op.lhs is op.rhs else None


@fold(CmpI, fed_by=IntegerExtension, when=lambda op: op.predicate == "ne" and not isinstance(op.lhs.type, TensorType))
def extended_boolean_is_set(op: CmpI) -> Folded:
    """ext(b : i1) != 0 -> b, for scalars and vectors."""
    extension = op.lhs.producer(IntegerExtension)
    if extension is None or extension.source.type is not op.result.type:
        return None
    return extension.source if is_uniformly(op.rhs, 0) else None


@fold(CmpI, fed_by=ConstantLike, when=lambda op: op.predicate in ("eq", "ne") and op.lhs.type is op.result.type)
def boolean_is_set(op: CmpI) -> Folded:
    """b != false -> b and b == true -> b"""
    return op.lhs if is_uniformly(op.rhs, op.predicate == "eq") else None


@fold(CmpI, fed_by=ConstantLike)
def move_compared_constant_right(op: CmpI) -> Folded:
    """c < x -> x > c, and likewise for each predicate."""
    if op.lhs.constant is None or op.rhs.constant is not None:
        return None
    op.update(predicate=op.predicate.translate(_MIRRORED), lhs=op.rhs, rhs=op.lhs)
    return CHANGED


@fold(Select)
def select_between_equals(op: Select) -> Folded:
    """select(c, x, x) -> x"""
    return op.true_value if op.true_value is op.false_value else None


@fold(Select, fed_by=ConstantLike)
def select_on_constant(op: Select) -> Folded:
    """select(true, x, y) -> x and select(false, x, y) -> y"""
    condition = uniform_bits(op.condition)
    return None if condition is None else op.true_value if condition else op.false_value


@fold(Select, fed_by=Poison)
def select_with_poison(op: Select) -> Folded:
    """select(c, poison, x) -> x and select(c, x, poison) -> x"""
    if op.true_value.constant is POISON:
        return op.false_value
    return op.true_value if op.false_value.constant is POISON else None


@fold(Select, fed_by=ConstantLike, when=lambda op: op.result.type is I1)
def select_true_or_false(op: Select) -> Folded:
    """select(c, true, false) -> c"""
    return op.condition if op.true_value.constant is TRUE and op.false_value.constant is FALSE else None


@fold(Select, fed_by=CmpI)
def select_on_equality(op: Select) -> Folded:
    """select(x == y, x, y) -> y and select(x != y, x, y) -> x"""
    comparison = op.condition.producer(CmpI)
    if comparison is None or {*comparison.operands} != {op.true_value, op.false_value}:
        return None
    return {"eq": op.false_value, "ne": op.true_value}.get(comparison.predicate)


@fold(Select, fed_by=ConstantLike, when=lambda op: op.condition.type is not I1)
def evaluate_select(op: Select) -> Folded:
    """select(mask, c0, c1) -> c"""
    dense = [it.constant for it in op.operands if isinstance(it.constant, DenseElementsAttr)]
    if len(dense) < 3 or dense[0].is_splat:  # That mask holds one element, and `select_on_constant` takes it.
        return None
    mask, true, false = dense
    chosen = ((true if is_set else false).element(position) for position, is_set in enumerate(mask.data))
    return DenseElementsAttr.of(chosen, true.type)
