"""The types and attributes that a dialect defines, such as `!tiles.ref<4, f32>` and `#ub.poison`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar

from tensoropt.ir.asm_printer import AsmPrinter
from tensoropt.ir.builtin.attributes import Attribute, DictionaryAttr
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.declarations.fields import Field, Property
from tensoropt.ir.interning import Interned, intern

_T = TypeVar("_T")

PARAMETRIC_KINDS: dict[str, type[Parametric]] = {}  # By name, with its `!` or `#`.


class Parameter(Property[_T], Generic[_T]):
    def __get__(self, instance: Any, owner: type | None = None) -> _T:
        return self.constraint.decode(instance.properties[self.key])  # type: ignore[no-any-return]


class Parametric(Interned):
    """A type or an attribute that a dialect defines.

    A subclass declares a `name`, its `Parameter` fields, and an `assembly_format` for what follows the name.
    """

    __match_args__ = ("parameters",)
    parameters: DictionaryAttr

    sigil: ClassVar[str]
    name: ClassVar[str]
    assembly_format: ClassVar[str] = ""
    fields: ClassVar[dict[str, Field]] = {}
    print_parameters: ClassVar[Callable[[Any, AsmPrinter], str]]  # The syntax layer provides it.

    def __init_subclass__(cls) -> None:
        cls.fields = cls.fields | {name: field for name, field in vars(cls).items() if isinstance(field, Parameter)}
        if "name" in vars(cls):
            PARAMETRIC_KINDS[cls.sigil + cls.name] = cls

    def __new__(cls, **values: object) -> Self:
        """Raises ValueError, with a message for the user, on parameters that make no such value."""
        entries = {}
        for name, field in cls.fields.items():
            assert isinstance(field, Parameter)
            attribute = field.encode(values.get(name)) or field.default
            if attribute is None or not field.constraint.accepts(attribute):
                raise ValueError(f"parameter '{name}' of {cls.sigil}{cls.name} must be {field.constraint.description}")
            entries[field.key] = attribute
        instance = intern(cls, DictionaryAttr(entries))
        instance.verify()
        return instance

    @property
    def properties(self) -> Mapping[str, Attribute]:
        return self.parameters.entries

    def verify(self) -> None:
        """Raises ValueError if the parameters, each of which meets its constraint, do not go together."""

    def print(self, printer: AsmPrinter) -> str:
        return f"{self.sigil}{self.name}{self.print_parameters(printer) if self.assembly_format else ''}"


class DialectType(Parametric, Type):
    sigil = "!"


class DialectAttribute(Parametric, Attribute):
    sigil = "#"
