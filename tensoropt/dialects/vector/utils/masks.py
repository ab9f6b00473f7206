"""What is known of a mask before the program runs."""

from __future__ import annotations

from tensoropt.dialects.arith.utils.constants import uniform_bits
from tensoropt.dialects.vector.ops import ConstantMask, CreateMask
from tensoropt.ir.values import Value


def is_all_true(mask: Value) -> bool:
    constant = mask.producer(ConstantMask)
    return constant.mask_dim_sizes == (mask.shape or (1,)) if constant else uniform_bits(mask) == 1


def is_all_false(mask: Value) -> bool:
    if constant := mask.producer(ConstantMask):
        return not any(constant.mask_dim_sizes)
    if created := mask.producer(CreateMask):
        return any((size := it.constant_int) is not None and size <= 0 for it in created.sizes)
    return uniform_bits(mask) == 0
