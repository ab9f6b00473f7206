"""Fuses a producer into an op that holds uses of it, one use at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tensoropt.dialects.linalg.ops import Generic, Relayout, Softmax, Structured
from tensoropt.dialects.linalg.tiling.ordering import body_effects
from tensoropt.dialects.linalg.transforms.tiling.grids import Grid
from tensoropt.dialects.linalg.transforms.tiling.loops import destinations
from tensoropt.dialects.linalg.transforms.tiling.producers import Fusion
from tensoropt.dialects.linalg.utils.operands import overwrites
from tensoropt.dialects.scf.ops import For, Forall, InParallel
from tensoropt.dialects.tensor.ops import Dim, Empty, ExtractSlice, InsertSlice, ParallelInsertSlice
from tensoropt.dialects.tensor.ops.slices import InsertLike
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.builtin.types import BaseMemRefType
from tensoropt.ir.dominance import Dominance
from tensoropt.ir.interfaces import CarriedValue, LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import DestinationStyle
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.rewrite.patterns import Skip
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.size_equality import DimOf, are_equal_sizes
from tensoropt.rewrite.tileable import EqualDims, Tiled


def uses_in(container: Operation, producer: Operation) -> list[tuple[Operation, int]]:
    """Each op in the container, or the container itself, with the number of an operand that the producer gives."""
    return [
        (user, number)
        for result in producer.results
        for user in reversed(result.users)
        if container.encloses(user)
        for number in reversed(range(len(user.operands)))
        if user.operands[number] is result
    ]


def fuse_next_use(
    producer: Operation, rewriter: Rewriter, container: Operation, equal_dims: EqualDims = ()
) -> Sequence[Operation] | Skip:
    """Computes a slice that is taken of it, or of a shared output that starts as it. Failing that, copies it.

    If the container holds the tiles of an op, `equal_dims` are that op's.
    """
    uses = uses_in(container, producer)
    extract = next((user for user, _ in uses if isinstance(user, ExtractSlice)), None)
    if extract is not None and isinstance(fusion := Fusion.of(extract, extract.source), Fusion):
        return _through_slice(fusion, container, equal_dims, rewriter)
    reason = Skip("it is only an operand of the op on {}, and no slice of a shared output", container)
    if isinstance(container, Forall):
        for number in [number for user, number in uses if user is container and number >= container.init_span().start]:
            output = container.output_args[number - container.init_span().start]
            for extract in [it for it in reversed(output.users) if isinstance(it, ExtractSlice)][:1]:
                if isinstance(found := Fusion.of(extract, container.operands[number]), Fusion):
                    return _through_shared_output(found, container, number, equal_dims, rewriter)
                reason = found
    for user, number in uses:
        if user is not container:
            return _by_copy(producer, user, number, rewriter)
    return reason


def _through_slice(
    fusion: Fusion, container: Operation, equal_dims: EqualDims, rewriter: Rewriter
) -> Sequence[Operation]:
    parent = fusion.extract.parent
    tiled = fusion.compute(rewriter, dict(_carried_inits(fusion)) if isinstance(parent, LoopLike) else None)
    rewriter.replace(fusion.extract, [fusion.as_slice(tiled, rewriter)])
    if parent is container and isinstance(container, Forall) and isinstance(fusion.tiling.op, Generic):
        _yield_from(container, fusion, tiled, equal_dims, rewriter)
    return tiled.ops


def _through_shared_output(
    fusion: Fusion, loop: Forall, number: int, equal_dims: EqualDims, rewriter: Rewriter
) -> Sequence[Operation]:
    """The loop starts from the producer's init instead, unless some of what the producer gave may still be seen."""
    extract, output = fusion.extract, fusion.extract.source
    others = [it for it in output.users if it is not extract and not isinstance(it, Dim)]
    inserts = [it for it in others if isinstance(it, ParallelInsertSlice) and it.source is not output]
    if len(inserts) == len(others) and any(Grid([loop], fusion.whole, equal_dims).covers(it.slice) for it in inserts):
        init = destinations(fusion.tiling.op, rewriter.rewriting(fusion.tiling.op))[fusion.whole.index]
        tiled = fusion.compute(rewriter, {fusion.whole.index: output})
        rewriter.set_operand(loop, number, init)
    else:
        tiled = fusion.compute(rewriter, {})
    rewriter.replace(extract, [fusion.as_slice(tiled, rewriter)])
    return tiled.ops


def _by_copy(producer: Operation, user: Operation, number: int, rewriter: Rewriter) -> Sequence[Operation] | Skip:
    if producer.is_registered:
        may_have_effects = producer.effects() or (producer.has_recursive_effects and body_effects(producer))
    else:  # The script vouches for an op that we do not know, as long as it only deals in values.
        may_have_effects = any(isinstance(it, BaseMemRefType) for it in producer.operand_types + producer.result_types)
    if may_have_effects:
        return Skip("it has side effects, or reads memory that may change")
    copy = rewriter.before(user.parent if isinstance(user.parent, InParallel) else user).clone(producer)
    rewriter.set_operand(user, number, copy.results[user.operands[number].index])
    return [copy]


def _carried_inits(fusion: Fusion) -> Iterator[tuple[int, Value]]:
    """The tensors that the loop around the slice carries, and that can stand for the producer's inits."""
    producer, loop = fusion.tiling.op, fusion.extract.parent
    if not isinstance(producer, DestinationStyle) or not isinstance(loop, For | Forall):
        return
    for result in producer.results:
        init = producer.tied_init(result)
        for argument in reversed(loop.body.arguments[len(loop.steps) :]):
            if not (chain := _carriers(argument, init)):
                continue
            has_its_shape = all(are_equal_sizes(DimOf(argument, it), DimOf(init, it)) for it in range(len(init.shape)))
            if (has_its_shape and _ignores_init(result)) or (result is fusion.whole and _is_unwritten(fusion, chain)):
                yield result.index, argument
                break


def _carriers(argument: Value, init: Value) -> list[tuple[For | Forall, CarriedValue]]:
    """The nested loops, outermost first, that hand the init down to that argument. Empty if there are none such."""
    chain: list[tuple[For | Forall, CarriedValue]] = []
    while argument is not init:
        loop = argument.owner.parent if isinstance(argument, BlockArgument) else None
        if not isinstance(loop, For | Forall) or (carried := loop.carried_value(argument)) is None:
            return []
        chain.insert(0, (loop, carried))
        argument = carried.init
    return chain


def _ignores_init(result: Value) -> bool:
    op = result.op
    assert isinstance(op, DestinationStyle)
    if isinstance(op, Relayout | Softmax) or op.tied_init(result).producer(Empty):
        return True
    return isinstance(op, Structured) and overwrites(op, len(op.inputs) + result.index)


def _is_unwritten(fusion: Fusion, chain: Sequence[tuple[For | Forall, CarriedValue]]) -> bool:
    """Whether the slice of the carried tensor is still the init's, because no other trip writes to it."""
    for (outer, carried), (inner, inner_carried) in pairwise(chain):
        if inner.parent is not outer or carried.yielded is not inner_carried.result:
            return False
    grid, inserts = Grid([loop for loop, _ in chain], fusion.whole), _inserts(chain[-1][1])
    return (
        inserts is not None
        and grid.is_disjoint(fusion.part)
        and all(grid.are_equal(it.slice, fusion.part) for it in inserts)
    )


def _inserts(carried: CarriedValue) -> list[InsertLike] | None:
    """What a trip writes to a carried tensor. None if it does more than insert slices."""
    if carried.yielded is None:
        return [
            it for it in carried.argument.users if isinstance(it, ParallelInsertSlice) and it.dest is carried.argument
        ]
    insert = carried.yielded.producer(InsertSlice)
    return [insert] if insert is not None and insert.dest is carried.argument else None


def _yield_from(loop: Forall, fusion: Fusion, tiled: Tiled, equal_dims: EqualDims, rewriter: Rewriter) -> None:
    """If the tiles make up the whole, gives the loop one more result, which later ops then use in its place."""
    whole, part, tile = fusion.whole, fusion.part, tiled.values[fusion.whole.index]
    dominance, result = Dominance(), Value(whole.type, loop, len(loop.results))
    later = {it for it in whole.users if not loop.encloses(it) and dominance.is_available(result, it)}
    if not later or not ((grid := Grid([loop], whole, equal_dims)).covers(part) and grid.is_disjoint(part)):
        return
    assert isinstance(whole.op, DestinationStyle)
    init, terminator = whole.op.tied_init(whole), loop.body.terminator
    loop.results = (*loop.results, result)
    loop.update(outputs=[*loop.outputs, init])
    output = loop.body.add_argument(init.type)

    def reads_own_tile(user: Operation) -> bool:
        if not loop.encloses(user):
            return False
        return isinstance(user, Dim) or (isinstance(user, ExtractSlice) and grid.are_equal(user.slice, part))

    rewriter.replace_uses(init, output, reads_own_tile)
    tile = cast_to(tile.tensor_type.with_shape(part.shape), tile, rewriter.before(terminator))
    rewriter.at_start(terminator.regions[0].entry).insert(ParallelInsertSlice.of(tile, output, part))
    rewriter.replace_uses(whole, result, later.__contains__)
