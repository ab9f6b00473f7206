"""Finds values with which to pad the operands of a structured op, such that its reductions do not change."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tensoropt.dialects.arith.ops import AddF, AddI, Constant, MaxUI, OrI, SubF, SubI, XOrI
from tensoropt.dialects.linalg.ops import Fill, Pack, Structured, UnPack
from tensoropt.dialects.linalg.transforms.layout.loops import reduced_loops
from tensoropt.dialects.tensor.ops import Cast, Empty, ExtractSlice, InsertSlice, ReassociativeReshape
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.builtin.attributes import Attribute, FloatAttr, IntegerAttr, TypedAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import INDEX, FloatType, IntegerType, Type
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import Commutative
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.simulation import simulate_fold

_MAX_SEARCH = 64  # How many values to look at for a -0.
_UNCHANGED_BY_ZERO = AddF, AddI, MaxUI, OrI, SubF, SubI, XOrI


def zero_of(type_: Type) -> TypedAttr | None:
    """If `arith.constant` can give one."""
    if isinstance(type_, FloatType):
        return FloatAttr.nearest(0.0, type_)
    is_integer = type_ is INDEX or (isinstance(type_, IntegerType) and not type_.signedness)
    return IntegerAttr(0, type_) if is_integer else None


def neutral_paddings(op: Structured, padded: Sequence[int], extended: Sequence[int]) -> dict[int, TypedAttr] | Skip:
    """A value for each of these operands, where those loops may get more iterations.

    Zeros, if they do. Adding +0 to -0 gives +0, so where a sum may be -0, one input makes its new terms -0.
    """
    zeros: dict[int, TypedAttr] = {}
    for number in padded:
        if (zero := zero_of(op.scalar_types[number])) is None:
            return Skip(f"there is no constant of type {op.scalar_types[number]} to pad with")
        zeros[number] = zero
    outputs = range(len(op.inputs), len(op.operands))
    reductions = [(number, loop) for number in outputs for loop in reduced_loops(op, number) if loop in extended]
    signed = [zeros | {it: _negative(op.scalar_types[it])} for it in reversed(padded) if it < len(op.inputs)]
    for paddings in (zeros, *signed):
        if all(_keeps_accumulator(op, number, loop, paddings) for number, loop in reductions):
            return paddings
    return Skip(f"padding loop {reductions[0][1]} with zeros may change the reduction")


def _negative(type_: Type) -> TypedAttr:
    """A factor that turns +0 into -0."""
    return FloatAttr.nearest(-0.0, type_) if isinstance(type_, FloatType) else IntegerAttr(-1, type_)


def _keeps_accumulator(op: Structured, number: int, loop: int, paddings: Mapping[int, TypedAttr]) -> bool:
    """Whether that output stays as it is, in an iteration that lies in the padding of this loop."""
    accumulator = op.body.arguments[number]
    combiner = op.body.terminator.operands[number - len(op.inputs)].op
    if not isinstance(combiner, _UNCHANGED_BY_ZERO):
        return False
    lhs, rhs = combiner.operands
    if isinstance(combiner, Commutative) and rhs is accumulator:
        lhs, rhs = rhs, lhs
    known: dict[Value, Attribute] = {
        op.body.arguments[it]: padding
        for it, padding in paddings.items()
        if it < len(op.inputs) and DimExpr(loop) in op.indexing_maps[it].results
    }
    term = _evaluate(op, known).get(rhs)
    if lhs is not accumulator or term is None:
        return False
    if not isinstance(combiner, AddF):
        return term is zero_of(lhs.type)
    negative_zero = _negative(lhs.type)
    return term is negative_zero or (term is zero_of(lhs.type) and _lacks(op.operands[number], negative_zero))


def _evaluate(op: Structured, arguments: Mapping[Value, Attribute]) -> dict[Value, Attribute]:
    """The values of the body that are constant, given those of some arguments."""
    known, rewriter = dict(arguments), Rewriter()
    for nested in op.body.ops()[:-1]:
        constants: dict[Value, Operation] = {
            operand: Constant.of(value)
            for operand in nested.operands
            if isinstance(value := known.get(operand), TypedAttr)
        }
        for result, folded in zip(nested.results, simulate_fold(nested, constants, rewriter) or (), strict=False):
            if isinstance(folded, Attribute):
                known[result] = folded
    return known


def _lacks(tensor: Value, negative_zero: Attribute) -> bool:
    """Whether no defined element is -0."""
    pending, seen = [tensor], {tensor}
    while pending and len(seen) < _MAX_SEARCH:
        value = pending.pop()
        if (constant := value.constant) is not None:
            element = (
                constant.splat_value if isinstance(constant, DenseElementsAttr) and constant.is_splat else constant
            )
            if not isinstance(element, FloatAttr) or element is negative_zero:
                return False
        elif (sources := _sources_of_negative_zero(value)) is None:
            return False
        else:
            pending += [it for it in sources if it not in seen]
            seen.update(sources)
    return not pending


def _sources_of_negative_zero(value: Value) -> Sequence[Value] | None:
    """Values of which one must hold a -0 for this one to. None if it may arise anyway."""
    op = value.op or (value.block and value.block.parent)
    if isinstance(op, LoopLike) and (carried := op.carried_value(value)):
        return None if carried.yielded is None else [carried.init, carried.yielded]
    if (fill := value.producer(Fill)) is not None:
        return [fill.value]
    match value.op:
        case Empty():
            return []
        case ExtractSlice() | Cast() | ReassociativeReshape() | UnPack():
            return value.op.operands[:1]
        case InsertSlice():
            return value.op.operands[:2]
        case Pack():
            return [*filter(None, [value.op.source, value.op.padding_value])]
        case Structured() as sum_:
            combiner = sum_.body.terminator.operands[value.index].op
            accumulator = sum_.body.arguments[len(sum_.inputs) + value.index]
            return [sum_.tied_init(value)] if isinstance(combiner, AddF) and accumulator in combiner.operands else None
    return None
