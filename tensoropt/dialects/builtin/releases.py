"""The builtin dialect in other releases."""

from __future__ import annotations

from tensoropt.syntax.releases.dialect import ReleaseSyntax
from tensoropt.syntax.releases.history import History

RELEASES = ReleaseSyntax("builtin", History(is_complete=True))
