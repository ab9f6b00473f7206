"""Finds the op that a name in the text stands for."""

from __future__ import annotations

from functools import cache

from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import all_op_kinds, find_op_kind, is_complete
from tensoropt.ir.unregistered import UnregisteredOp
from tensoropt.syntax.dialect import DialectSyntax, OpReader, syntax_of
from tensoropt.syntax.evidence import ReleaseEvidence
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.releases import LATEST, RENAMED, RESPELLED, op_spelling


def find_custom_op(name: Token, evidence: ReleaseEvidence, default_dialect: str) -> tuple[DialectSyntax, OpReader]:
    if "." in name.text:
        found = _custom_op(name.text) or _former_op(name.text, name, evidence)
    else:
        found = (
            _custom_op(f"{default_dialect}.{name.text}")
            or _former_op(f"std.{name.text}", name, evidence)
            or _former_op(f"builtin.{name.text}", name, evidence)
        )
    if found:
        return found
    if "." in name.text and not is_complete(name.text.partition(".")[0]):
        advice = _suggestion(name.text, 0.9) + "; to pass it through, produce the file with --mlir-print-op-generic"
    else:
        advice = _suggestion(name.text, 0.7)
    raise name.error(f"custom op '{name.text}' is unknown{advice}")


@cache
def _custom_op(name: str) -> tuple[DialectSyntax, OpReader] | None:
    syntax = syntax_of(name.partition(".")[0])
    return (syntax, syntax.readers[name]) if syntax is not None and name in syntax.readers else None


def _former_op(name: str, token: Token, evidence: ReleaseEvidence) -> tuple[DialectSyntax, OpReader] | None:
    """The op that an old release has under this name."""
    spelling = op_spelling(name)
    if spelling.last == LATEST:
        return None
    evidence.note(spelling, token.start)
    return _custom_op(RENAMED[name]) if name in RENAMED else _legacy_syntax(name)


def find_older_syntax(name: Token) -> tuple[DialectSyntax, OpReader] | None:
    """What to try where the current syntax fails."""
    return _legacy_syntax(name.text) if name.text in RESPELLED else None


def _legacy_syntax(name: str) -> tuple[DialectSyntax, OpReader]:
    from tensoropt.syntax.legacy import legacy_of

    legacy = legacy_of(name.partition(".")[0])
    assert legacy is not None
    return legacy, legacy.readers[name]


def find_generic_op(token: Token, evidence: ReleaseEvidence, allow_unregistered: bool) -> type[Operation]:
    name = string_value(token)
    if kind := find_op_kind(name):
        return kind
    if former := _former_op(name, token, evidence):
        return former[1].kind
    if not name or "\0" in name:
        raise token.error("null character not allowed in operation name" if name else "empty operation name is invalid")
    dialect = name.partition(".")[0]
    if is_complete(dialect) and "." in name:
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
