"""The builtin dialect in other releases."""

from __future__ import annotations

from tensoropt.dialects.builtin.ops import Module
from tensoropt.syntax.releases.dialect import ReleaseSyntax
from tensoropt.syntax.releases.history import History

RELEASES = ReleaseSyntax("builtin", History(is_complete=True))
RELEASES.add_trunk_clauses("prop-dict", Module)
