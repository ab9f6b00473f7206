"""Proves two sizes equal by writing each as a linear sum, through the ops that compute it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tensoropt.dialects.affine.ops import Apply
from tensoropt.dialects.arith.ops import AddI, MulI, Select, SubI
from tensoropt.dialects.scf.ops import For, Forall, If
from tensoropt.dialects.tensor.ops import Cast, CollapseShape, Dim, Empty, ExpandShape
from tensoropt.dialects.tensor.ops.slices import ExtractSlice, Pad
from tensoropt.ir.affine.expressions import AffineExpr, BinaryExpr, ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType
from tensoropt.ir.indices import Index
from tensoropt.ir.traits import DestinationStyle
from tensoropt.ir.values import Value

# Bounds the work for one question, so that asking at each link of a long chain stays linear.
_MAX_STEPS = 200


class DimOf(NamedTuple):
    """The run-time size of a dim of a ranked tensor."""

    tensor: Value
    dim: int


class _Subexpression(NamedTuple):
    """Of an `affine.apply`, with the values of its dims and symbols."""

    expr: AffineExpr
    dims: tuple[Value, ...]
    symbols: tuple[Value, ...]


_Term = Index | DimOf | _Subexpression
_Sum = Sequence[tuple[int, _Term]]  # Each term with its factor.


def are_equal_sizes(first: Index | DimOf, second: Index | DimOf) -> bool:
    """Whether they provably are, on every run."""
    return _Prover().are_equal(first, second)


class _Prover:
    def __init__(self) -> None:
        self._steps_left = _MAX_STEPS
        self._carried: set[DimOf] = set()  # Of the loops whose bodies are being looked at; these stay unknown.

    def are_equal(self, first: _Term, second: _Term) -> bool:
        pending = [(1, first), (-1, second)]
        constant = 0
        unknowns: Counter[_Term] = Counter()
        for factor, term in pending:  # Breadth first, so that both sides get their share of steps.
            self._steps_left -= 1
            if isinstance(term, int):
                constant += factor * term
            elif self._steps_left > 0 and (terms := self._definition(term)):
                pending += [(factor * inner_factor, inner) for inner_factor, inner in terms]
            else:
                unknowns[term] += factor
        return constant == 0 and not any(unknowns.values())

    def _definition(self, term: Value | DimOf | _Subexpression) -> _Sum | None:
        if isinstance(term, DimOf):
            return _size_definition(*term) or self._size_through_control_flow(*term)
        return _index_definition(term) if isinstance(term, Value) else _expression_definition(term)

    def _size_through_control_flow(self, tensor: Value, dim: int) -> _Sum | None:
        op = tensor.op or (tensor.block and tensor.block.parent)
        if isinstance(op, Forall):  # Its results are destination-style, so this is a shared output.
            return [(1, DimOf(op.outputs[tensor.index - op.rank], dim))]
        if isinstance(op, For):
            index = tensor.index if tensor.op else tensor.index - 1
            return [(1, DimOf(op.init_args[index], dim))] if self._loop_keeps_size(op, index, dim) else None
        if isinstance(op, Select):
            first, second = op.operands[1:]
        elif isinstance(op, If):
            first, second = [region.entry.terminator.operands[tensor.index] for region in op.regions]
        else:
            return None
        return [(1, DimOf(first, dim))] if self.are_equal(DimOf(first, dim), DimOf(second, dim)) else None

    def _loop_keeps_size(self, loop: For, index: int, dim: int) -> bool:
        carried = DimOf(loop.iter_args[index], dim)
        if carried in self._carried:
            return False
        self._carried.add(carried)
        keeps = self.are_equal(DimOf(loop.yielded_values[index], dim), carried)
        self._carried.remove(carried)
        return keeps


def _size_definition(tensor: Value, dim: int) -> _Sum | None:
    op = tensor.op
    if tensor.shape[dim] != DYNAMIC:
        return [(1, tensor.shape[dim])]
    if isinstance(op, Empty):
        return [(1, op.mixed_sizes[dim])]
    if isinstance(op, ExtractSlice):
        return [(1, op.slice.kept_sizes[dim])]
    if isinstance(op, Pad):
        return [(1, DimOf(op.source, dim)), (1, op.mixed_low[dim]), (1, op.mixed_high[dim])]
    if isinstance(op, ExpandShape):
        return [(1, op.mixed_output_shape[dim])]
    if isinstance(op, CollapseShape):
        sizes = {merged: op.src.shape[merged] for merged in op.reassociation[dim]}
        first, *others = [merged for merged, size in sizes.items() if size == DYNAMIC]
        return None if others else [(math.prod([it for it in sizes.values() if it != DYNAMIC]), DimOf(op.src, first))]
    if isinstance(op, Cast) and isinstance(op.source.type, RankedTensorType):
        return [(1, DimOf(op.source, dim))]
    return [(1, DimOf(op.tied_init(tensor), dim))] if isinstance(op, DestinationStyle) else None


def _index_definition(value: Value) -> _Sum | None:
    op = value.op
    if (number := value.constant_int) is not None:
        return [(1, number)]
    if isinstance(op, Dim) and (dim := op.constant_index) is not None:
        return [(1, DimOf(op.source, dim))]
    if isinstance(op, AddI | SubI):
        return [(1, op.lhs), (1 if isinstance(op, AddI) else -1, op.rhs)]
    if isinstance(op, MulI) and (factor := op.rhs.constant_int) is not None:
        return [(factor, op.lhs)]
    if isinstance(op, Apply):
        dim_count = op.map.dim_count
        return [(1, _Subexpression(op.map.results[0], op.operands[:dim_count], op.operands[dim_count:]))]
    return None


def _expression_definition(term: _Subexpression) -> _Sum | None:
    match term.expr:
        case ConstantExpr(number):
            return [(1, number)]
        case DimExpr(position):
            return [(1, term.dims[position])]
        case SymbolExpr(position):
            return [(1, term.symbols[position])]
        case BinaryExpr("+", lhs, rhs):
            return [(1, term._replace(expr=lhs)), (1, term._replace(expr=rhs))]
        case BinaryExpr("*", lhs, ConstantExpr(factor)):
            return [(factor, term._replace(expr=lhs))]
    return None
