"""Turns loads and stores into simpler ones, given their masks, their indices or a cast of their base."""

from __future__ import annotations

from tensoropt.dialects.memref.ops import Cast
from tensoropt.dialects.memref.utils.casts import skip_casts
from tensoropt.dialects.vector.ops import (
    CompressStore,
    ConstantMask,
    CreateMask,
    ExpandLoad,
    Gather,
    Load,
    MaskedLoad,
    MaskedStore,
    Scatter,
    Step,
    Store,
    Transfer,
)
from tensoropt.dialects.vector.ops.constraints import vector_type
from tensoropt.dialects.vector.ops.memory import MaskedRead, MaskedWrite, Unmasked, has_fitting_stride
from tensoropt.dialects.vector.utils.elements import dense_constant
from tensoropt.dialects.vector.utils.masks import is_all_false, is_all_true
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import MemRefType
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

_MASK_MAKERS = (ConstantLike, ConstantMask, CreateMask)


@fold((Unmasked, MaskedLoad, MaskedStore, Transfer), fed_by=Cast)
def vector_access_of_cast(op: Unmasked | MaskedLoad | MaskedStore | Transfer) -> Folded:
    """load(memref.cast(m)) -> load(m), and likewise for stores and transfers."""
    if not isinstance(op, Unmasked):
        return skip_casts(op)
    place, vector = op.operands.index(op.base), vector_type(op.vector)
    return skip_casts(op, admits=lambda types: has_fitting_stride(types[place], vector))


@canonicalization((MaskedRead, MaskedWrite), fed_by=_MASK_MAKERS)
def access_under_false_mask(op: MaskedRead | MaskedWrite, rewriter: Rewriter) -> Outcome:
    """maskedload(m, all false, pass_thru) -> pass_thru; a store under such a mask goes."""
    if not is_all_false(op.mask):
        return None
    return op.pass_thru if isinstance(op, MaskedRead) else [op.base] * len(op.results)


@canonicalization((MaskedLoad, ExpandLoad, MaskedStore, CompressStore), fed_by=_MASK_MAKERS)
def access_under_true_mask(op: MaskedRead | MaskedWrite, rewriter: Rewriter) -> Outcome:
    """maskedload(m, all true) -> load(m), and likewise for expandload, maskedstore and compressstore."""
    if not is_all_true(op.mask):
        return None
    base, vector = op.base.memref_type, vector_type(op.vector)
    if base.rank < vector.rank or not has_fitting_stride(base, vector):
        return Skip("a plain load or store cannot have such a memref")
    if isinstance(op, MaskedRead):
        return Load.build([op.base, op.start], [vector])
    return Store.build([op.vector, op.base, op.start])


def _counts_from_zero(indices: Value) -> bool:
    type_, dense = vector_type(indices), dense_constant(indices)
    if type_.rank != 1 or type_.scalable_dims:
        return False
    if dense is None:
        return indices.producer(Step) is not None
    elements = map(dense.element, range(type_.element_count))
    return all(isinstance(it, IntegerAttr) and it.signed == number for number, it in enumerate(elements))


@canonicalization((Gather, Scatter), fed_by=(ConstantLike, Step), when=lambda op: isinstance(op.base.type, MemRefType))
def contiguous_gather_or_scatter(op: Gather | Scatter, rewriter: Rewriter) -> Outcome:
    """gather(m)[0, 1, 2] -> maskedload(m), and scatter(m)[0, 1, 2] -> maskedstore(m)"""
    if (op.results and isinstance(op, Scatter)) or not _counts_from_zero(op.indices):
        return None
    if isinstance(op, Scatter):
        return MaskedStore.build([op.base, op.start, op.mask, op.vector])
    if op.masking_op:
        return Skip("a maskedload cannot stand in a vector.mask")
    return MaskedLoad.build([op.base, op.start, op.mask, op.pass_thru], op.result_types)
