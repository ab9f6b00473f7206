"""Simplifies the ops that take a vector apart or put one together, and comparisons with `vector.step`."""

from __future__ import annotations

import math
from itertools import product

from tensoropt.dialects.arith.ops import CmpI, Constant
from tensoropt.dialects.arith.utils.constants import uniform_bits
from tensoropt.dialects.vector.ops import Broadcast, Extract, FromElements, ShapeCast, Step, ToElements
from tensoropt.dialects.vector.ops.constraints import vector_type
from tensoropt.dialects.vector.utils.elements import linear_position, splat_source
from tensoropt.ir.builtin.attributes import FALSE, TRUE, FloatAttr, IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import VectorType
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

# What each predicate gives for all steps once the bound exceeds the last, and whether reaching the last will do.
_STEP_COMPARISONS = {
    "ult": (TRUE, False),
    "uge": (FALSE, False),
    "ule": (TRUE, True),
    "ugt": (FALSE, True),
    "eq": (FALSE, False),
    "ne": (TRUE, False),
}


@fold(ToElements, fed_by=FromElements)
def to_elements_of_from_elements(op: ToElements) -> Folded:
    """to_elements(from_elements(a, b)) -> a, b"""
    producer = op.source.producer(FromElements)
    return producer.elements if producer else None


@fold(ToElements, fed_by=Broadcast)
def to_elements_of_splat(op: ToElements) -> Folded:
    """to_elements(broadcast(a)) -> a, a, for a scalar"""
    scalar = splat_source(op.source)
    return [scalar] * len(op.results) if scalar else None


@canonicalization(ToElements, fed_by=Broadcast, when=lambda op: not op.source.type.scalable_dims)
def to_elements_of_broadcast(op: ToElements, rewriter: Rewriter) -> Outcome:
    """to_elements(broadcast(x)) -> the results of to_elements(x), repeated"""
    broadcast = op.source.producer(Broadcast)
    if broadcast is None or not isinstance(broadcast.source.type, VectorType):
        return None
    shape, scalars = broadcast.source.shape, rewriter.insert(ToElements.of(broadcast.source)).results
    added = len(op.source.shape) - len(shape)
    positions = product(*map(range, op.source.shape))
    return [scalars[linear_position([*map(int.__mod__, it[added:], shape)], shape)] for it in positions]


@fold(FromElements, fed_by=ToElements)
def from_elements_of_to_elements(op: FromElements) -> Folded:
    """from_elements(to_elements(x)) -> x"""
    producer = op.elements[0].producer(ToElements)
    if producer is None or producer.results != op.elements or producer.source.type is not op.dest.type:
        return Skip("they are not all elements of a vector of this type, in order")
    return producer.source


@fold(FromElements, fed_by=ConstantLike)
def vector_of_constants(op: FromElements) -> Folded:
    """from_elements(constants) -> constant"""
    constants = [it for element in op.elements if isinstance(it := element.constant, IntegerAttr | FloatAttr)]
    return DenseElementsAttr.of(constants, vector_type(op.dest)) if len(constants) == len(op.elements) else None


@canonicalization(FromElements)
def from_elements_as_broadcast(op: FromElements, rewriter: Rewriter) -> Outcome:
    """from_elements(a, a) -> broadcast(a)"""
    return Broadcast.of(op.elements[0], op.dest.type) if len(set(op.elements)) == 1 else None


@canonicalization(FromElements, fed_by=Extract)
def from_elements_as_shape_cast(op: FromElements, rewriter: Rewriter) -> Outcome:
    """from_elements(extract(x)[i, 0], extract(x)[i, 1]) -> shape_cast(extract(x)[i])"""
    extracts = [it for element in op.elements if (it := element.producer(Extract)) and it.is_exact]
    if len(extracts) < len(op.elements) or len({it.source for it in extracts}) > 1:
        return None
    source, first = extracts[0].source, extracts[0].static_position
    if vector_type(source).scalable_dims or any(index < 0 for it in extracts for index in it.static_position):
        return Skip("a size or a position is not static")
    shape, start = source.shape, linear_position(first, source.shape)
    counts = [count for count in range(len(shape)) if math.prod(shape[count:]) == len(extracts)]
    is_in_order = [linear_position(it.static_position, shape) - start for it in extracts] == [*range(len(extracts))]
    if not counts or start % len(extracts) or not is_in_order:
        return Skip("they are not all elements of one part, in order")
    return ShapeCast.of(rewriter.insert_folded(Extract.of(source, first[: counts[-1]])), op.dest.type)


@canonicalization(Step)
def comparison_with_step(op: Step, rewriter: Rewriter) -> Outcome:
    """cmpi(ult, step : vector<4xindex>, 4) -> true, and likewise for other bounds that no step passes."""
    for user in reversed(op.result.users):
        if not isinstance(user, CmpI) or user.lhs is not op.result or user.predicate not in _STEP_COMPARISONS:
            continue
        bound, (outcome, may_reach) = uniform_bits(user.rhs), _STEP_COMPARISONS[user.predicate]
        if bound is None or not op.result.shape[0] - may_reach <= bound < 2**63:
            continue
        if vector_type(op.result).scalable_dims:
            return Skip("the number of steps depends on vscale")
        constant = Constant.of(DenseElementsAttr.splat(outcome, vector_type(user.result)))
        rewriter.replace(user, rewriter.after(user).insert(constant).results)
        return CHANGED
    return None
