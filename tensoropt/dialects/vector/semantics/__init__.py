"""What the vector dialect's ops do. A vector is an Array, whose scalable dims are `machine.vscale` times as long."""

from tensoropt.dialects.vector.semantics import elements, memory, reductions

__all__ = ["elements", "memory", "reductions"]
