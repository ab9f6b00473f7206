"""Proves two sizes equal by writing each as a linear sum, through the ops that compute it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

from tensoropt.ir.affine.expressions import AffineExpr, BinaryExpr, ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index
from tensoropt.ir.interfaces import CarriedValue, LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import load_dialect
from tensoropt.ir.traits import DestinationStyle
from tensoropt.ir.values import Value

# Bounds the work for one question, so that asking at each link of a long chain stays linear.
_MAX_STEPS = 200


class DimOf(NamedTuple):
    """The run-time size of a dim of a ranked tensor or memref."""

    tensor: Value
    dim: int


class Subexpression(NamedTuple):
    """Of an `affine.apply`, with the values of its dims and symbols."""

    expr: AffineExpr
    dims: tuple[Value, ...]
    symbols: tuple[Value, ...]


Term = Index | DimOf | Subexpression
Sum = Sequence[tuple[int, Term]]  # Each term with its factor.


def are_equal_sizes(first: Index | DimOf, second: Index | DimOf) -> bool:
    """Whether they provably are, on every run."""
    return Prover().are_equal(first, second)


@singledispatch
def size_definition(op: Operation, size: DimOf, prover: Prover) -> Sum | None:
    """What a dynamic size of a result comes to. A dialect's `sizes` module registers its ops."""
    if isinstance(op, DestinationStyle):
        return [(1, DimOf(op.tied_init(size.tensor), size.dim))]
    return None


@singledispatch
def index_definition(op: Operation) -> Sum | None:
    """Likewise, what an op's one index result comes to."""
    return None


class Prover:
    def __init__(self) -> None:
        self._steps_left = _MAX_STEPS
        self._carried: set[DimOf] = set()  # Of the loops whose bodies are being looked at; these stay unknown.

    def are_equal(self, first: Term, second: Term) -> bool:
        return self.constant([(1, first), (-1, second)]) == 0

    def constant(self, total: Sum) -> int | None:
        """The number that the sum comes to in wrapping arithmetic, if all else cancels."""
        pending = list(total)
        constant = 0
        unknowns: Counter[Term] = Counter()
        for factor, term in pending:  # Breadth first, so that both sides get their share of steps.
            self._steps_left -= 1
            if isinstance(term, int):
                constant += factor * term
            elif self._steps_left > 0 and (terms := self._definition(term)):
                pending += [(factor * inner_factor, inner) for inner_factor, inner in terms]
            else:
                unknowns[term] += factor
        return None if any(unknowns.values()) else constant

    def common_size(self, first: Value, second: Value, dim: int) -> Sum | None:
        """Of a tensor that is one or the other."""
        return [(1, DimOf(first, dim))] if self.are_equal(DimOf(first, dim), DimOf(second, dim)) else None

    def _definition(self, term: Value | DimOf | Subexpression) -> Sum | None:
        if isinstance(term, Subexpression):
            return expression_definition(term)
        if isinstance(term, DimOf):
            return self.size_definition(term)
        if (number := term.constant_int) is not None:
            return [(1, number)]
        return None if term.op is None else index_definition(_with_sizes_loaded(term.op))

    def size_definition(self, size: DimOf) -> Sum | None:
        tensor, dim = size
        if tensor.shape[dim] != DYNAMIC:
            return [(1, tensor.shape[dim])]
        op = tensor.op or (tensor.block and tensor.block.parent)
        if isinstance(op, LoopLike) and (carried := op.carried_value(tensor)):
            return [(1, DimOf(carried.init, dim))] if self._loop_keeps_size(carried, dim) else None
        return None if tensor.op is None else size_definition(_with_sizes_loaded(tensor.op), size, self)

    def _loop_keeps_size(self, carried: CarriedValue, dim: int) -> bool:
        if carried.yielded is None:
            return True
        size = DimOf(carried.argument, dim)
        if size in self._carried:
            return False
        self._carried.add(size)
        keeps = self.are_equal(DimOf(carried.yielded, dim), size)
        self._carried.remove(size)
        return keeps


def _with_sizes_loaded(op: Operation) -> Operation:
    load_dialect(op.dialect, "sizes")
    return op


def expression_definition(term: Subexpression) -> Sum | None:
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
