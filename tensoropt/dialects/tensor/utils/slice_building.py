"""Index arithmetic for the rewrites that build one slice op out of two."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import AffineArithmetic
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops.slices import ExtractSlice, InsertLike, InsertSlice, ParallelInsertSlice
from tensoropt.dialects.tensor.utils.building import as_size, cast_to
from tensoropt.ir.builtin.types import DYNAMIC, Shape
from tensoropt.ir.values import Value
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


def extract_part(source: Value, slice_: Slice, rewriter: Rewriter) -> Value:
    """A new `extract_slice`, which verifies whatever its entries are."""
    return rewriter.insert(ExtractSlice.of(source, with_valid_entries(slice_, source.shape, rewriter))).result


def insert_part(source: Value, dest: Value, slice_: Slice, rewriter: Rewriter) -> Value:
    """A new `insert_slice`, likewise. The source is cast to the slice's shape."""
    slice_ = with_valid_entries(slice_, dest.shape, rewriter)
    source = cast_to(source.tensor_type.with_shape(slice_.shape), source, rewriter)
    return rewriter.insert(InsertSlice.of(source, dest, slice_)).result


def with_valid_entries(slice_: Slice, shape: Shape, rewriter: Rewriter) -> Slice:
    """The slice, with operands for the static entries that would not verify."""
    sizes = tuple([as_size(size, rewriter) for size in slice_.sizes])
    return verifiable(slice_._replace(sizes=sizes), shape, rewriter)
