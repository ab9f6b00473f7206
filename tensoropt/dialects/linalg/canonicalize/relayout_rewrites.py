"""Registers the rewrites of the ops that move or repeat elements: fill, copy, transpose, broadcast, pack, unpack."""

from tensoropt.dialects.linalg.canonicalize import data_movement, fills, packing, pad_into_fill, relayout_shapes

__all__ = ["data_movement", "fills", "packing", "pad_into_fill", "relayout_shapes"]
