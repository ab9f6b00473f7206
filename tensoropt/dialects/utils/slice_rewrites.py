"""Makes the constant operands of a slice static."""

from __future__ import annotations

from tensoropt.dialects.utils.slice_ops import OffsetsSizesAndStrides
from tensoropt.ir.indices import inline_constants
from tensoropt.rewrite.patterns import Skip
from tensoropt.shapes.slices import Slice

CONSTANTS_FIRST = Skip("it has constant operands, which must become static first")
_UNFIT_CONSTANTS = Skip("its constants are negative offsets or sizes, or strides that cannot be static")
OUT_OF_BOUNDS_WITHOUT_CAST = Skip("the slice would be out of bounds without the cast")


def with_static_constants(op: OffsetsSizesAndStrides, *, inlines_zero_strides: bool = True) -> Slice | Skip | None:
    """Its slice with the constants of one list made static. Each list stands or falls on its own turn."""
    old = op.slice
    if (offsets := inline_constants(old.offsets, least=0)) != old.offsets:
        new = old._replace(offsets=offsets)
    elif (sizes := inline_constants(old.sizes, least=0)) != old.sizes:
        new = old._replace(sizes=sizes)
    else:
        strides = inline_constants(old.strides)
        if not inlines_zero_strides:
            strides = tuple([stride or given for stride, given in zip(strides, old.strides, strict=True)])
        if strides == old.strides:
            return _UNFIT_CONSTANTS if op.has_constant_indices else None
        new = old._replace(strides=strides)
    return new if new.in_bounds(op.whole.shape) else Skip("with its constants, the slice is out of bounds")
