"""What the scf dialect's ops do. Parallel iterations give the results of running in order."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from tensoropt.dialects.scf.ops import ExecuteRegion, For, Forall, If, IndexSwitch, Parallel, While
from tensoropt.dialects.scf.semantics.tiled_loops import run_forall, run_strips, strips_of, whole_steps
from tensoropt.dialects.tensor.ops import ParallelInsertSlice
from tensoropt.dialects.tensor.semantics import insert_part
from tensoropt.execute.interpreter import integers
from tensoropt.execute.interpreter.arrays import UNSPECIFIED, Array, Data, worst
from tensoropt.execute.interpreter.faults import DivergenceError, RunError, UnsupportedError, require_at_least
from tensoropt.execute.interpreter.literals import scalar_of, zeros
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.execute.interpreter.tiles import Tiles, is_worth_lanes
from tensoropt.ir.blocks import Region
from tensoropt.ir.builtin.types import TensorType
from tensoropt.ir.indices import Index

_MOST_LANES = 2**18  # Of a forall.


def _trip_count(lower: int, upper: int, step: int) -> int:
    require_at_least("the step", [step], 1)
    return max(0, -((lower - upper) // step))


@semantics(For, takes_lanes=True)
def _for(op: For, machine: Machine) -> list[Array]:
    width = scalar_of(op.step.type).width
    bounds = machine.integers(op.operands[:3], "a bound or the step")
    lower, upper, step = [bound % (1 << width) for bound in bounds] if op.unsigned_cmp else bounds
    machine.foresee(_trip_count(lower, upper, step))
    carried = machine.arrays(op.init_args)
    if is_worth_lanes(op, carried, machine) and 0 <= lower <= upper - 2 * step < 2**62 and (strips := strips_of(op)):
        trips = whole_steps(lower, upper, step)
        if result := Tiles.attempt(op, machine, partial(run_strips, op, trips, carried[0], *strips)):
            carried, lower = [result], lower + len(trips) * step
    for number in range(lower, upper, step):
        signed = number - (1 << width) if number >= -integers.least(width) else number
        carried = machine.run_region(op.region, [Array(np.array(signed, integers.dtype(width))), *carried])
    return carried


@semantics(While, takes_lanes=True)
def _while(op: While, machine: Machine) -> list[Array]:
    carried = machine.arrays(op.inits)
    while True:
        _, *forwarded = machine.run_region(op.before, carried)
        if not machine.integer(op.condition_op.condition, "the condition"):
            return forwarded
        carried = machine.run_region(op.after, forwarded)


@semantics(If, takes_lanes=True)
def _if(op: If, machine: Machine) -> list[Array]:
    condition = machine.decisive(op.condition, "the condition").data
    if not condition.any():
        return machine.run_region(op.else_region) if op.else_region.blocks else []
    if condition.all():
        return machine.run_region(op.then_region)
    if any(isinstance(type_, TensorType) for type_ in op.result_types):
        raise DivergenceError
    return _if_by_lanes(op, machine)


def _if_by_lanes(op: If, machine: Machine) -> list[Array]:
    """Each region runs on the lanes that take it."""
    outer = machine.values
    operands = {value for nested in op.walk() for value in nested.operands}
    used = [value for value in operands if not any(region.encloses(value.block) for region in op.regions)]
    lanes = [value for value in used if not isinstance(value.type, TensorType) and outer[value].shape]
    shape = np.broadcast_shapes(*[outer[value].shape for value in lanes])
    results = [machine.writable(zeros(shape, type_)) for type_ in op.result_types]
    holds = np.broadcast_to(outer[op.condition].data != 0, shape)
    try:
        for region, mask in (op.then_region, holds), (op.else_region, ~holds):
            if region.blocks:
                machine.values = {value: outer[value] for value in used}
                machine.values.update({value: outer[value].broadcast(shape)[mask,] for value in lanes})
                for result, part in zip(results, machine.run_region(region), strict=True):
                    result[mask,] = part
    finally:
        machine.values = outer
    return results


@semantics(IndexSwitch, takes_lanes=True)
def _index_switch(op: IndexSwitch, machine: Machine) -> list[Array]:
    regions: dict[int, Region] = dict(zip(op.cases, op.case_regions, strict=True))
    return machine.run_region(regions.get(machine.integer(op.arg, "the argument"), op.default_region))


@semantics(ExecuteRegion)
def _execute_region(op: ExecuteRegion, machine: Machine) -> list[Array]:
    return machine.run_region(op.region)


def _trips(machine: Machine, *bounds: Sequence[Index]) -> list[range]:
    """Of each loop, from the lower bounds, the upper bounds and the steps."""
    loops = [machine.integers(loop, "a bound or a step") for loop in zip(*bounds, strict=True)]
    counts = []
    for loop in loops:
        counts.append(_trip_count(*loop))
        if not counts[-1]:  # As in a nest of loops, the inner steps then do not matter.
            return [range(0)]
    machine.foresee(math.prod(counts))
    return [range(*loop) for loop in loops]


def _iterations(loops: Sequence[range]) -> Iterator[tuple[int, ...]]:
    """Unlike `product`, it does not hold a long range in memory."""
    if not loops:
        return iter([()])
    return ((first, *rest) for first in loops[0] for rest in _iterations(loops[1:]))


@semantics(Parallel)
def _parallel(op: Parallel, machine: Machine) -> list[Array]:
    totals = machine.arrays(op.init_vals)
    for indices in _iterations(_trips(machine, op.lower_bound, op.upper_bound, op.step)):
        parts = machine.run_region(op.region, [*map(Array.index, indices)])
        reductions = zip(op.body.terminator.regions, totals, parts, strict=True)
        totals = [machine.run_region(region, [total, part])[0] for region, total, part in reductions]
    return totals


@semantics(Forall)
def _forall(op: Forall, machine: Machine) -> list[Array]:
    """Each iteration sees the outputs as they were. An element that several iterations write is unspecified."""
    inits = machine.arrays(op.outputs)
    results = [machine.writable(init) for init in inits]
    # The last iteration to write each element.
    writers: list[Data] = [np.zeros(init.shape, np.int32) for init in inits]
    loops, inserted = _trips(machine, op.lower_bounds, op.upper_bounds, op.steps), None
    if is_worth_lanes(op, inits, machine) and 1 < math.prod([len(it[:_MOST_LANES]) for it in loops]) < _MOST_LANES:
        inserted = Tiles.attempt(op, machine, partial(run_forall, op, loops))
    for number, indices in enumerate(_iterations(loops), 1):
        if inserted:
            machine.spend(1)
            machine.values.update(inserted[indices])
        else:
            machine.run_region(op.region, [*map(Array.index, indices), *inits])
        for insert in op.body.terminator.regions[0].ops():
            try:
                if not isinstance(insert, ParallelInsertSlice) or insert.dest not in op.output_args:
                    raise UnsupportedError("it does not insert a slice into a shared output")
                position = insert.dest.index - op.rank
                window, part = insert_part(insert, inits[position].shape, machine)
            except RunError as error:
                error.place_at(insert)
                raise
            written = Array(writers[position])[window].data
            if (races := (written != 0) & (written != number)).any():
                part = Array(part.data, worst([part.flaws, races * UNSPECIFIED]))
            written[...] = number
            results[position][window] = part
    return results
