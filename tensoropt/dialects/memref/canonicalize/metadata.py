"""Works out sizes, strides and offsets, and simplifies the views that are made from them."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops import IndexCast
from tensoropt.dialects.arith.utils.building import index_value
from tensoropt.dialects.memref.ops import (
    Cast,
    Dim,
    ExtractStridedMetadata,
    Load,
    Rank,
    ReinterpretCast,
    Reshape,
    SizedByOperands,
    SubView,
    layout_of,
)
from tensoropt.dialects.memref.utils.casts import cast_back, skip_casts
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.types import (
    DYNAMIC,
    INDEX,
    MemRefType,
)
from tensoropt.ir.indices import Index, inline_constants
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import ConstantLike
from tensoropt.ir.values import Value
from tensoropt.rewrite.facts import runs_whenever
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


@fold(Rank, when=lambda op: isinstance(op.memref.type, MemRefType))
def static_memref_rank(op: Rank) -> Folded:
    """rank(m) -> the rank of its type."""
    return IntegerAttr(len(op.memref.shape), INDEX)


@fold(Dim, fed_by=ConstantLike)
def known_memref_dim(op: Dim) -> Folded:
    """dim(m, i) -> the size in m's type, or that which its alloc, view or subview is given; dim(cast(m)) -> dim(m)."""
    source, dim = op.source, op.constant_index
    if dim is None:
        return None
    size: Index = source.shape[dim]
    if size != DYNAMIC:
        return IntegerAttr(source.shape[dim], INDEX)
    if sized := source.producer(SizedByOperands):
        size = sized.mixed_sizes[dim]
    elif subview := source.producer(SubView):
        size = subview.slice.kept_sizes[dim]
    return size if isinstance(size, Value) else skip_casts(op)


@canonicalization(Dim, fed_by=Reshape)
def dim_of_memref_reshape(op: Dim, rewriter: Rewriter) -> Outcome:
    """dim(reshape(m, shape), i) -> load(shape[i]), just after the reshape."""
    reshape = op.source.producer(Reshape)
    if reshape is None:
        return None
    if not _is_defined_before(op.index, reshape, op):
        return Skip("the index is not plainly defined before the reshape at {}", reshape)
    if op.constant_index is None and not runs_whenever(op, reshape, rewriter):
        return Skip("the index may be out of range where only the reshape at {} runs", reshape)
    size = rewriter.after(reshape).insert(Load.build([reshape.shape, [op.index]])).result
    return size if size.type is INDEX else rewriter.insert(IndexCast.build([size], [INDEX]))


def _is_defined_before(value: Value, op: Operation, user: Operation) -> bool:
    """Given that the user comes after both."""
    here, there = op.block, value.block
    assert here is not None and there is not None and there.region is not None
    if there is here:
        return value.op is None or value.op.is_before(op)
    return user.block is here or (there.region is not here.region and there.region.encloses(here))


def _with_static_numbers(entries: Sequence[Index], memref: Value) -> tuple[Index, ...]:
    """An offset, sizes and strides, with what the memref's type says, and the constants that are fit to be static."""
    (strides, offset), rank = layout_of(memref), len(memref.shape)
    inlined = inline_constants(entries[: 1 + rank], least=0) + inline_constants(entries[1 + rank :])
    typed = offset, *memref.shape, *strides
    return tuple([entry if number == DYNAMIC else number for entry, number in zip(inlined, typed, strict=True)])


@canonicalization(ExtractStridedMetadata)
def static_metadata(op: ExtractStridedMetadata, rewriter: Rewriter) -> Outcome:
    """extract_strided_metadata(m) -> constants, as far as m's type has them; that of cast(m) -> that of a ranked m."""
    numbers = zip(op.results[1:], _with_static_numbers(op.results[1:], op.source), strict=True)
    known = [(result, number) for result, number in numbers if result.users and isinstance(number, int)]
    for result, number in known:
        rewriter.replace_uses(result, index_value(rewriter, number))
    if (cast := op.source.producer(Cast)) and isinstance(cast.source.type, MemRefType):
        rewriter.set_operand(op, 0, cast.source)
    elif not known:
        return None
    rewriter.notify_changed(op)
    return CHANGED


@fold(ReinterpretCast, fed_by=(ReinterpretCast, Cast, SubView))
def reinterpret_view(op: ReinterpretCast) -> Folded:
    """reinterpret_cast(v(m)) -> reinterpret_cast(m), where v is a reinterpret_cast, a cast or a subview at 0."""
    inner = op.source.producer(Operation)
    if not isinstance(inner, ReinterpretCast | Cast | SubView):
        return None
    if isinstance(inner, SubView) and not inner.slice.has_zero_offsets:
        return Skip("the subview at {} has an offset", inner)
    op.set_operand(0, inner.source)
    return CHANGED


@fold(ReinterpretCast, when=lambda op: op.source.type is op.result.type and op.static_offsets == (0,))
def identity_reinterpret_cast(op: ReinterpretCast) -> Folded:
    """reinterpret_cast(m) -> m, where a static type stays the same."""
    if not op.result.memref_type.is_static:
        return None
    if 0 not in op.result.shape and DYNAMIC in layout_of(op.result).numbers:
        return Skip("the source may have another offset or other strides")
    return op.source


@canonicalization(ReinterpretCast, fed_by=ExtractStridedMetadata)
def reinterpret_base_buffer(op: ReinterpretCast, rewriter: Rewriter) -> Outcome:
    """reinterpret_cast(the base buffer of m) -> reinterpret_cast(m), or cast(m) if it is given m's own metadata."""
    metadata = op.source.producer(ExtractStridedMetadata)
    if metadata is None:
        return None
    source, type_ = metadata.source, op.result.type
    if _with_static_numbers(op.slice.entries, op.result) == _with_static_numbers(metadata.results[1:], source):
        return source if source.type is type_ else Cast.of(source, type_)
    rewriter.set_operand(op, 0, source)
    return CHANGED


@canonicalization(ReinterpretCast, fed_by=ConstantLike)
def reinterpret_cast_with_constants(op: ReinterpretCast, rewriter: Rewriter) -> Outcome:
    """reinterpret_cast(m)[%c] -> cast(reinterpret_cast(m)[c]), for a constant offset, sizes and strides."""
    entries, type_ = op.slice.entries, op.result.memref_type
    offset, *numbers = static = _with_static_numbers(entries, op.result)
    if static == entries:
        return Skip("its constants are a negative offset or size, or a stride that cannot be static")
    new = ReinterpretCast.of(op.source, offset, numbers[: type_.rank], numbers[type_.rank :], type_)
    return cast_back(op, new, rewriter)
