"""Answers `dim` and `rank` from a tensor's type or producer, and moves constant sizes into types."""

from __future__ import annotations

from tensoropt.dialects.arith.ops import IndexCast
from tensoropt.dialects.tensor.ops import Cast, Dim, Empty, Extract, ExtractSlice, Generate, Rank, Reshape
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import DYNAMIC, INDEX, RankedTensorType
from tensoropt.ir.indices import Index, inline_constants, split_mixed
from tensoropt.ir.traits import ConstantLike, DestinationStyle
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter

_UNKNOWN_DIM = Skip("the dim is not a constant within the rank")
_LONG_CHAIN = 32


@fold(Rank, when=lambda op: isinstance(op.tensor.type, RankedTensorType))
def rank_of_ranked_tensor(op: Rank) -> Folded:
    """rank(x) -> the rank of x's type"""
    return IntegerAttr(len(op.tensor.shape), INDEX)


@fold(Dim, fed_by=ConstantLike)
def dim_of_static_size(op: Dim) -> Folded:
    """dim(x, c) -> the size that x's type has there"""
    dim = op.constant_index
    return None if dim is None or (size := op.source.shape[dim]) == DYNAMIC else IntegerAttr(size, INDEX)


def _size_operand(op: Dim, sizes: list[Index]) -> Value | Skip | None:
    dim = op.constant_index
    if dim is None:
        return _UNKNOWN_DIM
    size = sizes[dim]
    return size if isinstance(size, Value) else None


@fold(Dim, fed_by=Generate)
def dim_of_generate(op: Dim) -> Folded:
    """dim(generate(sizes), c) -> sizes[c]"""
    generate = op.source.producer(Generate)
    return _size_operand(op, generate.mixed_sizes) if generate else None


@fold(Dim, fed_by=ExtractSlice)
def dim_of_extract_slice(op: Dim) -> Folded:
    """dim(extract_slice(x, sizes), c) -> sizes[c], where the slice drops no dim."""
    extract = op.source.producer(ExtractSlice)
    if extract is None:
        return None
    slice_ = extract.slice
    return Skip("the slice at {} drops dims", extract) if slice_.dropped else _size_operand(op, slice_.kept_sizes)


@fold(Dim, fed_by=Cast)
def dim_of_forgetting_cast(op: Dim) -> Folded:
    """dim(cast(x), c) -> dim(x, c), for a cast that only forgets static sizes."""
    cast = op.source.producer(Cast)
    if cast is None or not cast.only_forgets_sizes or op.constant_index is None:
        return None
    op.set_operand(0, cast.source)
    return CHANGED


@canonicalization(Dim, fed_by=Empty)
def dim_of_empty(op: Dim, rewriter: Rewriter) -> Outcome:
    """dim(empty(sizes), c) -> sizes[c]"""
    empty = op.source.producer(Empty)
    return empty and _size_operand(op, empty.mixed_sizes)


@canonicalization(Dim, fed_by=Cast)
def dim_of_cast(op: Dim, rewriter: Rewriter) -> Outcome:
    """dim(cast(x), i) -> dim(x, i)"""
    cast = op.source.producer(Cast)
    if cast is None:
        return None
    if isinstance(cast.source.type, RankedTensorType) and not cast.source.shape:
        return Skip("the source of the cast at {} has no dims", cast)
    return Dim.of(cast.source, op.index)


@canonicalization(Dim, fed_by=DestinationStyle)
def dim_of_destination_style(op: Dim, rewriter: Rewriter) -> Outcome:
    """dim(op(outs(x)), i) -> dim(x, i)"""
    source, seen = op.source, set()
    shortcuts: dict[Value, Value] = rewriter.notes.setdefault(dim_of_destination_style, {})
    while producer := source.producer(DestinationStyle):
        seen.add(source)
        known = shortcuts.get(source)
        source = known if known is not None and known.block is not None else producer.tied_init(source)
    if not seen:
        return None
    if len(seen) > _LONG_CHAIN:  # Otherwise a dim of each link would take quadratic time.
        shortcuts.update(dict.fromkeys(seen, source))
    rewriter.set_operand(op, 0, source)
    return CHANGED


@canonicalization(Dim, fed_by=Reshape)
def dim_of_reshape(op: Dim, rewriter: Rewriter) -> Outcome:
    """dim(reshape(x, shape), i) -> index_cast(extract(shape, i))"""
    reshape = op.source.producer(Reshape)
    if reshape is None:
        return None
    size = rewriter.after(op).insert(Extract.build([reshape.shape, [op.index]])).result
    return size if size.type is INDEX else rewriter.insert(IndexCast.of(size, INDEX))


@canonicalization(Cast, fed_by=Empty)
def cast_of_empty(op: Cast, rewriter: Rewriter) -> Outcome:
    """cast(empty(sizes)) -> empty(sizes) of the cast's type, for a cast that only adds static sizes."""
    empty = op.source.producer(Empty)
    if empty is None:
        return None
    if not op.only_adds_sizes:
        return Skip("the cast does more than add static sizes")
    type_ = op.result.tensor_type
    sizes = [old if new == DYNAMIC else new for old, new in zip(empty.mixed_sizes, type_.shape, strict=True)]
    return Empty.of(sizes, type_.element, type_.encoding)


@canonicalization((Empty, Generate), fed_by=ConstantLike)
def constant_sizes_into_type(op: Empty | Generate, rewriter: Rewriter) -> Outcome:
    """empty(c) -> cast(empty() with the static size c), and likewise for generate."""
    shape, sizes = split_mixed(inline_constants(op.mixed_sizes, least=0))
    if shape == op.result.shape:
        return Skip("the constant sizes are negative")
    regions = [Region(*region.take_blocks()) for region in op.regions]
    refined = rewriter.insert(op.build([sizes], [op.result.tensor_type.with_shape(shape)], regions=regions))
    return Cast.of(refined.result, op.result.type)
