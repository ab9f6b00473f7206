"""Folds of one cast into the next."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import Bitcast, ExtF, TruncF, TruncI
from tensoropt.dialects.arith.ops.constraints import NO_FLAGS
from tensoropt.dialects.arith.ops.families import Cast, FloatToFloat, IntegerExtension, width_of
from tensoropt.dialects.arith.utils import ieee
from tensoropt.dialects.arith.utils.constants import format_of
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Skip, fold


def _truncate_instead(op: Cast, source: Value) -> Folded:
    """For a truncation whose operand holds exactly the value of `source`."""
    if width_of(source.type) > width_of(op.result.type):
        op.set_operand(0, source)
        return CHANGED
    return source if source.type is op.result.type else None


def _may_contract(op: FloatToFloat) -> bool:
    return "contract" in (op.fastmath or ())


@fold(IntegerExtension, fed_by=IntegerExtension)
def extension_of_extension(op: IntegerExtension) -> Folded:
    """ext(ext(x)) -> ext(x), for extensions of one kind."""
    inner = op.source.producer(type(op))
    if inner is None:
        return None
    op.set_operand(0, inner.source)
    return CHANGED


@fold(TruncI, fed_by=IntegerExtension)
def truncation_of_extension(op: TruncI) -> Folded:
    """trunci(ext(x)) -> x or trunci(x), where x is at least as wide as the result."""
    extension = op.source.producer(IntegerExtension)
    return _truncate_instead(op, extension.source) if extension else None


@fold(TruncI, fed_by=TruncI)
def truncation_of_truncation(op: TruncI) -> Folded:
    """trunci(trunci(x)) -> trunci(x)

    The flags speak of the bits that the outer op drops. They stay only if they hold of the inner op's too.
    """
    inner = op.source.producer(TruncI)
    if inner is None:
        return None
    flags_hold = "nsw" in inner.overflow_flags or "nuw" in inner.overflow_flags & op.overflow_flags
    op.update(source=inner.source, overflow_flags=op.overflow_flags if flags_hold else NO_FLAGS)
    return CHANGED


@fold(ExtF, fed_by=TruncF, when=_may_contract)
def contracted_float_round_trip(op: ExtF) -> Folded:
    """extf(truncf(x)) -> x, where both are marked `contract`."""
    inner = op.source.producer(TruncF)
    return inner.source if inner and _may_contract(inner) and inner.source.type is op.result.type else None


@fold(TruncF, fed_by=ExtF)
def float_truncation_of_extension(op: TruncF) -> Folded:
    """truncf(extf(x)) -> x or truncf(x), where the extension is exact."""
    extension = op.source.producer(ExtF)
    if extension is None:
        return None
    if not ieee.includes(format_of(extension.result.type), format_of(extension.source.type)):
        return Skip("the wider type lacks some values of the narrower")
    return _truncate_instead(op, extension.source)


@fold(Bitcast, when=lambda op: op.source.type is op.result.type, benefit=-1)
def identity_bitcast(op: Bitcast) -> Folded:
    """bitcast(x : T to T) -> x"""
    return op.source
