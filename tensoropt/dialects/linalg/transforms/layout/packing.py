"""Packs the operands of one structured op, and transposes such a pack."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tensoropt.dialects.affine.utils.building import apply_composed
from tensoropt.dialects.linalg import ops as linalg
from tensoropt.dialects.linalg.ops import Generic, Pack, Relayout, Structured, UnPack
from tensoropt.dialects.linalg.tiling.ordering import objection_to_order, reorders_floats
from tensoropt.dialects.linalg.transforms.layout.loops import (
    move_body_to_generic,
    obstacle_to_splitting,
)
from tensoropt.dialects.linalg.transforms.layout.neutral_padding import (
    Harmless,
    Paddings,
    judge_paddings,
    neutral_paddings,
    padding_op,
)
from tensoropt.dialects.linalg.utils.relayout import insert_pack, insert_unpack, packed_empty
from tensoropt.dialects.tensor.utils.building import cast_to, uncast
from tensoropt.ir.builtin.types import DYNAMIC
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes.arithmetic import D0, D1, S0
from tensoropt.shapes.packing import LoopPacking, Packing


class PackedOp(NamedTuple):
    generic: Generic
    packs: dict[int, Pack]  # By the number of the operand.
    unpacks: dict[int, UnPack]  # Likewise, for the outputs.


class PackingPlan(NamedTuple):
    """The answer of `plan_packing`."""

    paddings: Paddings
    changes_rounding: bool


def plan_packing(op: Structured, tiles: Mapping[int, int], *, keeps_zero_signs: bool = True) -> PackingPlan | Skip:
    """Whether an op can have these loops tiled by these sizes, of which some may be DYNAMIC."""
    if op.has_buffers:
        return Skip("it is not on tensors")
    if (least := min([it for it in tiles.values() if it != DYNAMIC], default=1)) < 1:
        return Skip(f"a tile has size {least}")
    if obstacle := obstacle_to_splitting(op, tiles):
        return obstacle
    loops = LoopPacking(len(op.iterator_types), tuple(tiles), tuple(tiles.values()))
    order = range(loops.loop_count)
    steps = tuple([tiles.get(loop, 1) for loop in order])  # The iterations run as tiles of these sizes would.
    if obstacle := objection_to_order(op, steps, order):
        return obstacle
    padded = [
        number
        for number, (map_, shape) in enumerate(zip(op.indexing_maps, op.shapes, strict=True))
        if (layout := loops.operand_packing(map_).layout).tiles
        and (DYNAMIC in shape or not layout.has_only_full_tiles(shape))
    ]
    sizes = op.loop_sizes
    extended = [it for it, tile in tiles.items() if tile != 1 and (DYNAMIC in (tile, sizes[it]) or sizes[it] % tile)]
    paddings = neutral_paddings(op, padded, extended, keeps_zero_signs=keeps_zero_signs)
    if isinstance(paddings, Skip):
        return paddings
    is_exact = keeps_zero_signs or judge_paddings(op, paddings, extended) == Harmless(keeps_zero_signs=True)
    return PackingPlan(paddings, not is_exact or reorders_floats(op, steps, order))


def pack_structured(op: Structured, rewriter: Rewriter, tiles: Mapping[int, Index], plan: PackingPlan) -> PackedOp:
    """op(a, b) -> unpack(generic(pack(a), pack(b))), with one more loop for each tiled one."""
    rewriter.changes_rounding = plan.changes_rounding
    order = sorted(tiles)
    loops = LoopPacking(len(op.iterator_types), tuple(order), tuple([tiles[loop] for loop in order]))
    operands, maps, packs = list(op.operands), [], {}
    for number, map_ in enumerate(op.indexing_maps):
        packing = loops.operand_packing(map_)
        maps.append(loops.packed_map(map_, packing))
        if packing.tiles:
            dest, padding = packed_empty(operands[number], packing, rewriter), plan.paddings.get(number)
            value = (
                None if padding is None else rewriter.insert(padding_op(padding, op.scalar_types[number])).results[0]
            )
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
    _rejoin_indices(generic, loops, rewriter)
    return PackedOp(generic, packs, unpacks)


def pack_if_possible(op: Structured, rewriter: Rewriter, tiles: Mapping[int, Index]) -> PackedOp | Skip:
    """op(a, b) -> unpack(generic(pack(a), pack(b)))"""
    for loop, tile in tiles.items():
        if isinstance(tile, Value) and not Dominance().is_available(tile, op):
            return Skip(f"the tile size of loop {loop} is not available at the op on {{}}", op)
    sizes = {loop: known_int(tile) or DYNAMIC for loop, tile in tiles.items()}
    plan = plan_packing(op, sizes, keeps_zero_signs=False)
    return plan if isinstance(plan, Skip) else pack_structured(op, rewriter, tiles, plan)


def _rejoin_indices(op: Generic, loops: LoopPacking, rewriter: Rewriter) -> None:
    """Where the body reads the index of a loop that was split, gives it the one that it had before."""
    for index in [it for it in op.body if isinstance(it, linalg.Index) and it.dim in loops.tiled_loops]:
        at = loops.tiled_loops.index(index.dim)
        rewriter.rewriting(index)
        parts = [rewriter.insert(linalg.Index.of(loop)).result for loop in (index.dim, loops.loop_count + at)]
        rewriter.replace(index, [apply_composed(rewriter, D0 * S0 + D1, [*parts, loops.tiles[at]])])


def transpose_pack(op: Generic, number: int, permutation: Sequence[int], rewriter: Rewriter) -> Pack:
    """Permutes the dims of the pack that only this operand uses, outer dims and tiles each among themselves.

    The generic's map follows. For an output, so do the unpacks that alone use its result.
    """
    old = uncast(op.operands[number]).op
    assert isinstance(old, Pack)
    packing = _permuted(old, permutation)
    dest = packed_empty(old.source, packing, rewriter.before(old))
    new = insert_pack(old.source, dest, packing, old.padding_value, rewriter)
    maps, operand = list(op.indexing_maps), op.operands[number]
    maps[number] = maps[number].with_results([maps[number].results[dim] for dim in permutation])
    type_ = operand.tensor_type.with_shape([operand.shape[dim] for dim in permutation])
    rewriter.set_operand(op, number, cast_to(type_, new.result, rewriter))
    rewriter.update(op, indexing_maps=maps)
    if number >= len(op.inputs):
        result = op.results[number - len(op.inputs)]
        rewriter.set_type(result, type_)
        for unpack in [*result.users]:
            assert isinstance(unpack, UnPack)
            moved = insert_unpack(result, unpack.dest, _permuted(unpack, permutation), rewriter.before(unpack))
            rewriter.replace(unpack, [cast_to(unpack.result.type, moved.result, rewriter)])
    if operand is old.result:
        rewriter.erase(old)
    return new


def obstacle_to_transposing(op: Structured, number: int, rank: int) -> Skip | None:
    """Why that operand, which is packed from a tensor of that rank, must keep its layout."""
    if number < len(op.inputs):
        return None
    result = op.results[number - len(op.inputs)]
    for user in result.users:
        if not isinstance(user, UnPack) or user.dest is result or user.plain_type.rank != rank:
            return Skip("the op on {} needs the result in its present layout", user)
    return None


def _permuted(op: Relayout, permutation: Sequence[int]) -> Packing:
    packing = op.packing.with_packed_dims(permutation)
    assert packing is not None
    return packing
