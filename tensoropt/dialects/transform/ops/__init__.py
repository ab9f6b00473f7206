"""The transform dialect's ops and types. What the ops of a module do is in its namesake in `passes/schedules`."""

from tensoropt.dialects.transform.ops import (
    control,
    debugging,
    handles,
    loops,
    matching,
    navigation,
    patterns,
    sequences,
    structured,
    tiling,
)

__all__ = [
    "control",
    "debugging",
    "handles",
    "loops",
    "matching",
    "navigation",
    "patterns",
    "sequences",
    "structured",
    "tiling",
]
