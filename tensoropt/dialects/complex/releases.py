"""The complex dialect in other releases."""

from tensoropt.syntax.releases.dialect import ReleaseSyntax
from tensoropt.syntax.releases.history import History, PropertyRow

HISTORY = History(
    is_complete=True,
    ops={15: "angle atan2 conj cos expm1 pow rsqrt sin sqrt tan tanh", 17: "bitcast", 22: "powi"},
    properties=[PropertyRow(18, "fastmath")],
)
RELEASES = ReleaseSyntax("complex", HISTORY)
