"""Makes masks constant, and takes away a `vector.mask` that masks nothing."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import MulI, Select
from tensoropt.dialects.vector.ops import ConstantMask, CreateMask, Mask, VectorScale
from tensoropt.dialects.vector.ops.constraints import UNIT_DIM, VectorDim, dims_of, vector_type
from tensoropt.dialects.vector.utils.masks import is_all_false, is_all_true
from tensoropt.ir.builtin.attributes import FALSE, TRUE
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


@fold(ConstantMask, when=lambda op: is_all_true(op.result) or is_all_false(op.result))
def uniform_constant_mask(op: ConstantMask) -> Folded:
    """constant_mask [4] : vector<4xi1> -> all true, and constant_mask [0] -> all false"""
    return DenseElementsAttr.splat(TRUE if any(op.mask_dim_sizes) else FALSE, vector_type(op.result))


def _constant_size(size: Value, dim: VectorDim) -> int | None:
    """What a `constant_mask` has in its place. Along a scalable dim, that can only say none or all."""
    if (number := size.constant_int) is not None:
        return None if dim.is_scalable and number >= 0 else min(max(number, 0), dim.size)
    product = size.producer(MulI)
    multiple = 1 if size.producer(VectorScale) else product.vscale_multiple() if product else None
    # A multiple that is so large could wrap around.
    return dim.size if multiple is not None and dim.size <= multiple < 2**32 else None


@canonicalization(CreateMask, fed_by=(ConstantLike, VectorScale, MulI))
def create_mask_of_constants(op: CreateMask, rewriter: Rewriter) -> Outcome:
    """create_mask(%c2) -> constant_mask [2], and likewise for a multiple of vscale that covers its dim."""
    found = map(_constant_size, op.sizes, dims_of(op.result.type) or [UNIT_DIM])
    sizes = [size for size in found if size is not None]
    if len(sizes) < len(op.sizes):
        return Skip("a size is not known, or covers only a part of a scalable dim")
    return ConstantMask.of(sizes, op.result.type)


@fold(Mask, when=lambda op: op.results and not op.passthru)
def empty_mask(op: Mask) -> Folded:
    """mask(m) { yield x } -> x"""
    return None if op.masked_op else op.region.entry.terminator.operands


@fold(Mask, fed_by=(ConstantLike, ConstantMask))
def all_true_mask(op: Mask) -> Folded:
    """mask(all true) { op } -> op"""
    masked = op.masked_op
    if masked is None or op.block is None or not is_all_true(op.mask):
        return None
    masked.move_to(op.block, op)
    op.update(passthru=None)
    return CHANGED  # What is left is empty, and goes next.


@canonicalization(Mask, when=lambda op: op.passthru)
def empty_mask_with_passthru(op: Mask, rewriter: Rewriter) -> Outcome:
    """mask(m, passthru) { yield x } -> select(m, x, passthru)"""
    if op.masked_op or op.passthru is None:
        return None
    end = op.region.entry.terminator
    if end.operand_types != (op.passthru.type,) or dims_of(op.passthru.type) != dims_of(op.mask.type):
        return Skip("the mask does not have the shape of the result")
    return Select.of(op.mask, end.operands[0], op.passthru)
