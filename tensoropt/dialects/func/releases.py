"""The func dialect in other releases. LLVM 14 has its ops in the builtin and standard dialects."""

from __future__ import annotations

from collections.abc import Iterator

from tensoropt.dialects.func.ops import Call, CallIndirect, Func
from tensoropt.ir.forms import Form
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import Dictionary, ReleaseSyntax
from tensoropt.syntax.releases.history import FormerOp, History, PropertyRow

HISTORY = History(
    is_complete=True,
    ops={15: "call call_indirect constant func return"},
    former_ops=[
        FormerOp(14, 14, "builtin.func", "func.func"),
        *[FormerOp(14, 14, f"std.{op}", f"func.{op}") for op in ("call", "call_indirect", "constant", "return")],
    ],
    former_attributes=[
        PropertyRow(20, "no_inline", "call func"),
        PropertyRow(21, "arg_attrs", "call call_indirect"),
        PropertyRow(21, "res_attrs", "call call_indirect"),
    ],
)
RELEASES = ReleaseSyntax("func", HISTORY)
RELEASES.add_trunk_clauses("prop-dict", Call)
RELEASES.add_trunk_clauses("(`arg_attrs` `=` $arg_attrs^)? (`res_attrs` `=` $res_attrs^)?", CallIndirect)

FUNCTION_TYPE_AS_TYPE = Feature("a function's `type` attribute", last=14)


@RELEASES.generic_upgrades(Func)
def upgrade_type(form: Form, properties: Dictionary, attributes: Dictionary) -> Iterator[Feature]:
    if "function_type" not in properties and "type" in attributes:
        properties["function_type"] = attributes.pop("type")
        yield FUNCTION_TYPE_AS_TYPE


@RELEASES.generic_downgrades(Func)
def downgrade_type(properties: Dictionary, attributes: Dictionary, release: int) -> None:
    if FUNCTION_TYPE_AS_TYPE.is_in(release):
        properties["type"] = properties.pop("function_type")
