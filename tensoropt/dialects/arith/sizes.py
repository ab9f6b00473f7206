"""What the arith ops say about sizes."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import AddI, FloorDivSI, IndexCast, MaxSI, MinSI, MulI, RemSI, RemUI, Select, SubI
from tensoropt.dialects.arith.ops.elementwise import Elementwise
from tensoropt.dialects.arith.ops.families import constant_elements
from tensoropt.ir.builtin.types import INDEX, IntegerType, RankedTensorType, TensorType
from tensoropt.rewrite.bounds import Bounds, bound_result
from tensoropt.rewrite.size_equality import DimOf, Prover, Sum, index_definition, size_definition
from tensoropt.rewrite.speculation import are_non_negative, have_equal_sizes, meets_preconditions
from tensoropt.shapes.inequalities import Linear


@index_definition.register
def _sum(op: AddI | SubI) -> Sum:
    return [(1, op.lhs), (1 if isinstance(op, AddI) else -1, op.rhs)]


@index_definition.register
def _product(op: MulI) -> Sum | None:
    factor = op.rhs.constant_int
    return None if factor is None else [(factor, op.lhs)]


@size_definition.register
def _selected_size(op: Select, size: DimOf, prover: Prover) -> Sum | None:
    return prover.common_size(op.operands[1], op.operands[2], size.dim)


@bound_result.register
def _bound_arithmetic(op: AddI | SubI | MulI, bounds: Bounds) -> Linear | None:
    total = index_definition(op)
    if total is None:
        return None
    return bounds.of_sum(total) if "nsw" in op.overflow_flags else bounds.unless_wrapped(total, op.result)


@bound_result.register
def _bound_extremum(op: MinSI | MaxSI, bounds: Bounds) -> Linear:
    return bounds.extremum(op.operands, is_least=isinstance(op, MinSI))


@bound_result.register
def _bound_cast(op: IndexCast, bounds: Bounds) -> Linear | None:
    return bounds.unless_wrapped([(1, op.operands[0])], op.results[0])


@meets_preconditions.register
def shapes_agree(op: Elementwise) -> bool:
    tensors = [value for value in (*op.operands, *op.results) if isinstance(value.type, TensorType)]
    if not all(isinstance(value.type, RankedTensorType) for value in tensors):
        return len(op.operands) == 1 and not isinstance(op.result_types[0], RankedTensorType)
    # A result's dynamic size is whatever the operands have.
    others = [(it, dim) for it in tensors[1:] for dim, size in enumerate(it.shape) if it.op is not op or size >= 0]
    return have_equal_sizes((DimOf(tensors[0], dim), DimOf(value, dim)) for value, dim in others)


@meets_preconditions.register
def _divides_safely(op: FloorDivSI | RemSI | RemUI) -> bool:
    """The other divisions are not speculatable unless this holds."""
    if divisors := constant_elements(op.rhs):
        return 0 not in divisors and (isinstance(op, RemUI) or -1 not in divisors) and shapes_agree(op)
    is_scalar = op.rhs.type is INDEX or isinstance(op.rhs.type, IntegerType)
    return is_scalar and are_non_negative([[(1, op.rhs), (-1, 1)]])
