"""Proves that a loop's body keeps the sizes of a tensor that it carries."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.families import Elementwise
from tensoropt.dialects.scf.ops import Forall
from tensoropt.dialects.scf.region_branch import RegionBranch
from tensoropt.dialects.tensor.ops import Cast
from tensoropt.ir.traits import DestinationStyle
from tensoropt.ir.types import DYNAMIC, RankedTensorType, TensorType
from tensoropt.ir.values import Value


def always_has_size(value: Value, dim: int, size: int) -> bool:
    """Whether each tensor that can flow into `value` has that static size. A cycle adds no new tensor."""
    pending, seen = [value], {value}
    while pending:
        current = pending.pop()
        type_ = current.type
        if isinstance(type_, RankedTensorType) and dim < type_.rank and type_.shape[dim] != DYNAMIC:
            if type_.shape[dim] != size:
                return False
            continue
        origins = _origins(current)
        if not origins:
            return False
        pending += set(origins) - seen
        seen.update(origins)
    return True


def _origins(value: Value) -> Sequence[Value]:
    """Values one of whose shapes it has. Empty if unknown."""
    op, block = value.op, value.block
    if isinstance(op, Cast):
        return [op.source]
    if isinstance(op, DestinationStyle):
        return [[init for init in op.dps_inits if isinstance(init.type, TensorType)][value.index]]
    if isinstance(op, Elementwise):
        return [operand for operand in op.operands if isinstance(operand.type, TensorType)][-1:]
    assert block is not None
    owner, target = (op, None) if op is not None else (block.parent, block.region)
    if target is not None and block is not target.entry:
        return ()
    if isinstance(owner, Forall):
        return [owner.outputs[value.index - owner.rank]]
    if not isinstance(owner, RegionBranch):
        return ()
    index = value.index if target is None else value.index - owner.first_carried
    return [source.forwarded[index] for flow in owner.flows() if target in flow.targets for source in flow.sources]
