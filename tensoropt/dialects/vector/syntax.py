"""Reads and prints the vector dialect's ops that have no assembly format."""

from __future__ import annotations

from tensoropt.dialects.vector.ops import (
    Contract,
    Mask,
    OuterProduct,
    Shuffle,
    ToElements,
    Transfer,
    TransferRead,
    TransferWrite,
    Yield,
)
from tensoropt.dialects.vector.ops.constraints import ITERATOR_TYPE, MOST_ELEMENTS, dims_of, vector_of
from tensoropt.dialects.vector.ops.transfers import default_permutation_map, transfer_mask_type
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute, DictionaryAttr, StringAttr, print_dictionary
from tensoropt.ir.builtin.types import INDEX, MemRefType, RankedTensorType, RankedType, Type, VectorType
from tensoropt.ir.operation import Operation
from tensoropt.syntax.dialect import DialectSyntax
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.state import OperationState, ensure_terminator

SYNTAX = DialectSyntax("vector")


def _vector(op: OperationState, type_: Type) -> VectorType:
    if not isinstance(type_, VectorType):
        raise op.error(f"invalid kind of type specified: expected builtin.vector, but found '{type_}'")
    return type_


@SYNTAX.reads(Shuffle)
def shuffle(
    op: OperationState, first: Token, second: Token, mask: list[int], first_type: Type, second_type: Type
) -> None:
    op.add_operand(first, first_type)
    op.add_operand(second, second_type)
    op.set(mask=mask)
    type_ = _vector(op, first_type)
    op.result_types = [VectorType((max(len(mask), 1), *type_.shape[1:]), type_.element)]


@SYNTAX.prints(Shuffle)
def print_shuffle(op: Shuffle, p: Printer) -> str:
    return f" {p.values(op.operands)} {list(op.mask)}{p.attr_dict(op)} : {p.types(op.operand_types)}"


@SYNTAX.reads(ToElements)
def to_elements(op: OperationState, source: Token, type_: Type) -> None:
    vector = _vector(op, type_)
    if vector.element_count > MOST_ELEMENTS:
        raise op.error(f"would have over {MOST_ELEMENTS} results")
    op.add_operand(source, vector)
    op.result_types = [vector.element] * vector.element_count


@SYNTAX.prints(ToElements)
def print_to_elements(op: ToElements, p: Printer) -> str:
    return f" {p.value(op.source)}{p.attr_dict(op)} : {p.type(op.source.type)}"


@SYNTAX.reads(Contract)
def contract(
    op: OperationState, traits: Attribute, left: Token, right: Token, acc: Token, types: list[Type], result: Type
) -> None:
    if not isinstance(traits, DictionaryAttr):
        raise op.error("invalid kind of attribute specified")
    op.add_attributes(traits)
    iterators = op.properties.get("iterator_types")
    if not isinstance(iterators, ArrayAttr):
        raise op.error('expected "iterator_types" array attribute')
    words = [it.value if isinstance(it, StringAttr) else str(it) for it in iterators.elements]
    for word in words:
        if word not in ITERATOR_TYPE.cases:
            raise op.error(f"unexpected iterator_type ({word})")
    op.set(iterator_types=words)
    op.add_operands([left, right], types[:2])
    op.add_operand(acc, result)
    op.result_types = [result]


@SYNTAX.prints(Contract)
def print_contract(op: Contract, p: Printer) -> str:
    traits = {**op.properties, "iterator_types": ArrayAttr(map(StringAttr, op.iterator_types))}
    head = f" {print_dictionary(traits.items(), p)} {p.values(op.operands)}{p.attr_dict(op)}"
    return f"{head} : {p.types(op.operand_types[:2])} into {p.type(op.result.type)}"


@SYNTAX.reads(OuterProduct)
def outer_product(op: OperationState, operands: list[Token], left: Type, right: Type) -> None:
    if len(operands) < 2:
        raise op.error("expected at least 2 operands")
    if not isinstance(left, VectorType):
        raise op.error("expected vector type for operand #1")
    result = vector_of(dims_of(left)[:1] + dims_of(right)[:1], left.element)
    op.add_operands(operands[:3], [left, right, result][: len(operands)])
    op.result_types = [result]


@SYNTAX.prints(OuterProduct)
def print_outer_product(op: OuterProduct, p: Printer) -> str:
    return f" {p.values(op.operands)}{p.attr_dict(op, 'kind') if op.acc else ''} : {p.types(op.operand_types[:2])}"


def _transfer_types(op: OperationState, types: list[Type], vector_index: int) -> tuple[RankedType, VectorType]:
    """The types of the base and of the vector. It fills in the properties that the text may leave out."""
    if len(types) != 2:
        raise op.error("requires two types")
    base, vector = types[1 - vector_index], types[vector_index]
    if not isinstance(base, MemRefType | RankedTensorType):
        raise op.error("requires memref or ranked tensor type")
    if not isinstance(vector, VectorType):
        raise op.error("requires vector type")
    map_ = op.properties.get("permutation_map") or default_permutation_map(base, vector)
    if not isinstance(map_, AffineMap):
        raise op.error("expected a custom permutation_map when rank(source) != rank(destination)")
    op.set(permutation_map=map_, in_bounds=op.properties.get("in_bounds") or [False] * len(map_.results))
    return base, vector


def _add_transfer_mask(op: OperationState, mask: Token | None, base: RankedType, vector: VectorType) -> None:
    map_ = op.properties["permutation_map"]
    assert isinstance(map_, AffineMap)
    if mask and isinstance(base.element, VectorType):
        raise op.error("does not support masks with vector element type", mask)
    if mask and vector.rank != len(map_.results):
        raise op.error("expected the same rank for the vector and the results of the permutation map")
    op.add_operand(mask, transfer_mask_type(vector, map_))


def _transfer_ending(op: Transfer, p: Printer) -> str:
    """From the mask to the colon."""
    shown = ["in_bounds"] * any(op.in_bounds) + ["permutation_map"] * (not op.has_minor_identity_map)
    return f"{f', {p.value(op.mask)}' if op.mask else ''}{p.attr_dict(op, *shown)} :"


@SYNTAX.reads(TransferRead)
def transfer_read(
    op: OperationState, base: Token, indices: list[Token], padding: Token, mask: Token | None, types: list[Type]
) -> None:
    base_type, vector = _transfer_types(op, types, 1)
    op.add_operand(base, base_type)
    op.add_operands(indices, INDEX)
    op.add_operand(padding, base_type.element)
    _add_transfer_mask(op, mask, base_type, vector)
    op.result_types = [vector]


@SYNTAX.prints(TransferRead)
def print_transfer_read(op: TransferRead, p: Printer) -> str:
    head = f" {p.value(op.base)}[{p.values(op.indices)}], {p.value(op.padding)}{_transfer_ending(op, p)}"
    return f"{head} {p.types([op.base.type, op.result.type])}"


@SYNTAX.reads(TransferWrite)
def transfer_write(
    op: OperationState, source: Token, base: Token, indices: list[Token], mask: Token | None, types: list[Type]
) -> None:
    base_type, vector = _transfer_types(op, types, 0)
    op.add_operand(source, vector)
    op.add_operand(base, base_type)
    op.add_operands(indices, INDEX)
    _add_transfer_mask(op, mask, base_type, vector)
    op.result_types = [base_type] if isinstance(base_type, RankedTensorType) else []


@SYNTAX.prints(TransferWrite)
def print_transfer_write(op: TransferWrite, p: Printer) -> str:
    head = f" {p.values(op.operands[:2])}[{p.values(op.indices)}]{_transfer_ending(op, p)}"
    return f"{head} {p.types(op.operand_types[:2])}"


@SYNTAX.reads(Mask)
def mask(
    op: OperationState, mask: Token, passthru: Token | None, body: Region, type_: Type, results: list[Type] | None
) -> None:
    op.add_operand(mask, type_)
    op.result_types = results or ()
    if passthru and not results:
        raise op.error("expects a result if passthru operand is provided")
    op.add_operands([passthru] if passthru else [], op.result_types[: bool(passthru)])
    op.finish = _yield_masked_results


def _yield_masked_results(op: Operation) -> None:
    ops = [*op.regions[0].ops()]
    ensure_terminator(op.regions[0], lambda: Yield.build([ops[0].results if len(ops) == 1 else ()]))


@SYNTAX.prints(Mask)
def print_mask(op: Mask, p: Printer) -> str:
    head = f" {p.values(op.operands)} {{ {p.first_op(op.region)} }}{p.attr_dict(op)} : {p.type(op.mask.type)}"
    return f"{head} -> {p.types(op.result_types)}" if op.results else head
