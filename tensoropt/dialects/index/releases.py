"""The index dialect in other releases."""

from tensoropt.syntax.releases.dialect import ReleaseSyntax
from tensoropt.syntax.releases.history import History

HISTORY = History(
    is_complete=True,
    dialect_since=16,
    ops={
        16: "add and bool.constant casts castu ceildivs ceildivu cmp constant divs divu floordivs maxs maxu mins minu "
        "mul or rems remu shl shrs shru sizeof sub xor"
    },
)
RELEASES = ReleaseSyntax("index", HISTORY)
