"""`--reify-result-shapes`."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.dialects.tensor.ops import Cast, Concat, Pad
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.indices import inline_constants
from tensoropt.ir.operation import Operation
from tensoropt.passes.run import PassRun
from tensoropt.rewrite.driver import apply_by_walk
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import reify_result_shapes
from tensoropt.shapes.slices import static_entries

PATTERNS = PatternSet()


@PATTERNS.pattern((Pad, Concat), when=lambda op: not op.result.tensor_type.is_static)
def reify_result_shape(op: Pad | Concat, rewriter: Rewriter) -> Outcome:
    """pad(x) -> cast(pad(x)), static in each size that comes to a constant, and likewise for concat.

    The ops that compute the sizes stay, even where no size is constant.
    """
    shapes = reify_result_shapes(op, rewriter)
    assert shapes is not None
    sizes = static_entries(inline_constants(shapes[0]))
    type_ = op.result.tensor_type
    refined = type_.with_shape([size if size >= 0 else old for size, old in zip(sizes, type_.shape, strict=True)])
    if refined is type_:
        return CHANGED
    return Cast.of(rewriter.insert(rebuild(op, result_types=[refined])).result, type_)


def patterns(options: Mapping[str, object]) -> PatternSet:
    return PATTERNS


def reify_shapes(op: Operation, run: PassRun) -> None:
    apply_by_walk(op, PATTERNS, run.listeners)
