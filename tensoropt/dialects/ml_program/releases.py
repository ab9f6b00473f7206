"""The ml_program dialect in other releases."""

from tensoropt.syntax.releases.dialect import ReleaseSyntax
from tensoropt.syntax.releases.history import History

HISTORY = History(is_complete=True, dialect_since=15, ops={15: "global global_load global_load_const global_store"})
RELEASES = ReleaseSyntax("ml_program", HISTORY)
