"""The supported dialects. Each is imported, part by part, when the input first needs it."""

from tensoropt.ir.registry import DIALECT_PACKAGES, SHARED_HISTORIES, SPLIT_OPS

# A dialect imports only those before it, so a rewrite that spans two lives in the later one. Among rewrites that are
# otherwise equal, those of an earlier dialect are tried first.
DIALECTS = (
    "builtin",
    "ub",
    "arith",
    "math",
    "memref",
    "complex",
    "index",
    "affine",
    "cf",
    "func",
    "util",
    "ml_program",
    "tensor",
    "bufferization",
    "scf",
    "vector",
    "affine_loops",
    "linalg",
    "transform",
)

DIALECT_PACKAGES.update({name: f"{__name__}.{name}" for name in DIALECTS})
SHARED_HISTORIES.update(builtin=("func",), std=("func", "arith", "cf", "tensor"), tensor=("linalg",), ub=("arith",))

_AFFINE_LOOPS = "dma_start dma_wait for if load parallel prefetch store vector_load vector_store yield"
SPLIT_OPS.update({f"affine.{name}": "affine_loops" for name in _AFFINE_LOOPS.split()})
