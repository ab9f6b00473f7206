"""Builds affine maps and integer sets from the rules of `attributes.lark`."""

from __future__ import annotations

from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr, DimExpr, SymbolExpr, combine
from tensoropt.ir.affine.maps import AffineMap, IntegerSet
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.lexer import Token, integer_value
from tensoropt.syntax.rules import Rules

Constraint = tuple[AffineExpr, bool]

RULES = Rules(
    affine_map=lambda scope, *results: AffineMap(scope.dim_count, scope.symbol_count, results),
    affine_negation=lambda _, operand: -operand,
)
rule = RULES.rule


@rule
def _affine_inputs(scope: AttributeScope, dims: list[Token], symbols: list[Token] | None) -> None:
    inputs = scope.affine_inputs = {}
    scope.dim_count, scope.symbol_count = len(dims), len(symbols or ())
    for kind, names in ((DimExpr, dims), (SymbolExpr, symbols or [])):
        for position, name in enumerate(names):
            if name.text in inputs:
                raise name.error(f"redefinition of identifier '{name.text}'")
            inputs[name.text] = kind(position)


@rule
def affine_identifier(scope: AttributeScope, name: Token) -> AffineExpr:
    if name.text not in scope.affine_inputs:
        raise name.error("use of undeclared identifier")
    return scope.affine_inputs[name.text]


@rule
def affine_constant(context: object, literal: Token) -> AffineExpr:
    value = integer_value(literal)
    if value >> 63:
        raise literal.error("constant too large for index")
    return ConstantExpr(value)


@rule
def affine_binary(context: object, lhs: AffineExpr, operator: Token, rhs: AffineExpr) -> AffineExpr:
    if operator.text not in ("+", "-") and not rhs.is_symbolic and (operator.text != "*" or not lhs.is_symbolic):
        what = "at least one of the multiply operands" if operator.text == "*" else f"right operand of {operator.text}"
        raise operator.error(f"non-affine expression: {what} has to be either a constant or symbolic")
    return lhs - rhs if operator.text == "-" else combine(operator.text, lhs, rhs)  # type: ignore[arg-type]


@rule
def affine_constraint(scope: AttributeScope, lhs: AffineExpr, comparison: Token, rhs: AffineExpr) -> Constraint:
    return (rhs - lhs if comparison.text == "<" else lhs - rhs), comparison.text == "="


@rule
def affine_set(scope: AttributeScope, *constraints: Constraint) -> IntegerSet:
    return IntegerSet(scope.dim_count, scope.symbol_count, constraints or [(ConstantExpr(0), True)])
