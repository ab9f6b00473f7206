"""Index arithmetic for the rewrites that build one slice op out of two."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import AffineArithmetic
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops.slices import InsertLike, ParallelInsertSlice
from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.arithmetic import STATIC
from tensoropt.shapes.slices import Slice


def before_insert(op: InsertLike, rewriter: Rewriter) -> Rewriter:
    """Positioned for the ops that compute an insert's operands: an `in_parallel` region may hold inserts alone."""
    parent = op.parent if isinstance(op, ParallelInsertSlice) else None
    return rewriter.before(parent or op)


def compose_slices(outer: Slice, inner: Slice, shape: Shape, rewriter: Rewriter) -> Slice | None:
    """`outer.compose(inner)`, as a slice of that shape. None, with nothing inserted, if plainly out of bounds."""
    known = outer.compose(inner, STATIC)
    if not known.in_bounds(shape):
        return None
    if DYNAMIC not in known.offsets + known.strides:
        return known
    return verifiable(outer.compose(inner, AffineArithmetic(rewriter)), shape, rewriter)


def verifiable(slice_: Slice, shape: Shape, rewriter: Rewriter) -> Slice:
    """The slice, with its offsets as operands if static ones would not verify.

    Symbols may cancel in affine arithmetic and leave a number that is out of bounds, in code that never runs.
    """
    if slice_.in_bounds(shape):
        return slice_
    return slice_._replace(offsets=tuple([index_value(rewriter, offset) for offset in slice_.offsets]))
