"""Attributes that hold the elements of a tensor or vector."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Self

from tensoropt.ir.attributes import ArrayAttr, Attribute, FloatAttr, IntegerAttr, TypedAttr
from tensoropt.ir.interning import intern
from tensoropt.ir.spelling import Speller, bare_or_quoted
from tensoropt.ir.types import I1, ComplexType, FloatType, IndexType, IntegerType, RankedType, Shape, Type


class ElementsAttr(TypedAttr):
    type: RankedType


class DenseElementsAttr(ElementsAttr):
    """Little-endian elements in row-major order, each in whole bytes. A splat holds one element, at any size.

    An element is an IntegerAttr, a FloatAttr, or for a complex type an ArrayAttr of two.
    """

    __match_args__ = ("data", "type")
    data: bytes

    def __new__(cls, data: bytes, type_: RankedType) -> Self:
        size = element_size(type_.element)
        if not type_.element_count:
            data = b""
        elif data[size:] == data[: len(data) - size]:
            data = data[:size]
        return intern(cls, data, type_)

    @classmethod
    def of(cls, elements: Iterable[Attribute], type_: RankedType) -> Self:
        return cls(b"".join(map(_encode, elements)), type_)

    @classmethod
    def splat(cls, element: Attribute, type_: RankedType) -> Self:
        return cls(_encode(element), type_)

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

    def spell(self, speller: Speller) -> str:
        if self.is_splat:
            text = _spell_element(self.element(0))
        elif 0 <= speller.hex_above < self.type.element_count:
            text = f'"0x{self._packed().hex().upper()}"'
        else:
            text = _nest(list(map(_spell_element, self.elements())), self.type.shape)
        return f"dense<{text}> : {speller.type(self.type)}"

    def _packed(self) -> bytes:
        if self.type.element is not I1:
            return self.data
        bits = int(self.data[::-1].translate(bytes.maketrans(b"\0\1", b"01")), 2)
        return bits.to_bytes((len(self.data) + 7) // 8, "little")


class DenseResourceAttr(ElementsAttr):
    """Elements that the file's resource section holds under a key, or omits."""

    __match_args__ = ("key", "type")
    key: str

    def __new__(cls, key: str, type_: RankedType) -> Self:
        return intern(cls, key, type_)

    def spell(self, speller: Speller) -> str:
        return f"dense_resource<{bare_or_quoted(self.key)}> : {speller.type(self.type)}"


def element_size(element: Type) -> int:
    """In bytes."""
    if isinstance(element, ComplexType):
        return 2 * element_size(element.element)
    assert isinstance(element, IntegerType | IndexType | FloatType)
    return max(1, (element.width + 7) // 8)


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


def _spell_element(element: Attribute) -> str:
    if isinstance(element, ArrayAttr):
        return f"({','.join(map(_spell_element, element.elements))})"
    assert isinstance(element, IntegerAttr | FloatAttr)
    return element.spell_element()


def _nest(texts: Sequence[str], shape: Shape) -> str:
    if not texts:
        return ""
    for size in reversed(shape):
        texts = [f"[{', '.join(texts[start : start + size])}]" for start in range(0, len(texts), size)]
    return texts[0]
