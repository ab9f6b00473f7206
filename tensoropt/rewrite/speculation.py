"""Whether an op may run where it did not before, without bringing in undefined behaviour.

MLIR's `is_pure` also holds for ops that some operands make undefined, such as `remsi` and `tensor.extract`.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import singledispatch

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.types import DYNAMIC, INDEX, BaseMemRefType, RankedTensorType, TensorType, VectorType
from tensoropt.ir.indices import known_int
from tensoropt.ir.interfaces import Forwarding, LoopLike, RegionBranch
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import load_dialect
from tensoropt.ir.traits import is_pure
from tensoropt.ir.values import Value
from tensoropt.rewrite.bounds import Bounds, is_at_most
from tensoropt.rewrite.facts import is_always_reached, may_be_poison
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, Sum, Term
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.subsets import Subset, SubsetInsertion


@singledispatch
def meets_preconditions(op: Operation) -> bool:
    """Whether a pure op is provably defined on its operands. Nested ops are a separate question.

    By default that takes no memref, no size that is known only at run time, and no index into a tensor. A dialect's
    `sizes` module registers the ops that need more, or less.
    """
    if op.is_terminator:
        return True
    if isinstance(op, RegionBranch | LoopLike):
        deciding = op.operands[: len(op.operands) - len(op.forwarded)] if isinstance(op, Forwarding) else op.operands
        return not any(map(may_be_poison, deciding))
    if any(isinstance(type_, BaseMemRefType) for type_ in op.operand_types):
        return False
    tensors = [type_ for type_ in (*op.operand_types, *op.result_types) if isinstance(type_, TensorType)]
    is_static = all(isinstance(type_, RankedTensorType) and DYNAMIC not in type_.shape for type_ in tensors)
    return not tensors or (is_static and INDEX not in op.operand_types)


@meets_preconditions.register
def _subset_fits(op: Subset) -> bool:
    if op.is_masked and any(may_be_poison(it) for it in op.operands if isinstance(it.type, VectorType)):
        return False
    return fits_in(op, op.whole) and (not isinstance(op, SubsetInsertion) or _has_slice_sizes(op))


def _has_slice_sizes(op: SubsetInsertion) -> bool:
    if not isinstance(op.part.type, RankedTensorType):
        return True
    return have_equal_sizes((DimOf(op.part, dim), size) for dim, size in enumerate(op.slice.kept_sizes))


def fits_in(op: Subset, whole: Value) -> bool:
    """Whether it provably may take its part from that value, or put it there."""
    slice_ = op.slice
    if isinstance(op, SubsetInsertion) and slice_.repeats_elements:
        return False
    return is_in_bounds(op.promised_slice, whole)


def is_in_bounds(slice_: Slice, whole: Value) -> bool:
    """Provably. Each stride must be constant."""
    conditions: list[Sum] = []
    for dim, (offset, size, stride) in enumerate(zip(slice_.offsets, slice_.sizes, slice_.strides, strict=True)):
        step = known_int(stride)
        if step is None:
            return False
        ends: tuple[Sum, Sum] = [(1, offset)], [(1, offset), (step, size), (-step, 1)]
        least, greatest = ends if step >= 0 else ends[::-1]
        conditions += [(1, size)], least
        if known_int(size) != 0:
            conditions.append([(1, DimOf(whole, dim)), (-1, 1), *[(-factor, term) for factor, term in greatest]])
    return are_non_negative(conditions)


def are_non_negative(totals: Iterable[Sum]) -> bool:
    """Whether each provably is, and none is poison."""
    bounds = Bounds()
    return all(map(bounds.is_non_negative, totals)) and not any(map(may_be_poison, bounds.unexplained))


def have_equal_sizes(pairs: Iterable[tuple[Term, Term]]) -> bool:
    return are_non_negative([(sign, first), (-sign, second)] for first, second in pairs for sign in (1, -1))


def find_undefined(op: Operation) -> Operation | None:
    """The first op, of a pure one and those inside it, that some operands may make undefined."""
    for nested in op.walk():
        load_dialect(nested.package, "sizes")
        if not meets_preconditions(nested):
            return nested
    return None


def find_unsafe(body: Block) -> Operation | None:
    """The first op that keeps a body from running on more elements."""
    return next(filter(is_unsafe, body), None)


def is_unsafe(op: Operation) -> bool:
    """Whether an op of a body has an effect, or may be undefined."""
    return not op.is_terminator and (not is_pure(op) or find_undefined(op) is not None)


def runs_with_loop(op: Operation, rewriter: Rewriter) -> bool:
    """Whether an op that stands directly in a loop runs at least once whenever the loop does."""
    loop, block = op.parent, op.block
    assert isinstance(loop, LoopLike) and block is not None and block.region is not None
    return _enters(loop, block.region) and block is block.region.entry and is_always_reached(op, rewriter)


def _enters(loop: LoopLike, region: Region) -> bool:
    if loop.always_enters(region):
        return True
    if not loop.steps or not loop.counts_signed:
        return False
    ranges = zip(loop.lower_bounds, loop.upper_bounds, strict=True)
    return all(
        lower is not None and upper is not None and is_at_most(lower, upper, 1, at=loop) for lower, upper in ranges
    )
