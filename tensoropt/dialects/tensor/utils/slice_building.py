"""Index arithmetic for the rewrites that build one slice op out of two."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops.slices import InsertLike, ParallelInsertSlice
from tensoropt.ir.affine.expressions import SymbolExpr
from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.indices import Index, known_int
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import Slice, wrap_index


def before_insert(op: InsertLike, rewriter: Rewriter) -> Rewriter:
    """Positioned for the ops that compute an insert's operands: an `in_parallel` region may hold inserts alone."""
    parent = op.parent if isinstance(op, ParallelInsertSlice) else None
    return rewriter.before(parent or op)


def compose_slices(outer: Slice, inner: Slice, shape: Shape, rewriter: Rewriter) -> Slice | None:
    """`outer.compose(inner)`, as a slice of that shape. None, with nothing inserted, if plainly out of bounds."""
    known = outer.compose(inner, _known_multiply_add)
    if not known.in_bounds(shape):
        return None
    if DYNAMIC not in known.offsets + known.strides:
        return known

    def multiply_add(*operands: Index) -> Index:
        product = SymbolExpr(0) * SymbolExpr(1)
        return apply_folded(rewriter, product + SymbolExpr(2) if len(operands) == 3 else product, operands)

    return verifiable(outer.compose(inner, multiply_add), shape, rewriter)


def _known_multiply_add(first: Index, second: Index, addend: Index = 0) -> int:
    """DYNAMIC where an operand is unknown."""
    a, b, c = known_int(first), known_int(second), known_int(addend)
    return DYNAMIC if a is None or b is None or c is None else wrap_index(a * b + c)


def verifiable(slice_: Slice, shape: Shape, rewriter: Rewriter) -> Slice:
    """The slice, with its offsets as operands if static ones would not verify.

    Symbols may cancel in affine arithmetic and leave a number that is out of bounds, in code that never runs.
    """
    if slice_.in_bounds(shape):
        return slice_
    return slice_._replace(offsets=tuple([index_value(rewriter, offset) for offset in slice_.offsets]))
