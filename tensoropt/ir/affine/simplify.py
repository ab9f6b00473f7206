"""Simplifies affine expressions further than building them does. Divisors are taken to be positive, as MLIR asks."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import count
from typing import NamedTuple

from tensoropt.ir.affine.expressions import (
    ONE,
    ZERO,
    AffineExpr,
    BinaryExpr,
    ConstantExpr,
    DimExpr,
    Operator,
    SymbolExpr,
    combine,
)
from tensoropt.ir.affine.flattening import CONSTANT, FlatExpr, NotFlattenableError
from tensoropt.ir.affine.maps import AffineMap


@cache
def simplify_map(map_: AffineMap) -> AffineMap:
    return map_.with_results([simplify(result, map_.dim_count, map_.symbol_count) for result in map_.results])


@cache
def simplify(expr: AffineExpr, dim_count: int, symbol_count: int) -> AffineExpr:
    """Collects like terms, cancels common factors and puts the terms in order."""
    if not expr.is_pure:
        expr = rebuild(expr, lambda old, lhs, rhs: _cancel_divisor(old, lhs, rhs, dim_count, symbol_count))
    try:
        flat = FlatExpr(expr, dim_count, symbol_count)
        by_column = flat.unflatten(flat.row)
        return by_column if expr.is_pure or by_column is expr else flat.unflatten(flat.row, _semi_affine_order(flat))
    except NotFlattenableError:
        return expr


def rebuild(expr: AffineExpr, build: Callable[[BinaryExpr, AffineExpr, AffineExpr], AffineExpr]) -> AffineExpr:
    """From the leaves up. `build` gets each operation and its new operands."""
    new: dict[AffineExpr, AffineExpr] = {}
    for part in expr.walk():
        new[part] = build(part, new[part.lhs], new[part.rhs]) if isinstance(part, BinaryExpr) else part
    return new[expr]


# Semi-affine expressions.


def _semi_affine_order(flat: FlatExpr) -> list[int]:
    """The columns, grouped by the position of the input that a term begins with: d0 + d0 * s0 + s0 + d1 + s1.

    Within a group come the dim, its quotients (latest first), its terms with a symbol, and the symbol's terms.
    Terms with a compound operand come after all groups.
    """
    columns = sorted(flat.row.keys() - {CONSTANT})
    input_count = flat.dim_count + flat.symbol_count
    compound_groups = count(input_count)

    def place(column: int) -> tuple[int, int, int]:
        match flat.variable(column):
            case DimExpr(position) if column < input_count:
                return position, 0, 0
            case SymbolExpr(position) if column < input_count:
                return position, 3, column
            case BinaryExpr(_, DimExpr(position), ConstantExpr()):
                return position, 1, -column
            case BinaryExpr(_, DimExpr(position), DimExpr(other) | SymbolExpr(other)):
                return position, 2, other
            case BinaryExpr(_, SymbolExpr(position), DimExpr() | SymbolExpr() | ConstantExpr()):
                return position, 3, column
        return next(compound_groups), 0, 0

    return sorted(columns, key=place)


def _cancel_divisor(old: BinaryExpr, lhs: AffineExpr, rhs: AffineExpr, dim_count: int, symbol_count: int) -> AffineExpr:
    """(x * s) floordiv s -> x and (x * s) mod s -> 0, where `lhs` and `rhs` are the simplified operands."""
    operator = old.operator
    if operator == "mod" and _is_rounded_down(lhs, rhs, dim_count, symbol_count):
        return ZERO
    if operator not in ("+", "*") and isinstance(rhs, SymbolExpr) and _quotient(old.lhs, rhs, operator):
        if operator == "mod":
            return ZERO
        if quotient := _quotient(lhs, rhs, operator):
            return quotient.expr
    return combine(operator, lhs, rhs)


def _is_rounded_down(expr: AffineExpr, step: AffineExpr, dim_count: int, symbol_count: int) -> bool:
    """Whether it is x - x mod step, as the bound of a peeled loop is."""
    terms = expr.summands()
    for index, term in enumerate(terms):
        match term:
            case BinaryExpr("*", BinaryExpr("mod", dividend, modulus), ConstantExpr(-1)) if modulus is step:
                others = sum(terms[:index] + terms[index + 1 :], ZERO)
                if simplify(others - dividend, dim_count, symbol_count) is ZERO:
                    return True
    return False


class _Quotient(NamedTuple):
    expr: AffineExpr
    is_exact: bool  # Otherwise it is rounded, the way that the division asks.


def _quotient(expr: AffineExpr, symbol: SymbolExpr, rounding: Operator) -> _Quotient | None:
    """`expr` divided by the symbol, if that can be written without the division."""
    known: dict[AffineExpr, _Quotient] = {symbol: _Quotient(ONE, True), ZERO: _Quotient(ZERO, True)}
    for part in expr.walk():
        if not isinstance(part, BinaryExpr):
            continue
        match part.operator, known.get(part.lhs), known.get(part.rhs):
            # Two rounded terms might carry into each other.
            case "+", (lhs, lhs_is_exact), (rhs, rhs_is_exact) if lhs_is_exact or rhs_is_exact:
                known[part] = _Quotient(lhs + rhs, lhs_is_exact and rhs_is_exact)
            case "*", (lhs, True), _:
                known[part] = _Quotient(lhs * part.rhs, True)
            case "*", _, (rhs, True):
                known[part] = _Quotient(part.lhs * rhs, True)
            case "mod", (lhs, True), (rhs, True):
                known[part] = _Quotient(lhs % rhs, True)
            # Divisions that round alike can be done in either order.
            case "floordiv" | "ceildiv" as operator, (lhs, is_exact), _ if operator == rounding:
                if is_exact or not isinstance(part.rhs, ConstantExpr) or part.rhs.value > 0:
                    known[part] = _Quotient(combine(operator, lhs, part.rhs), False)
    return known.get(expr)
