"""Lets a `vector.extract` look through the op that gives its source."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.arith.ops import Constant
from tensoropt.dialects.vector.ops import (
    Broadcast,
    CreateMask,
    Extract,
    ExtractStridedSlice,
    FromElements,
    Insert,
    InsertStridedSlice,
    ShapeCast,
    Shuffle,
    Transpose,
)
from tensoropt.dialects.vector.ops.constraints import UNIT_DIM, dims_of, rank_of, vector_type
from tensoropt.dialects.vector.ops.elements import part_type
from tensoropt.dialects.vector.ops.rearranging import broadcast_fault
from tensoropt.dialects.vector.utils.elements import linear_position, position_of
from tensoropt.dialects.vector.utils.masks import is_all_false
from tensoropt.ir.builtin.attributes import FALSE
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import DYNAMIC, VectorType
from tensoropt.ir.indices import Index
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold
from tensoropt.rewrite.rewriter import Rewriter


def _is_static(op: Extract) -> bool:
    return op.is_exact and not op.dynamic_position


def _gives_vector(op: Extract) -> bool:
    return op.is_exact and isinstance(op.result.type, VectorType)


def _extract_instead(op: Extract, source: Value, position: Sequence[Index]) -> Folded:
    if len(position) + rank_of(op.result.type) != rank_of(source.type) or (
        part_type(vector_type(source), len(position)) is not op.result.type
    ):
        return Skip("no part of the earlier vector has the result's type")
    op.update(source=source, position=position)
    return CHANGED


def _broadcast_source(value: Value) -> Value | None:
    """A `shape_cast` that only adds leading unit dims is a broadcast too."""
    if broadcast := value.producer(Broadcast):
        return broadcast.source
    if cast := value.producer(ShapeCast):
        old, new = dims_of(cast.source.type), dims_of(value.type)
        if new == (UNIT_DIM,) * (len(new) - len(old)) + old:
            return cast.source
    return None


@fold(Extract, when=lambda op: op.source.type is op.result.type)
def extract_of_whole_vector(op: Extract) -> Folded:
    """extract(x)[] -> x"""
    return op.source


@fold(Extract, fed_by=Extract, when=_is_static)
def extract_of_extract(op: Extract) -> Folded:
    """extract(extract(x)[i])[j] -> extract(x)[i, j]"""
    source, position = op.source, op.static_position
    while inner := source.producer(Extract):
        if not _is_static(inner):
            return Skip("the position of the extract at {} is not static", inner)
        source, position = inner.source, inner.static_position + position
    return _extract_instead(op, source, position)


@fold(Extract, fed_by=(Insert, Transpose), when=_is_static)
def extract_through_inserts(op: Extract) -> Folded:
    """extract(insert(y, x)[i])[i, j] -> extract(y)[j], or extract(x)[k] at another position; also past transposes."""
    # Among the indices, a negative number stands for each dim of the result.
    whole_dims = [-1 - dim for dim in range(rank_of(op.result.type))]
    source, position = op.source, [*op.static_position, *whole_dims]
    while True:
        if transpose := source.producer(Transpose):
            source, position = (
                transpose.vector,
                [it for _, it in sorted(zip(transpose.permutation, position, strict=True))],
            )
            continue
        insert = source.producer(Insert)
        if insert is None or not insert.is_exact:
            break
        pairs = [*zip(insert.static_position, position, strict=False)]
        if all(0 <= inserted == index for inserted, index in pairs):
            source, position = insert.value_to_store, position[len(pairs) :]
            if position == whole_dims and source.type is op.result.type:
                return source
            break
        if all(inserted == index or min(inserted, index) < 0 for inserted, index in pairs):
            return Skip("the insert at {} may write some of its elements", insert)
        source = insert.dest
    count = len(position) - len(whole_dims)
    if source is op.source or position[count:] != whole_dims:
        return Skip("its elements do not lie together in an earlier vector")
    return _extract_instead(op, source, position[:count])


@fold(Extract, fed_by=(Broadcast, ShapeCast), when=lambda op: op.is_exact)
def extract_from_broadcast_source(op: Extract) -> Folded:
    """extract(broadcast(x))[i, j] -> extract(x)[j], or x"""
    source = _broadcast_source(op.source)
    if source is None or source.type is op.result.type:
        return source
    dims = dims_of(source.type)
    indices = op.position[len(op.source.shape) - len(dims) :]
    return _extract_instead(op, source, [0 if dim == UNIT_DIM else it for it, dim in zip(indices, dims, strict=False)])


@fold(Extract, fed_by=Shuffle, when=lambda op: _is_static(op) and len(op.source.shape) == 1)
def extract_of_shuffle(op: Extract) -> Folded:
    """extract(shuffle(x, y, mask))[i] -> extract(x)[mask[i]], or likewise from y"""
    shuffle = op.source.producer(Shuffle)
    if shuffle is None or not shuffle.v1.shape:
        return None
    index, size = shuffle.mask[op.static_position[0]], shuffle.v1.shape[0]
    return (
        _extract_instead(op, shuffle.v1, [index]) if index < size else _extract_instead(op, shuffle.v2, [index - size])
    )


@fold(Extract, fed_by=ShapeCast, when=_is_static)
def extract_from_shape_cast_source(op: Extract) -> Folded:
    """extract(shape_cast(x))[i] -> extract(x)[j], where the result's dims are the last of x"""
    cast = op.source.producer(ShapeCast)
    if cast is None:
        return None
    old = dims_of(cast.source.type)[: max(len(cast.source.shape) - rank_of(op.result.type), 0)]
    new = dims_of(op.source.type)[: len(op.static_position)]
    if any(dim.is_scalable for dim in old[1:] + new[1:]):
        return Skip("where an element lies depends on vscale")
    linear = linear_position(op.static_position, op.source.shape[: len(new)])
    return _extract_instead(op, cast.source, position_of(linear, cast.source.shape[: len(old)]))


@fold(Extract, fed_by=ExtractStridedSlice, when=_is_static)
def extract_of_strided_slice(op: Extract) -> Folded:
    """extract(extract_strided_slice(x)[o])[i] -> extract(x)[o + i]"""
    slice_ = op.source.producer(ExtractStridedSlice)
    if slice_ is None:
        return None
    return _extract_instead(op, slice_.source, [*map(int.__add__, op.static_position, slice_.all_offsets)])


@fold(Extract, fed_by=InsertStridedSlice, when=_is_static)
def extract_through_strided_inserts(op: Extract) -> Folded:
    """extract(insert_strided_slice(y, x)[o])[i] -> extract(y)[i - o], also past inserts elsewhere"""
    source = op.source
    while (insert := source.producer(InsertStridedSlice)) and len(insert.value_to_store.shape) >= rank_of(
        op.result.type
    ):
        within = [*map(int.__sub__, op.static_position, insert.offsets)]
        if all(0 <= index < size for index, size in zip(within, insert.all_sizes, strict=False)):
            return _extract_instead(
                op, insert.value_to_store, within[len(source.shape) - len(insert.value_to_store.shape) :]
            )
        source = insert.dest
    return None


def _selected_elements(op: Extract) -> Sequence[Value]:
    producer, result = op.source.op, op.result.type
    assert producer is not None
    start = linear_position(op.static_position, op.source.shape)
    return producer.operands[start : start + (result.element_count if isinstance(result, VectorType) else 1)]


@fold(Extract, fed_by=FromElements, when=lambda op: _is_static(op) and not _gives_vector(op))
def scalar_of_from_elements(op: Extract) -> Folded:
    """extract(from_elements(a, b))[1] -> b"""
    return _selected_elements(op)[0]


@canonicalization(Extract, fed_by=(Broadcast, ShapeCast), when=_gives_vector)
def extract_of_vector_broadcast(op: Extract, rewriter: Rewriter) -> Outcome:
    """extract(broadcast(x)) -> broadcast(x), where the result has at least the rank of x"""
    source = _broadcast_source(op.source)
    if source is None or broadcast_fault(source.type, vector_type(op.result)):
        return None
    return Broadcast.of(source, op.result.type)


@canonicalization(Extract, fed_by=CreateMask, when=_gives_vector)
def extract_of_create_mask(op: Extract, rewriter: Rewriter) -> Outcome:
    """extract(create_mask(%c2, n))[1] -> create_mask(n), or all false at an index past the bound"""
    mask = op.source.producer(CreateMask)
    if mask is None:
        return None
    bounds = [*zip([it.constant_int for it in mask.sizes], op.static_position, dims_of(op.source.type), strict=False)]
    if is_all_false(op.source) or any(bound is not None and index >= bound for bound, index, _ in bounds):
        return Constant.of(DenseElementsAttr.splat(FALSE, vector_type(op.result)))
    for bound, index, dim in bounds:
        if bound is None or (index == DYNAMIC and (bound < dim.size or dim.is_scalable)):
            return Skip("an index may be on either side of the mask's bound")
    return CreateMask.of(mask.sizes[len(bounds) :], op.result.type)


@canonicalization(Extract, fed_by=ShapeCast, when=_gives_vector)
def extract_of_whole_shape_cast(op: Extract, rewriter: Rewriter) -> Outcome:
    """extract(shape_cast(x))[0] -> shape_cast(x), where it takes all elements"""
    cast = op.source.producer(ShapeCast)
    if cast is None or set(dims_of(op.source.type)[: len(op.static_position)]) - {UNIT_DIM}:
        return None
    return ShapeCast.of(cast.source, op.result.type)


@canonicalization(Extract, fed_by=FromElements, when=lambda op: _is_static(op) and _gives_vector(op))
def vector_of_from_elements(op: Extract, rewriter: Rewriter) -> Outcome:
    """extract(from_elements(a, b, c, d))[1] -> from_elements(c, d)"""
    return FromElements.of(_selected_elements(op), op.result.type)
