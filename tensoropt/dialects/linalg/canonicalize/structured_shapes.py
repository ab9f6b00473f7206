"""The sizes of a structured op's results, in terms of its inputs where those decide them."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Structured
from tensoropt.dialects.tensor.utils.building import dim_value, mixed_sizes
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index
from tensoropt.rewrite.result_shapes import reify_result_shapes
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.loops import loop_sources


@reify_result_shapes.register
def structured_result_shapes(op: Structured, rewriter: Rewriter) -> list[list[Index]] | None:
    if not op.has_tensors:
        return None
    maps, first_output = op.indexing_maps, len(op.inputs)
    # Those that stay unused still decide the order of the constants.
    sizes = [mixed_sizes(rewriter, it) if shape else [] for it, shape in zip(op.operands, op.shapes, strict=True)]

    def size_of(output: int, dim: int) -> Index:
        if op.shapes[output][dim] != DYNAMIC:
            return op.shapes[output][dim]
        # Any other expression says which elements are written, not how many there are.
        if isinstance(loop := maps[output].results[dim], DimExpr):
            source, source_dim = loop_sources(maps)[loop.position]
            if source < first_output:
                return index_value(rewriter, apply_folded(rewriter, AffineMap.identity(1), [sizes[source][source_dim]]))
        return dim_value(rewriter, op.operands[output], dim)

    outputs = range(first_output, len(op.operands))
    return [[size_of(output, dim) for dim in range(len(op.shapes[output]))] for output in outputs]
