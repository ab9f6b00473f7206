"""Turns reductions of one element into arithmetic, and folds an addition into a contraction."""

from __future__ import annotations

from tensoropt.dialects.arith import ops as arith
from tensoropt.dialects.arith.utils.constants import uniform_bits
from tensoropt.dialects.vector.ops import Contract, Extract, MultiReduction, Reduction, ShapeCast
from tensoropt.dialects.vector.ops.constraints import UNIT_DIM, dims_of
from tensoropt.ir.builtin.types import FloatType, Type, VectorType, element_type_of
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter

_FLOAT_COMBINERS: dict[str, type[Operation]] = {
    "add": arith.AddF,
    "mul": arith.MulF,
    "minnumf": arith.MinNumF,
    "maxnumf": arith.MaxNumF,
    "minimumf": arith.MinimumF,
    "maximumf": arith.MaximumF,
}
_INTEGER_COMBINERS: dict[str, type[Operation]] = {
    "add": arith.AddI,
    "mul": arith.MulI,
    "minui": arith.MinUI,
    "minsi": arith.MinSI,
    "maxui": arith.MaxUI,
    "maxsi": arith.MaxSI,
    "and": arith.AndI,
    "or": arith.OrI,
    "xor": arith.XOrI,
}
_NO_ARITH_OP = Skip("no arith op combines such elements in that way")


def _combiner(op: Reduction | MultiReduction) -> type[Operation] | None:
    element = element_type_of(op.dest.type)
    if isinstance(element, FloatType):
        return _FLOAT_COMBINERS.get(op.kind)
    return _INTEGER_COMBINERS.get(op.kind) if arith.AddI.operand_fields[0].constraint.accepts(element) else None


def _without_unit_dims(value: Value, type_: Type, rewriter: Rewriter) -> Value:
    if isinstance(type_, VectorType):
        return rewriter.insert(ShapeCast.of(value, type_.with_element(element_type_of(value.type)))).result
    return rewriter.insert(Extract.of(value, [0] * len(value.shape))).result


def _take_apart(op: Reduction | MultiReduction, rewriter: Rewriter) -> tuple[Value | None, Value]:
    """Its mask and its source, in the shape of the result. From then on, new ops go outside the `vector.mask`."""
    masking = op.masking_op
    rewriter.before(masking or op)
    mask = _without_unit_dims(masking.mask, op.dest.type, rewriter) if masking else None
    return mask, _without_unit_dims(op.operands[0], op.dest.type, rewriter)


def _replace(op: Reduction | MultiReduction, result: Value, mask: Value | None, rewriter: Rewriter) -> Outcome:
    """Where the mask is false, the accumulator stays as it is."""
    if mask and op.acc:
        result = rewriter.insert(arith.Select.of(mask, result, op.acc)).result
    rewriter.replace(op.masking_op or op, [result])
    return CHANGED


@canonicalization(Reduction, when=lambda op: set(dims_of(op.vector.type)) <= {UNIT_DIM})
def reduction_of_one_element(op: Reduction, rewriter: Rewriter) -> Outcome:
    """reduction<add>(x : vector<1xf32>, acc) -> extract(x)[0] + acc"""
    combiner = _combiner(op)
    if op.acc is None and op.masking_op:
        return Skip("where the mask is false, the result is not that element")
    if op.acc and combiner is None:
        return _NO_ARITH_OP
    mask, result = _take_apart(op, rewriter)
    if op.acc and combiner:
        flags = {"fastmath": op.fastmath} if isinstance(result.type, FloatType) else {}
        result = rewriter.insert_folded(combiner.build([result, op.acc], op.result_types, **flags))  # type: ignore[arg-type]
    return _replace(op, result, mask, rewriter)


def _reduces_unit_dims(op: MultiReduction) -> bool:
    return all(dim == UNIT_DIM for place, dim in enumerate(dims_of(op.source.type)) if place in op.reduction_dims)


@canonicalization(MultiReduction, when=_reduces_unit_dims)
def multi_reduction_of_unit_dims(op: MultiReduction, rewriter: Rewriter) -> Outcome:
    """multi_reduction<add>(x, acc) -> acc + shape_cast(x), where it reduces only unit dims"""
    combiner = _combiner(op)
    if combiner is None:
        return _NO_ARITH_OP
    mask, source = _take_apart(op, rewriter)
    return _replace(op, rewriter.insert_folded(combiner.build([op.acc, source], op.result_types)), mask, rewriter)


@canonicalization((arith.AddF, arith.AddI), fed_by=Contract, owner=Contract.name)
def addition_into_contract(op: arith.AddF | arith.AddI, rewriter: Rewriter) -> Outcome:
    """contract(a, b, 0) + c -> contract(a, b, c)"""
    for product, addend in op.operands, op.operands[::-1]:
        contract = product.producer(Contract)
        if contract is None or uniform_bits(contract.acc) != 0:
            continue
        if contract.kind != "add":
            return Skip("the contraction at {} does not add", contract)
        return rebuild(contract, [contract.lhs, contract.rhs, addend])
    return None
