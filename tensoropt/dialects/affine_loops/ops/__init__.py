"""The affine dialect's ops other than those on indices."""

from tensoropt.dialects.affine_loops.ops.accesses import (
    Access,
    DmaStart,
    DmaWait,
    Load,
    Prefetch,
    Store,
    VectorLoad,
    VectorStore,
)
from tensoropt.dialects.affine_loops.ops.control import For, If, Parallel, Yield

__all__ = [
    "Access",
    "DmaStart",
    "DmaWait",
    "For",
    "If",
    "Load",
    "Parallel",
    "Prefetch",
    "Store",
    "VectorLoad",
    "VectorStore",
    "Yield",
]
