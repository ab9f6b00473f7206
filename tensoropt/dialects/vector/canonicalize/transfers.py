"""Forwards written vectors to their reads, drops writes that change nothing, and proves transfers in bounds."""

from __future__ import annotations

from collections.abc import Iterator

from tensoropt.dialects.tensor.ops import Cast, ExtractSlice, InsertSlice
from tensoropt.dialects.tensor.utils.building import uncast
from tensoropt.dialects.vector.ops import Broadcast, ConstantMask, Transfer, TransferRead, TransferWrite, Transpose
from tensoropt.dialects.vector.ops.constraints import dims_of, vector_of
from tensoropt.dialects.vector.utils.elements import dense_constant
from tensoropt.dialects.vector.utils.masks import is_all_true
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import are_equal
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

_MOST_WRITES = 512  # How far back to look from one transfer, so that a long chain of writes takes linear time.


def _earlier_writes(op: Transfer) -> Iterator[TransferWrite]:
    """Those that lead to its base, the latest first."""
    for _ in range(_MOST_WRITES):
        if (write := op.base.producer(TransferWrite)) is None:
            return
        yield (op := write)


def _are_disjoint(first: Transfer, second: Transfer) -> bool:
    """Whether their constant indices keep them apart.

    mlir-opt takes each vector to run along the last dims. To give its output wherever that is right, they must be
    apart both in that view and in fact.
    """
    if first.vector_type is not second.vector_type:
        return False
    is_apart = seems_apart = False
    added = len(first.indices) - len(first.base_dims)
    for dim, (mine, theirs) in enumerate(zip(first.indices, second.indices, strict=True)):
        if (
            mine is not theirs
            and (start := mine.constant_int) is not None
            and (other := theirs.constant_int) is not None
        ):
            is_apart |= start + first.extents[dim] <= other or other + second.extents[dim] <= start
            seems_apart |= abs(start - other) >= (1 if dim < added else first.vector_type.shape[dim - added])
    return is_apart and seems_apart


def _covers_base(op: Transfer) -> bool:
    """Whether, but for a mask, it touches every element of the base."""
    is_fixed = not op.vector_type.scalable_dims and len(op.base_dims) == op.vector_type.rank
    return is_fixed and op.slice.covers(op.base.shape)


def _reads_padding_everywhere(read: TransferRead, write: TransferWrite) -> bool:
    """Whether the lanes that the read masks off get what was written to the others."""
    splat = dense_constant(write.value_to_store)
    is_padding = splat is not None and splat.is_splat and splat.splat_value is read.padding.constant
    return is_padding and read.mask is not None and write.mask in (None, read.mask)


@fold(TransferRead, fed_by=TransferWrite)
def read_after_write(op: TransferRead) -> Folded:
    """transfer_read(transfer_write(v, t)[i])[i] -> v, also past writes elsewhere"""
    for write in _earlier_writes(op):
        if write.is_in_bounds and write.has_same_slice(op):
            is_masked = write.mask or op.active_mask
            if not is_masked or (not op.masking_op and _reads_padding_everywhere(op, write)):
                return write.value_to_store
        if not _are_disjoint(write, op):
            return Skip("the write at {} may give some of its elements, but not all", write)
    return None


@fold(TransferWrite, fed_by=TransferRead, when=lambda op: op.is_on_tensor and op.base_dims)
def write_of_whole_read(op: TransferWrite) -> Folded:
    """transfer_write(transfer_read(t), u) -> t, where both cover their tensors"""
    read = op.value_to_store.producer(TransferRead)
    if read is None or read.base.type is not op.base.type:
        return None
    if not all(it.has_minor_identity_map and it.is_in_bounds and _covers_base(it) for it in (read, op)):
        return None
    if read.mask or op.active_mask:
        return Skip("a mask may leave elements out")
    return read.base if op.vector_type.shape == op.base.shape else None


@fold(TransferWrite, fed_by=TransferRead, when=lambda op: op.is_on_tensor and not op.mask)
def write_after_read(op: TransferWrite) -> Folded:
    """transfer_write(transfer_read(t)[i], t)[i] -> t"""
    read = op.value_to_store.producer(TransferRead)
    return op.base if read and read.base is op.base and read.has_same_slice(op) and not read.mask else None


@fold(Transfer, when=lambda op: not op.is_in_bounds)
def transfer_in_bounds(op: Transfer) -> Folded:
    """transfer_read(t : tensor<8xf32>)[%c4] : vector<4xf32> -> the same with in_bounds = [true]; likewise a write."""
    in_bounds = list(op.in_bounds)
    for place, (base_dim, dim) in enumerate(zip(op.base_dims, dims_of(op.vector_type), strict=False)):
        if base_dim is not None and not dim.is_scalable and (start := op.indices[base_dim].constant_int) is not None:
            size = op.base.shape[base_dim]
            in_bounds[place] |= size != DYNAMIC and start + dim.size <= size
    if all(holds for holds, base_dim in zip(in_bounds, op.base_dims, strict=True) if base_dim is not None):
        in_bounds = [True] * len(in_bounds)
    if tuple(in_bounds) == op.in_bounds:
        return None
    op.update(in_bounds=in_bounds)
    return CHANGED


@fold(Transfer, fed_by=(ConstantLike, ConstantMask), when=lambda op: op.mask)
def transfer_under_true_mask(op: Transfer) -> Folded:
    """transfer_read(t, all true) -> transfer_read(t), and likewise for a write."""
    if op.mask is None or not is_all_true(op.mask):
        return None
    op.update(mask=None)
    return CHANGED


@fold(TransferRead, fed_by=Cast)
def transfer_read_of_cast(op: TransferRead) -> Folded:
    """transfer_read(tensor.cast(t)) -> transfer_read(t), for a cast that only forgets static sizes."""
    if (source := uncast(op.base)) is op.base:
        return None
    op.update(base=source)
    return CHANGED


@canonicalization(TransferRead, fed_by=TransferWrite, when=lambda op: op.is_in_bounds and not op.mask)
def read_after_write_as_broadcast(op: TransferRead, rewriter: Rewriter) -> Outcome:
    """transfer_read(transfer_write(v, t)[i])[i] -> transpose(broadcast(v)), for the same elements in another layout"""
    write = op.base.producer(TransferWrite)
    if write is None or write.mask or not write.is_in_bounds or write.indices != op.indices:
        return None
    if not write.vector_type.element is op.vector_type.element is op.base.ranked_type.element:
        return None
    dims = dims_of(op.vector_type)
    read_dims = {base_dim: dim for base_dim, dim in zip(op.base_dims, dims, strict=False) if base_dim is not None}
    written_dims = dict(zip(write.base_dims, dims_of(write.vector_type), strict=False))
    if op.masking_op or write.extents != op.extents:
        return Skip("it does not read just the elements that the write at {} gives", write)
    if any(read_dims.get(base_dim) != dim for base_dim, dim in written_dims.items() if base_dim is not None):
        return None
    # The dims of the result, in the order that the broadcast has them.
    order = [place for place, base_dim in enumerate(op.base_dims) if base_dim not in written_dims]
    order += map(op.base_dims.index, write.base_dims)
    broadcast = Broadcast.of(
        write.value_to_store, vector_of([dims[place] for place in order], write.vector_type.element)
    )
    return Transpose.of(rewriter.insert(broadcast).result, [order.index(place) for place in range(len(order))])


@canonicalization(TransferWrite, fed_by=TransferWrite, when=lambda op: op.is_on_tensor)
def write_after_write(op: TransferWrite, rewriter: Rewriter) -> Outcome:
    """transfer_write(w, transfer_write(v, t)[i])[i] -> transfer_write(w, t)[i], also past writes elsewhere"""
    later = op
    for write in _earlier_writes(op):
        if write.has_same_slice(op) and write.mask is op.mask:
            if op.masking_op:
                return Skip("where the mask is false, the write at {} stays visible", write)
            rewriter.update(later, base=write.base)
            return CHANGED
        if not _are_disjoint(write, op) or not write.result or not write.result.has_one_use:
            break
        later = write
    return None


@canonicalization(InsertSlice, fed_by=ExtractSlice, owner=TransferWrite.name)
def write_into_destination_slice(op: InsertSlice, rewriter: Rewriter) -> Outcome:
    """insert_slice(extract_slice(transfer_write(v, t)), d)[o] ->
    insert_slice(transfer_write(v, extract_slice(d)[o]), d)[o]
    """
    extract = op.source.producer(ExtractSlice)
    write = extract.source.producer(TransferWrite) if extract else None
    if extract is None or write is None or not (op.source.has_one_use and extract.source.has_one_use):
        return None
    inner, outer = extract.slice, op.slice
    if write.mask or not _covers_base(write) or not len(write.base_dims) == len(op.source.shape) == inner.rank:
        return Skip("the write at {} may leave some of its tensor visible", write)
    is_corner = inner.has_zero_offsets and inner.has_unit_strides and outer.has_unit_strides
    if not is_corner or inner.rank != outer.rank or not all(map(are_equal, inner.sizes, outer.sizes)):
        return Skip("the slices differ in their sizes, or the one at {} is not the tensor's first corner", extract)
    part = rewriter.insert(ExtractSlice.of(op.dest, outer, op.source.type)).result
    new = TransferWrite.build(
        [write.value_to_store, part, write.indices, None],
        [part.type],
        permutation_map=write.permutation_map,
        in_bounds=[False] * inner.rank,
    )
    rewriter.update(op, source=rewriter.insert(new).results[0])
    return CHANGED
