"""The builtin attributes, other than those that hold a tensor's elements or a location."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Self

from tensoropt.ir.asm_printer import AsmPrinter, bare_or_quoted, print_inline, quoted
from tensoropt.ir.builtin.types import F64, I1, I64, NONE, FloatType, IndexType, IntegerType, Type, print_size
from tensoropt.ir.builtin.wide_integers import WIDE_BITS, printable
from tensoropt.ir.interning import Interned, intern


class Attribute(Interned):
    def print(self, printer: AsmPrinter) -> str:
        raise NotImplementedError

    def print_untyped(self) -> str | None:
        """The spelling without a type, where the reader would assume that very type."""
        return None

    def __repr__(self) -> str:
        return print_inline(self)


class TypedAttr(Attribute):
    type: Type


class UnitAttr(Attribute):
    def print(self, printer: AsmPrinter) -> str:
        return "unit"


class IntegerAttr(TypedAttr):
    """An integer of a given width. Any Python int is wrapped into that width."""

    __match_args__ = ("unsigned", "type", "signed")
    type: IntegerType | IndexType
    unsigned: int
    signed: int

    def __new__(cls, value: int, type_: Type) -> Self:
        assert isinstance(type_, IntegerType | IndexType)
        unsigned = value & (1 << type_.width) - 1
        is_negative = type_.width and unsigned >> type_.width - 1
        signed = unsigned - (1 << type_.width) if is_negative else unsigned
        if type_.width >= WIDE_BITS:
            unsigned, signed = printable(unsigned), printable(signed)
        return intern(cls, unsigned, type_, signed)

    @property
    def value(self) -> int:
        """The number as it prints: signed, except for `ui` types and `i1`."""
        return self.unsigned if self.type.signedness == "u" or self.type is I1 else self.signed

    def print_element(self) -> str:
        return ("false", "true")[self.unsigned] if self.type is I1 else str(self.value)

    def print(self, printer: AsmPrinter) -> str:
        return self.print_element() + ("" if self.type is I1 else f" : {printer.type(self.type)}")

    def print_untyped(self) -> str | None:
        return str(self.signed) if self.type is I64 else None


class FloatAttr(TypedAttr):
    __match_args__ = ("bits", "type")
    type: FloatType
    bits: int

    def __new__(cls, bits: int, type_: Type) -> Self:
        assert isinstance(type_, FloatType)
        return intern(cls, bits, type_)

    @classmethod
    def nearest(cls, value: float, type_: Type) -> Self:
        assert isinstance(type_, FloatType)
        return cls(type_.format.from_float(value), type_)

    @property
    def value(self) -> float:
        return self.type.format.to_float(self.bits)

    def print_element(self) -> str:
        return self.type.format.print(self.bits)

    def print(self, printer: AsmPrinter) -> str:
        return f"{self.print_element()} : {printer.type(self.type)}"

    def print_untyped(self) -> str | None:
        text = self.print_element() if self.type is F64 else ""
        return text if "." in text else None


class StringAttr(TypedAttr):
    """A string. Bytes that are not UTF-8 are held as surrogate escapes."""

    __match_args__ = ("value", "type")
    value: str

    def __new__(cls, value: str, type_: Type = NONE) -> Self:
        return intern(cls, value, type_)

    def print(self, printer: AsmPrinter) -> str:
        return quoted(self.value) + _type_suffix(self.type, printer)


class TypeAttr(Attribute):
    __match_args__ = ("value",)
    value: Type

    def __new__(cls, value: Type) -> Self:
        return intern(cls, value)

    def print(self, printer: AsmPrinter) -> str:
        return printer.type(self.value)


class ArrayAttr(Attribute):
    __match_args__ = ("elements",)
    elements: tuple[Attribute, ...]

    def __new__(cls, elements: Iterable[Attribute]) -> Self:
        return intern(cls, tuple(elements))

    def print(self, printer: AsmPrinter) -> str:
        return f"[{', '.join(map(printer.nested_attribute, self.elements))}]"


class DenseArrayAttr(Attribute):
    """`array<i64: 1, 2>`. Integers are held as they print, floats as their bits."""

    __match_args__ = ("values", "element")
    values: tuple[int, ...]
    element: Type

    def __new__(cls, values: Iterable[int], element: Type = I64) -> Self:
        return intern(cls, tuple(values), element)

    def print(self, printer: AsmPrinter) -> str:
        scalar = FloatAttr if isinstance(self.element, FloatType) else IntegerAttr
        values = ", ".join([scalar(value, self.element).print_element() for value in self.values])
        return f"array<{printer.type(self.element)}{values and ': '}{values}>"


class DictionaryAttr(Attribute):
    """Named attributes, sorted by name."""

    __match_args__ = ("items",)
    items: tuple[tuple[str, Attribute], ...]
    entries: Mapping[str, Attribute]

    def __new__(cls, entries: Mapping[str, Attribute]) -> Self:
        self = intern(cls, tuple(sorted(entries.items())))
        if not hasattr(self, "entries"):
            self.entries = dict(self.items)
        return self

    def print(self, printer: AsmPrinter) -> str:
        return print_dictionary(self.items, printer)


def print_dictionary(items: Iterable[tuple[str, Attribute]], printer: AsmPrinter) -> str:
    entries = [bare_or_quoted(name) + ("" if it is UNIT else f" = {printer.attribute(it)}") for name, it in items]
    return f"{{{', '.join(entries)}}}"


class SymbolRefAttr(Attribute):
    """`@outer::@inner`."""

    __match_args__ = ("path",)
    path: tuple[str, ...]

    def __new__(cls, *path: str) -> Self:
        return intern(cls, path)

    def print(self, printer: AsmPrinter) -> str:
        return "::".join(f"@{bare_or_quoted(name)}" for name in self.path)


class StridedLayoutAttr(Attribute):
    __match_args__ = ("strides", "offset")
    strides: tuple[int, ...]
    offset: int

    def __new__(cls, strides: Iterable[int], offset: int = 0) -> Self:
        return intern(cls, tuple(strides), offset)

    def print(self, printer: AsmPrinter) -> str:
        offset = f", offset: {print_size(self.offset)}" if self.offset else ""
        return f"strided<[{', '.join(map(print_size, self.strides))}]{offset}>"


class DistinctAttr(Attribute):
    """`distinct[0]<...>`. Each one that is made differs from all others, whatever it refers to."""

    __match_args__ = ("referenced",)
    referenced: Attribute

    def __new__(cls, referenced: Attribute) -> Self:
        self = object.__new__(cls)
        self.referenced = referenced
        return self

    def print(self, printer: AsmPrinter) -> str:
        number = printer.distinct_id(self)
        return f"distinct[{number}]<{'' if self.referenced is UNIT else printer.attribute(self.referenced)}>"


class OpaqueAttr(TypedAttr):
    """An attribute of another dialect, kept as written, from its `#` on."""

    __match_args__ = ("text", "type")
    text: str

    def __new__(cls, text: str, type_: Type = NONE) -> Self:
        return intern(cls, text, type_)

    def print(self, printer: AsmPrinter) -> str:
        return self.text + _type_suffix(self.type, printer)


class NamedAlias(Attribute):
    """An alias that an unknown op's text mentions. The printer defines it under that name, with its `#` or `!`."""

    __match_args__ = ("name", "value")
    name: str
    value: Attribute

    def __new__(cls, name: str, value: Attribute) -> Self:
        return intern(cls, name, value)

    def print(self, printer: AsmPrinter) -> str:
        return printer.attribute(self.value)


def _type_suffix(type_: Type, printer: AsmPrinter) -> str:
    return "" if type_ is NONE else f" : {printer.type(type_)}"


UNIT = UnitAttr()
FALSE, TRUE = IntegerAttr(0, I1), IntegerAttr(1, I1)
EMPTY_DICTIONARY = DictionaryAttr({})
