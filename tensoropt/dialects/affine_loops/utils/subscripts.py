"""Affine expressions that are written with values in them, such as `%i * 2 + symbol(%n)`.

Which map they make depends on which of the names are the same, and a statement is recalled whatever its names are.
So they are read into steps, each name as an operand of its own, and the map is made when the op is finished.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tensoropt.dialects.affine.utils.operands import Application
from tensoropt.ir.affine.expressions import AffineExpr, ConstantExpr, DimExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.syntax.builtin.affine_rules import affine_binary, affine_constant
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.rules import Rules
from tensoropt.syntax.state import OperationState


class _Input(NamedTuple):
    name: Token
    kind: type[DimExpr | SymbolExpr]


# In postfix order. A token is a binary operator.
_Steps = list[_Input | AffineExpr | Token]


class Expressions(NamedTuple):
    steps: _Steps

    @property
    def names(self) -> list[Token]:
        return [step.name for step in self.steps if isinstance(step, _Input)]

    def bind(self, values: Iterator[Value]) -> Application:
        """Takes a value for each name. A value is a dim or a symbol as it was first written."""
        inputs: dict[Value, AffineExpr] = {}
        operands: dict[type, list[Value]] = {DimExpr: [], SymbolExpr: []}
        stack: list[AffineExpr] = []
        for step in self.steps:
            if isinstance(step, _Input):
                value = next(values)
                if value not in inputs:
                    inputs[value] = step.kind(len(operands[step.kind]))
                    operands[step.kind].append(value)
                stack.append(inputs[value])
            elif isinstance(step, Token):
                rhs = stack.pop()
                stack.append(affine_binary(None, stack.pop(), step, rhs))
            else:
                stack.append(step)
        dims, symbols = operands.values()
        return Application(AffineMap(len(dims), len(symbols), stack), (*dims, *symbols))


RULES = Rules(
    dim=lambda _, name: [_Input(name, DimExpr)],
    symbol=lambda _, name: [_Input(name, SymbolExpr)],
    literal=lambda _, number: [affine_constant(None, number)],
    negation=lambda _, steps: [*steps, ConstantExpr(-1), Token("PUNCTUATION", "*", 0, 0)],
    expressions=lambda _, *results: Expressions([step for steps in results for step in steps]),
)


@RULES.rule
def operation(op: OperationState, lhs: _Steps, operator: Token, rhs: _Steps) -> _Steps:
    lhs += *rhs, operator
    return lhs


@RULES.rule
def identifier(op: OperationState, name: Token) -> _Steps:
    raise name.error("use of undeclared identifier")


def joined(parts: Sequence[Application]) -> Application:
    """One map with all their results, in which no dim and no symbol is there twice."""
    dims = {it: DimExpr(place) for place, it in enumerate(dict.fromkeys(it for part in parts for it in part.dims))}
    symbols = dict.fromkeys(it for part in parts for it in part.symbols)
    places = {it: SymbolExpr(place) for place, it in enumerate(symbols)}
    results = [
        result
        for part in parts
        for result in part.map.apply([dims[it] for it in part.dims], [places[it] for it in part.symbols])
    ]
    return Application(AffineMap(len(dims), len(symbols), results), (*dims, *symbols))


def once_for_each_pattern(bind: Callable[[Operation], None]) -> Callable[[Operation], None]:
    """A `finish` function that repeats what `bind` did to an earlier op, if the same operands were equal there."""
    known: dict[tuple[int, ...], tuple[Form, list[int]]] = {}

    def finish(op: Operation) -> None:
        written, places = op.operands, dict[Value, int]()
        pattern = tuple([places.setdefault(operand, place) for place, operand in enumerate(written)])
        if pattern not in known:
            try:
                bind(op)
            except MlirError as error:
                error.diagnostic.at = op
                raise
            known[pattern] = op.form, [places[operand] for operand in op.operands]
        form, kept = known[pattern]
        op.operands, op.form = tuple([written[place] for place in kept]), form  # It uses the same values as before.

    return finish


def print_expressions(p: Printer, map_: AffineMap, operands: Sequence[Value]) -> str:
    def name(match: re.Match[str]) -> str:
        position = int(match[2])
        return (
            p.value(operands[position])
            if match[1] == "d"
            else f"symbol({p.value(operands[map_.dim_count + position])})"
        )

    return re.sub(r"\b([ds])(\d+)", name, ", ".join(map(str, map_.results)))
