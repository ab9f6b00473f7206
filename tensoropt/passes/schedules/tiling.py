"""What the ops that tile and fuse do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from heapq import heappop, heappush

from tensoropt.dialects.linalg.ops import Structured
from tensoropt.dialects.linalg.transforms.tiling.containing import fuse_next_use, uses_in
from tensoropt.dialects.linalg.transforms.tiling.loops import Cuts, Nest, Scalable, tile
from tensoropt.dialects.linalg.transforms.tiling.producers import tile_and_fuse
from tensoropt.dialects.linalg.transforms.tiling.reductions import tile_reduction
from tensoropt.dialects.transform.ops.tiling import (
    Fuse,
    FuseIntoContainingOp,
    TileReductionUsingFor,
    TileReductionUsingForall,
    TileUsingFor,
    TileUsingForall,
    Tiling,
)
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.operation import Operation
from tensoropt.passes.schedules.failures import SilenceableFailure, failed_to_apply, with_reason
from tensoropt.passes.schedules.sizes import size_for_each, sizes_for_all
from tensoropt.passes.schedules.state import Results, ResultsOfOne, State, applies, applies_to_each
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.tileable import as_tileable

_NOT_TILEABLE = "only TilingInterface ops are supported"


@applies(TileUsingFor)
def _tile_using_for(op: TileUsingFor, state: State) -> Results:
    targets = state.ops(op.target)
    columns = [size_for_each(op, size, len(targets), state) for size in op.sizes]
    nests = []
    for target, *sizes in zip(targets, *columns, strict=True):
        if (tiling := as_tileable(target)) is None:
            raise _bad_target("only ops implementing TilingInterface are supported", op, target)
        if len(sizes) > tiling.loop_count:
            message = f"too many tiles provided, expected at most {tiling.loop_count} found {len(sizes)}"
            raise _bad_target(message, op, target)
        scaled = [
            Scalable(size) if is_scalable and isinstance(written, int) else size
            for size, written, is_scalable in zip(sizes, op.sizes, op.scalable_sizes, strict=True)
        ]
        nests.append(_tiled(tile, op, target, Cuts(scaled, "for", op.interchange), state))
    return _handles(op, nests)


@applies(TileUsingForall)
def _tile_using_forall(op: TileUsingForall, state: State) -> Results:
    threads = sizes_for_all(op, op.mixed_num_threads, op.packed_num_threads, state)
    sizes = sizes_for_all(op, op.mixed_tile_sizes, op.packed_tile_sizes, state)
    cuts, nests = Cuts(threads or sizes, "threads" if threads else "forall", mapping=op.mapping), []
    for target in state.ops(op.target):
        if as_tileable(target) is None:
            raise _bad_target(_NOT_TILEABLE, op, target)
        nests.append(_tiled(tile, op, target, cuts, state))
    return _handles(op, nests)


@applies(Fuse)
def _fuse(op: Fuse, state: State) -> Results:
    sizes, order = _constants(op, op.sizes, state), _constants(op, op.interchange, state)
    cuts, nests = Cuts(sizes, "forall" if op.use_forall else "for", order), []
    for target in state.ops(op.target):
        if as_tileable(target) is None:
            raise MlirError(_NOT_TILEABLE, op)
        nests.append(_tiled(partial(tile_and_fuse, cleans_up=op.apply_cleanup), op, target, cuts, state))
    return [[nest.tiled.ops[0] for nest in nests], *_handles(op, nests)[1:]]


def _constants(op: Fuse, listed: Sequence[Index], state: State) -> list[int]:
    numbers = [number for it in sizes_for_all(op, listed, None, state) if (number := known_int(it)) is not None]
    if len(numbers) != len(listed):
        raise SilenceableFailure("requires param or handle to be the result of a constant like op", op)
    return numbers


def _tiled(
    function: Callable[[Operation, Rewriter, Cuts], Nest | Skip],
    op: Tiling,
    target: Operation,
    cuts: Cuts,
    state: State,
) -> Nest:
    equal_dims = tiling.equal_dims if (tiling := as_tileable(target)) else ()
    nest = state.rewrite(function, target, cuts)
    if isinstance(nest, Skip):
        raise failed_to_apply(op, target, state.reason(nest))
    state.equal_dims.update(dict.fromkeys(nest.loops[:1], equal_dims))
    return nest


def _handles(op: Tiling, nests: Sequence[Nest]) -> list[list[Operation]]:
    """The tiled ops, and then the loops of each depth."""
    depths = range(len(op.results) - 1)
    loops: list[list[Operation]] = [[it for nest in nests for it in nest.loops[depth : depth + 1]] for depth in depths]
    return [[it for nest in nests for it in nest.tiled.ops], *loops]


def _bad_target(message: str, op: Tiling, target: Operation) -> MlirError:
    return SilenceableFailure(message, op).with_note("target op", target)


@applies(FuseIntoContainingOp)
def _fuse_into_containing_op(op: FuseIntoContainingOp, state: State) -> Results:
    """Each step takes the first producer that is used in the container, which the step before may have made so."""
    containers, producers = state.ops(op.containing_op), [*dict.fromkeys(state.ops(op.producer_op))]
    if len(containers) != 1:
        raise MlirError(f"requires exactly one containing_op handle (got {len(containers)})", op)
    (container,) = containers
    remaining, candidates = {it: number for number, it in enumerate(producers)}, [*range(len(producers))]
    fused: list[Operation] = []
    while candidates:
        producer = producers[heappop(candidates)]
        if producer not in remaining or not (uses := uses_in(container, producer)):
            continue
        made = state.rewrite(fuse_next_use, producer, container, state.equal_dims.get(container, ()))
        if isinstance(made, Skip):
            message = with_reason(f"could not fuse '{producer.name}' into '{container.name}'", state.reason(made))
            raise SilenceableFailure(message, op).with_note("producer", producer).with_note("containing op", container)
        fused += made
        if len(uses_in(container, producer)) in (0, len(uses)):
            del remaining[producer]
        for changed in {producer, *[it.op for nested in producer.walk() for it in nested.operands]}:
            if changed is not None and changed in remaining:
                heappush(candidates, remaining[changed])
    if remaining:
        failure = SilenceableFailure("could not find next producer to fuse into container", op)
        raise failure.with_note("containing op", container)
    return [fused, containers]


@applies_to_each(TileReductionUsingFor, TileReductionUsingForall)
def _tile_reduction(
    op: TileReductionUsingFor | TileReductionUsingForall, target: Operation, state: State
) -> ResultsOfOne:
    if not isinstance(target, Structured):
        raise SilenceableFailure("Operation should implement PartialReductionOpInterface", target)
    if (count := 2 * len(target.results) + 2) != len(op.results) and target.results:
        message = f"application of {op.name} expected to produce {len(op.results)} results (actually produced {count})."
        raise MlirError(message, op).with_note("when applied to this op", target)
    if isinstance(op, TileReductionUsingFor):
        cuts = Cuts(op.tile_sizes)
    else:
        cuts = Cuts(op.num_threads or op.tile_sizes, "threads" if op.num_threads else "forall", mapping=op.mapping)
    made = state.rewrite(tile_reduction, target, cuts, op.reduction_dims)
    if isinstance(made, Skip):
        raise SilenceableFailure(with_reason("failed to tile using partial reduction", state.reason(made)), op)
    return made
