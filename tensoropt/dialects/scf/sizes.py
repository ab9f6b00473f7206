"""What the scf ops say about sizes. Loops say it through `LoopLike`."""

from __future__ import annotations

from tensoropt.dialects.scf.ops import If
from tensoropt.rewrite.size_equality import DimOf, Prover, Sum, size_definition


@size_definition.register
def _branch_size(op: If, size: DimOf, prover: Prover) -> Sum | None:
    first, second = [region.entry.terminator.operands[size.tensor.index] for region in op.regions]
    return prover.common_size(first, second, size.dim)
