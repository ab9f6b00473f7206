"""`--fold-tensor-subset-ops`: the tensor dialect's pattern, and those that fold a slice into a transfer."""

from __future__ import annotations

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops import ExtractSlice, InsertSlice
from tensoropt.dialects.tensor.transforms import subset_ops
from tensoropt.dialects.vector.ops import Mask, Transfer, TransferRead, TransferWrite, Yield
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.operation import OperandGroup
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, OrderedPatterns, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.arithmetic import S0, S1, S2
from tensoropt.shapes.slices import Slice

INTO_TRANSFERS = PatternSet()


def _refusal(transfer: Transfer, slice_: Slice) -> Skip | None:
    if transfer.mask or not transfer.is_in_bounds:
        return Skip("the transfer at {} has a mask, or may reach past the slice", transfer)
    return None if slice_.has_unit_strides else Skip("a stride is not known to be 1")


def _in_whole(transfer: Transfer, slice_: Slice, rewriter: Rewriter) -> tuple[list[Value], AffineMap]:
    """Its indices and its map, for the tensor of which its base is that slice."""
    inner = dict(zip(slice_.kept_dims, transfer.indices, strict=True))
    indices = [
        index_value(rewriter, apply_folded(rewriter, S0 + S1 * S2, [offset, inner.get(dim, 0), stride]))
        for dim, (offset, stride) in enumerate(zip(slice_.offsets, slice_.strides, strict=True))
    ]
    return indices, AffineMap(slice_.rank, 0, transfer.permutation_map.apply([*map(DimExpr, slice_.kept_dims)]))


@INTO_TRANSFERS.pattern(TransferRead, fed_by=ExtractSlice)
def transfer_read_of_slice(op: TransferRead, rewriter: Rewriter) -> Outcome:
    """transfer_read(extract_slice(t)[o])[i] -> transfer_read(t)[o + i]"""
    extract = op.base.producer(ExtractSlice)
    if extract is None:
        return None
    if refusal := _refusal(op, extract.slice):
        return refusal
    masking = op.masking_op
    indices, map_ = _in_whole(op, extract.slice, rewriter.before(masking or op))
    operands: list[OperandGroup] = [extract.source, indices, op.padding, None]
    read = TransferRead.build(operands, op.result_types, permutation_map=map_, in_bounds=op.in_bounds)
    if masking is None:
        return read
    body = Region(Block([], [read, Yield.build([read.results])]))
    masked = rewriter.insert(Mask.build([masking.mask, masking.passthru], op.result_types, regions=[body]))
    rewriter.replace(masking, masked.results)
    return CHANGED


@INTO_TRANSFERS.pattern(InsertSlice, fed_by=TransferWrite)
def insert_of_transfer_write(op: InsertSlice, rewriter: Rewriter) -> Outcome:
    """insert_slice(transfer_write(v, t)[i], d)[o] -> transfer_write(v, d)[o + i], where v covers t"""
    write = op.source.producer(TransferWrite)
    if write is None:
        return None
    if refusal := _refusal(write, op.slice):
        return refusal
    if write.vector_type.shape != write.base.shape:
        return Skip("the write at {} may leave some of its tensor visible", write)
    indices, map_ = _in_whole(write, op.slice, rewriter)
    operands: list[OperandGroup] = [write.value_to_store, op.dest, indices, None]
    return TransferWrite.build(operands, op.result_types, permutation_map=map_, in_bounds=write.in_bounds)


PATTERNS = OrderedPatterns(*INTO_TRANSFERS.rewrites, *subset_ops.PATTERNS.rewrites)
