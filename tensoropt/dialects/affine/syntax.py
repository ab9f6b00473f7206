"""Reads and prints the affine dialect's ops."""

from __future__ import annotations

from tensoropt.dialects.affine.ops import Apply, DelinearizeIndex, LinearizeIndex, MapOp, Max, Min
from tensoropt.ir.affine_maps import AffineMap
from tensoropt.ir.attributes import Attribute
from tensoropt.ir.types import INDEX, Type
from tensoropt.syntax.core_rules import mixed_list
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printer import Printer
from tensoropt.syntax.statement import MixedList, Statement

SYNTAX = DialectSyntax(__file__, "affine.lark", is_partial=True)
SYNTAX.update(basis=mixed_list)


def _add_map(op: Statement, map_: Attribute, dims: list[Token], symbols: list[Token] | None) -> AffineMap:
    if not isinstance(map_, AffineMap):
        raise op.error("invalid kind of attribute specified")
    op.set(map=map_)
    op.add_operands([*dims, *(symbols or ())], INDEX)
    return map_


@SYNTAX.reads(Apply)
def apply(op: Statement, attribute: Attribute, dims: list[Token], symbols: list[Token] | None) -> None:
    map_ = _add_map(op, attribute, dims, symbols)
    if (len(dims), len(symbols or ())) != (map_.dim_count, map_.symbol_count):
        raise op.error("dimension or symbol index mismatch")
    op.result_types = [INDEX] * len(map_.results)


@SYNTAX.reads(Min, Max)
def extremum(op: Statement, attribute: Attribute, dims: list[Token], symbols: list[Token] | None) -> None:
    _add_map(op, attribute, dims, symbols)
    op.result_types = [INDEX]


@SYNTAX.prints(Apply, Min, Max)
def print_map_application(op: MapOp, p: Printer) -> str:
    dims, symbols = op.operands[: op.map.dim_count], op.operands[op.map.dim_count :]
    return f" {p.attribute(op.map)}({p.values(dims)})" + (f"[{p.values(symbols)}]" if symbols else "") + p.attr_dict(op)


@SYNTAX.reads(DelinearizeIndex)
def delinearize_index(op: Statement, linear_index: Token, basis: MixedList, types: list[Type]) -> None:
    op.add_operand(linear_index, INDEX)
    op.add_operands(basis.dynamic, INDEX)
    op.set(static_basis=basis.static)
    op.result_types = types


@SYNTAX.prints(DelinearizeIndex)
def print_delinearize_index(op: DelinearizeIndex, p: Printer) -> str:
    basis = p.mixed_list(op.static_basis, op.dynamic_basis)
    return f" {p.value(op.linear_index)} into ({basis}){p.attr_dict(op)} : {p.types(op.result_types)}"


@SYNTAX.reads(LinearizeIndex)
def linearize_index(op: Statement, disjoint: object, multi_index: list[Token], basis: MixedList, type_: Type) -> None:
    op.add_operands(multi_index, INDEX)
    op.add_operands(basis.dynamic, INDEX)
    op.set(static_basis=basis.static, disjoint=bool(disjoint))
    op.result_types = [type_]


@SYNTAX.prints(LinearizeIndex)
def print_linearize_index(op: LinearizeIndex, p: Printer) -> str:
    components = f"{' disjoint' * op.disjoint} [{p.values(op.multi_index)}]"
    basis = p.mixed_list(op.static_basis, op.dynamic_basis)
    return f"{components} by ({basis}){p.attr_dict(op)} : {p.type(op.result.type)}"
