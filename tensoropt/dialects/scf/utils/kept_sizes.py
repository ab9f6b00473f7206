"""Proves that a loop's body keeps the sizes of a tensor that it carries."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops import Select
from tensoropt.dialects.arith.ops.elementwise import Elementwise
from tensoropt.dialects.tensor.ops import Cast, Dim, ExtractSlice, SizedByOperands
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType, TensorType
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.interfaces import LoopLike, RegionBranch
from tensoropt.ir.traits import DestinationStyle
from tensoropt.ir.values import Value


def always_has_size(tensor: Value, dim: int, size: int) -> bool:
    """Whether each way of tracing the dim back ends at that number. A cycle brings in no other."""
    pending, seen = [(tensor, dim)], {(tensor, dim)}
    while pending:
        tensor, dim = pending.pop()
        stated = _stated_size(tensor, dim)
        if stated is None:
            origins = {(origin, dim) for origin in _shape_origins(tensor)}
        elif isinstance(stated, Value) and (query := stated.producer(Dim)) and query.constant_index is not None:
            origins = {(query.source, query.constant_index)}
        elif known_int(stated) == size:
            continue
        else:
            return False
        if not origins:
            return False
        pending += origins - seen
        seen |= origins
    return True


def _stated_size(tensor: Value, dim: int) -> Index | None:
    """What its type or an operand of its producer says."""
    type_, op = tensor.type, tensor.op
    if not isinstance(type_, RankedTensorType) or not 0 <= dim < type_.rank:
        return None
    if type_.shape[dim] != DYNAMIC:
        return type_.shape[dim]
    if isinstance(op, ExtractSlice):
        return op.slice.kept_sizes[dim]
    return op.mixed_sizes[dim] if isinstance(op, SizedByOperands) else None


def _shape_origins(tensor: Value) -> Sequence[Value]:
    """It has the shape of one of these. Empty if unknown."""
    op, block = tensor.op, tensor.block
    if isinstance(op, Cast):
        return [op.source]
    if isinstance(op, DestinationStyle):
        return [init for init in op.dps_inits if isinstance(init.type, TensorType)][tensor.index :][:1]
    if isinstance(op, Select):  # It takes one of two whole tensors, whose sizes may differ.
        return op.operands[1:]
    if isinstance(op, Elementwise):
        return [operand for operand in op.operands if isinstance(operand.type, TensorType)][-1:]
    assert block is not None
    owner, target = (op, None) if op is not None else (block.parent, block.region)
    if target is not None and block is not target.entry:
        return ()
    if isinstance(owner, LoopLike) and (carried := owner.carried_value(tensor)) and carried.yielded is None:
        return [carried.init]
    if not isinstance(owner, RegionBranch):
        return ()
    index = tensor.index if target is None else tensor.index - owner.first_carried
    return [source.forwarded[index] for flow in owner.flows() if target in flow.targets for source in flow.sources]
