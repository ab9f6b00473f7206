"""Affine expressions on arrays of indices."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from tensoropt.execute.interpreter.arrays import Data
from tensoropt.ir.affine.expressions import AffineExpr, BinaryExpr, ConstantExpr, DimExpr, SymbolExpr


def overflows(numbers: Data) -> Data:
    return np.asarray((numbers < -(2**63)) | (numbers >= 2**63))


def evaluate(
    expr: AffineExpr, dims: Sequence[Data], symbols: Sequence[Data], undefined_where: Callable[[Data], None]
) -> Data:
    """In unbounded integers. The inputs have a rank of at least 1, and so has the result.

    Sums and products may leave 64 bits and come back, as they do when they wrap. What is divided may not.
    """
    values: dict[AffineExpr, Data] = {}
    for part in expr.walk():
        match part:
            case DimExpr(position):
                values[part] = dims[position].astype(object)
            case SymbolExpr(position):
                values[part] = symbols[position].astype(object)
            case ConstantExpr(number):
                values[part] = np.array([number], object)
            case BinaryExpr("+", lhs, rhs):
                values[part] = values[lhs] + values[rhs]
            case BinaryExpr("*", lhs, rhs):
                values[part] = values[lhs] * values[rhs]
            case BinaryExpr(operator, lhs, rhs):
                dividend, divisor = values[lhs], values[rhs]
                has_no_result = divisor <= 0 if operator == "mod" else divisor == 0
                undefined_where(has_no_result | overflows(dividend) | overflows(divisor))
                divisor = np.where(has_no_result, 1, divisor)
                if operator == "mod":
                    values[part] = dividend % divisor
                else:
                    values[part] = dividend // divisor if operator == "floordiv" else -(-dividend // divisor)
    undefined_where(overflows(values[expr]))
    return values[expr]


def linear_terms(expr: AffineExpr, dim_count: int) -> tuple[int, list[int]] | None:
    """The constant and each dim's coefficient, if it neither divides nor multiplies two dims."""
    terms: dict[AffineExpr, list[int]] = {}
    for part in expr.walk():
        match part:
            case DimExpr(position):
                terms[part] = [0, *(int(dim == position) for dim in range(dim_count))]
            case ConstantExpr(number):
                terms[part] = [number, *[0] * dim_count]
            case BinaryExpr("+", lhs, rhs):
                terms[part] = [a + b for a, b in zip(terms[lhs], terms[rhs], strict=True)]
            case BinaryExpr("*", lhs, ConstantExpr(factor)):
                terms[part] = [term * factor for term in terms[lhs]]
            case _:
                return None
    return terms[expr][0], terms[expr][1:]
