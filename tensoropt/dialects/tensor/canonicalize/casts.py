"""Merges casts, and lets destination-style ops see the static sizes that casts hide."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops import Bitcast, Cast, ExtractSlice
from tensoropt.dialects.tensor.utils.building import cast_to, uncast
from tensoropt.ir.builtin.types import RankedTensorType, Type, have_compatible_shapes
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.traits import DestinationStyle
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


@fold((Bitcast, Cast), when=lambda op: op.operand_types == op.result_types)
def identity_tensor_cast(op: Bitcast | Cast) -> Folded:
    """cast(x) -> x and bitcast(x) -> x, where the type stays the same."""
    return op.source


@canonicalization(Bitcast, fed_by=Bitcast)
def tensor_bitcast_of_bitcast(op: Bitcast, rewriter: Rewriter) -> Outcome:
    """bitcast(bitcast(x)) -> bitcast(x)"""
    inner = op.source.producer(Bitcast)
    if inner is None:
        return None
    if not have_compatible_shapes(inner.source.type, op.result.type):
        return Skip("the first and the last shape conflict")
    return Bitcast.of(inner.source, op.result.type)


@canonicalization(Cast, fed_by=Cast)
def cast_of_cast(op: Cast, rewriter: Rewriter) -> Outcome:
    """cast(cast(x)) -> cast(x), unless the type in between asserts more than the other two."""
    inner = op.source.producer(Cast)
    if inner is None:
        return None
    source, middle, result = inner.source.type, op.source.type, op.result.type
    known = _join(source, middle)
    if not have_compatible_shapes(known, result):
        return Skip("the first and the last shape conflict")
    if _join(known, result) is not _join(source, result):
        return Skip("the cast at {} asserts a rank or size that the others do not", inner)
    return Cast.of(inner.source, result)


def _join(first: Type, second: Type) -> Type:
    """All that two compatible types say about a tensor's shape."""
    if not isinstance(first, RankedTensorType):
        return second
    if not isinstance(second, RankedTensorType):
        return first
    return RankedTensorType(map(max, first.shape, second.shape), first.element)  # DYNAMIC is less than any size.


@canonicalization(Cast, fed_by=ExtractSlice)
def cast_of_extract_slice(op: Cast, rewriter: Rewriter) -> Outcome:
    """cast(extract_slice(x)) -> extract_slice(x) with the cast's sizes, for a cast that only adds static sizes."""
    extract = op.source.producer(ExtractSlice)
    if extract is None:
        return None
    if not op.only_adds_sizes:
        return Skip("the cast does more than add static sizes")
    slice_ = extract.slice.with_shape(op.result.shape)
    if not slice_.in_bounds(extract.source.shape):
        return Skip("with the cast's sizes, the slice at {} is out of bounds", extract)
    return ExtractSlice.of(extract.source, slice_, op.result.type)


@canonicalization(DestinationStyle, fed_by=Cast, when=lambda op: op.takes_static_operands, owner="")
def cast_into_destination_style(op: DestinationStyle, rewriter: Rewriter) -> Outcome:
    """op(cast(x), outs(cast(y))) -> cast(op(x, outs(y))), for casts that only forget static sizes."""
    operands = tuple(map(uncast, op.operands))
    if operands == op.operands:
        return Skip("no cast only forgets static sizes")
    types = tuple([operand.type for operand in operands])
    if not op.admits(types) or not (op.regions or _is_valid_with(op, types)):
        return Skip("the static sizes behind the casts conflict")
    refined = rewriter.insert(rebuild(op, operands))
    return [cast_to(type_, result, rewriter) for type_, result in zip(op.result_types, refined.results, strict=True)]


def _is_valid_with(op: DestinationStyle, types: tuple[Type, ...]) -> bool:
    try:
        rebuild(op, [*map(Value, types)]).verify()
    except MlirError:
        return False
    return True
