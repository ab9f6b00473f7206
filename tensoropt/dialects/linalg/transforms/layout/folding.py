"""Folds pads, slices and transposes into the packs and unpacks beside them."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.linalg.ops import Generic, Pack, Structured, Transpose, UnPack
from tensoropt.dialects.linalg.ops.structured import REDUCTION
from tensoropt.dialects.linalg.utils.relayout import (
    insert_pack,
    insert_unpack,
    obstacle_to_relayout,
    obstacle_to_trimming,
    packed_empty,
)
from tensoropt.dialects.tensor.ops import Cast, Dim, ExtractSlice, Pad
from tensoropt.dialects.tensor.utils.building import cast_to, constant_padding, insert_empty
from tensoropt.ir.builtin.types import DYNAMIC, have_compatible_shapes
from tensoropt.ir.indices import are_equal, known_int
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import Control, OpOperand, controlled
from tensoropt.rewrite.patterns import Outcome, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes.packing import Packing, inverse

_TRANSPOSES = Transpose, Generic
_MIXES_DIMS = Skip("the transpose mixes outer dims with tiles")


@controlled(Pack, fed_by=Pad)
def fold_pad_into_pack(op: Pack, rewriter: Rewriter, control: Control) -> Outcome:
    """pack(pad(x, v)) -> pack(x, padding v), if the pad only fills up the last tiles."""
    pad = op.source.producer(Pad)
    if pad is None:
        return None
    if pad.nofold or not pad.has_zero_low or pad.padding_value is None:
        return Skip("the pad on {} is nofold, has low padding or has no one padding value", pad)
    if op.padding_value is not None and not are_equal(op.padding_value, pad.padding_value):
        return Skip("the pad on {} may have another padding value", pad)
    spare, tiles = op.layout.padding(op.source.shape, op.dest.shape), dict(zip(*op.layout[:2], strict=True))
    for dim, amount in enumerate(map(known_int, pad.mixed_high)):
        if amount is None or spare[dim] == DYNAMIC or not 0 <= amount < tiles.get(dim, 1) - spare[dim]:
            return Skip(f"the pad on {{}} may add a whole tile to dim {dim}", pad)
    if obstacle := obstacle_to_relayout(op) or control(OpOperand(op, 0)):
        return obstacle
    return insert_pack(pad.source, op.dest, op.packing, constant_padding(pad, rewriter), rewriter)


@controlled(ExtractSlice, fed_by=UnPack)
def fold_slice_into_unpack(op: ExtractSlice, rewriter: Rewriter, control: Control) -> Outcome:
    """extract_slice(unpack(x)) -> unpack(x, empty), if the slice only trims the last tiles."""
    unpack = op.source.producer(UnPack)
    if unpack is None:
        return None
    if obstacle := obstacle_to_trimming(unpack, op) or obstacle_to_relayout(unpack) or control(OpOperand(op, 0)):
        return obstacle
    dest = insert_empty(op.slice.sizes, unpack.plain_type.element, rewriter)
    return _retyped(op, insert_unpack(unpack.source, dest, unpack.packing, rewriter).result, rewriter)


def _permutation(op: Operation | None) -> Sequence[int] | None:
    """That of a transpose, or of a generic that does the same."""
    if isinstance(op, Transpose):
        return op.permutation
    if not isinstance(op, Generic) or len(op.inputs) != 1 or len(op.results) != 1 or REDUCTION in op.iterator_types:
        return None
    (source, result), body = op.indexing_maps, op.body
    if source is result or not (source.is_permutation and result.is_permutation):
        return None
    is_copy = body.first is body.last and body.terminator.operands[0] is body.arguments[0]
    return [*map(source.results.index, result.results)] if is_copy else None


def _retyped(op: Operation, value: Value, rewriter: Rewriter) -> Value:
    """The value, cast to the type of the op's result. The users that need no cast get it at once."""
    result = op.results[0]

    def needs_no_cast(user: Operation) -> bool:
        if isinstance(user, Generic):
            types = [value.type if it is result else it.type for it in user.operands]
            return result not in user.outputs and user.admits(types)
        return isinstance(user, Dim) or (
            isinstance(user, Cast) and have_compatible_shapes(value.type, user.result.type)
        )

    if value.type is not result.type:
        rewriter.replace_uses(result, value, needs_no_cast)
    return cast_to(result.type, value, rewriter)


def _repacked(op: Operation, source: Value, pack: Pack, packing: Packing, rewriter: Rewriter) -> Value:
    dest = packed_empty(source, packing, rewriter)
    return _retyped(op, insert_pack(source, dest, packing, pack.padding_value, rewriter).result, rewriter)


@controlled(_TRANSPOSES, fed_by=Pack)
def fold_transpose_of_pack(op: Structured, rewriter: Rewriter, control: Control) -> Outcome:
    """transpose(pack(x)) -> pack(x), with its outer dims and its tiles permuted."""
    pack, permutation = op.operands[0].producer(Pack), _permutation(op)
    if pack is None or permutation is None:
        return None
    packing = pack.packing.with_packed_dims(permutation)
    if packing is None:
        return _MIXES_DIMS
    return (
        obstacle_to_relayout(pack) or control(OpOperand(op, 0)) or _repacked(op, pack.source, pack, packing, rewriter)
    )


@controlled(Pack, fed_by=_TRANSPOSES)
def fold_pack_of_transpose(op: Pack, rewriter: Rewriter, control: Control) -> Outcome:
    """pack(transpose(x)) -> pack(x), of the dims of x that the transpose moved."""
    transpose = op.source.producer(Structured)
    if transpose is None or (permutation := _permutation(transpose)) is None:
        return None
    if obstacle := obstacle_to_relayout(op) or control(OpOperand(op, 0)):
        return obstacle
    return _repacked(op, transpose.operands[0], op, op.packing.with_plain_dims(permutation), rewriter)


@controlled(_TRANSPOSES, fed_by=UnPack)
def fold_transpose_of_unpack(op: Structured, rewriter: Rewriter, control: Control) -> Outcome:
    """transpose(unpack(x), init) -> unpack(x, init), into the dims that the transpose moves them to."""
    unpack, permutation = op.operands[0].producer(UnPack), _permutation(op)
    if unpack is None or permutation is None:
        return None
    if obstacle := obstacle_to_relayout(unpack) or control(OpOperand(op, 0)):
        return obstacle
    packing = unpack.packing.with_plain_dims(inverse(permutation))
    return _retyped(op, insert_unpack(unpack.source, op.outputs[0], packing, rewriter).result, rewriter)


@controlled(UnPack, fed_by=_TRANSPOSES)
def fold_unpack_of_transpose(op: UnPack, rewriter: Rewriter, control: Control) -> Outcome:
    """unpack(transpose(x)) -> unpack(x), with its outer dims and its tiles permuted."""
    transpose = op.source.producer(Structured)
    if transpose is None or (permutation := _permutation(transpose)) is None:
        return None
    packing = op.packing.with_packed_dims(inverse(permutation))
    if packing is None:
        return _MIXES_DIMS
    if obstacle := obstacle_to_relayout(op) or control(OpOperand(op, 0)):
        return obstacle
    dest = insert_empty(mixed_sizes(rewriter, op.dest), op.plain_type.element, rewriter)
    return _retyped(op, insert_unpack(transpose.operands[0], dest, packing, rewriter).result, rewriter)
