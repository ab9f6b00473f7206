"""`--scf-for-loop-canonicalization`."""

from __future__ import annotations

from tensoropt.dialects.affine.ops import Extremum
from tensoropt.dialects.scf.ops import For
from tensoropt.dialects.scf.transforms.extrema import LoopFacts
from tensoropt.dialects.tensor.ops import Dim, InsertSlice
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter

PATTERNS = PatternSet()


@PATTERNS.pattern(Extremum)
def extremum_in_loop(op: Extremum, rewriter: Rewriter) -> Outcome:
    """for i = 0 to 8 step 4 { min(4, 8 - i) } -> for i = 0 to 8 step 4 { 4 }, and the same for max."""
    facts = LoopFacts()
    for operand in dict.fromkeys(op.operands):
        loop = operand.owner.parent if isinstance(operand, BlockArgument) else None
        # As in mlir-opt, the ranges of affine loops are left to --canonicalize.
        if not isinstance(loop, LoopLike) or loop.dialect != "scf" or operand not in loop.induction_vars:
            continue
        lower, upper, step = (
            loop.lower_bounds[operand.index],
            loop.upper_bounds[operand.index],
            loop.steps[operand.index],
        )
        assert lower is not None and upper is not None
        stride = known_int(step)
        if stride is None or stride < 1:
            return Skip("the step of the loop on {} is not a positive constant", loop)
        if not loop.counts_signed and any((number := known_int(it)) is None or number < 0 for it in (lower, upper)):
            return Skip("the unsigned loop on {} may count on to negative indices", loop)
        _add_range(facts, operand, lower, upper, stride)
    return facts.resolve(op)


def _add_range(facts: LoopFacts, variable: Value, lower: Index, upper: Index, step: int) -> None:
    facts.add_loop(variable, [lower, upper])
    facts.bounds.assume([(1, variable), (-1, lower)])
    start, stop = known_int(lower), known_int(upper)
    if start is None or stop is None:
        facts.bounds.assume([(1, upper), (-1, variable), (-1, 1)])
        facts.has_quotients |= step > 1
    else:
        last = start + max(stop - start - 1, 0) // step * step
        facts.bounds.assume([(1, last), (-1, variable)])


@PATTERNS.pattern((Dim, "memref.dim"))
def dim_of_carried_value(op: Dim, rewriter: Rewriter) -> Outcome:
    """r = for iter_args(a = x) { yield insert_slice(v, a) }; dim(a or r, i) -> dim(x, i)"""
    source = op.operands[0]
    loop = source.owner.parent if isinstance(source, BlockArgument) else source.producer(For)
    carried = loop.carried_value(source) if isinstance(loop, For) else None
    if carried is None or not isinstance(loop, For):
        return None
    if not _keeps_shape(loop, carried.result.index, rewriter):
        return Skip("the loop on {} may yield another shape than it was given", loop)
    rewriter.set_operand(op, 0, carried.init)
    return CHANGED


def _keeps_shape(loop: For, index: int, rewriter: Rewriter) -> bool:
    """Whether only insertions, and loops of them, lead from the carried value to the yielded one."""
    # How far back each search got. The next goes on from there, so that many dims of a long chain stay linear.
    reached: dict[Value, Value] = rewriter.notes.setdefault(_keeps_shape, {})
    argument = loop.iter_args[index]
    value = reached.get(argument)
    if value is None or value.block is None:
        value = loop.yielded_values[index]
    while True:
        if insert := value.producer(InsertSlice):
            value = insert.dest
        elif (inner := value.producer(For)) and _keeps_shape(inner, value.index, rewriter):
            value = inner.init_args[value.index]
        else:
            reached[argument] = value
            return value is argument
