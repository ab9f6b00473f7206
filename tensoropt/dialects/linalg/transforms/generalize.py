"""`--linalg-generalize-named-ops`."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Generic, Map, Named, Reduce, Structured
from tensoropt.ir.blocks import Region
from tensoropt.rewrite.patterns import Outcome, PatternSet
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()


@PATTERNS.pattern((Named, Map, Reduce))
def generalize_named_op(op: Structured, rewriter: Rewriter) -> Outcome:
    """named(ins, outs) -> generic(ins, outs), with the maps, loops and body that the name implies."""
    region = Region(*op.regions[0].take_blocks())
    return Generic.of(op.inputs, op.outputs, op.indexing_maps, op.iterator_types, region)
