"""Packs the operands of one structured op, and transposes such a pack."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tensoropt.dialects.arith.ops import Constant
from tensoropt.dialects.linalg.ops import Generic, Pack, Structured, UnPack
from tensoropt.dialects.linalg.transforms.layout.loops import (
    move_body_to_generic,
    obstacle_to_padding,
    obstacle_to_resizing,
)
from tensoropt.dialects.linalg.transforms.layout.neutral_padding import neutral_paddings
from tensoropt.dialects.linalg.utils.relayout import insert_pack, insert_unpack, packed_empty
from tensoropt.dialects.tensor.utils.building import cast_to, uncast
from tensoropt.ir.builtin.attributes import TypedAttr
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.indices import Index
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.packing import LoopPacking


class PackedOp(NamedTuple):
    generic: Generic
    packs: dict[int, Pack]  # By the number of the operand.
    unpacks: dict[int, UnPack]  # Likewise, for the outputs.


class PackingPlan(NamedTuple):
    """The answer of `plan_packing`: with what to pad each operand that needs it, by its number."""

    paddings: Mapping[int, TypedAttr]


def plan_packing(op: Structured, tiles: Mapping[int, int]) -> PackingPlan | Skip:
    """Whether an op on tensors can have these loops tiled by these positive sizes, or by DYNAMIC ones."""
    if obstacle := obstacle_to_resizing(op, tiles):
        return obstacle
    loops = LoopPacking(len(op.iterator_types), tuple(tiles), tuple(tiles.values()))
    padded = [
        number
        for number, (map_, shape) in enumerate(zip(op.indexing_maps, op.shapes, strict=True))
        if (layout := loops.operand_packing(map_).layout).tiles
        and (DYNAMIC in shape or not layout.has_only_full_tiles(shape))
    ]
    sizes = op.loop_sizes
    extended = [it for it, tile in tiles.items() if tile != 1 and (DYNAMIC in (tile, sizes[it]) or sizes[it] % tile)]
    if extended and (obstacle := obstacle_to_padding(op)):
        return obstacle
    paddings = neutral_paddings(op, padded, extended)
    return paddings if isinstance(paddings, Skip) else PackingPlan(paddings)


def pack_structured(op: Structured, tiles: Mapping[int, Index], plan: PackingPlan, rewriter: Rewriter) -> PackedOp:
    """Replaces the op by a generic on packed operands, with one more loop for each tiled one.

    If several loops are reductions, and one that is not the last is tiled, the order of their iterations changes.
    """
    order = sorted(tiles)
    loops = LoopPacking(len(op.iterator_types), tuple(order), tuple([tiles[loop] for loop in order]))
    operands, maps, packs = list(op.operands), [], {}
    for number, map_ in enumerate(op.indexing_maps):
        packing = loops.operand_packing(map_)
        maps.append(loops.packed_map(map_, packing))
        if packing.tiles:
            dest, padding = packed_empty(operands[number], packing, rewriter), plan.paddings.get(number)
            value = None if padding is None else rewriter.insert(Constant.of(padding)).result
            packs[number] = insert_pack(operands[number], dest, packing, value, rewriter)
            operands[number] = packs[number].result
    generic = move_body_to_generic(op, operands, tuple(maps), loops.loop_entries(op.iterator_types), rewriter)
    results, unpacks = [], {}
    for number, result in enumerate(generic.results, len(op.inputs)):
        if number in packs:
            unpacks[number] = insert_unpack(result, op.operands[number], packs[number].packing, rewriter)
        results.append(
            cast_to(op.operand_types[number], unpacks[number].result if number in packs else result, rewriter)
        )
    rewriter.replace(op, results)
    return PackedOp(generic, packs, unpacks)


def transpose_pack(op: Generic, number: int, permutation: Sequence[int], rewriter: Rewriter) -> Pack:
    """Permutes the dims of the pack that only this operand uses, outer dims and tiles each among themselves.

    The generic's map follows. For an output, so does the unpack that is the only user of its result.
    """
    old = uncast(op.operands[number]).op
    assert isinstance(old, Pack)
    packing = old.packing.with_packed_dims(permutation)
    assert packing is not None
    dest = packed_empty(old.source, packing, rewriter.before(old))
    new = insert_pack(old.source, dest, packing, old.padding_value, rewriter)
    maps, operand = list(op.indexing_maps), op.operands[number]
    maps[number] = maps[number].with_results([maps[number].results[dim] for dim in permutation])
    type_ = operand.tensor_type.with_shape([operand.shape[dim] for dim in permutation])
    rewriter.set_operand(op, number, cast_to(type_, new.result, rewriter))
    rewriter.update(op, indexing_maps=maps)
    if number >= len(op.inputs):
        result = op.results[number - len(op.inputs)]
        (unpack,) = result.users
        assert isinstance(unpack, UnPack)
        rewriter.set_type(result, type_)
        moved = insert_unpack(result, unpack.dest, packing, rewriter.before(unpack))
        rewriter.replace(unpack, [cast_to(unpack.result.type, moved.result, rewriter)])
    if operand is old.result:
        rewriter.erase(old)
    return new
