"""What the arith dialect's assembly formats cannot say."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import Select
from tensoropt.ir.builtin.types import I1, ShapedType, Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import OperationState

SYNTAX = DialectSyntax("arith")


@SYNTAX.rule
def select_types(op: OperationState, first: Type, second: Type | None) -> tuple[Type, Type]:
    """The condition's and the result's. A scalar condition's goes without saying."""
    return (I1, first) if second is None else (first, second)


@SYNTAX.directive("select_types")
def print_select_types(op: Select, p: Printer) -> str:
    return f" {p.types([op.condition.type] * isinstance(op.condition.type, ShapedType) + [op.result.type])}"
