"""How the linalg ops compute one tile."""

from tensoropt.dialects.linalg.tiling import aggregates, structured

__all__ = ["aggregates", "structured"]
