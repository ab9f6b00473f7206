"""Moves packs above pads and reshapes, and unpacks below them."""

from __future__ import annotations

from tensoropt.dialects.linalg.ops import Pack, Relayout, UnPack
from tensoropt.dialects.linalg.transforms.layout.motion import obstacle_to_lifting
from tensoropt.dialects.linalg.utils.relayout import (
    insert_pack,
    insert_unpack,
    obstacle_to_relayout,
    packed_empty,
    unpacked_empty,
)
from tensoropt.dialects.tensor.ops import CollapseShape, Empty, ExpandShape, Pad
from tensoropt.dialects.tensor.utils.building import cast_to, constant_padding, expand_to, insert_empty
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import inline_constants, known_int
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import Control, OpOperand, controlled
from tensoropt.rewrite.facts import runs_whenever
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import reify_result_shapes
from tensoropt.shapes.packing import Packing
from tensoropt.shapes.reassociation import Reassociation


def _obstacle_at_pad(pad: Pad, relayout: Relayout) -> Skip | None:
    if pad.padding_value is None or pad.may_crop:
        return Skip("the pad on {} has no one padding value, or has a negative amount", pad)
    for dim in relayout.inner_dims_pos:
        if known_int(pad.mixed_low[dim]) != 0 or known_int(pad.mixed_high[dim]) != 0:
            return Skip(f"the pad on {{}} may pad dim {dim}, which is tiled", pad)
    return obstacle_to_relayout(relayout)


def _pad_packed(packed: Value, pad: Pad, packing: Packing, rewriter: Rewriter) -> Value:
    """Does to the outer dims what the pad does to the plain ones."""
    inner = [0] * len(packing.tiles)
    low, high = [packing.packed_entries(inline_constants(it), inner) for it in (pad.mixed_low, pad.mixed_high)]
    return rewriter.insert(Pad.of(packed, low, high, constant_padding(pad, rewriter), nofold=pad.nofold)).result


@controlled(Pack, fed_by=Pad)
def lift_pack_through_pad(op: Pack, rewriter: Rewriter, control: Control) -> Outcome:
    """pack(pad(x)) -> pad(pack(x)), if no tiled dim is padded. The pad's other users get an unpack of that."""
    pad = op.source.producer(Pad)
    if pad is None:
        return None
    if obstacle := _obstacle_at_pad(pad, op) or obstacle_to_lifting(op, pad, (), rewriter):
        return obstacle
    if not isinstance(op.dest.op, Empty):
        return Skip("the destination is not a tensor.empty")
    if objection := control(OpOperand(op, 0)):
        return objection
    packing = op.packing
    dest = packed_empty(pad.source, packing, rewriter.before(pad))
    padded = _pad_packed(insert_pack(pad.source, dest, packing, None, rewriter).result, pad, packing, rewriter)
    if not pad.result.has_one_use:
        plain = insert_unpack(padded, unpacked_empty(padded, packing, rewriter), packing, rewriter).result
        rewriter.replace_uses(pad.result, cast_to(pad.result.type, plain, rewriter), lambda user: user is not op)
    return cast_to(op.result.type, padded, rewriter)


@controlled(Pad, fed_by=UnPack)
def sink_unpack_through_pad(op: Pad, rewriter: Rewriter, control: Control) -> Outcome:
    """pad(unpack(x)) -> unpack(pad(x)), if no tiled dim is padded."""
    unpack = op.source.producer(UnPack)
    if unpack is None:
        return None
    if obstacle := _obstacle_at_pad(op, unpack) or control(OpOperand(op, 0)):
        return obstacle
    padded = _pad_packed(unpack.source, op, unpack.packing, rewriter)
    shapes = reify_result_shapes(op, rewriter)
    assert shapes is not None
    dest = insert_empty(shapes[0], op.result.tensor_type.element, rewriter)
    return cast_to(op.result.type, insert_unpack(padded, dest, unpack.packing, rewriter).result, rewriter)


def _obstacle_at_reshape(relayout: Relayout, between: Value) -> Skip | None:
    if not between.has_one_use:
        return Skip("the result of the op on {} has other uses", between.op or relayout)
    if relayout.inner_tiles:
        return Skip("a tile size is dynamic")
    return obstacle_to_relayout(relayout)


_UNEVEN_TILE = Skip("a tile may not divide the innermost dim of its group")


@controlled(Pack, fed_by=CollapseShape)
def lift_pack_through_collapse(op: Pack, rewriter: Rewriter, control: Control) -> Outcome:
    """pack(collapse_shape(x)) -> collapse_shape(pack(x)), if each tile divides the innermost dim of its group."""
    collapse = op.source.producer(CollapseShape)
    if collapse is None:
        return None
    if obstacle := _obstacle_at_reshape(op, op.source):
        return obstacle
    expanded = op.packing.expanded(collapse.reassociation, collapse.src.shape)
    if expanded is None:
        return _UNEVEN_TILE
    if objection := control(OpOperand(op, 0)):
        return objection
    packing, groups = expanded
    pack = insert_pack(collapse.src, packed_empty(collapse.src, packing, rewriter), packing, op.padding_value, rewriter)
    return cast_to(op.result.type, rewriter.insert(CollapseShape.of(pack.result, groups)).result, rewriter)


@controlled(Pack, fed_by=ExpandShape)
def lift_pack_through_expand(op: Pack, rewriter: Rewriter, control: Control) -> Outcome:
    """pack(expand_shape(x)) -> expand_shape(pack(x)), if each tiled dim is the last of its group."""
    expand = op.source.producer(ExpandShape)
    if expand is None:
        return None
    if obstacle := _obstacle_at_reshape(op, op.source):
        return obstacle
    packing, shape = op.packing.collapsed(expand.reassociation), op.source.shape
    if packing is None:
        return Skip("it permutes its outer dims, or tiles a dim that is not the last of its group")
    for dim, tile in zip(op.inner_dims_pos, op.static_inner_tiles, strict=True):
        has_rows = any(shape[it] != 1 for it in expand.reassociation[expand.reassociation.group_of(dim)][:-1])
        if op.padding_value is not None and has_rows and (shape[dim] == DYNAMIC or shape[dim] % tile):
            return Skip(f"it may pad dim {dim}, which would put padding between the rows of the source")
    packed = op.dest.shape
    groups = Reassociation.between(packed, packing.layout.packed_shape(expand.src.shape))
    # Only a shape that is as static as the source implies shows how the dims pair up.
    if packed != op.layout.packed_shape(shape) or groups is None or not groups.determines(packed):
        return Skip("the shapes leave open how to expand the packed tensor")
    if objection := control(OpOperand(op, 0)):
        return objection
    pack = insert_pack(expand.src, packed_empty(expand.src, packing, rewriter), packing, op.padding_value, rewriter)
    return expand_to(op.packed_type, pack.result, groups, rewriter)


@controlled(UnPack)
def sink_unpack_through_expand(op: UnPack, rewriter: Rewriter, control: Control) -> Outcome:
    """expand_shape(unpack(x)) -> unpack(expand_shape(x)), if each tile divides the innermost dim of its group."""
    expand = next(iter(op.result.users), None)
    if not isinstance(expand, ExpandShape):
        return None
    if obstacle := _obstacle_at_reshape(op, op.result):
        return obstacle
    shape = expand.result.shape
    expanded = op.packing.expanded(expand.reassociation, shape)
    if expanded is None:
        return _UNEVEN_TILE
    if not expand.reassociation.determines(shape):
        return Skip("the source does not determine the dynamic sizes of the expand on {}", expand)
    if DYNAMIC in shape and not runs_whenever(expand, op, rewriter):
        return Skip("the expand on {} may not run whenever the unpack does", expand)
    if objection := control(OpOperand(expand, 0)):
        return objection
    packing, groups = expanded
    packed = expand_to(op.packed_type.with_shape(packing.layout.packed_shape(shape)), op.source, groups, rewriter)
    plain = insert_unpack(packed, unpacked_empty(packed, packing, rewriter), packing, rewriter).result
    rewriter.replace(expand, [cast_to(expand.result.type, plain, rewriter)])
    return CHANGED
