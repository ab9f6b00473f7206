"""Attributes that hold the elements of a tensor or vector."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from math import prod
from typing import Self

from tensoropt.ir.asm_printer import AsmPrinter, quoted
from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute, FloatAttr, IntegerAttr, TypedAttr
from tensoropt.ir.builtin.types import ComplexType, FloatType, IndexType, IntegerType, RankedType, Shape, Type
from tensoropt.ir.interning import intern


class ElementsAttr(TypedAttr):
    type: RankedType

    def is_elided(self, printer: AsmPrinter) -> bool:
        return False

    def print_literal(self, printer: AsmPrinter) -> str:
        """What precedes the type."""
        raise NotImplementedError

    def print_without_type(self, printer: AsmPrinter) -> str:
        return "dense_resource<__elided__>" if self.is_elided(printer) else self.print_literal(printer)

    def print(self, printer: AsmPrinter) -> str:
        return f"{self.print_without_type(printer)} : {printer.type(self.type)}"


class _Dense(ElementsAttr):
    @property
    def is_splat(self) -> bool:
        raise NotImplementedError

    def print_elements(self, hex_above: int) -> str:
        raise NotImplementedError

    def is_elided(self, printer: AsmPrinter) -> bool:
        return printer.elide_above is not None and printer.elide_above < self.type.element_count and not self.is_splat

    def print_literal(self, printer: AsmPrinter) -> str:
        return f"dense<{self.print_elements(printer.hex_above)}>"


class DenseElementsAttr(_Dense):
    """Little-endian elements in row-major order, each in whole bytes. A splat holds one element, at any size.

    An element is an IntegerAttr, a FloatAttr, or for a complex type an ArrayAttr of two.
    """

    __match_args__ = ("data", "type")
    data: bytes

    def __new__(cls, data: bytes, type_: RankedType) -> Self:
        size = element_size(type_.element)
        if data.startswith(memoryview(data)[size:]):
            data = data[:size]
        return intern(cls, data, type_)

    @classmethod
    def of(cls, elements: Iterable[Attribute], type_: RankedType) -> Self:
        return cls(b"".join(map(_encode, elements)), type_)

    @classmethod
    def splat(cls, element: Attribute, type_: RankedType) -> Self:
        return cls(_encode(element), type_)

    @classmethod
    def from_raw(cls, raw: bytes, type_: RankedType) -> Self | None:
        """From the bytes of a hex literal, which hold all elements or one. None if their number is wrong."""
        element, count = type_.element, type_.element_count
        if is_bit(element):
            if raw in (b"\0", b"\xff"):
                return cls(bytes([raw[0] & 1]), type_)
            if len(raw) != (count + 7) // 8:
                return None
            digits = f"{int.from_bytes(raw, 'little'):0{8 * len(raw)}b}"[::-1][:count]
            return cls(digits.encode().translate(bytes.maketrans(b"01", b"\0\1")), type_)
        if len(raw) not in (element_size(element), count * element_size(element)):
            return None
        return cls(_without_spare_bits(raw, element.element if isinstance(element, ComplexType) else element), type_)

    @property
    def is_splat(self) -> bool:
        return len(self.data) == element_size(self.type.element)

    @property
    def splat_value(self) -> Attribute | None:
        return self.element(0) if self.is_splat else None

    def element(self, position: int) -> Attribute:
        size = element_size(self.type.element)
        start = 0 if self.is_splat else position * size
        return _decode(self.data[start : start + size], self.type.element)

    def elements(self) -> list[Attribute]:
        """All of them: ask `is_splat` first, since a splat may be huge."""
        return [self.element(position) for position in range(self.type.element_count)]

    def reshaped(self, type_: RankedType) -> DenseElementsAttr:
        """The same elements under another static type; a splat may change its size too."""
        return DenseElementsAttr(self.data, type_)

    def transposed(self, permutation: Sequence[int], type_: RankedType) -> DenseElementsAttr:
        """Dim i of the result is dim `permutation[i]` of this."""
        if self.is_splat or not self.data:
            return DenseElementsAttr(self.data if type_.element_count else b"", type_)
        size, shape = element_size(type_.element), self.type.shape
        *outer, (count, stride) = [(shape[dim], size * prod(shape[dim + 1 :])) for dim in permutation]
        starts = [0]
        for extent, step in outer:
            starts = [start + offset for start in starts for offset in range(0, extent * step, step)]
        data, span = bytearray(len(self.data)), count * stride
        for byte in range(size):  # A strided slice gathers one byte of each element of a row.
            data[byte::size] = b"".join([self.data[start + byte : start + span : stride] for start in starts])
        return DenseElementsAttr(bytes(data), type_)

    def print_literal(self, printer: AsmPrinter) -> str:
        return f"dense<{printer.dense_data(self)}>"

    def print_elements(self, hex_above: int) -> str:
        if self.is_splat:
            return _print_element(self.element(0))
        if 0 <= hex_above < self.type.element_count:
            return f'"0x{self.raw_data().hex().upper()}"'
        return _nest(list(map(_print_element, self.elements())), self.type.shape)

    def raw_data(self) -> bytes:
        """The bytes of its hex literal."""
        if not is_bit(self.type.element):
            return self.data
        bits = int(self.data[::-1].translate(bytes.maketrans(b"\0\1", b"01")), 2)
        return bits.to_bytes((len(self.data) + 7) // 8, "little")


class DenseStringElementsAttr(_Dense):
    """Strings as the elements of a type that is not numeric. A splat holds one, at any size."""

    __match_args__ = ("strings", "type")
    strings: tuple[str, ...]

    def __new__(cls, strings: Sequence[str], type_: RankedType) -> Self:
        return intern(cls, tuple(strings[:1] if len(set(strings)) == 1 else strings), type_)

    @property
    def is_splat(self) -> bool:
        return len(self.strings) == 1

    def print_elements(self, hex_above: int) -> str:
        return _nest(list(map(quoted, self.strings)), () if self.is_splat else self.type.shape)


class SparseElementsAttr(ElementsAttr):
    """Zero, except for one of `values` at each row of `indices`."""

    __match_args__ = ("indices", "values", "type")
    indices: DenseElementsAttr
    values: DenseElementsAttr | DenseStringElementsAttr

    def __new__(
        cls, indices: DenseElementsAttr, values: DenseElementsAttr | DenseStringElementsAttr, type_: RankedType
    ) -> Self:
        return intern(cls, indices, values, type_)

    def positions(self) -> list[Shape]:
        """The index of each of `values`."""
        entries = [entry.unsigned for entry in self.indices.elements() if isinstance(entry, IntegerAttr)]
        rank = self.type.rank
        return [tuple(entries[row * rank : (row + 1) * rank]) for row in range(self.values.type.element_count)]

    def element(self, position: int) -> Attribute | None:
        """In row-major order, as for a dense attribute. None if the elements are strings."""
        if not isinstance(self.values, DenseElementsAttr):
            return None
        for row, index in enumerate(self.positions()):
            if sum(entry * math.prod(self.type.shape[dim + 1 :]) for dim, entry in enumerate(index)) == position:
                return self.values.element(row)
        return _decode(bytes(element_size(self.type.element)), self.type.element)

    def is_elided(self, printer: AsmPrinter) -> bool:
        return self.indices.is_elided(printer) or self.values.is_elided(printer)

    def print_literal(self, printer: AsmPrinter) -> str:
        if not self.values.type.element_count:
            return "sparse<>"
        indices = self.indices.print_elements(-1)
        if not self.type.rank or (self.indices.is_splat and not self.values.is_splat):
            indices = str(list(map(list, self.positions())))  # A lone number would be read as one index.
        return f"sparse<{indices}, {self.values.print_elements(printer.hex_above)}>"


class DenseResourceAttr(ElementsAttr):
    """Elements that the file's resource section holds under a key, or omits."""

    __match_args__ = ("key", "type")
    key: str

    def __new__(cls, key: str, type_: RankedType) -> Self:
        return intern(cls, key, type_)

    def print_literal(self, printer: AsmPrinter) -> str:
        return f"dense_resource<{printer.resource(self.key)}>"


def element_size(element: Type) -> int:
    """In bytes."""
    if isinstance(element, ComplexType):
        return 2 * element_size(element.element)
    assert isinstance(element, IntegerType | IndexType | FloatType)
    return max(1, (element.width + 7) // 8)


def is_bit(element: Type) -> bool:
    return isinstance(element, IntegerType) and element.width == 1


def _without_spare_bits(data: bytes, scalar: Type) -> bytes:
    """Clears what lies beyond each scalar's width, so that equal values have equal data."""
    assert isinstance(scalar, IntegerType | IndexType | FloatType)
    size = element_size(scalar)
    spare = 8 * size - scalar.width
    if not spare:
        return data
    cleared = bytearray(data)
    cleared[size - 1 :: size] = data[size - 1 :: size].translate(bytes(byte & 0xFF >> spare for byte in range(256)))
    return bytes(cleared)


def _encode(element: Attribute) -> bytes:
    if isinstance(element, ArrayAttr):
        return b"".join(map(_encode, element.elements))
    assert isinstance(element, IntegerAttr | FloatAttr)
    bits = element.bits if isinstance(element, FloatAttr) else element.unsigned
    return bits.to_bytes(element_size(element.type), "little")


def _decode(data: bytes, element: Type) -> Attribute:
    if isinstance(element, ComplexType):
        half = len(data) // 2
        return ArrayAttr([_decode(data[:half], element.element), _decode(data[half:], element.element)])
    bits = int.from_bytes(data, "little")
    return FloatAttr(bits, element) if isinstance(element, FloatType) else IntegerAttr(bits, element)


def _print_element(element: Attribute) -> str:
    if isinstance(element, ArrayAttr):
        return f"({','.join(map(_print_element, element.elements))})"
    assert isinstance(element, IntegerAttr | FloatAttr)
    return ("false", "true")[bool(element.value)] if is_bit(element.type) else element.print_element()


def _nest(texts: Sequence[str], shape: Shape) -> str:
    if not texts:
        return ""
    for size in reversed(shape):
        texts = [f"[{', '.join(texts[start : start + size])}]" for start in range(0, len(texts), size)]
    return texts[0]
