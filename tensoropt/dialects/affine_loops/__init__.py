"""The affine dialect's loops, conditionals and memory accesses.

Tensor programs use the dialect for its ops on indices alone, and do not load this package.
"""
