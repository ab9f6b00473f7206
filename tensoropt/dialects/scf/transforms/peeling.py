"""`--scf-for-loop-peeling`: splits a loop's first trip, or its last and partial one, off as a loop of its own."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.dialects.affine.ops import Apply, Extremum, Max, Min
from tensoropt.dialects.affine.utils.composition import compose
from tensoropt.dialects.affine.utils.operands import demote_symbols
from tensoropt.dialects.affine.utils.validity import is_dim_only
from tensoropt.dialects.arith.ops import Constant, IndexCast
from tensoropt.dialects.scf.ops import For
from tensoropt.dialects.scf.transforms.extrema import LoopFacts
from tensoropt.ir.affine.expressions import ZERO, AffineExpr, SymbolExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import INDEX, IntegerType
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import is_pure
from tensoropt.ir.values import Value
from tensoropt.rewrite.bounds import Bounds, is_at_most
from tensoropt.rewrite.patterns import CHANGED, OrderedPatterns, Outcome, PatternSet, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.speculation import find_undefined

_S0, _S1, _S2 = map(SymbolExpr, range(3))
_REMAINDER = (_S1 - _S0) % _S2  # Of the lower bound, the upper bound and the step.

PATTERNS = PatternSet()


def select(options: Mapping[str, object]) -> PatternSet:
    """The patterns that the pass's options ask for."""
    return _FRONT if options["peel-front"] else _BACK if options["skip-partial"] else _BACK_EVERYWHERE


@PATTERNS.pattern(For)
def peel_last_trip(op: For, rewriter: Rewriter) -> Outcome:
    """for i = a to b step s -> for i = a to m step s; for i = m to b step s, where m = b - (b - a) mod s

    A min or max of i is then resolved in each, since b - i >= s in the first and b - i < s in the second.
    """
    peeled = _peeled(rewriter)
    outer = op.ancestor(For)
    while outer is not None and not peeled.get(outer):
        outer = outer.ancestor(For)
    if outer is not None and op not in peeled:
        return Skip("it is in the partial trip of the loop on {}, and skip-partial is set", outer)
    return _peel_once(op, rewriter, at_front=False)


@PATTERNS.pattern(For)
def peel_in_last_trip(op: For, rewriter: Rewriter) -> Outcome:
    """for i = m to b { for j } -> for i = m to b { for j; for j }, under skip-partial=false."""
    return _peel_once(op, rewriter, at_front=False)


@PATTERNS.pattern(For)
def peel_first_trip(op: For, rewriter: Rewriter) -> Outcome:
    """for i = a to b step s -> for i = a to a + s step s; for i = a + s to b step s, under peel-front."""
    return _peel_once(op, rewriter, at_front=True)


_BACK = OrderedPatterns(*PATTERNS.pick(peel_last_trip))
_BACK_EVERYWHERE = OrderedPatterns(*PATTERNS.pick(peel_last_trip, peel_in_last_trip))
_FRONT = OrderedPatterns(*PATTERNS.pick(peel_first_trip))


def _peeled(rewriter: Rewriter) -> dict[Operation, bool]:
    """The loops that peeling has left, and whether each is the trip that was split off."""
    peeled: dict[Operation, bool] = rewriter.notes.setdefault(_peeled, {})
    return peeled


def _peel_once(loop: For, rewriter: Rewriter, *, at_front: bool) -> Outcome:
    peeled = _peeled(rewriter)
    if loop in peeled:
        return None
    trip = peel_front(loop, rewriter) if at_front else peel_back(loop, rewriter)
    if isinstance(trip, Skip):
        return trip
    for inner, copy in zip(loop.walk_inside_out(For), trip.walk_inside_out(For), strict=True):
        if inner in peeled:
            peeled[copy] = peeled[inner]
    peeled[loop], peeled[trip] = False, True
    rewriter.notify_changed(trip)
    rewriter.notify_changed(loop)
    return CHANGED


def peel_back(loop: For, rewriter: Rewriter) -> For | Skip:
    """Leaves the loop its full trips, and returns a new loop after it for the partial one."""
    lower, upper, step = loop.operands[:3]
    start, stop, stride = lower.constant_int, upper.constant_int, step.constant_int
    if fault := _fault_in_bounds(loop):
        return fault
    if stride == 1 or _has_no_remainder(loop):
        return Skip("its step divides its range")
    if stride is None and is_dim_only(step):
        return Skip("an affine map cannot divide by its step, which an affine loop counts")
    rewriter.rewriting(loop)
    if start is not None and stop is not None and stride is not None:
        split = _constant(stop - (stop - start) % stride, loop, rewriter)
    else:
        first, last, size = _as_indices(loop, rewriter)
        # With its bounds in reverse, the remainder would be a trip that the loop never made.
        is_harmless = is_at_most(lower, upper, at=loop) or _is_idle(loop)
        end = last if is_harmless else _of_symbols(Max, [_S0, _S1], [first, last], rewriter)
        split = _as_bound(_of_symbols(Apply, [_S1 - _REMAINDER], [first, end, size], rewriter), loop, rewriter)

    trip = rewriter.after(loop).clone(loop)
    rewriter.set_operand(trip, 0, split)
    for old, new in zip(loop.results, trip.results, strict=True):
        rewriter.replace_uses(old, new)
    rewriter.update(trip, init_args=loop.results)
    rewriter.set_operand(loop, 1, split)
    _resolve_extrema(loop, upper, rewriter, is_full=True)
    _resolve_extrema(trip, upper, rewriter, is_full=False)
    return trip


def peel_front(loop: For, rewriter: Rewriter) -> For | Skip:
    """Returns a new loop before it for its first trip, and leaves it the others."""
    lower, upper, step = loop.operands[:3]
    start, stride = lower.constant_int, step.constant_int
    if fault := _fault_in_bounds(loop):
        return fault
    if None not in (start, upper.constant_int, stride) and loop.trip_count in (0, 1):
        return Skip("it has at most one trip")
    rewriter.rewriting(loop)
    if is_at_most(lower, upper, 1, at=loop) and Bounds().unless_wrapped([(1, lower), (1, step)], lower) is not None:
        if start is not None and stride is not None:
            split = _constant(start + stride, loop, rewriter)
        else:
            first, _, size = _as_indices(loop, rewriter)
            split = _as_bound(_of_symbols(Apply, [_S0 + _S1], [first, size], rewriter), loop, rewriter)
    else:
        # The first loop must end where the old one did, if that is sooner. Nothing here can overflow.
        first, last, size = _as_indices(loop, rewriter)
        end = _of_symbols(Max, [_S0, _S1], [first, last], rewriter)
        length = _of_symbols(Min, [_S2, _S1 - _S0], [first, end, size], rewriter)
        split = _as_bound(_of_symbols(Apply, [_S0 + _S1], [first, length], rewriter), loop, rewriter)

    trip = rewriter.clone(loop)
    rewriter.set_operand(trip, 1, split)
    rewriter.update(loop, init_args=trip.results)
    rewriter.set_operand(loop, 0, split)
    return trip


def _fault_in_bounds(loop: For) -> Skip | None:
    type_ = loop.step.type
    if loop.unsigned_cmp or (isinstance(type_, IntegerType) and type_.width > 64):
        return Skip("its bounds are unsigned, or wider than an index")
    start, stop, stride = [it.constant_int for it in loop.operands[:3]]
    if (start is not None and stop is not None and stop < start) or (stride is not None and stride < 1):
        return Skip("it has no trips")
    return None


def _has_no_remainder(loop: For) -> bool:
    """As in mlir-opt, it looks only at three constants, or through an `affine.apply`."""
    bounds = loop.operands[:3]
    if any(it.constant_int is None for it in bounds) and not any(it.producer(Apply) for it in bounds):
        return False
    return compose(AffineMap(0, 3, [_REMAINDER]), bounds).map.results[0] is ZERO


def _is_idle(loop: For) -> bool:
    """Whether nothing shows how many trips it makes."""
    inits = dict[Value, Value](zip(loop.iter_args, loop.init_args, strict=True))
    pending = [result.index for result in loop.results if result.users]
    seen = set(pending)
    while pending:
        index = pending.pop()
        yielded = loop.yielded_values[index]
        if inits.get(yielded, yielded) is not loop.init_args[index]:
            return False
        if yielded in inits and yielded.index - 1 not in seen:
            pending.append(yielded.index - 1)
            seen.add(yielded.index - 1)
    body = loop.body.ops()[:-1]
    # What uses the induction variable may be defined only within its range.
    return all(user is loop.body.last for user in loop.induction_var.users) and all(
        is_pure(op) and not find_undefined(op) for op in body
    )


def _constant(number: int, loop: For, rewriter: Rewriter) -> Value:
    return rewriter.insert(Constant.of(IntegerAttr(number, loop.step.type))).result


def _as_indices(loop: For, rewriter: Rewriter) -> list[Value]:
    """Its bounds and its step."""
    return [it if it.type is INDEX else rewriter.insert_folded(IndexCast.of(it, INDEX)) for it in loop.operands[:3]]


def _as_bound(index: Value, loop: For, rewriter: Rewriter) -> Value:
    return index if loop.step.type is INDEX else rewriter.insert_folded(IndexCast.of(index, loop.step.type))


def _of_symbols(
    kind: type[Apply | Extremum], results: list[AffineExpr], symbols: list[Value], rewriter: Rewriter
) -> Value:
    return rewriter.insert_folded(kind.of(*demote_symbols(AffineMap(0, len(symbols), results), symbols)))


def _resolve_extrema(loop: For, upper: Value, rewriter: Rewriter, *, is_full: bool) -> None:
    """`upper` is the bound that the loop had before it was peeled."""
    for op in loop.walk_inside_out(Extremum):
        facts = LoopFacts()
        facts.add_loop(loop.induction_var, [upper, loop.step])
        beyond = [(1, upper), (-1, loop.induction_var), (-1, loop.step)]  # What remains after this trip.
        facts.bounds.assume(beyond if is_full else [(-1, 1), *[(-factor, term) for factor, term in beyond]])
        if isinstance(resolved := facts.resolve(op), Apply):
            rewriter.replace(op, rewriter.rewriting(op).insert(resolved).results)
