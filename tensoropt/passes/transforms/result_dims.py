"""`--resolve-shaped-type-result-dims`."""

from __future__ import annotations

from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.memref import ops as memref
from tensoropt.dialects.tensor.ops import Dim
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf
from tensoropt.rewrite.sizes import dim_value, reify_result_shapes

PATTERNS = PatternSet()

_LONG_CHAIN = 32


class _SizeOrigins:
    """The earlier sizes that others turned out to be, so that a dim of each link of a chain takes linear time."""

    def __init__(self) -> None:
        self.links: dict[DimOf, DimOf] = {}
        self._shortcuts: dict[DimOf, DimOf] = {}

    def far_origin(self, size: DimOf) -> DimOf | None:
        """None on a short chain. Going step by step there creates the constants in mlir-opt's order."""
        passed, is_far = [], False
        while earlier := _alive(self._shortcuts.get(size)) or _alive(self.links.get(size)):
            is_far |= size in self._shortcuts
            passed.append(size)
            size = earlier
        if not is_far and len(passed) <= _LONG_CHAIN:
            return None
        self._shortcuts.update(dict.fromkeys(passed, size))
        return size


def _alive(size: DimOf | None) -> DimOf | None:
    return size if size is not None and size.tensor.block is not None else None


@PATTERNS.pattern((Dim, memref.Dim))
def dim_of_result(op: Dim | memref.Dim, rewriter: Rewriter) -> Outcome:
    """dim(op(operands), c) -> that size, computed from the operands."""
    source, dim = op.source, op.constant_index
    producer = source.producer(Operation)
    if producer is None:
        return None
    if dim is None:
        return Skip("the index is not a constant dim of a ranked tensor")
    origins: _SizeOrigins = rewriter.notes.setdefault(_SizeOrigins, _SizeOrigins())
    if origin := origins.far_origin(DimOf(source, dim)):
        return dim_value(rewriter, *origin)
    shapes = reify_result_shapes(producer, rewriter)
    if shapes is None:
        return Skip("the op at {} does not tell the sizes of its results", producer)
    size = index_value(rewriter, shapes[source.index][dim])
    if (query := size.producer(type(op))) and query.constant_index is not None:
        origins.links[DimOf(source, dim)] = DimOf(query.source, query.constant_index)
    return size


@PATTERNS.pattern(Dim)
def dim_of_shared_output(op: Dim, rewriter: Rewriter) -> Outcome:
    """scf.forall shared_outs(%o = x) { dim(%o, i) } -> scf.forall shared_outs(%o = x) { dim(x, i) }"""
    source = op.source
    loop = source.block.parent if source.op is None and source.block is not None else None
    carried = loop.carried_value(source) if isinstance(loop, LoopLike) else None
    if carried is None or carried.yielded is not None:
        return None
    rewriter.set_operand(op, 0, carried.init)
    return CHANGED
