"""Reads and prints the bufferization dialect's ops."""

from __future__ import annotations

from tensoropt.dialects.bufferization.ops import AllocTensor, MaterializeInDestination, ToBuffer, ToTensor
from tensoropt.ir.operation import Operation
from tensoropt.ir.types import INDEX, FunctionType, TensorType, Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printer import Printer
from tensoropt.syntax.statement import Statement

SYNTAX = DialectSyntax(__file__, "bufferization.lark", is_partial=True)


@SYNTAX.rule
def _access(op: Statement, restrict: object, writable: object) -> None:
    op.set(restrict=bool(restrict), writable=bool(writable))


def flags(op: Operation) -> str:
    return "".join([f" {key}" for key in op.property_fields if key in op.properties])


@SYNTAX.reads(AllocTensor)
def alloc_tensor(op: Statement, sizes: list[Token], copy: Token | None, size_hint: Token | None, type_: Type) -> None:
    if not isinstance(type_, TensorType):
        raise op.error("invalid kind of type specified")
    op.add_operands(sizes, INDEX)
    op.add_operand(copy, type_)
    op.add_operand(size_hint, INDEX)
    op.result_types = [type_]


@SYNTAX.prints(AllocTensor)
def print_alloc_tensor(op: AllocTensor, p: Printer) -> str:
    copy = f" copy({p.value(op.copy)})" if op.copy else ""
    size_hint = f" size_hint={p.value(op.size_hint)}" if op.size_hint else ""
    attributes = p.attr_dict(op, "memory_space")
    return f"({p.values(op.dynamic_sizes)}){copy}{size_hint}{attributes} : {p.type(op.result.type)}"


@SYNTAX.reads(MaterializeInDestination)
def materialize_in_destination(op: Statement, source: Token, dest: Token, signature: Type) -> None:
    if not isinstance(signature, FunctionType):
        raise op.error("invalid kind of type specified: expected a function type")
    op.add_operands([source, dest], signature.inputs)
    op.result_types = signature.results


@SYNTAX.prints(MaterializeInDestination)
def print_materialize_in_destination(op: MaterializeInDestination, p: Printer) -> str:
    return f" {p.value(op.source)} in{flags(op)} {p.value(op.dest)}{p.attr_dict(op)} : {p.signature(op)}"


@SYNTAX.reads(ToTensor)
def to_tensor(op: Statement, source: Token, source_type: Type, result_type: Type) -> None:
    op.add_operand(source, source_type)
    op.result_types = [result_type]


@SYNTAX.reads(ToBuffer)
def to_buffer(op: Statement, source: Token, read_only: object, source_type: Type, result_type: Type) -> None:
    op.set(read_only=bool(read_only))
    to_tensor(op, source, source_type, result_type)


@SYNTAX.prints(ToTensor, ToBuffer)
def print_conversion(op: ToTensor | ToBuffer, p: Printer) -> str:
    source = op.operands[0]
    return f" {p.value(source)}{flags(op)}{p.attr_dict(op)} : {p.type(source.type)} to {p.type(op.result.type)}"
