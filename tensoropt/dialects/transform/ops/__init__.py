"""The transform dialect's ops and types. What the ops of a module do is in its namesake in `passes/schedules`."""

from tensoropt.dialects.transform.ops import control, matching, patterns, tiling

__all__ = [
    "control",
    "matching",
    "patterns",
    "tiling",
]
