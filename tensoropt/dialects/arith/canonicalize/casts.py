"""Canonicalizations that merge casts, or move an op through them."""

from __future__ import annotations

from tensoropt.dialects.arith import ops
from tensoropt.dialects.arith.ops import Bitcast, ExtSI, ExtUI, TruncF, TruncI
from tensoropt.dialects.arith.ops.families import (
    Binary,
    Compare,
    IndexConversion,
    IntegerBinary,
    IntegerExtension,
    IntegerToFloat,
    width_of,
)
from tensoropt.dialects.arith.utils import ieee, integers
from tensoropt.dialects.arith.utils.constants import format_of, is_uniformly
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


def _like_extensions(op: Binary | Compare) -> tuple[IntegerExtension, IntegerExtension] | None:
    """The producers of both operands, if they extend in the same way from the same type."""
    lhs, rhs = op.lhs.producer(IntegerExtension), op.rhs.producer(IntegerExtension)
    return (lhs, rhs) if lhs and rhs and lhs.name == rhs.name and lhs.source.type is rhs.source.type else None


@canonicalization((ops.AndI, ops.OrI, ops.XOrI), fed_by=IntegerExtension)
def bitwise_op_of_extensions(op: IntegerBinary, rewriter: Rewriter) -> Outcome:
    """op(ext(x), ext(y)) -> ext(op(x, y)), for andi, ori and xori."""
    extensions = _like_extensions(op)
    if extensions is None:
        return None
    lhs, rhs = extensions
    return lhs.of(rewriter.insert(op.of(lhs.source, rhs.source)).result, op.result.type)


@canonicalization(ops.CmpI, fed_by=IntegerExtension, when=lambda op: op.predicate in ("eq", "ne"))
def equality_of_extensions(op: ops.CmpI, rewriter: Rewriter) -> Outcome:
    """ext(x) == ext(y) -> x == y, and likewise for !=."""
    extensions = _like_extensions(op)
    return extensions and op.of(op.predicate, extensions[0].source, extensions[1].source)


@canonicalization(ExtSI, fed_by=ExtUI)
def sign_extension_of_zero_extension(op: ExtSI, rewriter: Rewriter) -> Outcome:
    """extsi(extui(x)) -> extui(x)"""
    inner = op.source.producer(ExtUI)
    return inner and ExtUI.of(inner.source, op.result.type)


@canonicalization(TruncI, fed_by=IntegerExtension)
def truncation_within_extension(op: TruncI, rewriter: Rewriter) -> Outcome:
    """trunci(ext(x)) -> ext(x), where x is narrower than the result."""
    inner = op.source.producer(IntegerExtension)
    if inner is None or not 0 < width_of(inner.source.type) < width_of(op.result.type):
        return None
    return inner.of(inner.source, op.result.type)


@canonicalization(TruncI, fed_by=ops.ShRSI)
def truncation_of_signed_shift(op: TruncI, rewriter: Rewriter) -> Outcome:
    """trunci(shrsi(x, c)) -> trunci(shrui(x, c)), where the truncation drops exactly the c bits shifted in."""
    shift = op.source.producer(ops.ShRSI)
    if shift is None or not is_uniformly(shift.rhs, width_of(op.source.type) - width_of(op.result.type)):
        return None
    shifted = rewriter.insert(ops.ShRUI.of(shift.lhs, shift.rhs, is_exact=shift.is_exact))
    # The dropped bits no longer copy the sign, so `nsw` holds only where `nuw` says that they were zero.
    flags = op.overflow_flags if "nuw" in op.overflow_flags else None
    return TruncI.of(shifted.result, op.result.type, overflow_flags=flags)


@canonicalization(TruncF, fed_by=IntegerToFloat, when=lambda op: op.roundingmode is None)
def truncation_of_converted_integer(op: TruncF, rewriter: Rewriter) -> Outcome:
    """truncf(itofp(x)) -> itofp(x), where the first conversion does not round, since rounding twice may differ."""
    inner = op.source.producer(IntegerToFloat)
    if inner is None:
        return None
    middle, final = format_of(op.source.type), format_of(op.result.type)
    low, high = integers.value_range(width_of(inner.source.type), signed=isinstance(inner, ops.SIToFP))
    # Every integer up to this one is exact in the middle type. Greater ones do no harm if they overflow in the end.
    exact = min(1 << middle.precision, ieee.to_integer(middle, middle.largest) or 0)
    if max(-low, high) > exact and ieee.from_integer(final, exact) != final.infinity():
        return Skip("the first conversion may round")
    return inner.of(inner.source, op.result.type)


@canonicalization(Bitcast, fed_by=Bitcast)
def bitcast_of_bitcast(op: Bitcast, rewriter: Rewriter) -> Outcome:
    """bitcast(bitcast(x)) -> bitcast(x)"""
    inner = op.source.producer(Bitcast)
    return Bitcast.of(inner.source, op.result.type) if inner and inner.source is not op.source else None


@canonicalization(IndexConversion, fed_by=IndexConversion)
def index_cast_round_trip(op: IndexConversion, rewriter: Rewriter) -> Outcome:
    """index_cast(index_cast(x : T to U) : U to T) -> x, where U is at least as wide as T."""
    inner = op.source.producer(type(op))
    if inner is None or inner.source.type is not op.result.type:
        return None
    if width_of(op.source.type) < width_of(op.result.type):
        return Skip("the first cast truncates")
    return inner.source


@canonicalization(IndexConversion, fed_by=IntegerExtension)
def index_cast_of_extension(op: IndexConversion, rewriter: Rewriter) -> Outcome:
    """index_cast(extsi(x)) -> index_cast(x) and index_castui(extui(x)) -> index_castui(x)"""
    inner = op.source.producer(IntegerExtension)
    if inner is None or isinstance(inner, ExtSI) != isinstance(op, ops.IndexCast):
        return None
    return op.of(inner.source, op.result.type)
