"""The affine dialect."""

IS_PARTIAL = True
