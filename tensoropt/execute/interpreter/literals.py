"""Converts run-time values to and from MLIR's attributes and NumPy's own arrays."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensoropt.execute.interpreter import complexes, floats, integers
from tensoropt.execute.interpreter.arrays import Array, Data, compact, stored_count
from tensoropt.execute.interpreter.faults import UnsupportedError
from tensoropt.ir.asm_printer import INLINE
from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute, FloatAttr, IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr, SparseElementsAttr, element_size
from tensoropt.ir.builtin.types import (
    BaseMemRefType,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    RankedTensorType,
    Shape,
    TensorType,
    Type,
    VectorType,
    element_type_of,
)

Scalar = IntegerType | IndexType | FloatType

_WORD_SIZES = (1, 2, 4, 8)


def is_supported(type_: Type) -> bool:
    if complexes.is_complex(type_):
        return True
    if isinstance(type_, BaseMemRefType):
        return is_supported(type_.element)
    return isinstance(type_.element if isinstance(type_, TensorType | VectorType) else type_, Scalar)


def scalar_of(type_: Type) -> Scalar:
    """The type of its elements, or of their parts if they are complex."""
    element = element_type_of(type_)
    element = element.element if isinstance(element, ComplexType) else element
    assert isinstance(element, Scalar)
    return element


def zeros(shape: Shape, type_: Type, flaw: np.uint8 | None = None) -> Array:
    """They take no memory."""
    if isinstance(type_, FunctionType | BaseMemRefType):
        return Array(np.broadcast_to(np.array(None), shape), flaw)
    zero = _elements_of(from_bits(np.zeros(2, np.uint8), scalar_of(type_)), type_)[0, ...]
    return Array(np.broadcast_to(zero, shape), flaw)


def _elements_of(scalars: Data, type_: Type) -> Data:
    """From a flat array, in which a complex element takes two places."""
    return complexes.from_parts(scalars.reshape(-1, 2)) if complexes.is_complex(type_) else scalars


def from_bits(bits: Data, scalar: Scalar) -> Data:
    return floats.from_bits(bits, scalar) if isinstance(scalar, FloatType) else integers.wrap(bits, scalar.width)


def to_bits(data: Data, scalar: Scalar) -> Data:
    return floats.to_bits(data, scalar) if isinstance(scalar, FloatType) else integers.unsigned(data, scalar.width)


def from_bytes(raw: bytes, type_: Type) -> Data:
    """A flat array of little-endian elements, each in whole bytes."""
    size = element_size(scalar := scalar_of(type_))
    if size in _WORD_SIZES:
        return _elements_of(from_bits(np.frombuffer(raw, f"<u{size}"), scalar), type_)
    words = [int.from_bytes(raw[start : start + size], "little") for start in range(0, len(raw), size)]
    return _elements_of(from_bits(np.array(words, object), scalar), type_)


def to_bytes(data: Data, scalar: Scalar) -> bytes:
    data = complexes.parts(data) if data.dtype.names else data
    size, bits = element_size(scalar), to_bits(data.reshape(-1), scalar)
    if size in _WORD_SIZES:
        return bits.astype(f"<u{size}").tobytes()
    return b"".join([word.to_bytes(size, "little") for word in bits.tolist()])


def from_attribute(attribute: Attribute) -> Array:
    match attribute:
        case IntegerAttr():
            return Array(np.array(attribute.signed, integers.dtype(attribute.type.width)))
        case FloatAttr():
            return Array(floats.from_bits(np.array(attribute.bits, object), attribute.type))
        case ArrayAttr((real, imaginary)):
            return Array(complexes.from_parts(np.stack([from_attribute(it).data for it in (real, imaginary)])))
        case DenseElementsAttr() if is_supported(attribute.type):
            flat, shape = from_bytes(attribute.data, attribute.type), attribute.type.shape
            return Array(np.broadcast_to(flat.reshape(()), shape) if attribute.is_splat else flat.reshape(shape))
        case SparseElementsAttr() if is_supported(attribute.type):
            dense, values = zeros(attribute.type.shape, attribute.type).copy(), from_attribute(attribute.values)
            for row, position in reversed([*enumerate(attribute.positions())]):
                dense[position] = values[row,]
            return dense
    raise UnsupportedError("it is not a number, or a tensor of numbers")


def print_element(data: Data, scalar: Scalar) -> str:
    return _scalar_attribute(data, scalar).print_element()


def _scalar_attribute(data: Data, scalar: Scalar) -> IntegerAttr | FloatAttr:
    return (FloatAttr if isinstance(scalar, FloatType) else IntegerAttr)(to_bits(data, scalar).item(), scalar)


def print(value: Array, type_: Type) -> str:
    """As an MLIR literal, of static shape."""
    scalar = scalar_of(type_)
    if isinstance(type_, ComplexType):
        return f"[{', '.join([print(complexes.split(value)[part,], scalar) for part in range(2)])}]"
    if not isinstance(type_, TensorType | VectorType):
        return _scalar_attribute(value.data, scalar).print(INLINE)
    static = (VectorType if isinstance(type_, VectorType) else RankedTensorType)(value.shape, element_type_of(type_))
    data = compact(value.data) if value.data.size and stored_count(value.data) == 1 else value.data
    return f"dense<{DenseElementsAttr(to_bytes(data, scalar), static).print_elements(-1)}> : {static}"


def numpy_dtype(type_: Type) -> np.dtype[Any] | None:
    """The narrowest type of a `.npy` file that holds every element, if there is one."""
    if (scalar := scalar_of(type_)).width > 64:
        return None
    if complexes.is_complex(type_):
        return np.dtype(np.complex128 if scalar.width > 32 else np.complex64) if isinstance(scalar, FloatType) else None
    if isinstance(scalar, FloatType):
        return floats.dtype(scalar) if scalar.name in ("f16", "f64") else np.dtype(np.float32)
    size = next(size for size in _WORD_SIZES if 8 * size >= scalar.width)
    return np.dtype(bool if scalar.width == 1 else f"{'u' if scalar.signedness == 'u' else 'i'}{size}")


def to_numpy(value: Array, type_: Type) -> Data:
    scalar = scalar_of(type_)
    if complexes.is_complex(type_):
        return complexes.parts(value.data).astype(np.float64).view(np.complex128)[..., 0].astype(numpy_dtype(type_))
    is_unsigned = isinstance(scalar, IntegerType) and scalar.signedness == "u"
    return (to_bits(value.data, scalar) if is_unsigned else value.data).astype(numpy_dtype(scalar))


def from_numpy(data: Data, type_: Type) -> Array | None:
    """None unless the type holds every element exactly."""
    scalar = scalar_of(type_)
    if complexes.is_complex(type_):
        pairs = from_numpy(np.stack([data.real, data.imag], -1), scalar) if data.dtype.kind in "biufc" else None
        return None if pairs is None else complexes.joined(pairs)
    if isinstance(scalar, FloatType):
        if data.dtype.kind == "V" and not data.dtype.names and data.itemsize == floats.dtype(scalar).itemsize:
            data = data.view(floats.dtype(scalar))  # A `.npy` file forgets the types of ml_dtypes.
        if data.dtype == floats.dtype(scalar) and scalar.name != "tf32":
            return Array(data)
        if data.dtype.kind != "f" or data.itemsize > 8:
            return None
        held = floats.rounded(data.astype(np.float64), scalar)
        back = floats.as_doubles(floats.numbers(held, scalar))
        return Array(held) if np.array_equal(back, data, equal_nan=True) else None
    if data.dtype.kind not in "biu":
        return None
    fits = integers.least(scalar.width) <= int(data.min(initial=0)) and int(data.max(initial=0)) < 1 << scalar.width
    return Array(integers.wrap(data, scalar.width)) if fits else None
