"""Reads and prints the memref dialect's ops that have no assembly format."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tensoropt.dialects.memref.ops import (
    AllocaScope,
    AllocaScopeReturn,
    DmaStart,
    GenericAtomicRMW,
    Global,
    Prefetch,
    Transpose,
)
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import UNIT, Attribute, SymbolRefAttr
from tensoropt.ir.builtin.elements import ElementsAttr
from tensoropt.ir.builtin.types import INDEX, MemRefType, RankedTensorType, Type, element_type_of
from tensoropt.ir.values import Value
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.releases import PROPERTY_CLAUSES
from tensoropt.syntax.state import OperationState, ensure_terminator

SYNTAX = DialectSyntax("memref")


class _Place(NamedTuple):
    memref: Token
    indices: list[Token]

    def add_to(self, op: OperationState, type_: Type) -> None:
        op.add_operand(self.memref, type_)
        op.add_operands(self.indices, INDEX)


SYNTAX.update(place=lambda _, memref, indices: _Place(memref, indices), uninitialized=lambda _: UNIT)


def _print_place(operands: Sequence[Value], p: Printer) -> str:
    return f"{p.value(operands[0])}[{p.values(operands[1:])}]"


@SYNTAX.directive("permutation")
def print_permutation(op: Transpose, p: Printer) -> str:
    return f" {op.permutation.text}"


@SYNTAX.reads(AllocaScope)
def alloca_scope(op: OperationState, types: list[Type] | None, body: Region) -> None:
    op.result_types = types or ()
    op.finish = lambda scope: ensure_terminator(scope.regions[0], AllocaScopeReturn.build)


@SYNTAX.prints(AllocaScope)
def print_alloca_scope(op: AllocaScope, p: Printer) -> str:
    types = f" -> ({p.types(op.result_types)})" if op.results else ""
    return f" {types} {p.region(op.body, terminators=bool(op.results))}{p.attr_dict(op)}"


@SYNTAX.reads(GenericAtomicRMW)
def generic_atomic_rmw(op: OperationState, place: _Place, type_: Type, body: Region) -> None:
    place.add_to(op, type_)
    op.result_types = [element_type_of(type_)]


@SYNTAX.prints(GenericAtomicRMW)
def print_generic_atomic_rmw(op: GenericAtomicRMW, p: Printer) -> str:
    return f" {_print_place(op.operands, p)} : {p.type(op.memref.type)} {p.region(op.body)}{p.attr_dict(op)}"


@SYNTAX.reads(Prefetch)
def prefetch(op: OperationState, place: _Place, access: Token, locality: int, cache: Token, type_: Type) -> None:
    if access.text not in ("read", "write"):
        raise op.error("rw specifier has to be 'read' or 'write'")
    if cache.text not in ("data", "instr"):
        raise op.error("cache type has to be 'data' or 'instr'")
    place.add_to(op, type_)
    op.set(is_write=access.text == "write", locality=locality, is_data_cache=cache.text == "data")


@SYNTAX.prints(Prefetch)
def print_prefetch(op: Prefetch, p: Printer) -> str:
    hints = f"{'write' if op.is_write else 'read'}, locality<{op.locality}>, {'data' if op.is_data_cache else 'instr'}"
    return f" {_print_place(op.operands, p)}, {hints}{p.attr_dict(op)} : {p.type(op.memref.type)}"


@SYNTAX.reads(DmaStart)
def dma_start(op: OperationState, source: _Place, destination: _Place, count: Token, tag: _Place, *rest: Any) -> None:
    *strides, types = rest
    if len(strides) not in (0, 2):
        raise op.error("expected two stride related operands")
    if len(types) != 3:
        raise op.error("fewer/more types expected")
    source.add_to(op, types[0])
    destination.add_to(op, types[1])
    op.add_operand(count, INDEX)
    tag.add_to(op, types[2])
    op.add_operands(strides, INDEX)


@SYNTAX.prints(DmaStart)
def print_dma_start(op: DmaStart, p: Printer) -> str:
    parts = [_print_place(op.operands[place], p) for place in op.places]
    parts.insert(2, p.value(op.operands[op.places[1].stop]))
    parts += map(p.value, op.operands[op.places[2].stop :])
    return f" {', '.join(parts)}{p.attr_dict(op)} : {p.types(op.operand_types[it.start] for it in op.places)}"


@SYNTAX.rule
def _trunk_alignment(op: OperationState, alignment: int | None) -> None:
    """Read here, because the op may end before it, and so this grammar would not fail on it."""
    if alignment is not None:
        op.note_feature(PROPERTY_CLAUSES)
        op.set(alignment=alignment)


@SYNTAX.reads(Global)
def global_memref(
    op: OperationState,
    visibility: Token | None,
    constant: object,
    name: Token,
    type_: Type,
    value: Attribute | Callable[[Type], Attribute] | None,
) -> None:
    if not isinstance(type_, MemRefType) or not type_.is_static:
        raise op.error(f"type should be static shaped memref, but got '{type_}'")
    if callable(value):
        value = value(RankedTensorType(type_.shape, type_.element))
    elif value not in (None, UNIT) and not isinstance(value, ElementsAttr):
        raise op.error("initial value should be a unit or elements attribute")
    op.set(
        sym_name=string_value(name),
        sym_visibility=visibility and string_value(visibility),
        type=type_,
        initial_value=value,
        constant=bool(constant),
    )


def print_global_head(op: Global, p: Printer) -> str:
    visibility, value = op.properties.get("sym_visibility"), op.initial_value
    text = f" {p.attribute(visibility)}" if visibility else ""
    text += f"{' constant' * op.constant} {SymbolRefAttr(op.sym_name)} : {p.type(op.type)}"
    if value is not None:
        text += f" = {value.print_without_type(p) if isinstance(value, ElementsAttr) else 'uninitialized'}"
    return text


@SYNTAX.prints(Global)
def print_global(op: Global, p: Printer) -> str:
    return print_global_head(op, p) + p.attr_dict(op, "alignment")
