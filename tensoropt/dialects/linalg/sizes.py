"""The sizes of the linalg ops' results, in terms of their inputs where those decide them."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.linalg.ops import Relayout, Softmax, Structured
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType
from tensoropt.ir.indices import Index
from tensoropt.rewrite.bounds import sizes_tied_to
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf
from tensoropt.rewrite.sizes import dim_value, mixed_size, mixed_sizes, result_shapes
from tensoropt.rewrite.speculation import have_equal_sizes, meets_preconditions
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


@sizes_tied_to.register
def _sizes_of_one_loop(op: Structured, size: DimOf) -> list[DimOf]:
    maps = op.indexing_maps
    loop = maps[len(op.inputs) + size.tensor.index].results[size.dim]
    sizes = [
        (DimOf(it, dim), index)
        for it, map_ in zip(op.operands, maps, strict=True)
        for dim, index in enumerate(map_.results)
    ]
    return [other for other, index in sizes if index is loop and isinstance(loop, DimExpr)]


@meets_preconditions.register
def _loop_sizes_agree(op: Structured) -> bool:
    """The verifier has checked the static ones."""
    if not op.has_dynamic_sizes:
        return True
    first: dict[int, DimOf] = {}
    pairs = []
    for operand, map_ in zip(op.operands, op.indexing_maps, strict=True):
        if map_.projected_dims is None:
            return False
        for dim, loop in enumerate(map_.projected_dims):
            pairs.append((first.setdefault(loop, DimOf(operand, dim)), DimOf(operand, dim)))
    return have_equal_sizes(pairs)
