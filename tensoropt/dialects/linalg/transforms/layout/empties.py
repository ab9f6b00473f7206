"""`--linalg-fold-pack-unpack-into-empty`."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Pack
from tensoropt.dialects.linalg.ops.relayout import Relayout
from tensoropt.dialects.tensor.ops import Empty
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()


@PATTERNS.pattern(Relayout, fed_by=Empty)
def relayout_of_empty(op: Relayout, rewriter: Rewriter) -> Outcome:
    """pack(empty, dest) -> dest, and likewise for an unpack."""
    if op.source.producer(Empty) is None:
        return None
    if isinstance(op, Pack) and op.padding_value is not None:
        return Skip("it has a padding value")
    return op.dest
