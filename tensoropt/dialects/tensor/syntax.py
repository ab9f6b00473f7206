"""Reads and prints the tensor dialect's ops."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.tensor import ops
from tensoropt.ir.attributes import Attribute
from tensoropt.ir.blocks import Block
from tensoropt.ir.operation import Operation
from tensoropt.ir.types import INDEX, FunctionType, RankedTensorType, TensorType, Type
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printer import Printer
from tensoropt.syntax.statement import MixedList, Statement

SYNTAX = DialectSyntax(__file__, "tensor.lark")


def _tensor(op: Statement, type_: Type) -> TensorType:
    if not isinstance(type_, TensorType):
        raise op.error("invalid kind of type specified")
    return type_


def _ranked(op: Statement, type_: Type) -> RankedTensorType:
    if not isinstance(type_, RankedTensorType):
        raise op.error(f"invalid kind of type specified: expected builtin.tensor, but found '{type_}'")
    return type_


def _add_signature(op: Statement, operands: Sequence[Token], signature: Type) -> None:
    if not isinstance(signature, FunctionType):
        raise op.error(f"invalid kind of type specified: expected builtin.function, but found '{signature}'")
    op.add_operands(operands, signature.inputs)
    op.result_types = signature.results


def _source_to_result(op: Operation, p: Printer, keyword: str) -> str:
    return f"{p.attr_dict(op)} : {p.type(op.operand_types[0])} {keyword} {p.type(op.result_types[0])}"


def _ensure_yield(op: Operation) -> None:
    """The terminator is implied, as elsewhere, although the verifier then misses its operand."""
    region = op.regions[0]
    if not region.blocks:
        region.append(Block())
    block = region.blocks[-1]
    if block.last is None or not block.last.is_terminator:
        terminator = ops.Yield.build()
        terminator.offset = op.offset
        block.insert(terminator)


# Types and sizes.


@SYNTAX.reads(ops.Bitcast, ops.Cast)
def conversion(op: Statement, source: Token, source_type: Type, result_type: Type) -> None:
    op.add_operand(source, _tensor(op, source_type))
    op.result_types = [_tensor(op, result_type)]


@SYNTAX.prints(ops.Bitcast, ops.Cast)
def print_conversion(op: ops.Bitcast | ops.Cast, p: Printer) -> str:
    return f" {p.value(op.source)}{_source_to_result(op, p, 'to')}"


@SYNTAX.reads(ops.Dim)
def dim(op: Statement, source: Token, index: Token, type_: Type) -> None:
    op.add_operands([source, index], [_tensor(op, type_), INDEX])
    op.result_types = [INDEX]


@SYNTAX.prints(ops.Dim)
def print_dim(op: ops.Dim, p: Printer) -> str:
    return f"{p.attr_dict(op)} {p.values(op.operands)} : {p.type(op.source.type)}"


@SYNTAX.reads(ops.Rank)
def rank(op: Statement, tensor: Token, type_: Type) -> None:
    op.add_operand(tensor, _tensor(op, type_))
    op.result_types = [INDEX]


@SYNTAX.reads(ops.Yield)
def tensor_yield(op: Statement, value: Token, type_: Type) -> None:
    op.add_operand(value, type_)


@SYNTAX.prints(ops.Rank, ops.Yield)
def print_lone_operand(op: ops.Rank | ops.Yield, p: Printer) -> str:
    return f" {p.values(op.operands)}{p.attr_dict(op)} : {p.types(op.operand_types)}"


# New tensors.


@SYNTAX.reads(ops.Empty)
def empty(op: Statement, sizes: list[Token], type_: Type) -> None:
    op.add_operands(sizes, INDEX)
    op.result_types = [_ranked(op, type_)]


@SYNTAX.prints(ops.Empty)
def print_empty(op: ops.Empty, p: Printer) -> str:
    return f"({p.values(op.dynamic_sizes)}){p.attr_dict(op)} : {p.type(op.result.type)}"


@SYNTAX.reads(ops.Splat)
def splat(op: Statement, value: Token, sizes: list[Token] | None, type_: Type) -> None:
    op.add_operand(value, _ranked(op, type_).element)
    op.add_operands(sizes, INDEX)
    op.result_types = [type_]


@SYNTAX.prints(ops.Splat)
def print_splat(op: ops.Splat, p: Printer) -> str:
    sizes = f"[{p.values(op.dynamic_sizes)}]" if op.dynamic_sizes else ""
    return f" {p.value(op.input)}{sizes}{p.attr_dict(op)} : {p.type(op.result.type)}"


@SYNTAX.reads(ops.FromElements)
def from_elements(op: Statement, elements: list[Token], type_: Type) -> None:
    result = _ranked(op, type_)
    if not result.is_static:
        raise op.error(f"'result' must be {ops.STATIC_TENSOR.description}, but got '{result}'")
    if len(elements) != result.element_count:
        raise op.error(
            f"number of operands and types do not match: got {len(elements)} operands and {result.element_count} types"
        )
    op.add_operands(elements, result.element)
    op.result_types = [result]


@SYNTAX.prints(ops.FromElements)
def print_from_elements(op: ops.FromElements, p: Printer) -> str:
    return f" {p.values(op.elements)}{p.attr_dict(op)} : {p.type(op.result.type)}"


@SYNTAX.reads(ops.Generate)
def generate(op: Statement, extents: list[Token], body: object, type_: Type) -> None:
    empty(op, extents, type_)
    op.finish = _ensure_yield


@SYNTAX.prints(ops.Generate, per_form=True)
def print_generate(op: ops.Generate, p: Printer) -> str:
    return f" {p.values(op.dynamic_extents)} {p.region(op.body)}{p.attr_dict(op)} : {p.type(op.result.type)}"


@SYNTAX.reads(ops.Concat)
def concat(op: Statement, dim: int, inputs: list[Token], signature: Type) -> None:
    op.set(dim=dim)
    _add_signature(op, inputs, signature)


@SYNTAX.prints(ops.Concat)
def print_concat(op: ops.Concat, p: Printer) -> str:
    return f" dim({op.dim}) {p.values(op.inputs)}{p.attr_dict(op)} : {p.signature(op)}"


# Elements.


@SYNTAX.reads(ops.Extract)
def extract(op: Statement, tensor: Token, indices: list[Token], type_: Type) -> None:
    op.add_operand(tensor, type_)
    op.add_operands(indices, INDEX)
    op.result_types = [_ranked(op, type_).element]


@SYNTAX.prints(ops.Extract)
def print_extract(op: ops.Extract, p: Printer) -> str:
    return f" {p.value(op.tensor)}[{p.values(op.indices)}]{p.attr_dict(op)} : {p.type(op.tensor.type)}"


@SYNTAX.reads(ops.Insert)
def insert(op: Statement, scalar: Token, dest: Token, indices: list[Token], type_: Type) -> None:
    op.add_operands([scalar, dest], [_ranked(op, type_).element, type_])
    op.add_operands(indices, INDEX)
    op.result_types = [type_]


@SYNTAX.prints(ops.Insert)
def print_insert(op: ops.Insert, p: Printer) -> str:
    place = f"{p.value(op.dest)}[{p.values(op.indices)}]"
    return f" {p.value(op.scalar)} into {place}{p.attr_dict(op)} : {p.type(op.dest.type)}"


@SYNTAX.reads(ops.Gather)
def gather(op: Statement, source: Token, indices: Token, dims: list[int], unique: object, signature: Type) -> None:
    op.set(gather_dims=dims, unique=bool(unique))
    _add_signature(op, [source, indices], signature)


@SYNTAX.reads(ops.Scatter)
def scatter(
    op: Statement, source: Token, dest: Token, indices: Token, dims: list[int], unique: object, signature: Type
) -> None:
    op.set(scatter_dims=dims, unique=bool(unique))
    _add_signature(op, [source, dest, indices], signature)


@SYNTAX.prints(ops.Gather, ops.Scatter)
def print_indexed(op: ops.Gather | ops.Scatter, p: Printer) -> str:
    tensors = " into ".join(map(p.value, op.operands[:-1]))
    dims = op.gather_dims if isinstance(op, ops.Gather) else op.scatter_dims
    clauses = f"{op.result_name}_dims({list(dims)}){' unique' * op.unique}"
    return f" {tensors}[{p.value(op.indices)}] {clauses}{p.attr_dict(op)} : {p.signature(op)}"


# Reshapes.


@SYNTAX.reads(ops.Reshape)
def reshape(op: Statement, source: Token, shape: Token, signature: Type) -> None:
    _add_signature(op, [source, shape], signature)


@SYNTAX.prints(ops.Reshape)
def print_reshape(op: ops.Reshape, p: Printer) -> str:
    return f" {p.value(op.source)}({p.value(op.shape)}){p.attr_dict(op)} : {p.signature(op)}"


@SYNTAX.reads(ops.CollapseShape)
def collapse_shape(op: Statement, source: Token, groups: Attribute, source_type: Type, result_type: Type) -> None:
    op.set(reassociation=groups)
    conversion(op, source, source_type, result_type)


@SYNTAX.reads(ops.ExpandShape)
def expand_shape(
    op: Statement, source: Token, groups: Attribute, sizes: MixedList, source_type: Type, result_type: Type
) -> None:
    collapse_shape(op, source, groups, source_type, result_type)
    op.set(static_output_shape=sizes.static)
    op.add_operands(sizes.dynamic, INDEX)


@SYNTAX.prints(ops.CollapseShape, ops.ExpandShape)
def print_reassociative_reshape(op: ops.ReassociativeReshape, p: Printer) -> str:
    text = f" {p.value(op.src)} {p.attribute(op.properties['reassociation'])}"
    if isinstance(op, ops.ExpandShape):
        text += f" output_shape [{p.mixed_list(op.static_output_shape, op.output_shape)}]"
    return text + _source_to_result(op, p, "into")


# Slices and pads.


def _add_index_lists(op: Statement, **lists: MixedList) -> None:
    for name, entries in lists.items():
        op.set(**{name: entries.static})
        op.add_operands(entries.dynamic, INDEX)


def _add_slice(op: Statement, offsets: MixedList, sizes: MixedList, strides: MixedList) -> None:
    _add_index_lists(op, static_offsets=offsets, static_sizes=sizes, static_strides=strides)


def _slice(op: ops.ExtractSlice | ops.InsertSlice | ops.ParallelInsertSlice, p: Printer) -> str:
    lists = (op.static_offsets, op.offsets), (op.static_sizes, op.sizes), (op.static_strides, op.strides)
    return " ".join([f"[{p.mixed_list(static, dynamic)}]" for static, dynamic in lists])


@SYNTAX.reads(ops.ExtractSlice)
def extract_slice(op: Statement, source: Token, slice_: list[MixedList], source_type: Type, result_type: Type) -> None:
    op.add_operand(source, _ranked(op, source_type))
    _add_slice(op, *slice_)
    op.result_types = [_ranked(op, result_type)]


@SYNTAX.prints(ops.ExtractSlice)
def print_extract_slice(op: ops.ExtractSlice, p: Printer) -> str:
    return f" {p.value(op.source)}{_slice(op, p)}{_source_to_result(op, p, 'to')}"


@SYNTAX.reads(ops.InsertSlice, ops.ParallelInsertSlice)
def insert_slice(
    op: Statement, source: Token, dest: Token, slice_: list[MixedList], source_type: Type, dest_type: Type
) -> None:
    op.add_operand(source, _ranked(op, source_type))
    op.add_operand(dest, _ranked(op, dest_type))
    _add_slice(op, *slice_)
    op.result_types = [dest_type] if op.kind is ops.InsertSlice else []


@SYNTAX.prints(ops.InsertSlice, ops.ParallelInsertSlice)
def print_insert_slice(op: ops.InsertSlice | ops.ParallelInsertSlice, p: Printer) -> str:
    head = f" {p.value(op.source)} into {p.value(op.dest)}{_slice(op, p)}{p.attr_dict(op)}"
    return f"{head} : {p.type(op.source.type)} into {p.type(op.dest.type)}"


@SYNTAX.reads(ops.Pad)
def pad(
    op: Statement,
    source: Token,
    nofold: object,
    low: MixedList,
    high: MixedList,
    body: object,
    source_type: Type,
    result_type: Type,
) -> None:
    op.set(nofold=bool(nofold))
    op.add_operand(source, _ranked(op, source_type))
    _add_index_lists(op, static_low=low, static_high=high)
    op.result_types = [_ranked(op, result_type)]
    op.finish = _ensure_yield


@SYNTAX.prints(ops.Pad, per_form=True)
def print_pad(op: ops.Pad, p: Printer) -> str:
    amounts = f"low[{p.mixed_list(op.static_low, op.low)}] high[{p.mixed_list(op.static_high, op.high)}]"
    head = f" {p.value(op.source)}{' nofold' * op.nofold} {amounts} {p.region(op.regions[0])}"
    return head + _source_to_result(op, p, "to")
