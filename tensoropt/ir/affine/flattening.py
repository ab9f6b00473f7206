"""An affine expression as a row of coefficients, in which like terms have met."""

from __future__ import annotations

import math

from tensoropt.ir.affine.expressions import (
    ZERO,
    AffineExpr,
    BinaryExpr,
    ConstantExpr,
    DimExpr,
    SymbolExpr,
    combine,
    fits,
)

# Coefficients other than zero, by column: the dims, the symbols, then the locals. The constant has CONSTANT.
Row = dict[int, int]
CONSTANT = -1

# Flattening and composing repeat subexpressions, which can double the text with each level of nesting.
MAX_GROWTH = 10_000


class NotFlattenableError(Exception):
    """A divisor is not positive, a coefficient needs more than 64 bits, or the expression would explode."""


class FlatExpr:
    """A `row` of coefficients. What is not linear is a local: a quotient, or a semi-affine term."""

    def __init__(self, expr: AffineExpr, dim_count: int, symbol_count: int) -> None:
        self.dim_count = dim_count
        self.symbol_count = symbol_count
        self.locals: list[AffineExpr] = []
        self._local_columns: dict[AffineExpr, int] = {}
        self._max_size = 2 * expr.size + MAX_GROWTH
        self._term_rows: dict[AffineExpr, Row] = {}
        for part in expr.walk():
            if not isinstance(part, BinaryExpr) or part.operator != "+":
                self._term_rows[part] = self._flatten_term(part)
        self.row = self._flatten_sum(expr)

    def variable(self, column: int) -> AffineExpr:
        if column < self.dim_count:
            return DimExpr(column)
        position = column - self.dim_count
        return SymbolExpr(position) if position < self.symbol_count else self.locals[position - self.symbol_count]

    def unflatten(self, row: Row, columns: list[int] | None = None) -> AffineExpr:
        """The sum of its terms, by column unless told otherwise, and then its constant."""
        total: AffineExpr = ZERO
        for column in sorted(row.keys() - {CONSTANT}) if columns is None else columns:
            total += self.variable(column) * row[column]
        if total.size > self._max_size:
            raise NotFlattenableError
        return total + row.get(CONSTANT, 0)

    def _flatten_sum(self, expr: AffineExpr) -> Row:
        row: Row = {}
        for term in expr.summands():
            for column, coefficient in self._term_rows[term].items():
                row[column] = row.get(column, 0) + coefficient
        return _checked(row)

    def _flatten_term(self, term: AffineExpr) -> Row:
        match term:
            case DimExpr(position):
                return {position: 1}
            case SymbolExpr(position):
                return {self.dim_count + position: 1}
            case ConstantExpr(value):
                return _checked({CONSTANT: value})
        assert isinstance(term, BinaryExpr)
        row = self._flatten_sum(term.lhs)
        if not isinstance(term.rhs, ConstantExpr):
            lhs, rhs = self.unflatten(row), self.unflatten(self._flatten_sum(term.rhs))
            return {self._column_of(combine(term.operator, lhs, rhs)): 1}
        constant = term.rhs.value
        if term.operator == "*":
            return _checked({column: coefficient * constant for column, coefficient in row.items()})
        if constant < 1:
            raise NotFlattenableError
        common = math.gcd(constant, *row.values())
        reduced = {column: coefficient // common for column, coefficient in row.items()}
        if common == constant:
            return {} if term.operator == "mod" else reduced
        dividend, divisor = self.unflatten(reduced), ConstantExpr(constant // common)
        if term.operator != "mod":
            return {self._column_of(combine(term.operator, dividend, divisor)): 1}
        # x mod c is x - (x floordiv c) * c, which building the sum turns back if the two terms end up side by side.
        quotient = self._column_of(dividend.floordiv(divisor))
        return _checked(row | {quotient: row.get(quotient, 0) - constant})

    def _column_of(self, local: AffineExpr) -> int:
        if local not in self._local_columns:
            self._local_columns[local] = self.dim_count + self.symbol_count + len(self.locals)
            self.locals.append(local)
        return self._local_columns[local]


def _checked(row: Row) -> Row:
    if not all(map(fits, row.values())):
        raise NotFlattenableError
    return {column: coefficient for column, coefficient in row.items() if coefficient}
