"""Builds `#dialect.name<body>` and `!dialect.name<body>`: one that a dialect defines, or else the text itself."""

from __future__ import annotations

import re

from tensoropt.ir.builtin.attributes import Attribute, OpaqueAttr
from tensoropt.ir.builtin.enums import ENUMERATIONS
from tensoropt.ir.builtin.types import NONE, OpaqueType, Type
from tensoropt.ir.declarations.parametric import PARAMETRIC_KINDS
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.registry import is_complete, load_dialect
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.lexer import STRING, SUFFIX_ID, Token
from tensoropt.syntax.limits import MAX_EXPANSION
from tensoropt.syntax.rules import Rules

RULES = Rules()
rule = RULES.rule


@rule
def dialect_type(scope: AttributeScope, token: Token) -> Type:
    if "." not in token.text and "<" not in token.text:
        aliased: Type = scope.alias(token)
        return aliased
    dialect, rest = _split(token)
    load_dialect(dialect, "ops")
    name = rest.partition("<")[0].strip()
    if kind := PARAMETRIC_KINDS.get(f"!{dialect}.{name}"):
        defined: Type = scope.read_parametric(kind, token)
        return defined
    if is_complete(dialect):
        if any(it.startswith(f"!{dialect}.") for it in PARAMETRIC_KINDS):
            raise token.error(f"unknown type `{name}` in dialect `{dialect}`")
        raise token.error(f"dialect '{dialect}' provides no type parsing hook")
    return OpaqueType(_opaque_text(scope, token, dialect, rest))


@rule
def dialect_attribute(scope: AttributeScope, token: Token, type_: Type | None) -> Attribute:
    dialect, rest = _split(token)
    load_dialect(dialect, "ops")
    name, _, body = rest.partition("<")
    name, *unbracketed = name.split() or [""]
    if kind := PARAMETRIC_KINDS.get(f"#{dialect}.{name}"):
        defined: Attribute = scope.read_parametric(kind, token)
        return defined
    if enumeration := ENUMERATIONS.get(f"{dialect}.{name}"):
        words = body.rpartition(">")[0].split(",") if enumeration.is_bracketed else unbracketed
        try:
            return enumeration.of(*[word.strip().strip('"') for word in words])
        except ValueError as error:
            raise token.error(str(error)) from None
    if any(it.removeprefix("#").startswith(f"{dialect}.") for it in (*ENUMERATIONS, *PARAMETRIC_KINDS)):
        raise token.error(f"unknown attribute `{name}` in dialect `{dialect}`")
    return OpaqueAttr(_opaque_text(scope, token, dialect, rest), type_ or NONE)


def _split(token: Token) -> tuple[str, str]:
    """`#a.b<c>` and `#a<b<c>>` both give `a` and `b<c>`."""
    text = token.text[1:]
    dialect, dot, _ = text.partition("<")[0].partition(".")
    if not dialect.replace("$", "_").isidentifier() or dialect.startswith("$"):
        raise token.error(f"invalid dialect namespace '\"{dialect}\"'")
    return dialect, text[len(dialect) + 1 : None if dot else -1]


def _opaque_text(scope: AttributeScope, token: Token, dialect: str, rest: str) -> str:
    if "#" in rest or "!" in rest:
        rest = _with_aliases_inlined(scope, rest)
    is_pretty = re.fullmatch(r"[A-Za-z][\w.]*(<.*>)?", rest, re.ASCII | re.DOTALL)
    return f"{token.text[0]}{dialect}.{rest}" if is_pretty else f"{token.text[0]}{dialect}<{rest}>"


def _with_aliases_inlined(scope: AttributeScope, body: str) -> str:
    """The output has other aliases than the input, so a name left in the text would dangle or change meaning."""

    def inline(match: re.Match[str]) -> str:
        if match[0] not in scope.aliases:
            return match[0]
        text = str(scope.aliases[match[0]])
        scope.inlined_length += len(text)
        if scope.inlined_length > MAX_EXPANSION:
            raise MlirError(
                f"aliases in other dialects' types and attributes expand to over {MAX_EXPANSION} characters"
            )
        return text

    if body not in scope.inlined_bodies:
        scope.inlined_bodies[body] = re.sub(rf"{STRING}|[#!]{SUFFIX_ID}(?!<)", inline, body, flags=re.ASCII)
    return scope.inlined_bodies[body]
