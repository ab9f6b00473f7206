"""The elements of an assembly format. Each knows its Lark symbol, what to do with what that gives, and its text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from tensoropt.ir.builtin.attributes import UNIT
from tensoropt.ir.builtin.types import (
    ComplexType,
    FunctionType,
    IntegerType,
    MemRefType,
    RankedTensorType,
    Type,
)
from tensoropt.ir.declarations.fields import IndexList, OperandField, PropertyField, ValueField
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.notations import NOTATIONS
from tensoropt.syntax.state import ParseState

# What MLIR calls a class of types, in the message for a type of another.
_CLASS_NAMES: dict[type[Type], str] = {
    RankedTensorType: "builtin.tensor",
    FunctionType: "builtin.function",
    ComplexType: "builtin.complex",
    IntegerType: "builtin.integer",
    MemRefType: "builtin.memref",
}


class Bindings:
    """What the text of one op gives its operands and results, by the field's name."""

    def __init__(self) -> None:
        self.values: dict[str, Sequence[Token]] = {}
        self.types: dict[str, Any] = {}  # One type for all the field's values, or a sequence with one for each.


class Element:
    def __init__(self, symbol: str) -> None:
        self.symbol = symbol  # Empty if nothing is read for it.
        self.gives_child = bool(symbol)  # Whether Lark hands the rule's function something for it.
        self.space = ""  # What is printed before it.

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        pass

    def print(self, op: Any, p: Any) -> str:
        raise NotImplementedError

    def is_present(self, op: Any) -> bool:
        """Of the anchor of an optional group."""
        raise NotImplementedError


class Keyword(Element):
    """A word or a punctuation mark. Blank text only adjusts the spacing."""

    def __init__(self, text: str) -> None:
        super().__init__(f'"{text}"' if text.strip() else "")
        self.gives_child = False
        self.text = text

    def print(self, op: Any, p: Any) -> str:
        return self.text


class OperandVariable(Element):
    def __init__(self, field: OperandField, may_be_empty: bool) -> None:
        self.is_list = field.is_variadic and not field.is_optional
        super().__init__("VALUE" if not self.is_list else "values" if may_be_empty else "some_values")
        self.field = field

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        bindings.values[self.field.name] = child if self.is_list else [] if child is None else [child]

    def print(self, op: Any, p: Any) -> str:
        return str(p.values(op.operands[self.field.span(op)]))

    def is_present(self, op: Any) -> bool:
        return bool(self.field.types(op))


class PropertyVariable(Element):
    def __init__(self, field: PropertyField) -> None:
        self.field = field
        self.syntax = NOTATIONS[field.constraint.notation]
        super().__init__(self.syntax.symbol)

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        state.properties[self.field.key] = self.syntax.read(state, self.field, child)

    def print(self, op: Any, p: Any) -> str:
        return self.syntax.print(p, self.field, op.properties[self.field.key])

    def is_present(self, op: Any) -> bool:
        return op.properties.get(self.field.key) not in (None, self.field.implied)


class FlagVariable(Element):
    """A unit attribute. It is set where its optional group is written, and has no text of its own."""

    def __init__(self, field: PropertyField) -> None:
        super().__init__("")
        self.field = field

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        state.properties[self.field.key] = UNIT

    def print(self, op: Any, p: Any) -> str:
        return ""

    def is_present(self, op: Any) -> bool:
        return op.properties.get(self.field.key) is UNIT


class IndexListVariable(Element):
    def __init__(self, field: IndexList) -> None:
        super().__init__("mixed_indices")
        self.field = field

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        static = self.field.static
        bindings.values[self.field.dynamic.name] = child.dynamic
        state.properties[static.key] = static.constraint.encode(child.static)

    def print(self, op: Any, p: Any) -> str:
        return str(p.mixed_list(self.field.static.__get__(op), self.field.dynamic.__get__(op)))

    def is_present(self, op: Any) -> bool:
        return bool(self.field.static.__get__(op))


class RegionVariable(Element):
    """A region, or a list of them. The reader keeps the regions itself, in the order of the text."""

    def __init__(self, index: int, is_variadic: bool) -> None:
        super().__init__("region_list" if is_variadic else "REGION")
        self.span = slice(index, None if is_variadic else index + 1)

    def print(self, op: Any, p: Any) -> str:
        return ", ".join([p.region(region) for region in op.regions[self.span]])


class SuccessorVariable(Element):
    def __init__(self, index: int) -> None:
        super().__init__("BLOCK")
        self.index = index

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        state.successors.append(child)

    def print(self, op: Any, p: Any) -> str:
        return str(p.block_name(op.successors[self.index]))


def _checked(state: ParseState, type_: Type, base: type[Type]) -> Type:
    if isinstance(type_, base):
        return type_
    detail = f": expected {_CLASS_NAMES[base]}, but found '{type_}'" if base in _CLASS_NAMES else ""
    raise state.error(f"invalid kind of type specified{detail}")


class TypeDirective(Element):
    def __init__(self, field: ValueField) -> None:
        self.is_list = field.is_variadic and not (field.is_optional and isinstance(field, OperandField))
        super().__init__("types" if self.is_list else "TYPE")
        self.field = field

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        field = self.field
        bindings.types[field.name] = child if self.is_list else _checked(state, child, field.constraint.base)

    def print(self, op: Any, p: Any) -> str:
        return str(p.types(self.field.types(op)))

    def is_present(self, op: Any) -> bool:
        return bool(self.field.types(op))


class FunctionalTypeDirective(Element):
    """`(f32, f32) -> f32`, for all operands and all results. It comes after the operands."""

    def __init__(self) -> None:
        super().__init__("TYPE")

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        signature = _checked(state, child, FunctionType)
        assert isinstance(signature, FunctionType)
        state.check_type_count(sum([len(names) for names in bindings.values.values()]), len(signature.inputs))
        start = 0
        for field in state.kind.operand_fields:
            count = len(bindings.values.get(field.name, ()))
            bindings.types[field.name] = signature.inputs[start : start + count]
            start += count
        state.result_types = signature.results

    def print(self, op: Any, p: Any) -> str:
        return str(p.signature(op))


class AttrDictDirective(Element):
    """The discardable attributes, and the properties that the rest of the format leaves over."""

    def __init__(self, keyword: bool) -> None:
        super().__init__('["attributes" DICTIONARY]' if keyword else "[DICTIONARY]")
        self.keyword = keyword
        self.left_over: list[PropertyField] = []

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        state.add_attributes(child)

    def print(self, op: Any, p: Any) -> str:
        shown = [field.key for field in self.left_over if op.properties.get(field.key) is not field.implied]
        return str(p.attr_dict(op, *shown, keyword=self.keyword))


class PropDictDirective(Element):
    """`<a = 1, b>`: the properties that the rest of the format leaves over."""

    def __init__(self) -> None:
        super().__init__("[property_list]")
        self.left_over: list[PropertyField] = []

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        """Its rule has set them."""

    def print(self, op: Any, p: Any) -> str:
        return str(p.property_list(op, *[field.key for field in self.left_over]))


class CustomDirective(Element):
    """`custom<rule>(...)`.

    Its rule gives a value for each argument, as that element's own symbol would. It prints its own first space.
    """

    def __init__(self, rule: str, arguments: list[Element], print_: Callable[[Any, Any], str]) -> None:
        super().__init__(rule)
        self.arguments = arguments
        self._print = print_

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        for argument, value in zip(self.arguments, child, strict=True):
            if value is not None or not isinstance(argument, FlagVariable):
                argument.read(state, bindings, value)

    def print(self, op: Any, p: Any) -> str:
        return self._print(op, p)

    def is_present(self, op: Any) -> bool:
        return any([it.is_present(op) for it in self.arguments])


class Group(Element):
    """A sequence of elements. With an `anchor` it is optional, and printed if the op has that."""

    def __init__(self, elements: list[Element], anchor: Element | None = None) -> None:
        super().__init__("")
        self.gives_child = True
        self.elements = elements
        self.anchor = anchor
        self._readers = [it for it in elements if it.gives_child]

    def rules(self, name: str, alias: str = "") -> list[str]:
        """In Lark's notation: its own, under that name, and those of the groups in it."""
        symbols, nested = [], []
        for number, element in enumerate(self.elements):
            if isinstance(element, (Group, Clauses)):
                symbols.append(f"[{name}_{number}]")
                nested += element.rules(f"{name}_{number}")
            elif element.symbol:
                symbols.append(element.symbol)
        return [f"{name}: {' '.join(symbols)}{alias and f' -> {alias}'}", *nested]

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        readers = self._readers
        for index in range(len(readers)):
            value = child[index]
            if value is not None:
                readers[index].read(state, bindings, value)
        if isinstance(self.anchor, FlagVariable):
            self.anchor.read(state, bindings, None)

    def print(self, op: Any, p: Any) -> str:
        if self.anchor is not None and not self.anchor.is_present(op):
            return ""
        return "".join([it.space + it.print(op, p) for it in self.elements])


class Clauses(Element):
    """`oilist(...)`: groups that each begin with a keyword, and are written at most once, in any order."""

    def __init__(self, clauses: dict[str, Group]) -> None:
        super().__init__("")
        self.gives_child = True
        self.clauses = clauses  # By the keyword, which is not among the group's elements.

    def rules(self, name: str) -> list[str]:
        lines = [f"{name}: ({' | '.join([f'{name}_{keyword}' for keyword in self.clauses])})+"]
        for keyword, group in self.clauses.items():
            clause = f"{name}_{keyword}"
            lines += [f"{clause}: {clause}_key {clause}_rest", f'!?{clause}_key: "{keyword}"']
            lines += group.rules(f"{clause}_rest")
        return lines

    def read(self, state: Any, bindings: Bindings, child: Any) -> None:
        seen: set[str] = set()
        for keyword, rest in child:
            if keyword.text in seen:
                raise state.error(
                    f"`{keyword.text}` clause can appear at most once in the expansion of the oilist directive"
                )
            seen.add(keyword.text)
            self.clauses[keyword.text].read(state, bindings, rest)

    def print(self, op: Any, p: Any) -> str:
        texts = [(keyword, group.print(op, p)) for keyword, group in self.clauses.items() if _has(op, group)]
        return "".join([f" {keyword}{text}" for keyword, text in texts])


def _has(op: Any, group: Group) -> bool:
    return group.anchor is not None and group.anchor.is_present(op)
