"""Reads and prints the affine dialect's ops that have no assembly format."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.affine.ops import Apply, MapOp, Max, Min
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import INDEX
from tensoropt.ir.values import Value
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import OperationState

SYNTAX = DialectSyntax("affine")


def _add_map(op: OperationState, map_: Attribute, dims: list[Token], symbols: list[Token] | None) -> AffineMap:
    if not isinstance(map_, AffineMap):
        raise op.error("invalid kind of attribute specified")
    op.set(map=map_)
    op.add_operands([*dims, *(symbols or ())], INDEX)
    return map_


@SYNTAX.reads(Apply)
def apply(op: OperationState, attribute: Attribute, dims: list[Token], symbols: list[Token] | None) -> None:
    map_ = _add_map(op, attribute, dims, symbols)
    if (len(dims), len(symbols or ())) != (map_.dim_count, map_.symbol_count):
        raise op.error("dimension or symbol index mismatch")
    op.result_types = [INDEX] * len(map_.results)


@SYNTAX.reads(Min, Max)
def extremum(op: OperationState, attribute: Attribute, dims: list[Token], symbols: list[Token] | None) -> None:
    _add_map(op, attribute, dims, symbols)
    op.result_types = [INDEX]


def print_inputs(p: Printer, operands: Sequence[Value], dim_count: int) -> str:
    """`(%dim)[%symbol]`"""
    dims, symbols = operands[:dim_count], operands[dim_count:]
    return f"({p.values(dims)})" + (f"[{p.values(symbols)}]" if symbols else "")


@SYNTAX.prints(Apply, Min, Max)
def print_map_application(op: MapOp, p: Printer) -> str:
    return f" {p.attribute(op.map)}{print_inputs(p, op.operands, op.map.dim_count)}{p.attr_dict(op)}"
