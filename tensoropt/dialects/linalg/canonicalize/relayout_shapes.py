"""Carries static sizes into packs and unpacks."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.linalg.canonicalize.packing import skip_after_pack
from tensoropt.dialects.linalg.ops import Pack, Relayout, UnPack
from tensoropt.dialects.tensor.ops import Cast
from tensoropt.dialects.tensor.utils.building import cast_to, uncast
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter


def _rebuilt(op: Relayout, source: Value, dest: Value, tiles: Sequence[Index]) -> Relayout:
    if isinstance(op, Pack):
        return Pack.of(source, dest, op.inner_dims_pos, tiles, op.outer_dims_perm, op.padding_value)
    return UnPack.of(source, dest, op.inner_dims_pos, tiles, op.outer_dims_perm)


@canonicalization(Relayout, fed_by=Cast, owner="")
def cast_into_relayout(op: Relayout, rewriter: Rewriter) -> Outcome:
    """pack(cast(x), cast(dest)) -> cast(pack(x, dest)) for casts that only forget sizes, and likewise for unpack.

    A tile size that the packed type now shows becomes static.
    """
    source, dest = uncast(op.source), uncast(op.dest)
    if source is op.source and dest is op.dest:
        return Skip("no cast only forgets static sizes")
    inner_sizes = (dest if isinstance(op, Pack) else source).shape[op.plain_type.rank :]
    tiles = [tile if size == DYNAMIC else size for tile, size in zip(op.mixed_tiles, inner_sizes, strict=True)]
    if any(known_int(old) not in (None, known_int(new)) for old, new in zip(op.mixed_tiles, tiles, strict=True)):
        return Skip("the static sizes contradict a tile size")
    new = _rebuilt(op, source, dest, tiles)
    try:
        new.verify()
        new.verify_in_context()
    except MlirError:
        new.drop_uses()
        return Skip("the static sizes contradict each other")
    new.set_attributes(op.attributes)
    return cast_to(op.result.type, rewriter.insert(new).result, rewriter)


def _can_be_refined(op: Relayout) -> bool:
    shapes = op.plain_type.shape, op.packed_type.shape
    return op.layout.refine(*shapes) != shapes


def _cast_to_refined(op: Relayout, rewriter: Rewriter) -> tuple[Value, Value]:
    """The source and the destination, each with the static sizes that the other implies."""
    plain, packed = op.layout.refine(op.plain_type.shape, op.packed_type.shape)
    shapes = (plain, packed) if isinstance(op, Pack) else (packed, plain)
    source, dest = [
        cast_to(tensor.tensor_type.with_shape(shape), tensor, rewriter)
        for tensor, shape in zip((op.source, op.dest), shapes, strict=True)
    ]
    return source, dest


@canonicalization(Pack, when=_can_be_refined)
def refine_pack_shapes(op: Pack, rewriter: Rewriter) -> Outcome:
    """pack(x, dest) -> cast(pack(cast(x), cast(dest))), where one of them has a static size for an untiled dim."""
    old_type = op.result.type
    source, dest = _cast_to_refined(op, rewriter)
    rewriter.update(op, source=source, dest=dest)
    if dest.type is not old_type:
        rewriter.set_type(op.result, dest.type)
        restored = cast_to(old_type, op.result, rewriter.after(op))
        rewriter.replace_uses(op.result, restored, lambda user: user is not restored.op)
    return CHANGED


@canonicalization(UnPack, when=_can_be_refined)
def refine_unpack_shapes(op: UnPack, rewriter: Rewriter) -> Outcome:
    """unpack(x, dest) -> cast(unpack(cast(x), cast(dest))), where one of them has a static size for an untiled dim."""
    if skip := skip_after_pack(op):
        return skip
    new = rewriter.insert(_rebuilt(op, *_cast_to_refined(op, rewriter), op.mixed_tiles))
    return Cast.of(new.result, op.result.type)
