"""What the affine ops say about sizes."""

from __future__ import annotations

from tensoropt.dialects.affine.ops import Apply
from tensoropt.rewrite.size_equality import Subexpression, Sum, index_definition


@index_definition.register
def _applied(op: Apply) -> Sum:
    dim_count = op.map.dim_count
    return [(1, Subexpression(op.map.results[0], op.operands[:dim_count], op.operands[dim_count:]))]
