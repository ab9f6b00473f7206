"""The linalg dialect's ops."""

from tensoropt.dialects.linalg.ops.aggregates import (
    Softmax,
    WinogradFilterTransform,
    WinogradInputTransform,
    WinogradOutputTransform,
)
from tensoropt.dialects.linalg.ops.bodies import Named
from tensoropt.dialects.linalg.ops.contractions import (
    BatchMatmul,
    BatchReduceMatmul,
    Contract,
    Contraction,
    Matmul,
    MatmulLike,
)
from tensoropt.dialects.linalg.ops.generic import Broadcast, Generic, Map, Reduce, Transpose
from tensoropt.dialects.linalg.ops.named import Convolution, Copy, Elementwise, Fill, FillRng2D, Pointwise, Tabulated
from tensoropt.dialects.linalg.ops.relayout import Pack, Relayout, UnPack
from tensoropt.dialects.linalg.ops.structured import Index, Structured, Yield

__all__ = [
    "BatchMatmul",
    "BatchReduceMatmul",
    "Broadcast",
    "Contract",
    "Contraction",
    "Convolution",
    "Copy",
    "Elementwise",
    "Fill",
    "FillRng2D",
    "Generic",
    "Index",
    "Map",
    "Matmul",
    "MatmulLike",
    "Named",
    "Pack",
    "Pointwise",
    "Reduce",
    "Relayout",
    "Softmax",
    "Structured",
    "Tabulated",
    "Transpose",
    "UnPack",
    "WinogradFilterTransform",
    "WinogradInputTransform",
    "WinogradOutputTransform",
    "Yield",
]
