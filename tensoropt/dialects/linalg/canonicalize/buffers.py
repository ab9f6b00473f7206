"""Folds the casts of memrefs into linalg ops."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Broadcast, Map, Reduce, Softmax, Structured, Transpose
from tensoropt.dialects.memref.ops import Cast
from tensoropt.dialects.memref.utils.casts import skip_casts
from tensoropt.ir.builtin.types import (
    have_compatible_shapes,
)
from tensoropt.rewrite.patterns import Folded, fold


@fold(Structured, fed_by=Cast, when=lambda op: not isinstance(op, Map | Reduce | Transpose | Broadcast))
def structured_op_of_memref_cast(op: Structured) -> Folded:
    """op(cast(m)) -> op(m), for a ranked m, and any op but map, reduce, transpose and broadcast."""
    return skip_casts(op, admits=op.admits)


@fold(Softmax, fed_by=Cast)
def softmax_of_memref_cast(op: Softmax) -> Folded:
    """softmax(cast(m)) -> softmax(m), for a ranked m."""
    return skip_casts(op, admits=lambda types: have_compatible_shapes(*types))
