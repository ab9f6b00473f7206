"""How the linalg ops compute one tile."""

from tensoropt.dialects.linalg.tiling import aggregates, relayout, structured

__all__ = ["aggregates", "relayout", "structured"]
