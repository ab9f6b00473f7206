"""`--fold-constant-extract-slice`. It is no canonicalization, because it may add data to the module."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import Constant
from tensoropt.dialects.tensor.ops.slices import ExtractSlice
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()

_MAX_ELEMENTS = 1024  # mlir-opt's limit.


@PATTERNS.pattern(ExtractSlice, fed_by=ConstantLike)
def extract_slice_of_constant(op: ExtractSlice, rewriter: Rewriter) -> Outcome:
    """extract_slice(dense<[a, b, c]>)[1][2][1] -> dense<[b, c]>, for a small static slice that is the one user."""
    constant, type_ = op.source.constant, op.result.tensor_type
    if not isinstance(constant, DenseElementsAttr) or constant.is_splat:
        return None
    if not op.is_static:
        return Skip("an offset, size or stride is not static")
    if not op.source.has_one_use:
        return Skip("the constant has other users")
    if type_.element_count > _MAX_ELEMENTS:
        return Skip(f"the slice has more than {_MAX_ELEMENTS} elements")
    positions = [0] if type_.element_count else []
    for extent, offset, size, stride in zip(
        op.source.shape, op.static_offsets, op.static_sizes, op.static_strides, strict=True
    ):
        if positions and not 0 <= offset + (size - 1) * stride < extent:
            return Skip("the slice is out of bounds")
        positions = [outer * extent + offset + step * stride for outer in positions for step in range(size)]
    return Constant.of(DenseElementsAttr.of(map(constant.element, positions), type_))
