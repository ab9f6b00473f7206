"""Tiles a reduction into partial results, which a `linalg.reduce` then combines."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensoropt.dialects.affine.utils.building import AffineArithmetic, apply_folded
from tensoropt.dialects.arith import ops as arith
from tensoropt.dialects.linalg.ops import Fill, Generic, Reduce, Structured, Yield
from tensoropt.dialects.linalg.ops.structured import PARALLEL
from tensoropt.dialects.linalg.tiling.ordering import accumulation, body_effects
from tensoropt.dialects.linalg.tiling.structured import StructuredTiling, offset_indices
from tensoropt.dialects.linalg.transforms.tiling.loops import Cuts, Space, objection_to_cuts
from tensoropt.dialects.tensor.utils.building import cast_to, insert_empty
from tensoropt.dialects.tensor.utils.slice_building import extract_part
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import FloatAttr, IntegerAttr, TypedAttr
from tensoropt.ir.builtin.types import FloatType, IndexType, IntegerType
from tensoropt.ir.cloning import Cloner, rebuild
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import READS, Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.tileable import Tiled
from tensoropt.shapes import tiles
from tensoropt.shapes.arithmetic import S0, S1
from tensoropt.shapes.slices import Slice
from tensoropt.shapes.tiles import Tile

# The neutral element of each combiner of integers, from their width.
_NEUTRAL_INTEGERS: dict[type[Operation], Callable[[int], int]] = {
    **dict.fromkeys([arith.AddI, arith.OrI, arith.XOrI, arith.MaxUI], lambda _: 0),
    **dict.fromkeys([arith.AndI, arith.MinUI], lambda _: -1),
    arith.MulI: lambda _: 1,
    arith.MaxSI: lambda width: -(1 << width - 1),
    arith.MinSI: lambda width: (1 << width - 1) - 1,
}


def tile_reduction(
    op: Operation, rewriter: Rewriter, cuts: Cuts, reduction_loops: Sequence[int]
) -> list[Operation] | Skip:
    """op(x, init) -> reduce(loops over op(slice of x, partial results), init).

    With `scf.for` there is a partial result for each iteration of a tile, and with `scf.forall` one for each tile.
    Gives the fills that start those, the tiled op, the reduces and the outermost loop.
    """
    if not isinstance(op, Structured) or op.has_buffers:
        return Skip("it is no structured op on tensors")
    reduction = _Reduction(op, cuts, reduction_loops, rewriter)
    return reduction.objection() or reduction.build()


def _neutral_element(combiner: Operation) -> TypedAttr | None:
    type_ = combiner.result_types[0]
    if not isinstance(type_, FloatType):
        is_scalar = isinstance(type_, IntegerType | IndexType)
        neutral = _NEUTRAL_INTEGERS.get(type(combiner)) if is_scalar else None
        return neutral and IntegerAttr(neutral(type_.width if isinstance(type_, IntegerType) else 64), type_)
    if isinstance(combiner, arith.AddF | arith.MulF):
        return FloatAttr.nearest(float(isinstance(combiner, arith.MulF)), type_)
    if not isinstance(combiner, arith.MaximumF | arith.MinimumF | arith.MaxNumF | arith.MinNumF):
        return None
    format_, is_max = type_.format, isinstance(combiner, arith.MaximumF | arith.MaxNumF)
    ignores_nan = isinstance(combiner, arith.MaxNumF | arith.MinNumF)
    if ignores_nan and "nnan" not in combiner.fastmath:
        return FloatAttr(format_.nan(is_max), type_)
    if "ninf" not in combiner.fastmath and format_.is_infinite(format_.infinity()):
        return FloatAttr(format_.infinity(is_max), type_)
    return FloatAttr(format_.largest | format_.sign_bit * is_max, type_)


class _Reduction:
    def __init__(self, op: Structured, cuts: Cuts, reduction_loops: Sequence[int], rewriter: Rewriter) -> None:
        self._op, self._cuts, self._rewriter = op, cuts, rewriter
        self._tiling = StructuredTiling(op)
        self._cut = set(cuts.cut_loops(self._tiling.loop_count))
        # In the order of the dims that they add to the partial results.
        self._loops = [it for it in dict.fromkeys(reduction_loops or self._tiling.reduction_loops) if it in self._cut]
        self._outputs = range(len(op.inputs), len(op.operands))
        self._kept_loops = [op.indexing_maps[it].projected_dims or () for it in self._outputs]
        self._combiners = [it.op for it in op.body.terminator.operands if it.op is not None]

    def objection(self) -> Skip | None:
        op, tiling = self._op, self._tiling
        if skip := objection_to_cuts(tiling, self._cuts):
            return skip
        if not self._cut:
            return Skip("no loop is tiled")
        if not self._cut <= set(tiling.reduction_loops):
            return Skip("tiling parallel dimensions is not supported with partial reduction tiling strategies")
        if self._cut != set(self._loops):
            return Skip("a tiled loop is not among the reduction dims")
        if body_effects(op) & ~READS:
            return Skip("its body has side effects, whose order would change")
        for number in self._outputs:
            kept, chain = op.indexing_maps[number].projected_dims, accumulation(op, number)
            if kept is None or set(kept) & self._cut:
                return Skip(f"operand #{number} is not indexed by just some of the loops that stay whole")
            if chain is None or len(chain) != 1 or _neutral_element(chain[0]) is None:
                return Skip(f"operand #{number} is not updated by one associative op that has a neutral element")
        return tiling.objection_to_operands(self._cuts.steps(tiling))

    def build(self) -> list[Operation]:
        op, rewriter = self._op, self._rewriter
        space = self._space = Space(self._tiling, self._cuts, rewriter.after(op))
        sizes = [self._partial_size(loop) for loop in range(self._tiling.loop_count)]
        fills = []
        for kept, combiner in zip(self._kept_loops, self._combiners, strict=True):
            neutral = _neutral_element(combiner)
            assert neutral is not None
            empty = insert_empty([sizes[it] for it in (*kept, *self._loops)], neutral.type, rewriter)
            fills.append(rewriter.insert(Fill.of(rewriter.insert(arith.Constant.of(neutral)).result, empty)))
        nest = space.build([it.result for it in fills], self._partial_tile)
        merges = [*map(self._merge, nest.results, op.outputs, self._combiners)]
        rewriter.replace(op, [it.results[0] for it in merges])
        rewriter.changes_rounding = any(isinstance(it, FloatType) for it in op.yielded_types)
        return [*fills, *nest.tiled.ops, *merges, nest.loops[0]]

    def _partial_size(self, loop: int) -> Index:
        space = self._space
        if loop not in self._loops:
            return apply_folded(self._rewriter, S0, [space.extents[loop]])
        if self._cuts.kind == "forall":
            return tiles.tile_count(space.sizes[loop], space.extents[loop], AffineArithmetic(self._rewriter))
        return (space.threads or space.sizes)[loop]

    def _partial_tile(
        self, tile: Tile, partials: Sequence[Value], variables: dict[int, Value]
    ) -> tuple[Tiled, Sequence[Slice]]:
        op, rewriter, loops = self._op, self._rewriter, self._loops
        numbers = self._tile_numbers(variables)
        inputs = [it for it in range(len(op.inputs)) if op.indexing_maps[it].used_inputs]
        operands, slices = self._tiling.tiled_operands(inputs, tile, rewriter)
        parts = [self._partial_slice(kept, tile, numbers) for kept in self._kept_loops]
        operands[len(op.inputs) :] = [extract_part(*it, rewriter) for it in zip(partials, parts, strict=True)]
        body = Cloner().region(op.regions[0])
        if self._cuts.kind == "for":
            maps = [*op.indexing_maps[: len(op.inputs)]]
            maps += [AffineMap.projection(len(tile.sizes), (*kept, *loops)) for kept in self._kept_loops]
            kinds = [PARALLEL if loop in loops else kind for loop, kind in enumerate(op.iterator_types)]
            new: Structured = Generic.of(operands[: len(op.inputs)], operands[len(op.inputs) :], maps, kinds, body)
        else:
            new = rebuild(op, operands, regions=[body])
        offset_indices(rewriter.insert(new), tile.offsets, rewriter)
        numbers = self._tile_numbers(variables)  # Once more, as in mlir-opt.
        return Tiled([new], new.results, slices), [self._partial_slice(it, tile, numbers) for it in self._kept_loops]

    def _tile_numbers(self, variables: dict[int, Value]) -> list[Index]:
        if self._cuts.kind != "forall":
            return [variables[it] for it in self._loops]
        steps = self._space.sizes
        return [apply_folded(self._rewriter, S0.floordiv(S1), [variables[it], steps[it]]) for it in self._loops]

    def _partial_slice(self, kept: Sequence[int], tile: Tile, tile_numbers: Sequence[Index]) -> Slice:
        offsets, sizes, count = [tile.offsets[it] for it in kept], [tile.sizes[it] for it in kept], len(self._loops)
        if self._cuts.kind == "for":
            return Slice.of(offsets + [0] * count, sizes + [tile.sizes[it] for it in self._loops])
        return Slice.of([*offsets, *tile_numbers], sizes + [1] * count, dropped=range(len(kept), len(kept) + count))

    def _merge(self, partial: Value, init: Value, combiner: Operation) -> Operation:
        body = Block([init.tensor_type.element] * 2)
        body.insert(combined := rebuild(combiner, body.arguments))
        body.insert(Yield.of(*combined.results))
        dimensions = range(len(init.shape), len(partial.shape))
        # A reduce needs the same sizes to be static in both, but the loops may have had theirs from other operands.
        shape = (*init.shape, *partial.shape[len(init.shape) :])
        partial = cast_to(partial.tensor_type.with_shape(shape), partial, self._rewriter)
        return self._rewriter.insert(
            Reduce.build([[partial], [init]], [init.type], regions=[Region(body)], dimensions=dimensions)
        )
