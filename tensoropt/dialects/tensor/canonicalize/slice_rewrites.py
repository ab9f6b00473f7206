"""Registers the folds, canonicalizations and result shapes of slices and pads."""

from tensoropt.dialects.tensor.canonicalize import pads, slice_folds, slice_operands

__all__ = ["pads", "slice_folds", "slice_operands"]
