"""The builtin dialect's folds."""

from __future__ import annotations

from tensoropt.dialects.builtin.ops import UnrealizedConversionCast
from tensoropt.rewrite.patterns import Folded, fold


@fold(UnrealizedConversionCast, when=lambda op: op.operand_types == op.result_types)
def identity_conversion_cast(op: UnrealizedConversionCast) -> Folded:
    """cast(x : T to T) -> x"""
    return op.inputs


@fold(UnrealizedConversionCast, fed_by=UnrealizedConversionCast)
def conversion_cast_round_trip(op: UnrealizedConversionCast) -> Folded:
    """cast(cast(x : T to U) : U to T) -> x"""
    inner = op.inputs[0].producer(UnrealizedConversionCast)
    if inner is None or inner.results != op.inputs or inner.operand_types != op.result_types:
        return None
    return inner.inputs
