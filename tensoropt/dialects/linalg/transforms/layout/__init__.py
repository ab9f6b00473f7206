"""Puts tensors into tiled layouts, moves packs and slices past other ops, and takes packs apart again.

`sets` groups the patterns into passes. The functions of `packing` and `lowering` work on one op, outside any pattern.
"""
