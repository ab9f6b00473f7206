"""The transform dialect's ops and types. What the ops of a module do is in its namesake in `passes/schedules`."""

from tensoropt.dialects.transform.ops import control, loops, matching, patterns, structured, tiling

__all__ = [
    "control",
    "loops",
    "matching",
    "patterns",
    "structured",
    "tiling",
]
