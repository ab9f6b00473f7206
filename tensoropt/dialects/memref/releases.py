"""The memref dialect in other releases. Of the old ones, we know only the ops that rewrites of tensor IR create."""

from __future__ import annotations

from tensoropt.dialects.memref import ops, syntax
from tensoropt.syntax import releases
from tensoropt.syntax.printing.printer import Printer
from tensoropt.syntax.releases.dialect import ReleaseSyntax, become, retired
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.releases.history import History, PropertyRow

HISTORY = History(
    ops={14: "cast copy dealloc dim load rank store"},
    former_attributes=[PropertyRow(22, "alignment", "load store")],
)
RELEASES = ReleaseSyntax("memref", HISTORY)
RELEASES.add_trunk_clauses("(`alignment` `=` $alignment^)?", ops.Alloc, ops.Alloca, ops.Realloc)
RELEASES.add_trunk_clauses(
    "(`alignment` `(` $alignment^ `)`)? (`nontemporal` `(` $nontemporal^ `)`)?", ops.Load, ops.Store
)


@retired(ops.Global.name)
class _GlobalWithClause(ops.Global):
    pass


@RELEASES.downgrades(ops.Global)
def move_alignment(op: ops.Global, downgrade: Downgrade) -> None:
    if downgrade.has(releases.PROPERTY_CLAUSES):
        become(op, _GlobalWithClause, [], **op.properties)


@RELEASES.prints(_GlobalWithClause)
def print_global_with_clause(op: ops.Global, p: Printer) -> str:
    alignment = "" if op.alignment is None else f" alignment = {op.alignment}"
    return syntax.print_global_head(op, p) + alignment + p.attr_dict(op)
