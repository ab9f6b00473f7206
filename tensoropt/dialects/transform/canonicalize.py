"""The transform dialect's folds."""

from __future__ import annotations

from tensoropt.dialects.transform.ops.handles import Cast, MergeHandles
from tensoropt.rewrite.patterns import Folded, fold


@fold(Cast, when=lambda op: op.operand_types == op.result_types)
def identity_handle_cast(op: Cast) -> Folded:
    """cast(h : T to T) -> h"""
    return op.input


@fold(MergeHandles, when=lambda op: len(op.handles) == 1 and not op.deduplicate)
def merge_of_one_handle(op: MergeHandles) -> Folded:
    """merge_handles(h) -> h"""
    return op.handles[0]
