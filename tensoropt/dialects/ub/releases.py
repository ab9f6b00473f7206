"""The ub dialect in other releases. Before it, an `arith.constant` may stand in for poison."""

from __future__ import annotations

from tensoropt.syntax.releases.dialect import ReleaseSyntax
from tensoropt.syntax.releases.history import History, PropertyRow

HISTORY = History(
    is_complete=True, ops={17: "poison", 22: "unreachable"}, former_attributes=[PropertyRow(18, "value", "poison")]
)
RELEASES = ReleaseSyntax("ub", HISTORY)
