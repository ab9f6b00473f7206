"""The index dialect's folds and canonicalizations. A fold must be right for each width that an index may have."""

from __future__ import annotations

from tensoropt.dialects.arith.utils import integers
from tensoropt.dialects.arith.utils.integer_functions import INTEGER_FUNCTIONS, SHIFTS
from tensoropt.dialects.index import ops
from tensoropt.dialects.index.ops import WIDTHS, BoolConstant, Cmp, Constant, IndexBinary, IndexCast, IndexShift
from tensoropt.ir.builtin.attributes import FALSE, TRUE, Attribute, IntegerAttr
from tensoropt.ir.builtin.types import I1, INDEX, Type
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import ConstantLike
from tensoropt.rewrite.patterns import Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

_DEPENDS_ON_WIDTH = Skip("it is undefined, or depends on the width of an index")
_EXTREMA = (ops.MaxS, ops.MaxU, ops.MinS, ops.MinU)
_ASSOCIATIVE = (ops.Add, ops.Mul, ops.And, ops.Or, ops.XOr, *_EXTREMA)


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    if not isinstance(value, IntegerAttr) or value.type is not type_ or type_ not in (INDEX, I1):
        return None
    return (Constant if type_ is INDEX else BoolConstant).build(value=value)


def _bits(width: int, number: int) -> int:
    return number % (1 << width)


def _compute_in(width: int, kind: type[IndexBinary], lhs: int, rhs: int) -> int | None:
    lhs, rhs = _bits(width, lhs), _bits(width, rhs)
    if issubclass(kind, IndexShift):
        return SHIFTS[kind.counterpart](width, lhs, rhs) if rhs < width else None
    # The table's function leaves the least integer alone.
    function = integers.ceil_divide if kind is ops.CeilDivS else INTEGER_FUNCTIONS[kind.counterpart]
    result = function(width, lhs, rhs)
    return lhs if result is None and rhs else result  # A quotient that overflows is undefined, so it may wrap.


def _compute(kind: type[IndexBinary], lhs: int, rhs: int) -> IntegerAttr | None:
    wide, narrow = (_compute_in(width, kind, lhs, rhs) for width in WIDTHS)
    if wide is None or narrow is None or _bits(min(WIDTHS), wide - narrow):
        return None
    return IntegerAttr(wide, INDEX)


@fold(IndexBinary, fed_by=ConstantLike)
def evaluate_index_op(op: IndexBinary) -> Folded:
    """op(c0, c1) -> c, if 32 and 64 bits agree on it."""
    lhs, rhs = op.lhs.constant_int, op.rhs.constant_int
    return None if lhs is None or rhs is None else _compute(type(op), lhs, rhs) or _DEPENDS_ON_WIDTH


@fold((ops.Add, ops.Sub, ops.Mul), fed_by=ConstantLike)
def trivial_index_operand(op: IndexBinary) -> Folded:
    """x + 0 -> x, x - 0 -> x, x * 1 -> x and x * 0 -> 0"""
    number = op.rhs.constant_int
    if isinstance(op, ops.Mul):
        return op.lhs if number == 1 else op.rhs.constant if number == 0 else None
    return op.lhs if number == 0 else None


@canonicalization(_ASSOCIATIVE, fed_by=_ASSOCIATIVE)
def gather_index_constants(op: IndexBinary, rewriter: Rewriter) -> Outcome:
    """op(op(x, c0), c1) -> op(x, op(c1, c0)), for an associative op."""
    inner, outer_number = op.lhs.producer(type(op)), op.rhs.constant_int
    if inner is None or outer_number is None or (inner_number := inner.rhs.constant_int) is None:
        return None
    constant = _compute(type(op), outer_number, inner_number)
    return (
        _DEPENDS_ON_WIDTH
        if constant is None
        else op.of(inner.lhs, rewriter.insert(Constant.build(value=constant)).result)
    )


@fold(IndexCast, fed_by=ConstantLike, when=lambda op: op.result.type in (INDEX, I1))
def evaluate_index_cast(op: IndexCast) -> Folded:
    """casts(c0) -> c, and the same for castu, where the dialect has a constant of the result's type."""
    constant = op.source.constant
    if not isinstance(constant, IntegerAttr):
        return None
    return IntegerAttr(constant.signed if isinstance(op, ops.CastS) else constant.unsigned, op.result.type)


def _compare_in(width: int, op: Cmp, rhs: int) -> bool | None:
    """The outcome, if it is the same for all that the left operand can be."""
    rhs = _bits(width, rhs)
    if (lhs := op.lhs.constant_int) is not None:
        return integers.compare(op.predicate, width, _bits(width, lhs), rhs)
    extremum = op.lhs.producer(IndexBinary)
    if not isinstance(extremum, _EXTREMA) or (bound := extremum.rhs.constant_int) is None:
        return None
    is_signed = isinstance(extremum, ops.MaxS | ops.MinS)
    least, greatest = integers.value_range(width, signed=is_signed)
    bound = integers.to_signed(width, _bits(width, bound)) if is_signed else _bits(width, bound)
    low, high = (bound, greatest) if isinstance(extremum, ops.MaxS | ops.MaxU) else (least, bound)
    # The outcome changes only at the other operand, and where either reading of the bits wraps.
    turns = (low, high, -1, 0, 2 ** (width - 1) - 1, 2 ** (width - 1), rhs, integers.to_signed(width, rhs))
    values = [_bits(width, it) for it in turns if low <= it <= high]

    def outcome(predicate: str) -> bool | None:
        outcomes = {integers.compare(predicate, width, value, rhs) for value in values}
        return outcomes.pop() if len(outcomes) == 1 else None

    # Like mlir-opt, this takes two numbers to differ only if it knows their order in both readings.
    if op.predicate in ("eq", "ne") and None in (outcome("slt"), outcome("ult")):
        return None
    return outcome(op.predicate)


@fold(Cmp, fed_by=ConstantLike)
def evaluate_index_comparison(op: Cmp) -> Folded:
    """cmp(c0, c1) -> c, and cmp(max(x, c0), c1) -> c if x cannot matter. The same for min."""
    rhs = op.rhs.constant_int
    outcomes = {None} if rhs is None else {_compare_in(width, op, rhs) for width in WIDTHS}
    if len(outcomes) > 1:
        return _DEPENDS_ON_WIDTH
    return None if None in outcomes else TRUE if True in outcomes else FALSE


@fold(Cmp)
def compare_index_with_itself(op: Cmp) -> Folded:
    """cmp(x, x) -> c"""
    return IntegerAttr(integers.compare(op.predicate, 1, 0, 0), I1) if op.lhs is op.rhs else None


@canonicalization(Cmp, fed_by=ops.Sub)
def compare_difference_with_zero(op: Cmp, rewriter: Rewriter) -> Outcome:
    """x - y == 0 -> x == y, and the same for !=."""
    is_mirrored = op.rhs.constant_int != 0
    value, zero = op.operands[:: -1 if is_mirrored else 1]
    difference = value.producer(ops.Sub)
    if difference is None or zero.constant_int != 0:
        return None
    if op.predicate not in ("eq", "ne"):
        return Skip("the difference at {} may wrap", difference)
    return Cmp.build(difference.operands[:: -1 if is_mirrored else 1], predicate=op.predicate)
