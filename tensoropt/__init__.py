"""tensoropt: an optimizer for tensor-level MLIR. The names in `__all__` are the public API; all else is private."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tensoropt import dialects as _dialects  # noqa: F401 - registers them

if TYPE_CHECKING:
    from tensoropt.api import (
        CHANGED,
        DYNAMIC,
        AffineMap,
        Attribute,
        Block,
        Equivalence,
        MlirError,
        Operation,
        Outcome,
        PatternSet,
        Program,
        RankedTensorType,
        RankedType,
        Region,
        Rewriter,
        ShapedType,
        Skip,
        Type,
        Value,
        build,
        constant,
        cost,
        equivalent,
        evaluate,
        optimize,
        parse,
        parse_attribute,
        parse_type,
        run,
        to_text,
    )

__version__ = "0.1.0"

__all__ = [
    "CHANGED",
    "DYNAMIC",
    "AffineMap",
    "Attribute",
    "Block",
    "Equivalence",
    "MlirError",
    "Operation",
    "Outcome",
    "PatternSet",
    "Program",
    "RankedTensorType",
    "RankedType",
    "Region",
    "Rewriter",
    "ShapedType",
    "Skip",
    "Type",
    "Value",
    "build",
    "constant",
    "cost",
    "equivalent",
    "evaluate",
    "optimize",
    "parse",
    "parse_attribute",
    "parse_type",
    "run",
    "to_text",
]


def __getattr__(name: str) -> Any:
    # On first use, so that the commands start without importing what they may not need.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from tensoropt import api

    return getattr(api, name)
