"""Moves packs above generics, and unpacks and slices below them."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.affine.utils.building import apply_folded
from tensoropt.dialects.linalg.ops import Generic, Pack, Relayout, UnPack
from tensoropt.dialects.linalg.ops.structured import PARALLEL
from tensoropt.dialects.linalg.transforms.layout.loops import (
    move_body_to_generic,
    obstacle_to_padding,
    obstacle_to_resizing,
    reduced_loops,
)
from tensoropt.dialects.linalg.transforms.layout.motion import has_full_tiles, obstacle_to_lifting
from tensoropt.dialects.linalg.utils.operands import overwrites, uses_fed_by
from tensoropt.dialects.linalg.utils.relayout import insert_pack, insert_unpack, obstacle_to_relayout, packed_empty
from tensoropt.dialects.tensor.ops import Empty, ExtractSlice, Pad
from tensoropt.dialects.tensor.utils.building import as_size, cast_to, insert_empty
from tensoropt.dialects.tensor.utils.slice_building import extract_part
from tensoropt.dialects.ub.ops import Poison
from tensoropt.ir.affine.expressions import AffineExpr, DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.indices import Index, are_equal, known_int
from tensoropt.ir.values import Value
from tensoropt.rewrite.control import Control, OpOperand, controlled, first_to_fire
from tensoropt.rewrite.patterns import CHANGED, Outcome, Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf
from tensoropt.rewrite.sizes import mixed_size
from tensoropt.rewrite.speculation import are_non_negative
from tensoropt.shapes.arithmetic import D0, D1, D2
from tensoropt.shapes.packing import LoopPacking, Packing
from tensoropt.shapes.slices import Slice


def _obstacle_to_changing_loops(op: Generic, loops: Sequence[int]) -> Skip | None:
    """Each must be one whose iterations write different elements of the one result."""
    if len(op.results) != 1:
        return Skip("the generic on {} has several results", op)
    reduced = reduced_loops(op, -1)
    for loop in loops:
        if loop in reduced or op.iterator_types[loop] != PARALLEL:
            return Skip(f"loop {loop} of the generic on {{}} is a reduction", op)
    return obstacle_to_resizing(op, loops)


def _loop_packing(op: Generic, number: int, relayout: Relayout) -> LoopPacking | Skip:
    """How to split and permute the loops, so that this operand takes the layout of a pack or an unpack."""
    loops = LoopPacking.from_operand(op.indexing_maps[number], relayout.packing)
    if loops is None:
        return Skip("the op on {} tiles or moves a dim that no loop of its own indexes", relayout)
    if obstacle := obstacle_to_relayout(relayout) or _obstacle_to_changing_loops(op, loops.tiled_loops):
        return obstacle
    reduced = [loop for loop in reduced_loops(op, -1) if op.loop_sizes[loop] != 1]
    if loops.outer_order and [loop for loop in loops.outer_order if loop in reduced] != reduced:
        return loops._replace(outer_order=())  # The maps alone then follow the layout, and sums keep their order.
    return loops


def _pack_with_poison(value: Value, packing: Packing, rewriter: Rewriter) -> Value:
    if packing.is_trivial:
        return value
    dest = packed_empty(value, packing, rewriter)
    poison = rewriter.insert(Poison.of(value.tensor_type.element)).result
    return insert_pack(value, dest, packing, poison, rewriter).result


def _packed_generic(
    op: Generic, loops: LoopPacking, packings: Sequence[Packing], given: dict[int, Value], rewriter: Rewriter
) -> Value:
    """The result of the generic on packed operands, of which some are given. The op must then be erased."""
    operands, output = list(op.operands), len(op.inputs)
    for number in (output, *range(output)):
        operands[number] = given.get(number) or _pack_with_poison(operands[number], packings[number], rewriter)
    maps = tuple(map(loops.packed_map, op.indexing_maps, packings))
    new = move_body_to_generic(op, operands, maps, loops.loop_entries(op.iterator_types), rewriter)
    new.set_attributes(op.attributes)
    return new.result


def _ignores_init(op: Generic) -> bool:
    return isinstance(op.outputs[0].op, Empty) or overwrites(op, len(op.inputs))


@controlled(Pack, fed_by=Generic)
def lift_pack_through_generic(op: Pack, rewriter: Rewriter, control: Control) -> Outcome:
    """pack(generic(x, ...)) -> generic(pack(x), ...), with one more loop for each tile."""
    generic = op.source.producer(Generic)
    if generic is None:
        return None
    output = len(generic.inputs) + op.source.index
    loops = _loop_packing(generic, output, op)
    if isinstance(loops, Skip):
        return loops
    empty = op.dest.producer(Empty)
    if obstacle := obstacle_to_lifting(op, generic, empty.operands if empty else [op.dest], rewriter):
        return obstacle
    if not op.source.has_one_use or not op.dest.has_one_use:
        return Skip("the generic on {}, or the destination, has other uses", generic)
    if objection := control(OpOperand(op, 0)):
        return objection
    rewriter.before(generic).origin = generic
    given = {}
    if _ignores_init(generic):
        given[output] = insert_empty(empty.mixed_sizes, op.packed_type.element, rewriter) if empty else op.dest
    packings = [*map(loops.operand_packing, generic.indexing_maps[:-1]), op.packing]
    result = _packed_generic(generic, loops, packings, given, rewriter)
    rewriter.replace(op, [cast_to(op.result.type, result, rewriter)])
    rewriter.erase(generic)
    return CHANGED


@controlled(Generic, fed_by=UnPack)
def sink_unpack_through_generic(op: Generic, rewriter: Rewriter, control: Control) -> Outcome:
    """generic(unpack(x), y, ...) -> unpack(generic(x, pack(y), ...)), if the body may run on the padding."""
    uses = [*uses_fed_by(op, UnPack, inputs_only=False)]
    if len(uses) != 1:
        return Skip("several operands are unpacked") if uses else None
    number, unpack, output = uses[0].number, uses[0].producer, len(op.inputs)
    assert isinstance(unpack, UnPack)
    loops = _loop_packing(op, number, unpack)
    if isinstance(loops, Skip):
        return loops
    if obstacle := (None if has_full_tiles(unpack) else obstacle_to_padding(op)) or control(uses[0]):
        return obstacle
    packings = [*map(loops.operand_packing, op.indexing_maps)]
    packings[number] = unpack.packing
    given, init, packing = {number: unpack.source}, op.operands[output], packings[output]
    if not packing.is_trivial and _ignores_init(op):
        given[output] = packed_empty(init, packing, rewriter)
    result = _packed_generic(op, loops, packings, given, rewriter)
    if not packing.is_trivial:
        result = insert_unpack(result, init, packing, rewriter).result
    return cast_to(init.type, result, rewriter)


@controlled(Generic, fed_by=ExtractSlice)
def sink_slice_through_generic(op: Generic, rewriter: Rewriter, control: Control) -> Outcome:
    """generic(extract_slice(x), y, ...) -> extract_slice(generic(x, pad(y), ...)), if the body may run on all of x."""
    uses = [*uses_fed_by(op, ExtractSlice)]
    objections = [*map(control, uses)]
    if None not in objections:
        return first_to_fire(objections)
    use = uses[objections.index(None)]
    extract = use.producer
    assert isinstance(extract, ExtractSlice)
    part, exprs = extract.slice, op.indexing_maps[use.number].results
    if part.dropped or not part.has_unit_strides:
        return Skip("the slice on {} drops a dim or has a stride", extract)
    dims = {}  # By loop, those of which the slice may not take all.
    for dim, expr in enumerate(exprs):
        if known_int(part.offsets[dim]) == 0 and known_int(part.sizes[dim]) == extract.source.shape[dim]:
            continue
        if not isinstance(expr, DimExpr):
            return Skip(f"the slice on {{}} shortens dim {dim}, which no loop of its own indexes", extract)
        if not _starts_inside(extract, dim):
            return Skip(f"the slice on {{}} may be empty, and lie outside dim {dim}", extract)
        dims[expr.position] = dim
    if obstacle := _obstacle_to_changing_loops(op, [*dims]) or (obstacle_to_padding(op) if dims else None):
        return obstacle
    return _on_whole_source(op, use.number, extract, dims, rewriter)


def _starts_inside(op: ExtractSlice, dim: int) -> bool:
    """The offset of a slice that has elements is in bounds. That of an empty one may be anything."""
    offset, size = op.slice.offsets[dim], op.slice.sizes[dim]
    if (known_int(size) or 0) > 0 or known_int(offset) == 0 or are_equal(offset, size):
        return True
    return are_non_negative([[(1, offset)], [(1, DimOf(op.source, dim)), (-1, offset)]])


def _on_whole_source(
    op: Generic, number: int, extract: ExtractSlice, dims: dict[int, int], rewriter: Rewriter
) -> Value:
    part = extract.slice
    # For each loop that grows: its old offset and size in the new one, and its new size.
    spans: dict[AffineExpr, tuple[Index, Index, Index]] = {
        DimExpr(loop): (part.offsets[dim], part.sizes[dim], mixed_size(rewriter, extract.source, dim))
        for loop, dim in dims.items()
    }

    def padded(value: Value, map_: AffineMap) -> Value:
        if not map_.results:
            return value
        low: list[Index] = [spans[it][0] if it in spans else 0 for it in map_.results]
        high = [apply_folded(rewriter, D2 - D0 - D1, spans[it]) if it in spans else 0 for it in map_.results]
        low, high = [[as_size(amount, rewriter) for amount in amounts] for amounts in (low, high)]
        poison = rewriter.insert(Poison.of(value.tensor_type.element)).result
        return rewriter.insert(Pad.of(value, low, high, poison)).result

    *input_maps, output_map = op.indexing_maps
    operands = [extract.source if at == number else padded(op.operands[at], it) for at, it in enumerate(input_maps)]
    init = op.outputs[0]
    windows = [
        spans.get(expr) or (0, size := mixed_size(rewriter, init, dim), size)
        for dim, expr in enumerate(output_map.results)
    ]
    if overwrites(op, len(operands)):
        operands.append(insert_empty([whole for _, _, whole in windows], init.tensor_type.element, rewriter))
    else:
        operands.append(padded(init, output_map))
    new = move_body_to_generic(op, operands, op.indexing_maps, op.iterator_types, rewriter)
    window = Slice.of([offset for offset, _, _ in windows], [size for _, size, _ in windows])
    return cast_to(init.type, extract_part(new.result, window, rewriter), rewriter)
