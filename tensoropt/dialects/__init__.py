"""The supported dialects. Each is imported, part by part, when the input first needs it."""

from tensoropt.ir.registry import DIALECT_PACKAGES

_DIALECTS = ("affine", "arith", "bufferization", "builtin", "cf", "func", "linalg", "math", "scf", "tensor", "ub")

DIALECT_PACKAGES.update({name: f"{__name__}.{name}" for name in _DIALECTS})
