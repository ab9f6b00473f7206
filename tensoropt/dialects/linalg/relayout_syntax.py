"""Reads and prints pack, unpack, softmax and the Winograd transforms."""

from __future__ import annotations

from tensoropt.dialects.linalg.aggregate_ops import (
    FMR_CASES,
    Aggregate,
    Softmax,
    WinogradFilterTransform,
    WinogradInputTransform,
    WinogradOutputTransform,
    WinogradTransform,
)
from tensoropt.dialects.linalg.relayout_ops import Pack, Relayout, UnPack
from tensoropt.ir.types import INDEX, Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.printer import Printer
from tensoropt.syntax.statement import MixedList, Statement

_TypedValue = tuple[Token, Type]
_Tiling = tuple[list[int] | None, list[int], MixedList]


def register(syntax: DialectSyntax) -> None:
    transforms = (WinogradFilterTransform, WinogradInputTransform, WinogradOutputTransform)
    syntax.reads(Pack)(pack)
    syntax.reads(UnPack)(unpack)
    syntax.reads(Softmax)(softmax)
    syntax.reads(*transforms)(winograd_transform)
    syntax.rule(_one_in_one_out)
    syntax.prints(Pack, UnPack)(print_relayout)
    syntax.prints(Softmax)(print_softmax)
    syntax.prints(*transforms)(print_winograd_transform)


def pack(
    op: Statement,
    source: Token,
    padding: _TypedValue | None,
    tiling: _Tiling,
    dest: Token,
    source_type: Type,
    dest_type: Type,
) -> None:
    op.add_operand(source, source_type)
    op.add_operand(dest, dest_type)
    op.add_operand(*(padding or (None, dest_type)))
    _add_tiling(op, tiling, dest_type)


def unpack(op: Statement, source: Token, tiling: _Tiling, dest: Token, source_type: Type, dest_type: Type) -> None:
    op.add_operand(source, source_type)
    op.add_operand(dest, dest_type)
    _add_tiling(op, tiling, dest_type)


def _add_tiling(op: Statement, tiling: _Tiling, dest_type: Type) -> None:
    outer_dims_perm, inner_dims_pos, tiles = tiling
    op.add_operands(tiles.dynamic, INDEX)
    op.set(outer_dims_perm=outer_dims_perm, inner_dims_pos=inner_dims_pos, static_inner_tiles=tiles.static)
    op.result_types = [dest_type]


def print_relayout(op: Relayout, p: Printer) -> str:
    text = f" {p.value(op.source)}"
    if isinstance(op, Pack) and op.padding_value is not None:
        text += f" padding_value({p.typed_values([op.padding_value])})"
    if op.outer_dims_perm:
        text += f" outer_dims_perm = {list(op.outer_dims_perm)}"
    return (
        f"{text} inner_dims_pos = {list(op.inner_dims_pos)}"
        f" inner_tiles = [{p.mixed_list(op.static_inner_tiles, op.inner_tiles)}]"
        f" into {p.value(op.dest)}{p.attr_dict(op)} : {p.type(op.source.type)} -> {p.type(op.dest.type)}"
    )


def _one_in_one_out(op: Statement, input_: _TypedValue, output: _TypedValue) -> None:
    op.add_operand(*input_)
    op.add_operand(*output)


def print_operands_and_results(op: Aggregate, p: Printer) -> str:
    text = f" ins({p.typed_values(op.dps_inputs)}) outs({p.typed_values(op.dps_inits)})"
    return f"{text} -> {p.types(op.result_types)}" if op.results else text


def softmax(op: Statement, dimension: int, results: list[Type] | None) -> None:
    op.set(dimension=dimension)
    op.result_types = results or ()


def print_softmax(op: Softmax, p: Printer) -> str:
    return f"{p.attr_dict(op)} dimension({op.dimension}){print_operands_and_results(op, p)}"


def winograd_transform(op: Statement, word: Token, result: Type) -> None:
    cases = {str(case): case for case in FMR_CASES}
    text = string_value(word) if word.text.startswith('"') else word.text
    if text not in cases:
        raise op.error(
            "expected string or keyword containing one of the following enum values "
            f"for attribute 'fmr' [{', '.join(cases)}]",
            word,
        )
    op.set(fmr=cases[text])
    op.result_types = [result]


def print_winograd_transform(op: WinogradTransform, p: Printer) -> str:
    return f"{p.attr_dict(op)} fmr({op.fmr}){print_operands_and_results(op, p)}"
