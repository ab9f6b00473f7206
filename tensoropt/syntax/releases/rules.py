"""Builds the types and attributes that old releases spell otherwise, from the `old_` rules of `attributes.lark`."""

from __future__ import annotations

from tensoropt.ir.builtin.attributes import Attribute, StridedLayoutAttr
from tensoropt.ir.builtin.elements import DenseResourceAttr
from tensoropt.ir.builtin.types import RankedType, Type
from tensoropt.syntax import releases
from tensoropt.syntax.builtin.attribute_rules import array_of_scalars
from tensoropt.syntax.builtin.literals import Literal
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.builtin.type_rules import vector_type
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.releases.attributes import ELIDED
from tensoropt.syntax.rules import Rules

RULES = Rules()
rule = RULES.rule


@rule
def old_layout(scope: AttributeScope, keyword: Token, offset: int, strides: list[int]) -> Attribute:
    scope.used_features.note(releases.OFFSET_AND_STRIDES, keyword.start)
    return StridedLayoutAttr(strides, offset)


@rule
def old_array(scope: AttributeScope, colon: Token, element: Type, *scalars: Literal) -> Attribute:
    scope.used_features.note(releases.BRACKETED_ARRAY, colon.start)
    return array_of_scalars(scope, element, *scalars)


@rule
def old_opaque(scope: AttributeScope, dialect: Token, data: Token, type_: Type) -> Attribute:
    if string_value(dialect) not in ("_", "elided_large_const") or not isinstance(type_, RankedType):
        raise dialect.error(f"opaque elements have no equal in LLVM {releases.NATIVE}, unless they mark an elision")
    scope.used_features.note(releases.OPAQUE_ELISION, dialect.start)
    return DenseResourceAttr(ELIDED, type_)


@rule
def old_vector(scope: AttributeScope, fixed: Token | None, group: Token, element: Type) -> Type:
    scope.used_features.note(releases.SCALABLE_GROUP, group.start)
    sizes = (fixed.text if fixed else "") + group.text[:-1].replace("x", "]x[") + "x"
    return vector_type(scope, Token(group.kind, sizes, group.start, group.end), element)
