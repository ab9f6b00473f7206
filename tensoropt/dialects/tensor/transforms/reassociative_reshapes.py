"""`--fold-reassociative-reshapes`: a slice can itself add or drop the unit dims that a reshape beside it does."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops import CollapseShape, ExpandShape
from tensoropt.dialects.tensor.ops.slices import ExtractSlice, InsertLike
from tensoropt.ir.builtin.types import RankedTensorType, Shape, print_size
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import dropped_dims

PATTERNS = PatternSet()


def _differ_by_unit_dims(expanded: Value, collapsed: Value) -> bool:
    """Of a reshape's two tensors.

    Their types are enough to tell, even where dynamic: each collapsed dim other than 1 needs such a dim in its
    group, so with equally many on both sides, no group has two.
    """
    return dropped_dims(expanded.shape, collapsed.shape) is not None


def _print(shape: Shape) -> str:
    return f"[{', '.join(map(print_size, shape))}]"


@PATTERNS.pattern(ExpandShape, fed_by=ExtractSlice)
def expand_of_rank_reducing_extract(op: ExpandShape, rewriter: Rewriter) -> Outcome:
    """expand_shape(extract_slice(x)) -> extract_slice(x), when the expand restores the dims that the slice drops."""
    extract = op.src.producer(ExtractSlice)
    if extract is None:
        return None
    if op.result.shape != extract.static_sizes:
        return Skip(
            f"the expand gives shape {_print(op.result.shape)}, "
            f"but the slice at {{}} has sizes {_print(extract.static_sizes)}",
            extract,
        )
    if op.result.tensor_type.encoding is not extract.source.tensor_type.encoding:
        return Skip("the source of the slice at {} has another encoding", extract)
    return ExtractSlice.of(extract.source, extract.slice._replace(dropped=()))


@PATTERNS.pattern(CollapseShape, fed_by=ExtractSlice)
def unit_collapse_of_extract(op: CollapseShape, rewriter: Rewriter) -> Outcome:
    """collapse_shape(extract_slice(x)) -> extract_slice(x), when the collapse only drops unit dims."""
    extract = op.src.producer(ExtractSlice)
    if extract is None:
        return None
    if not _differ_by_unit_dims(op.src, op.result):
        return Skip("the collapse merges dims whose static size is not 1")
    if not op.src.has_one_use:
        return Skip("the slice at {} has other users, so it would be read twice", extract)
    return ExtractSlice.of(extract.source, extract.slice, op.result.type)


@PATTERNS.pattern(InsertLike, fed_by=CollapseShape)
def rank_expanding_insert_of_collapse(op: InsertLike, rewriter: Rewriter) -> Outcome:
    """insert_slice(collapse_shape(x), dest) -> insert_slice(x, dest), when the insert restores the collapsed dims."""
    collapse = op.source.producer(CollapseShape)
    if collapse is None:
        return None
    if collapse.src.shape != op.static_sizes:
        return Skip(
            f"the slice has sizes {_print(op.static_sizes)}, "
            f"but the collapse at {{}} starts from shape {_print(collapse.src.shape)}",
            collapse,
        )
    if collapse.src.type is not RankedTensorType(op.static_sizes, op.dest.tensor_type.element):
        return Skip("the source of the collapse at {} has an encoding", collapse)
    return op.of(collapse.src, op.dest, op.slice)


@PATTERNS.pattern(InsertLike, fed_by=ExpandShape)
def insert_of_unit_expand(op: InsertLike, rewriter: Rewriter) -> Outcome:
    """insert_slice(expand_shape(x), dest) -> insert_slice(x, dest), when the expand only adds unit dims."""
    expand = op.source.producer(ExpandShape)
    if expand is None:
        return None
    if not _differ_by_unit_dims(expand.result, expand.src):
        return Skip("the expand at {} splits a dim into several whose static size is not 1", expand)
    rewriter.set_operand(op, 0, expand.src)
    return CHANGED
