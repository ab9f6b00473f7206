"""tensoropt: an optimizer for tensor-level MLIR."""

from tensoropt import dialects as _dialects  # noqa: F401 - registers them

__version__ = "0.1.0"

__all__ = ["__version__"]
