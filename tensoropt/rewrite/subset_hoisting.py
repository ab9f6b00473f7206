"""Lets a loop carry the slice of a tensor that each trip takes out and puts back."""

from __future__ import annotations

from collections.abc import Iterator

from tensoropt.ir.indices import known_int
from tensoropt.ir.interfaces import SequentialLoop
from tensoropt.ir.values import Value
from tensoropt.rewrite.bounds import Bounds
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import Prover, are_equal_sizes
from tensoropt.rewrite.speculation import fits_in, is_in_bounds, runs_with_loop
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.subsets import Subset, SubsetExtraction, SubsetInsertion

PATTERNS = PatternSet(is_greedy=False)


@PATTERNS.pattern(SequentialLoop)
def hoist_subsets(loop: SequentialLoop, rewriter: Rewriter) -> Outcome:
    """for (t = x) { yield insert(f(extract(t, s)), t, s) } -> insert(for (p = extract(x, s)) { yield f(p) }, x, s)

    The slice s is the same on each trip, and all else that touches t is disjoint from it.
    """
    outcome: Outcome = None
    index = 0
    while index < len(loop.results):  # A new carried value may have subsets of its own.
        chain = _Chain()
        fault = chain.follow(loop, index)
        if fault and outcome is None and any(isinstance(it, SubsetInsertion) for it in chain.ops):
            outcome = fault
        for extraction, insertion in () if fault else chain.pairs():
            if obstacle := _obstacle(loop, index, chain, extraction, insertion, rewriter):
                outcome = outcome or obstacle
            else:
                _hoist(loop, index, extraction, insertion, rewriter)
                outcome = CHANGED
        index += 1
    return outcome


class _Chain:
    """The ops that touch the versions of a carried tensor, from the start of a trip to its end."""

    def __init__(self) -> None:
        self.ops: dict[Subset, Slice] = {}
        self.versions: dict[Subset, int] = {}  # Which one each touches, unless an inner loop carries that.

    def follow(self, loop: SequentialLoop, index: int, *, is_inner: bool = False) -> Skip | None:
        value: Value = loop.iter_args[index]
        version = 0
        while value is not loop.yielded_values[index] or not value.has_one_use:
            following: list[Value] = []
            for user in reversed(value.users):
                if isinstance(user, SequentialLoop) and user.use_count(value) == 1 and value in user.forwarded:
                    following.append(user.results[user.forwarded.index(value)])
                    if fault := self.follow(user, following[-1].index, is_inner=True):
                        return fault
                elif isinstance(user, Subset) and user.whole is value and user.use_count(value) == 1 and user.results:
                    self.ops[user] = user.slice
                    if not is_inner:
                        self.versions[user] = version
                    following += user.results if isinstance(user, SubsetInsertion) else ()
                else:
                    return Skip("the op on {} uses all of the carried tensor", user)
            if len(following) != 1:
                return Skip("no single chain of insertions leads from the carried tensor to its next value")
            value, version = following[0], version + 1
        return None

    def pairs(self) -> Iterator[tuple[SubsetExtraction, SubsetInsertion]]:
        """Of equal slices, in the order in which the first of each two was met."""
        waiting = list(self.versions)
        while waiting:
            first = waiting.pop(0)
            for second in waiting:
                extraction, insertion = (first, second) if isinstance(first, SubsetExtraction) else (second, first)
                is_pair = isinstance(extraction, SubsetExtraction) and isinstance(insertion, SubsetInsertion)
                if is_pair and all(map(_are_equal, self.ops[first].entries, self.ops[second].entries)):
                    assert isinstance(extraction, SubsetExtraction) and isinstance(insertion, SubsetInsertion)
                    waiting.remove(second)
                    yield extraction, insertion
                    break


def _are_equal(first: int | Value, second: int | Value) -> bool:
    return first == second or (
        not (isinstance(first, int) and isinstance(second, int)) and are_equal_sizes(first, second)
    )


def _obstacle(
    loop: SequentialLoop,
    index: int,
    chain: _Chain,
    extraction: SubsetExtraction,
    insertion: SubsetInsertion,
    rewriter: Rewriter,
) -> Skip | None:
    init, slice_ = loop.forwarded[index], chain.ops[insertion]
    for op, varying in (extraction, {extraction.whole}), (insertion, {insertion.whole, insertion.part}):
        if any(loop.regions[0].encloses(it.block) for it in op.operands if it not in varying):
            return Skip("the op on {} has an operand that may change from trip to trip", op)
    if extraction.part.type is not insertion.part.type or extraction.arrangement is not insertion.arrangement:
        return Skip("the ops on {} and {} arrange the slice differently", extraction, insertion)
    if chain.versions[extraction] > chain.versions[insertion]:
        return Skip("the op on {} reads what the same trip has inserted", extraction)
    for other, touched in chain.ops.items():
        if other is not extraction and other is not insertion and not _are_disjoint(slice_, touched):
            return Skip("the op on {} may touch the slice that the op on {} inserts", other, insertion)
    for op in extraction, insertion:
        if op.is_masked or (op.promised_slice != op.slice and not is_in_bounds(slice_, init)):
            return Skip("the op on {} may leave out elements, which a carried slice would keep", op)
    if not (insertion.parent is loop and runs_with_loop(insertion, rewriter)) and not fits_in(insertion, init):
        return Skip("the loop may not run the op on {}, and its slice may then be out of bounds", insertion)
    return None


def _are_disjoint(first: Slice, second: Slice) -> bool:
    """Whether, along some dim, one ends a fixed distance before the other starts."""
    for dim in range(first.rank):
        for before, after in (first, second), (second, first):
            stride = known_int(before.strides[dim])
            if stride is None or stride < 1:
                continue
            gap = Prover().constant([(1, after.offsets[dim]), (-1, before.offsets[dim]), (-stride, before.sizes[dim])])
            if gap is not None and 0 <= gap < 2**62 and _never_steps_back(after, dim):
                return True
    return False


def _never_steps_back(slice_: Slice, dim: int) -> bool:
    return known_int(slice_.sizes[dim]) in (0, 1) or Bounds().is_at_most(0, slice_.strides[dim])


def _hoist(
    loop: SequentialLoop, index: int, extraction: SubsetExtraction, insertion: SubsetInsertion, rewriter: Rewriter
) -> None:
    result, dest = loop.results[index], insertion.whole
    rewriter.update(loop)
    part = loop.carry(extraction.part, insertion.part)
    rewriter.replace_uses(extraction.part, part.argument, lambda user: user is not loop)
    rewriter.before(loop).move(extraction)
    rewriter.set_operand(extraction, extraction.operands.index(extraction.whole), loop.forwarded[index])
    rewriter.after(loop).move(insertion)
    rewriter.replace_uses(insertion.results[0], dest)
    rewriter.replace_uses(result, insertion.results[0])
    rewriter.set_operand(insertion, insertion.operands.index(dest), result)
    rewriter.set_operand(insertion, 0, part.result)
