"""The complex dialect's folds and canonicalizations.

Identities of complex numbers that floats do not have fire only under the fast-math flags that allow them, or on
constants for which they hold.
"""

from __future__ import annotations

from tensoropt.dialects.arith import ops as arith
from tensoropt.dialects.arith.ops.constraints import BITCASTABLE, FASTMATH, Flags
from tensoropt.dialects.arith.ops.families import HasFastMath
from tensoropt.dialects.arith.utils import building, ieee
from tensoropt.dialects.complex.ops import (
    Add,
    Bitcast,
    ComplexBinary,
    Conj,
    Constant,
    Create,
    Div,
    Exp,
    Im,
    Log,
    Mul,
    Neg,
    Re,
    Sub,
)
from tensoropt.ir.builtin.attributes import ArrayAttr, Attribute, FloatAttr
from tensoropt.ir.builtin.types import ComplexType, Type
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

_CANCELLING: Flags = frozenset({"reassoc", "nsz"})


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    if isinstance(value, ArrayAttr) and isinstance(type_, ComplexType):
        return None if Constant.fault_in(value, type_) else Constant.of(value, type_)
    return building.materialize_constant(value, type_)


def _if_allowed(value: Value, flags: Flags, *ops: HasFastMath) -> Value | Skip:
    if all(flags <= op.fastmath for op in ops):
        return value
    return Skip(f"it is exact only under fastmath<{FASTMATH.of(*flags).text}>")


def _constant_parts(value: Value) -> list[FloatAttr]:
    constant = value.constant
    return [it for it in constant.elements if isinstance(it, FloatAttr)] if isinstance(constant, ArrayAttr) else []


def _is_ordinary_constant(value: Value) -> bool:
    """Whether both parts are finite, and neither is -0."""
    parts = _constant_parts(value)
    return bool(parts) and all(ieee.is_finite(it.type.format, it.bits) and (it.value or not it.bits) for it in parts)


def _cancels_exactly(inner: Add | Sub) -> bool:
    """Whether its operands are constants, and taking the second back gives the first."""
    there, back = (ieee.add, ieee.subtract) if isinstance(inner, Add) else (ieee.subtract, ieee.add)
    pairs = [*zip(_constant_parts(inner.lhs), _constant_parts(inner.rhs), strict=False)]
    for first, second in pairs:
        middle = there(first.type.format, first.bits, second.bits)
        if middle is None or back(first.type.format, middle, second.bits) != first.bits:
            return False
    return bool(pairs)


@fold(Create, fed_by=Re)
def create_of_parts(op: Create) -> Folded:
    """create(re(z), im(z)) -> z"""
    real, imaginary = op.real.producer(Re), op.imaginary.producer(Im)
    return real.complex if real and imaginary and real.complex is imaginary.complex else None


@fold((Re, Im), fed_by=(Constant, Create))
def known_part(op: Re | Im) -> Folded:
    """re(create(x, y)) -> x and im(create(x, y)) -> y, and the same for a constant."""
    create = op.complex.producer(Create)
    parts = create.operands if create else _constant_parts(op.complex)
    return parts[isinstance(op, Im)] if parts else None


@canonicalization((Re, Im), fed_by=Neg)
def part_of_negation(op: Re | Im, rewriter: Rewriter) -> Outcome:
    """re(neg(create(x, y))) -> negf(x), and the same for im."""
    negation = op.complex.producer(Neg)
    create = negation and negation.complex.producer(Create)
    return create and arith.NegF.of(create.operands[isinstance(op, Im)])


@fold((Neg, Conj), fed_by=(Neg, Conj))
def complex_involution(op: Neg | Conj) -> Folded:
    """neg(neg(z)) -> z and conj(conj(z)) -> z"""
    inner = op.complex.producer(type(op))
    return inner.complex if inner else None


@fold(Exp, fed_by=Log)
def exp_of_log(op: Exp) -> Folded:
    """exp(log(z)) -> z, under fastmath<fast>."""
    log = op.complex.producer(Log)
    return _if_allowed(log.complex, FASTMATH.groups["fast"], op, log) if log else None


@fold((Add, Sub), fed_by=(Add, Sub))
def cancel_complex_term(op: Add | Sub) -> Folded:
    """(a - b) + b -> a, b + (a - b) -> a and (a + b) - b -> a, under fastmath<reassoc,nsz>."""
    is_sum = isinstance(op, Add)
    for term, other in [op.operands, op.operands[::-1]][: 1 + is_sum]:
        inner = term.producer(Sub) if is_sum else term.producer(Add)
        if inner and inner.rhs is other:
            return inner.lhs if _cancels_exactly(inner) else _if_allowed(inner.lhs, _CANCELLING, op, inner)
    return None


@fold((Add, Sub), fed_by=Constant)
def add_complex_zero(op: Add | Sub) -> Folded:
    """z + -0 -> z and z - 0 -> z. With zeros of the other sign, under fastmath<nsz>."""
    parts = _constant_parts(op.rhs)
    if not parts or not all(part.type.format.is_zero(part.bits) for part in parts):
        return None
    is_exact = _is_ordinary_constant(op.lhs) or all(bool(part.bits) == isinstance(op, Add) for part in parts)
    return op.lhs if is_exact else _if_allowed(op.lhs, frozenset({"nsz"}), op)


@fold((Mul, Div), fed_by=Constant)
def scale_by_complex_one(op: ComplexBinary) -> Folded:
    """z * 1 -> z and z / 1 -> z, under fastmath<nnan,nsz>.

    An infinite part meets the zero, and makes the other part NaN.
    """
    if [part.value for part in _constant_parts(op.rhs)] != [1, 0]:
        return None
    return op.lhs if _is_ordinary_constant(op.lhs) else _if_allowed(op.lhs, frozenset({"nnan", "nsz"}), op)


@fold(Bitcast, when=lambda op: op.operand.type is op.result.type)
def complex_bitcast_to_same_type(op: Bitcast) -> Folded:
    """bitcast(x) -> x, where the type stays."""
    return op.operand


@canonicalization((Bitcast, arith.Bitcast), fed_by=(Bitcast, arith.Bitcast), owner=Bitcast.name)
def merge_complex_bitcasts(op: Bitcast | arith.Bitcast, rewriter: Rewriter) -> Outcome:
    """bitcast(bitcast(x)) -> bitcast(x), where either is the complex dialect's."""
    inner = op.operands[0].producer(Operation)
    if not isinstance(inner, Bitcast | arith.Bitcast) or Bitcast not in (type(op), type(inner)):
        return None
    source = inner.operands[0]
    types = source.type, op.result.type
    if all(map(BITCASTABLE.accepts, types)):
        return arith.Bitcast.of(source, op.result.type)
    if types[0] is not types[1] and sum(isinstance(it, ComplexType) for it in types) != 1:
        return Skip("no one op casts between these types")
    return Bitcast.build([source], op.result_types)
