"""What the arith ops say about sizes."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import AddI, MulI, Select, SubI
from tensoropt.rewrite.size_equality import DimOf, Prover, Sum, index_definition, size_definition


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
