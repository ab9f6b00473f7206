"""The sizes of the linalg ops' results, in terms of their inputs where those decide them."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Relayout, Softmax, Structured
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType
from tensoropt.ir.indices import Index
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import dim_value, mixed_size, mixed_sizes, result_shapes
from tensoropt.shapes.loops import loop_sources


@result_shapes.register
def _structured_shapes(op: Structured, rewriter: Rewriter) -> list[list[Index]] | None:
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


@result_shapes.register
def _relayout_shape(op: Relayout, rewriter: Rewriter) -> list[list[Index]]:
    return [mixed_sizes(rewriter, op.dest)]


@result_shapes.register
def _softmax_shape(op: Softmax, rewriter: Rewriter) -> list[list[Index]] | None:
    if not op.results:
        return None
    sized = op.input if isinstance(op.input.type, RankedTensorType) else op.output
    sizes = enumerate(op.output.shape)
    return [
        [index_value(rewriter, mixed_size(rewriter, sized, dim)) if size == DYNAMIC else size for dim, size in sizes]
    ]
