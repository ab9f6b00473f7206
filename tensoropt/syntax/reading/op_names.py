"""Finds the op that a name in the text stands for."""

from __future__ import annotations

from functools import cache

from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import (
    DIALECT_PACKAGES,
    OP_KINDS,
    SCRIPT_DIALECT,
    SHARED_HISTORIES,
    all_op_kinds,
    find_op_kind,
    has_part,
    is_complete,
    is_downstream,
    package_of,
)
from tensoropt.ir.unregistered import UnregisteredOp
from tensoropt.syntax.dialect import DialectSyntax, OpReader, syntax_of
from tensoropt.syntax.lexer import Token, string_value
from tensoropt.syntax.releases.used_features import UsedFeatures

UNKNOWN_DIALECT = "?"  # The default dialect inside an op that we do not know.
# Those that mlir-opt 22 registers and we lack. Their ops pass through without a flag.
UPSTREAM_DIALECTS = (
    "acc amdgpu amx arm_neon arm_sme arm_sve async dlti emitc gpu irdl llvm mpi nvgpu nvvm omp pdl pdl_interp ptr "
    "quant rocdl shape shard smt sparse_tensor spirv test test_dyn test_irdl_to_cpp tosa wasmssa x86vector "
    "xegpu xevm"
)


def find_custom_op(
    name: Token, used_features: UsedFeatures, default_dialect: str, allow_unregistered: bool
) -> tuple[DialectSyntax, OpReader] | None:
    """None for one that is to be kept as text."""
    if _is_script_text(name.text, used_features):
        return None
    if "." in name.text:
        found = _custom_op(name.text) or _former_op(name.text, name, used_features)
    elif default_dialect == UNKNOWN_DIALECT:
        return _custom_op(f"builtin.{name.text}")
    else:
        found = (
            _custom_op(f"{default_dialect}.{name.text}")
            or _former_op(f"std.{name.text}", name, used_features)
            or _former_op(f"builtin.{name.text}", name, used_features)
        )
    if found:
        return found
    dialect = name.text.partition(".")[0]
    if "." not in name.text and default_dialect == SCRIPT_DIALECT:
        return None
    if "." not in name.text or is_complete(dialect):
        raise name.error(f"custom op '{name.text}' is unknown{_suggestion(name.text, 0.7)}")
    if allow_unregistered or _is_upstream(dialect):
        return None
    raise name.error(
        f"custom op '{name.text}' is unknown{_suggestion(name.text, 0.9)}; "
        "to pass it through, use --allow-unregistered-dialect"
    )


def _is_script_text(name: str, used_features: UsedFeatures) -> bool:
    return used_features.script_is_text and name.startswith(f"{SCRIPT_DIALECT}.")


def _is_upstream(dialect: str) -> bool:
    return dialect in UPSTREAM_DIALECTS.split() or (dialect in DIALECT_PACKAGES and not is_downstream(dialect))


def is_known_op(name: str, default_dialect: str) -> bool:
    names = [name] if "." in name else [f"{default_dialect}.{name}", f"builtin.{name}"]
    return any(_custom_op(it) for it in names)


def _custom_op(name: str) -> tuple[DialectSyntax, OpReader] | None:
    syntax = syntax_of(package_of(name))
    return (syntax, reader) if syntax is not None and (reader := syntax.reader_of(name)) else None


def _former_op(name: str, token: Token, used_features: UsedFeatures) -> tuple[DialectSyntax, OpReader] | None:
    """The op that an old release has under this name. One that only a later release has is an error."""
    dialect = name.partition(".")[0]
    if dialect not in SHARED_HISTORIES and not has_part(dialect, "releases"):
        return None
    from tensoropt.syntax.releases.dialect import find_former_op
    from tensoropt.syntax.releases.history import history_of, release_of, without_equal

    if release := release_of(history_of(name).later_ops, name):
        raise token.error(without_equal(f"'{name}'", release))
    if (found := find_former_op(name)) is None:
        return None
    former, syntax = found
    used_features.note(former.feature, token.start)
    return _custom_op(former.now) if former.now else (syntax, syntax.readers[name])


def find_other_syntax(written: Token, kind: type[Operation]) -> tuple[DialectSyntax, OpReader] | None:
    """Another release's, to try where the current syntax fails."""
    from tensoropt.syntax.releases.dialect import release_syntax_of

    syntax, name = release_syntax_of(kind.package), written.text if "." in written.text else kind.name
    return (syntax, syntax.readers[name]) if syntax is not None and name in syntax.readers else None


def find_generic_op(token: Token, used_features: UsedFeatures, allow_unregistered: bool) -> type[Operation]:
    name = string_value(token)
    if used_features.passes_through(name) or _is_script_text(name, used_features):
        return UnregisteredOp.named(name)
    if kind := find_op_kind(name):
        return _in_generic_form(name) if allow_unregistered and is_downstream(kind.dialect) else kind
    if former := _former_op(name, token, used_features):
        return former[1].kind
    if not name or "\0" in name:
        raise token.error("null character not allowed in operation name" if name else "empty operation name is invalid")
    dialect = name.partition(".")[0]
    if is_complete(dialect) and "." in name:
        raise token.error(
            f"unregistered operation '{name}' found in dialect ('{dialect}') "
            f"that does not allow unknown operations{_suggestion(name, 0.7)}"
        )
    if not allow_unregistered and not _is_upstream(dialect):
        raise token.error(
            f"operation '{name}' being parsed with an unregistered dialect{_suggestion(name, 0.9)}. "
            "If this is intended, please use --allow-unregistered-dialect"
        )
    return UnregisteredOp.named(name)


@cache
def _in_generic_form(name: str) -> type[Operation]:
    """A subclass whose ops are printed as mlir-opt prints them, which is the only form that it can read."""
    kind = OP_KINDS[name]
    return type(kind.__name__, (kind,), {"__slots__": (), "needs_generic_form": lambda _: True})


def _suggestion(name: str, similarity: float) -> str:
    from difflib import get_close_matches

    known = {full if "." in name else full.partition(".")[2]: full for full in all_op_kinds()}
    matches = get_close_matches(name, known, 1, similarity)
    return f" (did you mean '{known[matches[0]]}'?)" if matches else ""
