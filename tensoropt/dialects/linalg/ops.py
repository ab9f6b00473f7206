"""The linalg dialect's ops."""

from tensoropt.dialects.linalg.aggregate_ops import (
    Softmax,
    WinogradFilterTransform,
    WinogradInputTransform,
    WinogradOutputTransform,
)
from tensoropt.dialects.linalg.bodies import Named
from tensoropt.dialects.linalg.contraction_ops import (
    BatchMatmul,
    BatchReduceMatmul,
    Contract,
    Contraction,
    Matmul,
    MatmulLike,
)
from tensoropt.dialects.linalg.core_ops import Broadcast, Generic, Map, Reduce, Transpose
from tensoropt.dialects.linalg.named_ops import Convolution, Copy, Elementwise, Fill, FillRng2D, Pointwise, Tabulated
from tensoropt.dialects.linalg.relayout_ops import Pack, Relayout, UnPack
from tensoropt.dialects.linalg.structured import Index, Structured, Yield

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
