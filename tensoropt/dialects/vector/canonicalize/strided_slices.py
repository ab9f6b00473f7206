"""Simplifies `vector.extract_strided_slice` and `vector.insert_strided_slice`."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.signs import is_non_negative
from tensoropt.dialects.arith.ops import Constant, MaxSI, SubI
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.vector.ops import (
    Broadcast,
    ConstantMask,
    CreateMask,
    Extract,
    ExtractStridedSlice,
    InsertStridedSlice,
    ShapeCast,
)
from tensoropt.dialects.vector.ops.constraints import UNIT_DIM, dims_of, vector_type
from tensoropt.dialects.vector.utils.elements import (
    box_positions,
    common_splat_source,
    dense_constant,
    is_too_large_to_copy,
    overwritten,
    picked,
)
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import Slice


@fold((ExtractStridedSlice, InsertStridedSlice), when=lambda op: op.operand_types[0] is op.result.type)
def whole_strided_slice(op: ExtractStridedSlice | InsertStridedSlice) -> Folded:
    """extract_strided_slice(x) -> x and insert_strided_slice(x, y) -> x, for a slice that is the whole."""
    return op.operands[0]


@fold(ExtractStridedSlice, fed_by=InsertStridedSlice)
def strided_slice_through_inserts(op: ExtractStridedSlice) -> Folded:
    """extract_strided_slice(insert_strided_slice(y, x)[o])[p] -> extract_strided_slice(y)[p - o]

    It looks past inserts elsewhere.
    """
    source, wanted = op.source, Slice.of(op.all_offsets, op.result.shape)
    while (insert := source.producer(InsertStridedSlice)) and len(insert.value_to_store.shape) == len(source.shape):
        if not wanted.is_disjoint_from(Slice.of(insert.offsets, insert.all_sizes)):
            offsets = [*map(int.__sub__, op.all_offsets, insert.offsets)]
            count, shape = len(op.offsets), insert.value_to_store.shape
            if not Slice.of(offsets, op.result.shape).in_bounds(shape) or shape[count:] != source.shape[count:]:
                return Skip("the insert at {} writes only some of its elements", insert)
            op.update(source=insert.value_to_store, offsets=offsets[:count])
            return CHANGED
        source = insert.dest
    return None


@fold(ExtractStridedSlice, fed_by=ConstantLike)
def strided_slice_of_constant(op: ExtractStridedSlice) -> Folded:
    """extract_strided_slice(constant) -> constant"""
    dense, result = dense_constant(op.source), vector_type(op.result)
    if dense is None or dense.is_splat:
        return dense and dense.reshaped(result)
    return picked(dense, box_positions(op.all_offsets, result.shape, op.source.shape), result)


def _less_offset(size: Value, offset: int, rewriter: Rewriter) -> Value:
    """A mask takes any negative size as 0, and one near the least index would wrap around to a large one."""
    if offset and not is_non_negative(size):
        size = rewriter.insert(MaxSI.of(size, index_value(rewriter, 0))).result
    return rewriter.insert(SubI.of(size, index_value(rewriter, offset))).result


@canonicalization(ExtractStridedSlice, fed_by=CreateMask)
def strided_slice_of_create_mask(op: ExtractStridedSlice, rewriter: Rewriter) -> Outcome:
    """extract_strided_slice(create_mask(n))[o] -> create_mask(max(n, 0) - o)"""
    mask = op.source.producer(CreateMask)
    if mask is None:
        return None
    pairs = zip(mask.sizes, op.offsets, strict=False)
    sizes = [_less_offset(size, offset, rewriter) for size, offset in pairs]
    return CreateMask.of([*sizes, *mask.sizes[len(sizes) :]], op.result.type)


@canonicalization(ExtractStridedSlice, fed_by=ConstantMask)
def strided_slice_of_constant_mask(op: ExtractStridedSlice, rewriter: Rewriter) -> Outcome:
    """extract_strided_slice(constant_mask [n])[o] -> constant_mask [n - o]"""
    mask = op.source.producer(ConstantMask)
    if mask is None:
        return None
    triples = zip(mask.mask_dim_sizes, op.all_offsets, op.result.shape, strict=True)
    return ConstantMask.of([min(max(bound - offset, 0), size) for bound, offset, size in triples], op.result.type)


@canonicalization(ExtractStridedSlice, fed_by=Broadcast)
def strided_slice_of_broadcast(op: ExtractStridedSlice, rewriter: Rewriter) -> Outcome:
    """extract_strided_slice(broadcast(x)) -> broadcast(extract_strided_slice(x)), or broadcast(x)"""
    broadcast = op.source.producer(Broadcast)
    if broadcast is None:
        return None
    source, dims = broadcast.source, dims_of(broadcast.source.type)
    added = len(op.result.shape) - len(dims)
    offsets = [0 if dim == UNIT_DIM else it for dim, it in zip(dims, op.offsets[added:], strict=False)]
    sizes = [1 if dim == UNIT_DIM else it for dim, it in zip(dims, op.sizes[added:], strict=False)]
    if any(size != dim.size for size, dim in zip(sizes, dims, strict=False)):
        source = rewriter.insert(ExtractStridedSlice.of(source, offsets, sizes)).result
    return Broadcast.of(source, op.result.type)


@canonicalization(ExtractStridedSlice, when=lambda op: not op.source.type.scalable_dims)
def contiguous_strided_slice(op: ExtractStridedSlice, rewriter: Rewriter) -> Outcome:
    """extract_strided_slice(x)[i][1] -> shape_cast(extract(x)[i]), where it takes all of the last dims"""
    sizes, shape = op.sizes, op.source.shape
    count = max([dim + 1 for dim, size in enumerate(sizes) if size != shape[dim]], default=0)
    if count in (0, len(shape)) or set(sizes[:count]) != {1}:
        return None
    while count < len(sizes) - 1 and sizes[count] == 1:
        count += 1
    return ShapeCast.of(rewriter.insert(Extract.of(op.source, op.offsets[:count])).result, op.result.type)


@canonicalization(InsertStridedSlice, fed_by=Broadcast)
def strided_insert_of_same_splat(op: InsertStridedSlice, rewriter: Rewriter) -> Outcome:
    """insert_strided_slice(broadcast(a), broadcast(a)) -> broadcast(a), for a scalar"""
    return common_splat_source(op.value_to_store, op.dest) and op.dest


@canonicalization(InsertStridedSlice, fed_by=ExtractStridedSlice)
def strided_insert_of_own_slice(op: InsertStridedSlice, rewriter: Rewriter) -> Outcome:
    """insert_strided_slice(extract_strided_slice(x)[o], x)[o] -> x"""
    extract = op.value_to_store.producer(ExtractStridedSlice)
    return op.dest if extract and extract.source is op.dest and extract.offsets == op.offsets else None


@canonicalization(InsertStridedSlice, fed_by=ConstantLike, when=lambda op: not op.dest.type.scalable_dims)
def strided_insert_of_constants(op: InsertStridedSlice, rewriter: Rewriter) -> Outcome:
    """insert_strided_slice(constant, constant) -> constant"""
    part, whole = dense_constant(op.value_to_store), dense_constant(op.dest)
    if part is None or whole is None:
        return None
    if is_too_large_to_copy(op.dest):
        return Skip("the new constant would be large")
    return Constant.of(overwritten(whole, box_positions(op.offsets, op.all_sizes, op.dest.shape), part))
