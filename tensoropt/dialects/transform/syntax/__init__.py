"""Reads and prints what the transform dialect's assembly formats cannot say."""

from tensoropt.dialects.transform.syntax import control, patterns, tiling
from tensoropt.dialects.transform.syntax.base import SYNTAX

__all__ = [
    "SYNTAX",
    "control",
    "patterns",
    "tiling",
]
