"""`--bubble-up-expand-shape`: an expand moves above a collapse of other dims."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops import CollapseShape, ExpandShape
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.indices import Index
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.reassociation import Reassociation

PATTERNS = PatternSet()


@PATTERNS.pattern(ExpandShape, fed_by=CollapseShape)
def expand_of_parallel_collapse(op: ExpandShape, rewriter: Rewriter) -> Outcome:
    """expand_shape(collapse_shape(x)) -> collapse_shape(expand_shape(x)), when they reshape different dims."""
    collapse = op.src.producer(CollapseShape)
    if collapse is None:
        return None
    if not op.reassociation:
        return Skip("the collapse at {} gives rank 0", collapse)
    merged, split = collapse.reassociation.split(collapse.src.shape), op.reassociation.split(op.result.shape)
    for dim, shapes in enumerate(zip(merged, split, strict=True)):
        if not _are_parallel(*shapes):
            return Skip(f"it splits dim {dim} into other dims than the collapse at {{}} merged", collapse)

    merged_sizes = collapse.reassociation.split(mixed_sizes(rewriter, collapse.src))
    split_sizes = op.reassociation.split(op.mixed_output_shape)
    shape: list[int] = []
    sizes: list[Index] = []
    expand_lengths: list[int] = []
    collapse_lengths: list[int] = []
    for dim, (before, after) in enumerate(zip(merged, split, strict=True)):
        is_merged, is_split = len(before) > len(after), len(before) < len(after)
        shape += before if is_merged else after
        sizes += merged_sizes[dim] if is_merged else split_sizes[dim]
        expand_lengths += [len(after)] if is_split else [1] * len(before)
        collapse_lengths += [len(before)] if is_merged else [1] * len(after)

    value, type_ = collapse.src, op.result.tensor_type
    if len(expand_lengths) < len(shape):
        groups = Reassociation.of_lengths(expand_lengths)
        value = rewriter.insert(ExpandShape.of(value, groups, sizes, type_.with_shape(shape))).result
    if len(collapse_lengths) < len(shape):
        value = rewriter.insert(CollapseShape.of(value, Reassociation.of_lengths(collapse_lengths), type_)).result
    return cast_to(type_, value, rewriter)


def _are_parallel(merged: Shape, split: Shape) -> bool:
    """Whether one of the two reshapes leaves this dim alone, or the second provably undoes the first."""
    if len(merged) == 1 or len(split) == 1:
        return True
    # The product fixes one dynamic size, unless a static one is 0.
    return merged == split and merged.count(DYNAMIC) <= (0 not in merged)
