"""Packs and unpacks that cancel, or that do more than they need to."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Pack, Relayout, UnPack
from tensoropt.dialects.linalg.utils.relayout import obstacle_to_trimming
from tensoropt.dialects.tensor.ops import ExtractSlice
from tensoropt.dialects.ub.ops import Poison
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import DYNAMIC, INDEX
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.indices import are_equal, known_int
from tensoropt.ir.traits import ConstantLike, DestinationStyle
from tensoropt.rewrite.facts import runs_whenever
from tensoropt.rewrite.patterns import CHANGED, Folded, Outcome, Skip, canonicalization, fold, repair
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes


@fold(Relayout, fed_by=ConstantLike)
def relayout_of_splat(op: Relayout) -> Folded:
    """pack(splat c) -> splat c if any padding is c too, and unpack(splat c) -> splat c."""
    source, type_ = op.source.constant, op.result.tensor_type
    if not isinstance(source, DenseElementsAttr) or not source.is_splat:
        return None
    if not type_.is_static:
        return Skip("the result has a dynamic size")
    if type_.element is not source.type.element:
        return Skip("the element type changes")
    if isinstance(op, Pack) and op.padding_value is not None:
        padding = op.padding_value.constant
        if padding is not None and padding is not source.splat_value:
            return Skip("the padding differs from the splat's value")
        if padding is None and any(op.layout.padding(source.type.shape, type_.shape)):
            return Skip("the padding may differ from the splat's value")
    return source.reshaped(type_)


def _obstacle_to_cancelling(pack: Pack, unpack: UnPack, first: Relayout) -> Skip | None:
    if pack.padding_value is not None:
        return Skip("the pack on {} has a padding value", pack)
    if pack.inner_dims_pos != unpack.inner_dims_pos:
        return Skip("the op on {} tiles other dims, or in another order", first)
    if pack.layout.outer_order != unpack.layout.outer_order:
        return Skip("the op on {} has its outer dims in another order", first)
    if not all(map(are_equal, pack.mixed_tiles, unpack.mixed_tiles)):
        return Skip("the op on {} may have other tile sizes", first)
    second = unpack if first is pack else pack
    if first.source.type is not second.result.type:
        return Skip(f"the result is a {second.result.type}, but the op on {{}} starts from another type", first)
    return None


@canonicalization(Pack, fed_by=UnPack)
def pack_of_unpack(op: Pack, rewriter: Rewriter) -> Outcome:
    """pack(unpack(x)) -> x, if the layouts match and nothing is padded."""
    unpack = op.source.producer(UnPack)
    return unpack and (_obstacle_to_cancelling(op, unpack, unpack) or unpack.source)


@canonicalization(Pack, when=lambda op: op.padding_value is not None)
def drop_unused_padding(op: Pack, rewriter: Rewriter) -> Outcome:
    """pack(x, padding) -> pack(x), if every tile is full."""
    if not op.layout.has_only_full_tiles(op.source.shape):
        return Skip("a tile may be partial")
    rewriter.update(op, padding_value=None)
    return CHANGED


@canonicalization(UnPack, fed_by=Pack)
def unpack_of_pack(op: UnPack, rewriter: Rewriter) -> Outcome:
    """unpack(pack(x)) -> x, if the layouts match, nothing is padded and the result provably has x's shape.

    Equal types do not show that. An unpack may drop the end of its last tile, so its destination may be smaller.
    """
    pack = op.source.producer(Pack)
    if pack is None:
        return None
    if obstacle := _obstacle_to_cancelling(pack, op, pack):
        return obstacle
    for dim, tile in zip(op.inner_dims_pos, op.mixed_tiles, strict=True):
        if known_int(tile) != 1 and not are_equal_sizes(DimOf(op.dest, dim), DimOf(pack.source, dim)):
            return Skip(
                f"dim {dim} of the destination may be smaller than that of the source of the pack on {{}}", pack
            )
    return pack.source


def skip_after_pack(op: UnPack) -> Skip | None:
    """mlir-opt either cancels an unpack of a pack or leaves it alone."""
    pack = op.source.producer(Pack)
    return Skip("it unpacks the pack on {}, and such a pair only ever cancels", pack) if pack else None


@canonicalization(UnPack, fed_by=DestinationStyle)
def unpack_into_init(op: UnPack, rewriter: Rewriter) -> Outcome:
    """unpack(x, f(..., init)) -> unpack(x, init), for a destination-style f: only the destination's shape matters."""
    dest, seen = op.dest, set()
    while (producer := dest.producer(DestinationStyle)) and dest not in seen:
        seen.add(dest)
        dest = producer.tied_init(dest)
    if not seen or dest in seen:  # Only a graph region has cycles.
        return None
    if skip := skip_after_pack(op):
        return skip
    rewriter.update(op, dest=dest)
    return CHANGED


@canonicalization(UnPack)
def slice_of_unpack(op: UnPack, rewriter: Rewriter) -> Outcome:
    """extract_slice(unpack(x, dest)) -> unpack(x, extract_slice(dest)), if the slice only trims the last tiles."""
    user = next(iter(op.result.users), None)
    if not isinstance(user, ExtractSlice):
        return None
    if not op.result.has_one_use:
        return Skip("the slice on {} is not its only use", user)
    if skip := skip_after_pack(op):
        return skip
    if obstacle := obstacle_to_trimming(op, user):
        return obstacle
    if not all(Dominance().is_available(index, op) for index in user.operands[1:]):
        return Skip("the slice on {} has an operand that is defined after the unpack", user)
    if not runs_whenever(user, op, rewriter):
        return Skip("the slice on {} may not run whenever the unpack does", user)
    dest = rewriter.insert(ExtractSlice.of(op.dest, user.slice, user.result.type)).result
    rewriter.update(op, dest=dest)
    rewriter.set_type(op.result, dest.type)
    rewriter.replace(user, op.results)
    return CHANGED


@repair(Relayout, fed_by=ConstantLike, when=lambda op: op.inner_tiles)
def poison_impossible_tile(op: Relayout, rewriter: Rewriter) -> Outcome:
    """pack(x, tile = constant c) -> pack(x, tile = poison), if c is 0 or leaves a partial tile without padding.

    Likewise for an unpack by 0. Such an op is undefined, and does not verify.
    """
    must_divide = isinstance(op, Pack) and op.padding_value is None
    tiles, poison = [], None
    for dim, tile in zip(op.inner_dims_pos, op.mixed_tiles, strict=True):
        if isinstance(tile, int):
            continue
        number, size = tile.constant_int, op.plain_type.shape[dim]
        if number == 0 or (must_divide and number is not None and DYNAMIC not in (number, size) and size % number):
            tile = poison = poison or rewriter.insert(Poison.of(INDEX)).result
        tiles.append(tile)
    if poison is None:
        return None
    rewriter.update(op, inner_tiles=tiles)
    return CHANGED
