"""Finds the iterations of tiled loops that are independent, and runs them as lanes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

import numpy as np

from tensoropt.dialects.scf.ops import For, Forall
from tensoropt.dialects.tensor.ops import ExtractSlice, InsertSlice
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.execute.interpreter.faults import DivergenceError, require_at_least
from tensoropt.execute.interpreter.tiles import Tiles, on_tiles
from tensoropt.ir.builtin.types import INDEX
from tensoropt.ir.indices import mixed
from tensoropt.ir.values import Value

Slices = list[ExtractSlice | InsertSlice]

# For each iteration of a forall, by its indices, the values that its terminator inserts with.
Inserted = dict[tuple[int, ...], dict[Value, Array]]


def _slices_of_carried(loop: For) -> Slices | None:
    """If all that it does with its one tensor, in nested loops too, is to read slices and to write them."""
    if len(loop.init_args) != 1:
        return None
    slices: Slices = []
    body = loop.region.entry
    versions: list[Value] = [body.arguments[1]]
    for version in versions:
        for user in version.users:
            if user is body.terminator:
                continue
            if isinstance(user, ExtractSlice):
                slices.append(user)
                continue
            if isinstance(user, InsertSlice) and user.source is not version:
                slices.append(user)
            elif isinstance(user, For) and (nested := _slices_of_carried(user)) is not None:
                slices += nested
            else:
                return None
            versions.append(user.results[0])
    return slices if body.terminator.operands[0] in versions else None


def strips_of(loop: For) -> tuple[int, Slices] | None:
    """A dim in which all those slices start at the induction variable, and the slices.

    The iterations are then independent, unless a slice is longer than the step, which shows when it runs.
    """
    slices = _slices_of_carried(loop) or []
    variable = loop.region.entry.arguments[0]
    by_dim = zip(*[mixed(it.static_offsets, it.offsets) for it in slices], strict=True)
    return next(((dim, slices) for dim, offsets in enumerate(by_dim) if all(it is variable for it in offsets)), None)


def run_strips(loop: For, trips: range, whole: Array, dim: int, slices: Slices, tiles: Tiles) -> Array:
    """The tensor after these iterations, each of which has a strip of it to itself."""
    axis, count, body = tiles.depth + dim, len(trips), loop.region.entry
    start, stop = trips.start, trips.start + count * trips.step
    if start < 0 or stop > whole.shape[axis]:
        raise DivergenceError
    window = (*[slice(None)] * axis, slice(start, stop))
    strips = whole[window].reshape([*whole.shape[:axis], count, trips.step, *whole.shape[axis + 1 :]])
    for op in slices:
        tiles.rebased[op].add(dim)
    with tiles.entering([(body.arguments[0], trips)]):
        tiles.define(body.arguments[1], strips.moved(lambda it: np.moveaxis(it, axis, 0)))
        tiles.run_block(body)
        strips = tiles[body.terminator.operands[0]]
    for op in slices:
        tiles.rebased[op].discard(dim)
    lanes = np.broadcast_shapes(strips.shape[1 : 1 + tiles.depth], whole.shape[: tiles.depth])
    strips = strips.broadcast((count, *lanes, *strips.shape[1 + tiles.depth :]))
    result = tiles.machine.writable(whole.broadcast(lanes + whole.shape[tiles.depth :]))
    result[window] = strips.moved(lambda it: np.moveaxis(it, 0, axis)).reshape(result[window].shape)
    return result


def whole_steps(lower: int, upper: int, step: int) -> range:
    """The iterations, but for a last one whose tile is partial."""
    return range(lower, upper - step + 1, step)


@on_tiles(For)
def _for_in_lanes(op: For, tiles: Tiles) -> list[Array]:
    machine, body = tiles.machine, op.region.entry
    if op.unsigned_cmp or op.step.type is not INDEX:
        raise DivergenceError
    lower, upper, step = machine.integers(op.operands[:3])
    require_at_least("the step", [step], 1)
    machine.foresee((upper - lower) // step)
    carried = [tiles[it] for it in op.init_args]
    if len(trips := whole_steps(lower, upper, step)) > 1 and (strips := strips_of(op)):
        carried = [run_strips(op, trips, carried[0], *strips, tiles)]
        lower += len(trips) * step
    for number in range(lower, upper, step):
        machine.spend(1)
        tiles.define(body.arguments[0], Array.index(number), varies=False)
        for argument, value in zip(body.arguments[1:], carried, strict=True):
            tiles.define(argument, value)
        tiles.run_block(body)
        carried = [tiles[it] for it in body.terminator.operands]
    return carried


def run_forall(op: Forall, loops: Sequence[range], tiles: Tiles) -> Inserted:
    """Where the tiles differ in shape, the last iteration of each loop gets a run of its own."""
    try:
        return _run_box(op, loops, tiles)
    except DivergenceError:
        boxes = product(*[[part for part in (trips[:-1], trips[-1:]) if part] for trips in loops])
        return {key: values for box in boxes for key, values in _run_box(op, box, Tiles(tiles.machine)).items()}


def _run_box(op: Forall, box: Sequence[range], tiles: Tiles) -> Inserted:
    machine, body, lanes = tiles.machine, op.body, tuple(map(len, box))
    machine.values.update(zip(op.output_args, machine.arrays(op.outputs), strict=True))
    needed = {value for insert in body.terminator.regions[0].ops() for value in insert.operands}
    with tiles.entering([*zip(body.arguments, box, strict=False)]):
        tiles.run_block(body)
        uniform = {it: machine[it] for it in needed - tiles.varying}
        spread = {it: tiles[it].broadcast(lanes + tiles.shape_of(it)) for it in needed & tiles.varying}
    return {
        indices: uniform | {value: array[lane] for value, array in spread.items()}
        for lane, indices in zip(np.ndindex(lanes), product(*box), strict=True)
    }
