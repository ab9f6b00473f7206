"""The patterns of `--linalg-morph-ops`, which turns named ops, `linalg.elementwise` and generics into each other."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.dialects.linalg.ops import Elementwise, Pointwise
from tensoropt.dialects.linalg.ops.scalars import ARITIES
from tensoropt.dialects.linalg.transforms import generalize, specialize
from tensoropt.ir.registry import find_op_kind
from tensoropt.rewrite.patterns import OrderedPatterns, Outcome, PatternSet
from tensoropt.rewrite.rewriter import Rewriter

_CATEGORIES = PatternSet()


# Those whose name is a kind of `linalg.elementwise`. As in mlir-opt, that leaves out `max` and `min`.
@_CATEGORIES.pattern(tuple([name for kind in ARITIES if find_op_kind(name := f"linalg.{kind}")]))
def named_to_elementwise(op: Pointwise, rewriter: Rewriter) -> Outcome:
    """add(ins, outs) -> elementwise<add>(ins, outs), and likewise for the other pointwise ops."""
    kind = op.name.removeprefix("linalg.")
    return Elementwise.with_body(op.inputs, op.outputs[0], kind=kind, indexing_maps=op.indexing_maps)


def patterns(options: Mapping[str, object]) -> PatternSet:
    # mlir-opt generalizes every op under either option.
    generalizes = options["named-to-generic"] or options["category-to-generic"]
    return OrderedPatterns(
        *(_CATEGORIES.rewrites if options["named-to-category"] else []),
        *(generalize.PATTERNS.rewrites if generalizes else []),
        *(specialize.PATTERNS.pick(specialize.specialize_generic_op) if options["generic-to-named"] else []),
    )
