"""Reads and makes the constants of elementwise ops: scalars, splats and dense values alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product, repeat

from tensoropt.dialects.arith.ops.families import width_of
from tensoropt.dialects.ub.ops import POISON
from tensoropt.ir.builtin.attributes import Attribute, FloatAttr, IntegerAttr, TypedAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr, SparseElementsAttr, element_size
from tensoropt.ir.builtin.floats import FloatFormat
from tensoropt.ir.builtin.types import FloatType, RankedType, ShapedType, Type, element_type_of
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value

# From the bits of each operand's element to those of the result's, which are then wrapped. None declines.
ElementFunction = Callable[..., int | None]

# Folding makes a sparse constant dense, so a short text could otherwise fill the memory.
_MAX_SPARSE_ELEMENTS = 1 << 20


def format_of(type_: Type) -> FloatFormat:
    element = element_type_of(type_)
    assert isinstance(element, FloatType)
    return element.format


def uniform_bits(value: Value) -> int | None:
    """The bits of a scalar constant, or of each element of a splat."""
    constant = value.constant
    if isinstance(constant, DenseElementsAttr):
        constant = constant.splat_value
    if isinstance(constant, IntegerAttr):
        return constant.unsigned
    return constant.bits if isinstance(constant, FloatAttr) else None


def is_uniformly(value: Value, number: int) -> bool:
    """Whether it is that integer constant or a splat of it. -1 is all ones."""
    bits = uniform_bits(value)
    return bits is not None and bits == number % (1 << width_of(value.type))


def _scalar(type_: Type, bits: int) -> IntegerAttr | FloatAttr:
    return FloatAttr(bits, type_) if isinstance(type_, FloatType) else IntegerAttr(bits, type_)


def filled(type_: Type, bits: int) -> TypedAttr | None:
    """A scalar or a splat. There is no constant of dynamic shape."""
    scalar = _scalar(element_type_of(type_), bits)
    if not isinstance(type_, ShapedType):
        return scalar
    return DenseElementsAttr.splat(scalar, type_) if isinstance(type_, RankedType) and type_.is_static else None


def evaluate(op: Operation, function: ElementFunction, result: int = 0) -> Attribute | None:
    """One of the op's results, computed element by element. One poison operand makes it poison."""
    constants = [operand.constant for operand in op.operands]
    if POISON in constants:
        return POISON
    if None in constants:
        return None
    type_ = op.result_types[result]
    uniform = [*map(uniform_bits, op.operands)]
    if None not in uniform:
        bits = function(*uniform)
        return None if bits is None else filled(type_, bits)
    dense = [it for it in map(as_dense, constants) if it is not None]
    if len(dense) < len(constants) or not isinstance(type_, RankedType) or not type_.is_static:
        return None
    if len(dense) == 1 and width_of(dense[0].type) <= 16:
        function = cache(function)  # Weights of so narrow a type repeat themselves.
    data, size, mask = bytearray(), element_size(type_.element), (1 << width_of(type_)) - 1
    for bits in map(function, *map(_element_bits, dense)):
        if bits is None:
            return None
        data += (bits & mask).to_bytes(size, "little")
    return DenseElementsAttr(bytes(data), type_)


def as_dense(constant: Attribute | None) -> DenseElementsAttr | None:
    """Its elements, where the text gives them."""
    if not isinstance(constant, SparseElementsAttr):
        return constant if isinstance(constant, DenseElementsAttr) else None
    type_, values = constant.type, constant.values
    if not isinstance(values, DenseElementsAttr) or type_.element_count > _MAX_SPARSE_ELEMENTS:
        return None
    elements = [values.element(row) for row in range(values.type.element_count)]
    given = dict(zip(reversed(constant.positions()), reversed(elements), strict=True))  # The first of a position holds.
    zero = _scalar(type_.element, 0)
    return DenseElementsAttr.of((given.get(it, zero) for it in product(*map(range, type_.shape))), type_)


def _element_bits(dense: DenseElementsAttr) -> Iterable[int]:
    data, size = dense.data, element_size(dense.type.element)
    if dense.is_splat:
        return repeat(int.from_bytes(data, "little"), dense.type.element_count)
    return (int.from_bytes(data[start : start + size], "little") for start in range(0, len(data), size))
