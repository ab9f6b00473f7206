"""Affine expressions. The operators simplify as they build, as MLIR's do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, Self

from tensoropt.ir.interning import Interned, intern

Operator = Literal["+", "*", "mod", "floordiv", "ceildiv"]


class AffineExpr(Interned):
    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return combine("+", self, as_expr(other))

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return combine("*", self, as_expr(other))

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -as_expr(other)

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return combine("mod", self, as_expr(other))

    def floordiv(self, other: AffineExpr | int) -> AffineExpr:
        return combine("floordiv", self, as_expr(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return combine("ceildiv", self, as_expr(other))

    def walk(self) -> Iterator[AffineExpr]:
        """Every subexpression, operands first."""
        if isinstance(self, BinaryExpr):
            yield from self.lhs.walk()
            yield from self.rhs.walk()
        yield self

    @property
    def is_symbolic(self) -> bool:
        """Whether it is free of dims."""
        return not any(isinstance(part, DimExpr) for part in self.walk())

    def substitute(self, dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr] = ()) -> AffineExpr:
        """Dims and symbols beyond those given stay."""
        match self:
            case DimExpr(position) if position < len(dims):
                return dims[position]
            case SymbolExpr(position) if position < len(symbols):
                return symbols[position]
            case BinaryExpr(operator, lhs, rhs):
                return combine(operator, lhs.substitute(dims, symbols), rhs.substitute(dims, symbols))
        return self

    def __repr__(self) -> str:
        return _spell(self, binds_tightly=False)


class DimExpr(AffineExpr):
    __match_args__ = ("position",)
    position: int

    def __new__(cls, position: int) -> Self:
        return intern(cls, position)


class SymbolExpr(AffineExpr):
    __match_args__ = ("position",)
    position: int

    def __new__(cls, position: int) -> Self:
        return intern(cls, position)


class ConstantExpr(AffineExpr):
    __match_args__ = ("value",)
    value: int

    def __new__(cls, value: int) -> Self:
        return intern(cls, value)


class BinaryExpr(AffineExpr):
    __match_args__ = ("operator", "lhs", "rhs")
    operator: Operator
    lhs: AffineExpr
    rhs: AffineExpr

    def __new__(cls, operator: Operator, lhs: AffineExpr, rhs: AffineExpr) -> Self:
        return intern(cls, operator, lhs, rhs)


def as_expr(value: AffineExpr | int) -> AffineExpr:
    return ConstantExpr(value) if isinstance(value, int) else value


def combine(operator: Operator, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    match operator, lhs, rhs:
        case "+", ConstantExpr(a), ConstantExpr(b):
            return ConstantExpr(a + b)
        case "*", ConstantExpr(a), ConstantExpr(b):
            return ConstantExpr(a * b)
        case (("+" | "*"), ConstantExpr(), _):
            return combine(operator, rhs, lhs)
        case ("+", _, ConstantExpr(0)) | (("*" | "floordiv" | "ceildiv"), _, ConstantExpr(1)):
            return lhs
        case "*", BinaryExpr("*", inner, ConstantExpr(a)), ConstantExpr(b):
            return inner * (a * b)
    return BinaryExpr(operator, lhs, rhs)


def _spell(expr: AffineExpr, binds_tightly: bool) -> str:
    match expr:
        case DimExpr(position):
            return f"d{position}"
        case SymbolExpr(position):
            return f"s{position}"
        case ConstantExpr(value):
            return str(value)
        case BinaryExpr("*", lhs, ConstantExpr(-1)):
            text = f"-{_spell(lhs, True)}"
        case BinaryExpr("+", lhs, BinaryExpr("*", term, ConstantExpr(-1))):
            text = f"{lhs} - {_spell(term, isinstance(term, BinaryExpr) and term.operator == '+')}"
        case BinaryExpr("+", lhs, BinaryExpr("*", term, ConstantExpr(factor))) if factor < 0:
            text = f"{lhs} - {_spell(term, True)} * {-factor}"
        case BinaryExpr("+", lhs, ConstantExpr(value)) if value < 0:
            text = f"{lhs} - {-value}"
        case BinaryExpr("+", lhs, rhs):
            text = f"{lhs} + {rhs}"
        case BinaryExpr(operator, lhs, rhs):
            text = f"{_spell(lhs, True)} {operator} {_spell(rhs, True)}"
    return f"({text})" if binds_tightly else text
