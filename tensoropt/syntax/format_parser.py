"""Turns the string of an assembly format into its elements. `format.py` describes the notation."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from tensoropt.ir.declarations.fields import (
    Field,
    IndexList,
    OperandField,
    PropertyField,
    RegionField,
    SuccessorField,
    ValueField,
)
from tensoropt.syntax import format_elements as elements
from tensoropt.syntax.format_elements import Element, Group

_TOKEN = r"`[^`]*`|\$\w+|custom<\w+>\(|oilist\(|type\(\$\w+\)|functional-type\(operands, results\)|[\w-]+|\)\?|\S"


class FormatParser:
    """Parses one assembly format.

    `kind` is a class of op, type or attribute. `directives` has the print function of each custom directive.
    """

    def __init__(self, kind: Any, directives: Mapping[str, Callable[[Any, Any], str]]) -> None:
        self._kind = kind
        self._directives = directives
        self._tokens: list[str] = re.findall(_TOKEN, kind.assembly_format)[::-1]
        self._dictionary: elements.AttrDictDirective | elements.PropDictDirective | None = None
        self.written: set[str] = set()  # The fields that the format mentions.
        self.typed: set[str] = set()  # Those whose types it gives.
        self.has_functional_type = False
        # MLIR's rules for spaces go by what came last.
        self._wants_space, self._after_punctuation = True, False

    def parse(self) -> Group:
        group = self._group(None)
        if self._dictionary is not None:
            self._dictionary.left_over = [
                it for it in self._kind.property_fields.values() if it.name not in self.written
            ]
        return group

    def fault(self, message: str) -> ValueError:
        return ValueError(f"the assembly format of {self._kind.name} {message}")

    def _group(self, closer: str | None) -> Group:
        members: list[Element] = []
        anchors: list[Element] = []
        while (token := self._tokens.pop() if self._tokens else None) != closer:
            if token is None:
                raise self.fault(f"lacks a '{closer}'")
            if token == "^" and members:
                anchors.append(members[-1])
            elif token != ",":
                members.append(self._element(token, opens_group=closer == ")?" and not members))
        if len(anchors) != (closer == ")?"):
            raise self.fault("needs one anchor, `^`, in each optional group and none elsewhere")
        if anchors and type(anchors[0]).is_present is Element.is_present:
            raise self.fault("has an anchor that cannot be absent")
        return Group(members, *anchors)

    def _element(self, token: str, opens_group: bool) -> Element:
        if token == "(":
            return self._group(")?")
        if token == "oilist(":
            return self._clauses()
        if token.startswith("`"):
            return self._keyword(token[1:-1])
        if token in ("attr-dict", "attr-dict-with-keyword"):
            attributes = elements.AttrDictDirective(token != "attr-dict")
            self._dictionary, self._after_punctuation = self._dictionary or attributes, False
            return attributes
        if token == "prop-dict":
            self._dictionary = elements.PropDictDirective()
            return self._dictionary
        if token.startswith("custom<"):
            rule = token[len("custom<") : -2]
            if rule not in self._directives:
                raise self.fault(f"uses the unknown directive '{rule}'")
            return elements.CustomDirective(rule, self._group(")").elements, self._directives[rule])
        element = self._value(token, opens_group)
        if element.symbol:
            element.space = " " if self._wants_space or not self._after_punctuation else ""
            self._wants_space, self._after_punctuation = True, False
        return element

    def _clauses(self) -> Element:
        clauses: dict[str, Group] = {}
        end = "|"
        while end == "|":
            keyword, members = self._keyword(self._tokens.pop()[1:-1]), []
            while (end := self._tokens.pop()) not in ("|", ")"):
                members.append(self._element(end, opens_group=False))
            anchor = next(it for it in members if not isinstance(it, elements.Keyword))
            clauses[keyword.text] = Group(members, anchor)
        return elements.Clauses(clauses)

    def _keyword(self, text: str) -> elements.Keyword:
        keyword = elements.Keyword(text)
        if not text.strip():
            self._wants_space, self._after_punctuation = False, True
            return keyword
        joins = text in tuple(">)}]," if self._after_punctuation else "<>(){}[],")
        keyword.space = " " if self._wants_space and not joins else ""
        self._wants_space, self._after_punctuation = text not in tuple("<({["), not text.isidentifier()
        return keyword

    def _value(self, token: str, opens_group: bool) -> Element:
        if token.startswith("functional-type"):
            self.has_functional_type = True
            self.typed.update(name for name, field in self._kind.fields.items() if isinstance(field, ValueField))
            return elements.FunctionalTypeDirective()
        if token.startswith("type(") and isinstance(field := self._field(token[len("type(") : -1]), ValueField):
            self.typed.add(field.name)
            return elements.TypeDirective(field)
        field = self._field(token)
        self.written.add(field.name)
        if isinstance(field, OperandField):
            return elements.OperandVariable(field, may_be_empty=not opens_group)
        if isinstance(field, PropertyField):
            is_flag = field.constraint.notation == "flag"
            return elements.FlagVariable(field) if is_flag else elements.PropertyVariable(field)
        if isinstance(field, IndexList):
            self.written.update((field.static.name, field.dynamic.name))
            return elements.IndexListVariable(field)
        if isinstance(field, RegionField):
            return elements.RegionVariable(self._kind.region_fields.index(field), field.is_variadic)
        if isinstance(field, SuccessorField) and not field.is_variadic:
            return elements.SuccessorVariable(self._kind.successor_fields.index(field))
        raise self.fault(f"cannot write '{token}'")

    def _field(self, token: str) -> Field:
        field: Field | None = self._kind.fields.get(token[1:]) if token.startswith("$") else None
        if field is None:
            raise self.fault(f"has the unknown element '{token}'")
        return field
