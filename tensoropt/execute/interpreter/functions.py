"""Finds the functions of a program."""

from __future__ import annotations

from collections.abc import Iterator

from tensoropt.execute.interpreter.arrays import is_viewable
from tensoropt.execute.interpreter.literals import is_supported
from tensoropt.ir.builtin.attributes import TypeAttr
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    BaseMemRefType,
    FunctionType,
    MemRefType,
    RankedTensorType,
    RankedType,
    Shape,
    Type,
    UnrankedTensorType,
    VectorType,
)
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import SCRIPT_DIALECT
from tensoropt.ir.symbols import symbol_name
from tensoropt.shapes.strided_layout import strided_layout


def signature(function: Operation) -> FunctionType:
    attribute = function.properties["function_type"]
    assert isinstance(attribute, TypeAttr) and isinstance(attribute.value, FunctionType)
    return attribute.value


def contents_type(type_: Type) -> Type:
    """A memref passes in and out of a run as a tensor, with further dims if its elements are vectors."""
    if not isinstance(type_, BaseMemRefType):
        return type_
    element = type_.element
    if not isinstance(type_, MemRefType):
        return UnrankedTensorType(element)
    if isinstance(element, VectorType):
        return RankedTensorType(type_.shape + element.shape, element.element)
    return RankedTensorType(type_.shape, element)


def fixed_shape(type_: VectorType, vscale: int) -> Shape:
    return tuple([size * vscale if dim in type_.scalable_dims else size for dim, size in enumerate(type_.shape)])


def _passed_type(type_: Type, vscale: int) -> Type:
    """A scalable vector passes as one of fixed length."""
    return (
        VectorType(fixed_shape(type_, vscale), type_.element) if isinstance(type_, VectorType) else contents_type(type_)
    )


def input_types(function: Operation, vscale: int) -> list[Type]:
    return [_passed_type(it, vscale) for it in signature(function).inputs]


def output_types(function: Operation, vscale: int) -> dict[str, Type]:
    """Of what `Machine.run` gives, by the name that messages use."""
    type_ = signature(function)
    results = {f"result {position}": it for position, it in enumerate(type_.results)}
    memrefs = {f"argument {position}": it for position, it in enumerate(type_.inputs) if isinstance(it, BaseMemRefType)}
    return {name: _passed_type(it, vscale) for name, it in (results | memrefs).items()}


def has_open_layout(function: Operation) -> bool:
    """Whether the caller chooses a stride or the offset of some argument."""
    memrefs = [it for it in signature(function).inputs if isinstance(it, MemRefType) and it.layout is not None]
    return any(DYNAMIC in it.numbers for it in map(strided_layout, memrefs) if it is not None)


def functions_in(root: Operation) -> dict[str, Operation]:
    """Those with a body, by name. One in a nested module is `module::name`; a module without a name has its number."""
    if _is_function(root):
        return {symbol_name(root) or "": root} if root.regions[0].blocks else {}
    found: dict[str, Operation] = {}
    for name, function in _nested_functions(root):
        while name in found:  # Only a symbol table holds its names distinct.
            name += "'"
        found[name] = function
    return found


def _is_function(op: Operation) -> bool:
    return op.is_registered and "function_type" in op.properties and op.dialect != SCRIPT_DIALECT


def _nested_functions(scope: Operation) -> Iterator[tuple[str, Operation]]:
    children = [op for region in scope.regions for op in region.ops() if op.regions]
    unnamed = {op: str(number) for number, op in enumerate(it for it in children if symbol_name(it) is None)}
    for op in children:
        prefix = "" if _is_function(op) else f"{unnamed.get(op) or symbol_name(op)}::"
        yield from ((prefix + name, function) for name, function in functions_in(op).items())


def signature_fault(function: Operation) -> str | None:
    """Why its arguments or results cannot be values of a run, if they cannot."""
    type_ = signature(function)
    for member in (*type_.inputs, *type_.results):
        if not is_supported(contents_type(member)):
            return f"'{member}' is not a number, or a tensor or vector of numbers"
        if isinstance(member, RankedType) and not is_viewable(member.shape):
            return f"no array can hold a '{member}'"
    return None


def is_stateless(op: Operation) -> bool:
    """Whether, leaving aside the ops in it, it only computes its results from its operands, or else stops the run."""
    if not op.is_registered or any(isinstance(it, BaseMemRefType) for it in (*op.operand_types, *op.result_types)):
        return False
    # The effects that these declare on tensors are for bufferization, and no run can see them.
    is_unseen = op.dialect in ("bufferization", "tensor") or op.name in ("cf.assert", "scf.forall.in_parallel")
    return is_unseen or not op.effects()
