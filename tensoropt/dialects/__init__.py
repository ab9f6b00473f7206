"""The supported dialects. Each is imported, part by part, when the input first needs it."""

from tensoropt.ir.registry import DIALECT_PACKAGES, SHARED_HISTORIES

# A dialect imports only those before it, so a rewrite that spans two lives in the later one. Among rewrites that are
# otherwise equal, those of an earlier dialect are tried first.
DIALECTS = (
    "builtin",
    "ub",
    "arith",
    "math",
    "memref",
    "affine",
    "cf",
    "func",
    "tensor",
    "bufferization",
    "scf",
    "linalg",
)

DIALECT_PACKAGES.update({name: f"{__name__}.{name}" for name in DIALECTS})
SHARED_HISTORIES.update(builtin=("func",), std=("func", "arith", "cf", "tensor"), tensor=("linalg",), ub=("arith",))
