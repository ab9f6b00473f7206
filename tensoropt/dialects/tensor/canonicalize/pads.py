"""Folds and canonicalizations of `tensor.pad`."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.tensor.ops import Cast
from tensoropt.dialects.tensor.ops.slices import ExtractSlice, Pad, padded_shape
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.types import DYNAMIC, RankedTensorType, Shape
from tensoropt.ir.indices import Index, inline_constants, known_int
from tensoropt.ir.values import Value
from tensoropt.rewrite.facts import runs_whenever
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.slices import Slice

_NOFOLD = Skip("the pad is marked nofold")
_IMPOSSIBLE_SIZE = Skip("a size of the result would be negative, or not the one in its type")


def _keeps_static_type(op: Pad) -> bool:
    return op.source.type is op.result.type and op.result.tensor_type.is_static


def _keeps_element_type(op: Pad) -> bool:
    """The verifier does not ask for this, though such a pad has no meaning."""
    return op.source.tensor_type.element is op.result.tensor_type.element


def _may_pad_nothing(op: Pad) -> bool:
    return _keeps_element_type(op) and {*op.static_low, *op.static_high} <= {0, DYNAMIC}


def _has_dynamic_result(op: Pad) -> bool:
    return not op.result.tensor_type.is_static


def _refined_type(op: Pad, shape: Shape, low: Sequence[Index], high: Sequence[Index]) -> RankedTensorType | None:
    """Its result type, with the sizes that follow from such a source and amounts. None if it cannot have them."""
    sizes = list(op.result.shape)
    for dim, size in enumerate(padded_shape(shape, low, high)):
        if size != DYNAMIC:
            if size < 0 or sizes[dim] not in (size, DYNAMIC):
                return None
            sizes[dim] = size
    return op.result.tensor_type.with_shape(sizes)


def _rebuilt(
    op: Pad, source: Value, low: Sequence[Index], high: Sequence[Index], type_: RankedTensorType, rewriter: Rewriter
) -> Value:
    """The result of a new pad that takes over the op's region and attributes."""
    region = Region(*op.region.take_blocks())
    return rewriter.insert(Pad.of(source, low, high, region, type_, nofold=op.nofold, attributes=op.attributes)).result


@fold(Pad, when=_keeps_static_type)
def pad_to_same_type(op: Pad) -> Folded:
    """pad(x) -> x, when both have the same static type."""
    if op.nofold:
        return _NOFOLD
    return Skip("a negative amount shifts the elements") if op.may_crop else op.source


@canonicalization(Pad, when=_may_pad_nothing)
def pad_by_zero(op: Pad, rewriter: Rewriter) -> Outcome:
    """pad(x) low[0] high[0] -> cast(x)"""
    if not (op.has_zero_low and op.has_zero_high):
        return None
    if op.nofold:
        return _NOFOLD
    zeros = [0] * len(op.static_low)
    if _refined_type(op, op.source.shape, zeros, zeros) is None:
        return _IMPOSSIBLE_SIZE
    return Cast.of(op.source, op.result.type)


@canonicalization(Pad, fed_by=Cast)
def pad_of_cast(op: Pad, rewriter: Rewriter) -> Outcome:
    """pad(cast(x)) -> cast(pad(x)), when the cast only forgets sizes."""
    cast = op.source.producer(Cast)
    if cast is None:
        return None
    if not cast.only_forgets_sizes:
        return Skip("the cast at {} does more than forget sizes", cast)
    type_ = _refined_type(op, cast.source.shape, op.static_low, op.static_high)
    if type_ is None:
        return _IMPOSSIBLE_SIZE
    if type_ is op.result.type:
        rewriter.set_operand(op, 0, cast.source)
        return CHANGED
    # The new pad loses the cast on its own turn, after its users have had theirs.
    return cast_to(op.result.type, _rebuilt(op, op.source, op.mixed_low, op.mixed_high, type_, rewriter), rewriter)


@canonicalization(Pad, when=_has_dynamic_result)
def pad_into_cast(op: Pad, rewriter: Rewriter) -> Outcome:
    """cast(pad(x)) -> pad(x), when the cast only adds sizes and is the pad's one user."""
    cast = next((user for user in op.result.users if isinstance(user, Cast)), None)
    if cast is None:
        return None
    if not op.result.has_one_use:
        return Skip("the pad has other users than the cast at {}", cast)
    if not cast.only_adds_sizes:
        return Skip("the cast at {} does more than add sizes", cast)
    if not runs_whenever(cast, op, rewriter):
        return Skip("the cast at {} may not run whenever the pad does", cast)
    padded = _rebuilt(op, op.source, op.mixed_low, op.mixed_high, cast.result.tensor_type, rewriter)
    rewriter.replace(op, [padded])
    rewriter.replace(cast, [padded])
    return CHANGED


@canonicalization(Pad, fed_by=ExtractSlice)
def orthogonal_pads(op: Pad, rewriter: Rewriter) -> Outcome:
    """pad(extract_slice(pad(extract_slice(x)))) -> pad(extract_slice(x)), for high padding of different dims."""
    second = op.source.producer(ExtractSlice)
    earlier = second.source.producer(Pad) if second else None
    first = earlier.source.producer(ExtractSlice) if earlier else None
    if second is None or earlier is None or first is None or not _keeps_element_type(earlier):
        return None
    if earlier.nofold:
        return Skip("the pad at {} is marked nofold", earlier)
    if not (op.has_zero_low and earlier.has_zero_low):
        return Skip("a pad has low padding")
    constant = op.padding_value and op.padding_value.constant
    if constant is None or constant is not (earlier.padding_value and earlier.padding_value.constant):
        return Skip("the pad at {} does not pad with the same constant", earlier)
    slice_ = _slice_through_pad(first.slice, earlier, second.slice, op.mixed_high)
    if isinstance(slice_, Skip):
        return slice_
    amounts = zip(inline_constants(op.mixed_high), inline_constants(earlier.mixed_high), strict=True)
    low, high = [0] * slice_.rank, [mine or theirs for mine, theirs in amounts]
    type_ = _refined_type(op, slice_.shape, low, high)
    if type_ is None or not slice_.in_bounds(first.source.shape):
        return Skip("the merged slice would be out of bounds, or of the wrong size")
    extract = rewriter.insert(ExtractSlice.of(first.source, slice_))
    return cast_to(op.result.type, _rebuilt(op, extract.result, low, high, type_, rewriter), rewriter)


def _slice_through_pad(first: Slice, pad: Pad, second: Slice, later_high: Sequence[Index]) -> Slice | Skip:
    """What `second` takes of the elements that `first` selects and `pad` pads, if it takes all of the padding."""
    if first.dropped or second.dropped:
        return Skip("a slice drops dims")
    if not (first.has_unit_strides and second.has_unit_strides):
        return Skip("a slice has a stride other than 1")
    offsets, sizes = list(first.offsets), list(second.sizes)
    for dim, (amount, later_amount) in enumerate(zip(pad.mixed_high, later_high, strict=True)):
        is_padded, is_padded_later = known_int(amount) != 0, known_int(later_amount) != 0
        if is_padded and is_padded_later:
            return Skip(f"both pads extend dim {dim}")
        if is_padded_later or known_int(second.offsets[dim]) != 0:
            if is_padded or known_int(first.offsets[dim]) != 0:
                return Skip(f"both slices have an offset or padding in dim {dim}")
            offsets[dim] = second.offsets[dim]
        if is_padded:
            if pad.result.shape[dim] == DYNAMIC or known_int(sizes[dim]) != pad.result.shape[dim]:
                return Skip(f"the second slice does not take all of padded dim {dim}")
            sizes[dim] = first.sizes[dim]
    return Slice.of(offsets, sizes, second.strides)


@canonicalization(Pad, when=_has_dynamic_result)
def pad_with_constants(op: Pad, rewriter: Rewriter) -> Outcome:
    """pad(x) low[%c] high[%d] -> cast(pad(x) low[c] high[d]), when that makes a size of the result static."""
    low, high = inline_constants(op.mixed_low), inline_constants(op.mixed_high)
    type_ = _refined_type(op, op.source.shape, low, high)
    if type_ is None:
        return _IMPOSSIBLE_SIZE
    if type_ is op.result.type:
        return None
    return cast_to(op.result.type, _rebuilt(op, op.source, low, high, type_, rewriter), rewriter)


@canonicalization(Pad, fed_by=Pad)
def pad_of_pad(op: Pad, rewriter: Rewriter) -> Outcome:
    """pad(pad(x, v), v) -> pad(x, v), with the amounts added."""
    earlier = op.source.producer(Pad)
    if earlier is None:
        return None
    if op.nofold or earlier.nofold:
        return Skip("a pad is marked nofold")
    if op.padding_value is None or op.padding_value is not earlier.padding_value:
        return Skip("the pad at {} does not pad with the same value", earlier)
    highs = list(zip(op.mixed_high, earlier.mixed_high, strict=True))
    lows = list(zip(op.mixed_low, earlier.mixed_low, strict=True))
    if any(_may_refill(*amounts) for amounts in highs + lows):
        return Skip("the pad at {} crops elements that a single pad would keep", earlier)
    from tensoropt.dialects.affine.utils.building import apply_folded  # Late, as the input may have no affine op.

    high, low = [[apply_folded(rewriter, DimExpr(0) + DimExpr(1), it) for it in pairs] for pairs in (highs, lows)]
    type_ = _refined_type(op, earlier.source.shape, low, high)
    if type_ is None:  # The sizes conflict, so this never runs; as operands, the amounts still verify.
        type_, low = op.result.tensor_type, [index_value(rewriter, amount) for amount in low]
    return cast_to(op.result.type, _rebuilt(op, earlier.source, low, high, type_, rewriter), rewriter)


def _may_refill(amount: Index, earlier_amount: Index) -> bool:
    """Whether the earlier amount is known to crop a side that the later one may pad."""
    number = known_int(amount)
    return (known_int(earlier_amount) or 0) < 0 and (number is None or number > 0)
