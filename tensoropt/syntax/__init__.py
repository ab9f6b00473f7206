"""MLIR text: the reader and the printer."""
