"""What the fusions of reshapes share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tensoropt.dialects.linalg.ops import Copy, Fill, Structured, Transpose
from tensoropt.dialects.linalg.utils.operands import IndexedOperand, insert_generic, take_body
from tensoropt.dialects.tensor.ops import ExpandShape
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.facts import runs_whenever
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes


def objection_to_reshaping(op: Structured) -> Skip | None:
    """To giving it other loops, and its operands the shapes to match."""
    if any(map_.projected_dims is None for map_ in op.indexing_maps):
        return Skip("an indexing map of the op on {} is no projected permutation", op)
    if any(isinstance(type_, RankedTensorType) and type_.encoding is not None for type_ in op.operand_types):
        return Skip("an operand of the op on {} has an encoding, which may hold for its shape alone", op)
    return None


def insert_with_loops(
    op: Structured,
    operands: Sequence[Value],
    maps: Sequence[AffineMap],
    iterator_types: Sequence[str],
    rewriter: Rewriter,
) -> Structured:
    """A new op that takes over the op's body. It is a generic, unless the op's name suits any number of loops."""
    if isinstance(op, Fill | Copy | Transpose) and not op.needs_generic_form():
        if not isinstance(op, Transpose):
            return rewriter.insert(rebuild(op, operands))
        read = maps[0].projected_dims or ()
        return rewriter.insert(Transpose.of(operands[0], operands[1], [*map(read.index, range(len(read)))]))
    indexed, count = [*map(IndexedOperand, operands, maps, op.body.arguments)], len(op.inputs)
    return insert_generic(indexed[:count], indexed[count:], iterator_types, take_body(op), rewriter)


def plan_hoisting(
    expand: ExpandShape, sizes: Iterable[Value], anchor: Operation, rewriter: Rewriter
) -> list[Operation] | Skip:
    """The ops to move above `anchor`, so that an expand with these of its sizes can run there."""
    is_unconditional = runs_whenever(expand, anchor, rewriter)
    if not is_unconditional and not _is_always_valid(expand):
        return Skip("the expand, which promises its sizes, may not run whenever the op on {} does", anchor)
    dominance, pending = Dominance(), [*sizes]
    found: set[Operation] = set()
    while pending:
        value = pending.pop()
        op = value.op
        if op in found or dominance.is_available(value, anchor):
            continue
        is_movable = op and not (op.regions or op.effects()) and (is_unconditional or op.is_speculatable())
        if op is None or op is anchor or op.block is not anchor.block or not is_movable:
            return Skip("a size of the expand cannot be computed before the op on {}", anchor)
        found.add(op)
        pending += op.operands
    return sorted(found, key=lambda it: it.order)  # Asking for dominance has numbered the block.


def _is_always_valid(expand: ExpandShape) -> bool:
    for dim, sizes in enumerate(expand.reassociation.split(expand.mixed_output_shape)):
        if expand.src.shape[dim] == DYNAMIC:
            rest = [size for size in sizes if size != 1]
            if len(rest) != 1 or not are_equal_sizes(DimOf(expand.src, dim), rest[0]):
                return False
    return True
