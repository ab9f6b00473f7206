"""The classes of the ops, by dialect: `from tensoropt.ops import linalg`. Each dialect is imported on first use."""

from __future__ import annotations

from types import ModuleType
from typing import TYPE_CHECKING

from tensoropt.ir.registry import load_dialect

__all__ = [
    "affine",
    "affine_loops",
    "arith",
    "bufferization",
    "builtin",
    "cf",
    "complex",
    "func",
    "index",
    "linalg",
    "math",
    "memref",
    "ml_program",
    "scf",
    "tensor",
    "ub",
    "util",
    "vector",
]

if TYPE_CHECKING:
    from tensoropt.dialects.affine import ops as affine
    from tensoropt.dialects.affine_loops import ops as affine_loops
    from tensoropt.dialects.arith import ops as arith
    from tensoropt.dialects.bufferization import ops as bufferization
    from tensoropt.dialects.builtin import ops as builtin
    from tensoropt.dialects.cf import ops as cf
    from tensoropt.dialects.complex import ops as complex
    from tensoropt.dialects.func import ops as func
    from tensoropt.dialects.index import ops as index
    from tensoropt.dialects.linalg import ops as linalg
    from tensoropt.dialects.math import ops as math
    from tensoropt.dialects.memref import ops as memref
    from tensoropt.dialects.ml_program import ops as ml_program
    from tensoropt.dialects.scf import ops as scf
    from tensoropt.dialects.tensor import ops as tensor
    from tensoropt.dialects.ub import ops as ub
    from tensoropt.dialects.util import ops as util
    from tensoropt.dialects.vector import ops as vector
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return load_dialect(name, "ops")
