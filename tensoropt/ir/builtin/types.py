"""The builtin types."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, Self

from tensoropt.ir.asm_printer import AsmPrinter, print_inline
from tensoropt.ir.builtin.floats import FLOAT_FORMATS, FloatFormat
from tensoropt.ir.builtin.wide_integers import printable
from tensoropt.ir.interning import Interned, intern

if TYPE_CHECKING:
    from tensoropt.ir.builtin.attributes import Attribute

# A size, offset or stride that is only known at run time. MLIR's generic form shows this number.
DYNAMIC = -(2**63)

Shape = tuple[int, ...]
Signedness = Literal["", "s", "u"]


class Type(Interned):
    def print(self, printer: AsmPrinter) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return print_inline(self)


class IntegerType(Type):
    __match_args__ = ("width", "signedness")
    width: int
    signedness: Signedness

    def __new__(cls, width: int, signedness: Signedness = "") -> Self:
        return intern(cls, width, signedness)

    def print(self, printer: AsmPrinter) -> str:
        return f"{self.signedness}i{self.width}"


class IndexType(Type):
    width = 64  # The width at which index constants are stored.
    signedness: Signedness = ""

    def print(self, printer: AsmPrinter) -> str:
        return "index"


class FloatType(Type):
    __match_args__ = ("name", "format", "width")
    name: str
    format: FloatFormat
    width: int

    def __new__(cls, name: str) -> Self:
        return intern(cls, name, FLOAT_FORMATS[name], FLOAT_FORMATS[name].width)

    def print(self, printer: AsmPrinter) -> str:
        return self.name


class NoneType(Type):
    def print(self, printer: AsmPrinter) -> str:
        return "none"


class ComplexType(Type):
    __match_args__ = ("element",)
    element: Type

    def __new__(cls, element: Type) -> Self:
        return intern(cls, element)

    def print(self, printer: AsmPrinter) -> str:
        return f"complex<{printer.type(self.element)}>"


class TupleType(Type):
    __match_args__ = ("members",)
    members: tuple[Type, ...]

    def __new__(cls, members: Iterable[Type]) -> Self:
        return intern(cls, tuple(members))

    def print(self, printer: AsmPrinter) -> str:
        return f"tuple<{', '.join(map(printer.type, self.members))}>"


class FunctionType(Type):
    __match_args__ = ("inputs", "results")
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __new__(cls, inputs: Iterable[Type], results: Iterable[Type]) -> Self:
        return intern(cls, tuple(inputs), tuple(results))

    def print(self, printer: AsmPrinter) -> str:
        return f"({', '.join(map(printer.type, self.inputs))}) -> {print_results(self.results, printer)}"


def print_results(types: Sequence[Type], printer: AsmPrinter) -> str:
    """What follows an arrow: a lone type goes without parentheses, unless it has an arrow itself."""
    text = ", ".join(map(printer.type, types))
    return text if len(types) == 1 and not isinstance(types[0], FunctionType) else f"({text})"


class OpaqueType(Type):
    """A type of another dialect, kept as written, from its `!` on."""

    __match_args__ = ("text",)
    text: str

    def __new__(cls, text: str) -> Self:
        return intern(cls, text)

    def print(self, printer: AsmPrinter) -> str:
        return self.text


class UnknownType(Type):
    """Of a value that only ops kept as text define and use; see `ir/verbatim.py`."""

    def print(self, printer: AsmPrinter) -> str:
        return "<<UNKNOWN TYPE>>"


class ShapedType(Type):
    """A tensor, memref or vector, ranked or not."""

    element: Type

    def with_element(self, element: Type) -> Self:
        fields = (element if name == "element" else getattr(self, name) for name in self.__match_args__)
        return intern(type(self), *fields)


class RankedType(ShapedType):
    """A shaped type whose rank is known. Its first field is the shape."""

    shape: Shape

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def is_static(self) -> bool:
        return DYNAMIC not in self.shape

    @property
    def dynamic_dims(self) -> list[int]:
        return [dim for dim, size in enumerate(self.shape) if size == DYNAMIC]

    @property
    def element_count(self) -> int:
        """Of a static shape."""
        return printable(math.prod(self.shape))

    def with_shape(self, shape: Iterable[int]) -> Self:
        return intern(type(self), tuple(shape), *(getattr(self, name) for name in self.__match_args__[1:]))


class TensorType(ShapedType):
    """A tensor, ranked or not."""


class RankedTensorType(TensorType, RankedType):
    __match_args__ = ("shape", "element", "encoding")
    encoding: Attribute | None

    def __new__(cls, shape: Iterable[int], element: Type, encoding: Attribute | None = None) -> Self:
        return intern(cls, tuple(shape), element, encoding)

    def print(self, printer: AsmPrinter) -> str:
        element = printer.type(self.element)
        encoding = f", {printer.attribute(self.encoding)}" if self.encoding is not None else ""
        return f"tensor<{_dimensions(self.shape)}{element}{encoding}>"

    @property
    def is_sparse(self) -> bool:
        return self.encoding is not None and str(self.encoding).startswith("#sparse_tensor")


class UnrankedTensorType(TensorType):
    __match_args__ = ("element",)

    def __new__(cls, element: Type) -> Self:
        return intern(cls, element)

    def print(self, printer: AsmPrinter) -> str:
        return f"tensor<*x{printer.type(self.element)}>"


class BaseMemRefType(ShapedType):
    """A memref, ranked or not."""

    memory_space: Attribute | None

    def _print_memory_space(self, printer: AsmPrinter) -> str:
        return f", {printer.nested_attribute(self.memory_space)}" if self.memory_space is not None else ""


class MemRefType(BaseMemRefType, RankedType):
    __match_args__ = ("shape", "element", "layout", "memory_space")
    layout: Attribute | None  # None is the identity layout.

    def __new__(
        cls, shape: Iterable[int], element: Type, layout: Attribute | None = None, memory_space: Attribute | None = None
    ) -> Self:
        return intern(cls, tuple(shape), element, layout, memory_space)

    def print(self, printer: AsmPrinter) -> str:
        element = printer.type(self.element)
        layout = f", {printer.attribute(self.layout)}" if self.layout is not None else ""
        return f"memref<{_dimensions(self.shape)}{element}{layout}{self._print_memory_space(printer)}>"


class UnrankedMemRefType(BaseMemRefType):
    __match_args__ = ("element", "memory_space")

    def __new__(cls, element: Type, memory_space: Attribute | None = None) -> Self:
        return intern(cls, element, memory_space)

    def print(self, printer: AsmPrinter) -> str:
        return f"memref<*x{printer.type(self.element)}{self._print_memory_space(printer)}>"


class VectorType(RankedType):
    __match_args__ = ("shape", "element", "scalable_dims")
    scalable_dims: frozenset[int]

    def __new__(cls, shape: Iterable[int], element: Type, scalable_dims: Iterable[int] = ()) -> Self:
        return intern(cls, tuple(shape), element, frozenset(scalable_dims))

    def print(self, printer: AsmPrinter) -> str:
        sizes = (f"[{size}]x" if dim in self.scalable_dims else f"{size}x" for dim, size in enumerate(self.shape))
        return f"vector<{''.join(sizes)}{printer.type(self.element)}>"


def print_size(size: int) -> str:
    return "?" if size == DYNAMIC else str(size)


def _dimensions(shape: Shape) -> str:
    return "".join([f"{print_size(size)}x" for size in shape])


def element_type_of(type_: Type) -> Type:
    """A shaped type's element type; any other type itself."""
    return type_.element if isinstance(type_, ShapedType) else type_


def with_element_type(type_: Type, element: Type) -> Type:
    """The type of the same shape, or the scalar, that holds `element`."""
    return type_.with_element(element) if isinstance(type_, ShapedType) else element


def are_compatible_shapes(first: Shape, second: Shape) -> bool:
    """Whether one tensor could have both shapes at run time."""
    return len(first) == len(second) and all(a == b or DYNAMIC in (a, b) for a, b in zip(first, second, strict=True))


def have_compatible_shapes(first: Type, second: Type) -> bool:
    if isinstance(first, RankedType) and isinstance(second, RankedType):
        return are_compatible_shapes(first.shape, second.shape)
    return isinstance(first, ShapedType) == isinstance(second, ShapedType)


INDEX = IndexType()
NONE = NoneType()
UNKNOWN_TYPE = UnknownType()
I1, I8, I16, I32, I64 = map(IntegerType, (1, 8, 16, 32, 64))
F16, F32, F64 = map(FloatType, ("f16", "f32", "f64"))
