"""Affine expressions. The operators simplify as they build, as MLIR's do.

A constant has 64 bits. Two are merged only if the outcome fits, since a wrapped one would mislead a later division.
A sum of n terms is a tree of depth n, and composition shares subtrees, so passes over an expression use `walk`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Self

from tensoropt.ir.interning import Interned, intern

Operator = Literal["+", "*", "mod", "floordiv", "ceildiv"]

MIN_CONSTANT, MAX_CONSTANT = -(2**63), 2**63 - 1


def fits(value: int) -> bool:
    return MIN_CONSTANT <= value <= MAX_CONSTANT


def wrap(value: int) -> int:
    return (value - MIN_CONSTANT) % 2**64 + MIN_CONSTANT


class AffineExpr(Interned):
    is_kept = True
    is_symbolic = True  # Whether it is free of dims.
    is_pure = True  # Whether it multiplies and divides by constants only. Otherwise it is semi-affine.
    is_well_formed = True  # Whether each divisor, and a factor of each product, is symbolic. Others cannot be read.
    known_divisor = 1  # Its value is always a multiple of this.
    size = 1  # The number of nodes, as it is written out.

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return _add(self, as_expr(other))

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return _multiply(self, as_expr(other))

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -as_expr(other)

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return _mod(self, as_expr(other))

    def floordiv(self, other: AffineExpr | int) -> AffineExpr:
        return _floordiv(self, as_expr(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return _divide("ceildiv", self, as_expr(other))

    def walk(self, enters: Callable[[BinaryExpr], bool] | None = None) -> list[AffineExpr]:
        """Each distinct subexpression, operands first. It looks inside only those that `enters` accepts."""
        done: dict[AffineExpr, None] = {}
        pending = [(self, False)]
        while pending:
            expr, was_entered = pending.pop()
            if expr in done:
                continue
            if not was_entered and isinstance(expr, BinaryExpr) and (enters is None or enters(expr)):
                pending += (expr, True), (expr.rhs, False), (expr.lhs, False)
            else:
                done[expr] = None
        return list(done)

    def dim_positions(self) -> list[int]:
        """One for each time that it names a dim."""
        return [it.position for it in self.walk() if isinstance(it, DimExpr)]

    def summands(self) -> list[AffineExpr]:
        """The terms of a sum, however it is bracketed, from left to right."""
        terms, pending = [], [self]
        while pending:
            expr = pending.pop()
            if isinstance(expr, BinaryExpr) and expr.operator == "+":
                pending += expr.rhs, expr.lhs
            else:
                terms.append(expr)
        return terms

    def replace(self, replacements: Mapping[AffineExpr, AffineExpr]) -> AffineExpr:
        """Replaces subexpressions, all at once, and simplifies what encloses them."""
        new = dict(replacements)
        for part in self.walk(lambda it: it not in replacements):
            if isinstance(part, BinaryExpr) and part not in replacements:
                lhs, rhs = new.get(part.lhs, part.lhs), new.get(part.rhs, part.rhs)
                if lhs is not part.lhs or rhs is not part.rhs:
                    new[part] = combine(part.operator, lhs, rhs)
        return new.get(self, self)

    def substitute(self, dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr] = ()) -> AffineExpr:
        """Dims and symbols beyond those given stay."""
        return self.replace(input_replacements(dims, symbols))

    def evaluate(self, dims: Sequence[int | None], symbols: Sequence[int | None] = ()) -> int | None:
        """Its value in 64-bit arithmetic, or None if that needs an input which is None or a quotient overflows.

        Raises ZeroDivisionError on reaching a divisor of zero, or a modulus that is not positive.
        """
        values: dict[AffineExpr, int] = {}
        for part in self.walk():
            value: int | None
            match part:
                case DimExpr(position):
                    value = dims[position]
                case SymbolExpr(position):
                    value = symbols[position]
                case ConstantExpr(constant):
                    value = constant
                case BinaryExpr(operator, lhs, rhs):
                    exact = calculate(operator, values[lhs], values[rhs])
                    value = wrap(exact) if fits(exact) or operator in ("+", "*") else None
            if value is None:
                return None
            values[part] = value
        return values[self]

    def __repr__(self) -> str:
        pieces: list[str] = []
        pending: list[str | AffineExpr] = [self]
        while pending:
            piece = pending.pop()
            if isinstance(piece, str):
                pieces.append(piece)
            else:
                pending += reversed(_print(piece))
        return "".join(pieces)


class DimExpr(AffineExpr):
    __match_args__ = ("position",)
    position: int
    is_symbolic = False

    def __new__(cls, position: int) -> Self:
        return intern(cls, position)


class SymbolExpr(AffineExpr):
    __match_args__ = ("position",)
    position: int

    def __new__(cls, position: int) -> Self:
        return intern(cls, position)


class ConstantExpr(AffineExpr):
    __match_args__ = ("value", "known_divisor")
    value: int

    def __new__(cls, value: int) -> Self:
        return intern(cls, value, abs(value))


class BinaryExpr(AffineExpr):
    """An operator on two expressions, not simplified. `combine` gives a simplified one."""

    __match_args__ = ("operator", "lhs", "rhs")
    operator: Operator
    lhs: AffineExpr
    rhs: AffineExpr

    def __new__(cls, operator: Operator, lhs: AffineExpr, rhs: AffineExpr) -> Self:
        self = intern(cls, operator, lhs, rhs)
        if self.size == 1:  # It is new.
            self.is_symbolic = lhs.is_symbolic and rhs.is_symbolic
            self.is_pure = lhs.is_pure and rhs.is_pure and (operator == "+" or isinstance(rhs, ConstantExpr))
            self.is_well_formed = lhs.is_well_formed and rhs.is_well_formed and (operator == "+" or rhs.is_symbolic)
            self.known_divisor = _known_divisor(operator, lhs.known_divisor, rhs)
            self.size = lhs.size + rhs.size + 1  # Last, since it tells other threads that the rest is set.
        return self


def _known_divisor(operator: Operator, of_lhs: int, rhs: AffineExpr) -> int:
    if operator in ("+", "mod"):
        return math.gcd(of_lhs, rhs.known_divisor)
    if operator == "*":
        return product if fits(product := of_lhs * rhs.known_divisor) else of_lhs
    is_exact = isinstance(rhs, ConstantExpr) and rhs.value and not of_lhs % rhs.value
    return of_lhs // rhs.known_divisor if is_exact else 1


def as_expr(value: AffineExpr | int) -> AffineExpr:
    return ConstantExpr(value) if isinstance(value, int) else value


def input_replacements(dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr]) -> dict[AffineExpr, AffineExpr]:
    """For `AffineExpr.replace`: what stands for each of the leading dims and symbols."""
    replacements: dict[AffineExpr, AffineExpr] = {DimExpr(position): it for position, it in enumerate(dims)}
    replacements.update({SymbolExpr(position): it for position, it in enumerate(symbols)})
    return replacements


def calculate(operator: Operator, lhs: int, rhs: int) -> int:
    """Exactly. Raises ZeroDivisionError where the operator is undefined."""
    match operator:
        case "+":
            return lhs + rhs
        case "*":
            return lhs * rhs
        case "floordiv":
            return lhs // rhs
        case "ceildiv":
            return -(-lhs // rhs)
    return lhs % max(rhs, 0)


def combine(operator: Operator, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return _divide(operator, lhs, rhs) if operator == "ceildiv" else _BUILDERS[operator](lhs, rhs)


# Sums and products.


def split_constant(operator: Operator, expr: AffineExpr) -> tuple[AffineExpr, int] | None:
    """x and c, if the expression is `x <operator> c`."""
    if isinstance(expr, BinaryExpr) and expr.operator == operator and isinstance(expr.rhs, ConstantExpr):
        return expr.lhs, expr.rhs.value
    return None


def _commutative(operator: Operator, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """Of two bare inputs the lower comes first."""
    if isinstance(lhs, DimExpr | SymbolExpr) and isinstance(rhs, type(lhs)) and rhs.position < lhs.position:
        lhs, rhs = rhs, lhs
    return BinaryExpr(operator, lhs, rhs)


def _belongs_right(lhs: AffineExpr, rhs: AffineExpr) -> bool:
    """Dims come before symbols, and those before constants."""
    if isinstance(lhs, ConstantExpr):
        return not isinstance(rhs, ConstantExpr)
    return lhs.is_symbolic and not rhs.is_symbolic


def _gather_constants(operator: Operator, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    """For + and *: merges the constants, or moves the left operand's to the end."""
    inner = split_constant(operator, lhs)
    if not isinstance(rhs, ConstantExpr):
        if inner is None or split_constant(operator, inner[0]):  # Those two were too large to merge.
            return None
        return combine(operator, combine(operator, inner[0], rhs), ConstantExpr(inner[1]))
    if isinstance(lhs, ConstantExpr):
        return ConstantExpr(value) if fits(value := calculate(operator, lhs.value, rhs.value)) else None
    if rhs.value == (0 if operator == "+" else 1):
        return lhs
    if inner and fits(value := calculate(operator, inner[1], rhs.value)):
        return combine(operator, inner[0], ConstantExpr(value))
    return None


def _multiply(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    if _belongs_right(lhs, rhs):
        lhs, rhs = rhs, lhs
    if rhs is ZERO:
        return ZERO
    return (_gather_constants("*", lhs, rhs) if rhs.is_symbolic else None) or _commutative("*", lhs, rhs)


def _add(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return _simpler_sum(lhs, rhs) or _commutative("+", lhs, rhs)


def _simpler_sum(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if _belongs_right(lhs, rhs):
        return _add(rhs, lhs)
    if isinstance(rhs, ConstantExpr):
        return _gather_constants("+", lhs, rhs)
    first, first_factor = split_constant("*", lhs) or (lhs, 1)
    second, second_factor = split_constant("*", rhs) or (rhs, 1)
    if first is second and fits(first_factor + second_factor):
        return first * (first_factor + second_factor)
    return _gather_constants("+", lhs, rhs) or _sum_as_remainder(lhs, rhs)


def _sum_as_remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    """x - (x floordiv q) * q -> x mod q"""
    match rhs:
        case BinaryExpr("*", BinaryExpr("*", BinaryExpr("floordiv", dividend, divisor), factor), ConstantExpr(-1)):
            if dividend is lhs and factor is divisor and not isinstance(divisor, ConstantExpr):
                return lhs % divisor
        case BinaryExpr("*", BinaryExpr("floordiv", dividend, divisor), factor):
            if dividend is lhs and isinstance(divisor, ConstantExpr) and divisor.value > 0 and factor is -divisor:
                return lhs % divisor
            # x may be the last term of a longer sum.
            if isinstance(lhs, BinaryExpr) and lhs.operator == "+" and (tail := _simpler_sum(lhs.rhs, rhs)):
                return lhs.lhs + tail
    return None


# Quotients and remainders.


def _divide(operator: Operator, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """What holds for either way of rounding."""
    if isinstance(rhs, ConstantExpr) and (divisor := rhs.value):
        if isinstance(lhs, ConstantExpr) and fits(quotient := calculate(operator, lhs.value, divisor)):
            return ConstantExpr(quotient)
        if divisor == 1:
            return lhs
        if (scaled := split_constant("*", lhs)) and not scaled[1] % divisor and fits(scaled[1] // divisor):
            return scaled[0] * (scaled[1] // divisor)
    return BinaryExpr(operator, lhs, rhs)


def _floordiv(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """A sum is divided term by term, as long as one side is a multiple of the divisor."""
    if not isinstance(rhs, ConstantExpr) or rhs.value in (0, 1):
        return _divide("floordiv", lhs, rhs)
    divisor = rhs.value

    def splits(expr: BinaryExpr) -> bool:
        return expr.operator == "+" and not (expr.lhs.known_divisor % divisor and expr.rhs.known_divisor % divisor)

    quotients: dict[AffineExpr, AffineExpr] = {}
    for part in lhs.walk(splits):
        if isinstance(part, BinaryExpr) and splits(part):
            quotients[part] = quotients[part.lhs] + quotients[part.rhs]
        else:
            quotients[part] = _divide("floordiv", part, rhs)
    return quotients[lhs]


def _mod(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """Multiples of the modulus drop out of the dividend."""
    if not isinstance(rhs, ConstantExpr) or (modulus := rhs.value) < 1:
        return BinaryExpr("mod", lhs, rhs)
    while lhs.known_divisor % modulus:
        match lhs:
            case ConstantExpr(value):
                return ConstantExpr(value % modulus)
            case BinaryExpr("+", multiple, rest) if not multiple.known_divisor % modulus:
                lhs = rest
            case BinaryExpr("+", rest, multiple) if not multiple.known_divisor % modulus:
                lhs = rest
            case BinaryExpr("mod", rest, ConstantExpr(value)) if value > 0 and not value % modulus:
                lhs = rest
            case _:
                return BinaryExpr("mod", lhs, rhs)
    return ZERO


_BUILDERS = {"+": _add, "*": _multiply, "mod": _mod, "floordiv": _floordiv}
ZERO, ONE = ConstantExpr(0), ConstantExpr(1)


# Printing.


def _print(expr: AffineExpr) -> tuple[str | AffineExpr, ...]:
    """Its text, with its operands yet to be printed."""
    match expr:
        case DimExpr(position):
            return (f"d{position}",)
        case SymbolExpr(position):
            return (f"s{position}",)
        case ConstantExpr(value):
            # A literal has no sign, so the least constant is not the negation of one.
            return (f"({value + 1} - 1)" if value == MIN_CONSTANT else str(value),)
        case BinaryExpr("*", lhs, ConstantExpr(-1)):
            return "-", *_bracketed(lhs)
        case BinaryExpr("+", lhs, BinaryExpr("*", BinaryExpr("+") as term, ConstantExpr(-1))):
            return lhs, " - (", term, ")"
        case BinaryExpr("+", lhs, BinaryExpr("*", term, ConstantExpr(-1))):
            return lhs, " - ", term
        case BinaryExpr("+", lhs, BinaryExpr("*", term, ConstantExpr(factor))) if MIN_CONSTANT < factor < 0:
            return lhs, " - ", *_bracketed(term), f" * {-factor}"
        case BinaryExpr("+", lhs, ConstantExpr(value)) if MIN_CONSTANT < value < 0:
            return lhs, f" - {-value}"
        case BinaryExpr("+", lhs, rhs):
            return lhs, " + ", rhs
    assert isinstance(expr, BinaryExpr)
    return *_bracketed(expr.lhs), f" {expr.operator} ", *_bracketed(expr.rhs)


def _bracketed(expr: AffineExpr) -> tuple[str | AffineExpr, ...]:
    return ("(", expr, ")") if isinstance(expr, BinaryExpr) else (expr,)
