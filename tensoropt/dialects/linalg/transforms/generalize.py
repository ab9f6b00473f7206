"""`--linalg-generalize-named-ops`."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Generic, Map, Named, Reduce, Structured
from tensoropt.ir.blocks import Region
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()


@PATTERNS.pattern((Named, Map, Reduce))
def generalize_named_op(op: Structured, rewriter: Rewriter) -> Outcome:
    """named(ins, outs) -> generic(ins, outs), with the maps, loops and body that the name implies."""
    generalize(op, rewriter)
    return CHANGED


def generalize(op: Structured, rewriter: Rewriter) -> Generic:
    """op(ins, outs) -> generic(ins, outs), with the same maps, loops and body."""
    region = Region(*op.regions[0].take_blocks())
    generic = rewriter.insert(Generic.of(op.inputs, op.outputs, op.indexing_maps, op.iterator_types, region))
    rewriter.replace(op, generic.results)
    return generic
