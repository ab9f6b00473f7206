"""Finds the op that a name in the text stands for."""

from __future__ import annotations

from functools import cache

from tensoropt.ir.operation import Operation, UnregisteredOp
from tensoropt.ir.registry import all_op_kinds, find_op_kind
from tensoropt.syntax.dialect import DialectSyntax, OpReader, syntax_of
from tensoropt.syntax.lexer import Token, string_value


def find_custom_op(name: Token, default_dialect: str) -> tuple[DialectSyntax, OpReader]:
    found = _custom_op(name.text if "." in name.text else f"{default_dialect}.{name.text}")
    if found:
        return found
    syntax = syntax_of(name.text.partition(".")[0])
    if "." in name.text and (syntax is None or syntax.is_partial):
        advice = _suggestion(name.text, 0.9) + "; to pass it through, produce the file with --mlir-print-op-generic"
    else:
        advice = _suggestion(name.text, 0.7)
    raise name.error(f"custom op '{name.text}' is unknown{advice}")


@cache
def _custom_op(name: str) -> tuple[DialectSyntax, OpReader] | None:
    syntax = syntax_of(name.partition(".")[0])
    return (syntax, syntax.readers[name]) if syntax is not None and name in syntax.readers else None


def find_generic_op(token: Token, allow_unregistered: bool) -> type[Operation]:
    name = string_value(token)
    if kind := find_op_kind(name):
        return kind
    if not name or "\0" in name:
        raise token.error("null character not allowed in operation name" if name else "empty operation name is invalid")
    dialect = name.partition(".")[0]
    syntax = syntax_of(dialect)
    if syntax is not None and not syntax.is_partial and "." in name:
        raise token.error(
            f"unregistered operation '{name}' found in dialect ('{dialect}') "
            f"that does not allow unknown operations{_suggestion(name, 0.7)}"
        )
    if not allow_unregistered:
        raise token.error(
            f"operation '{name}' being parsed with an unregistered dialect{_suggestion(name, 0.9)}. "
            "If this is intended, please use --allow-unregistered-dialect"
        )
    return UnregisteredOp.named(name)


def _suggestion(name: str, similarity: float) -> str:
    from difflib import get_close_matches

    known = {full if "." in name else full.partition(".")[2]: full for full in all_op_kinds()}
    matches = get_close_matches(name, known, 1, similarity)
    return f" (did you mean '{known[matches[0]]}'?)" if matches else ""
