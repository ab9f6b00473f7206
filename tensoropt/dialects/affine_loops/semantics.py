"""What the affine loops and accesses do. Parallel iterations run in order.

A bound, a condition or a subscript that has no value, as after a division by zero, is undefined behaviour.
"""

from __future__ import annotations

import math
from itertools import product

import numpy as np

from tensoropt.dialects.affine.utils.operands import Application
from tensoropt.dialects.affine_loops.ops import (
    Access,
    For,
    If,
    Load,
    Parallel,
    Prefetch,
    Store,
    VectorLoad,
    VectorStore,
)
from tensoropt.dialects.affine_loops.ops.accesses import Dma
from tensoropt.dialects.arith.semantics import combined
from tensoropt.dialects.memref.semantics import not_portable
from tensoropt.execute.interpreter import floats, integers, literals
from tensoropt.execute.interpreter.affine import evaluate
from tensoropt.execute.interpreter.arrays import UNDEFINED, UNSPECIFIED, Array, Data, grid, worst
from tensoropt.execute.interpreter.faults import UndefinedBehaviourError, UnsupportedError, require_at_least
from tensoropt.execute.interpreter.machine import Machine, semantics
from tensoropt.ir.builtin.types import FloatType, Shape, Type

semantics(Dma, Prefetch)(not_portable)

_FLOAT_IDENTITIES = {"addf": 0, "mulf": 1, "maximumf": -math.inf, "minimumf": math.inf}


def _results(function: Application, machine: Machine, what: str) -> list[Data]:
    """Each has a lane for each of the operands'."""

    def require_value(has_none: Data) -> None:
        if has_none.any():
            raise UndefinedBehaviourError(f"{what} divides by zero or overflows")

    inputs = [machine.decisive(operand, what).data for operand in function.operands]
    rows, dim_count = [np.atleast_1d(it) for it in inputs], function.map.dim_count
    results = [evaluate(it, rows[:dim_count], rows[dim_count:], require_value) for it in function.map.results]
    return [it.astype(np.int64) if any(it.ndim for it in inputs) else it.astype(np.int64).reshape(()) for it in results]


def _counted(lower: Application, upper: Application, step: int, machine: Machine) -> range:
    require_at_least("the step", [step], 1)
    starts, stops = ([*map(int, _results(it, machine, "a bound"))] for it in (lower, upper))
    return range(max(starts), min(stops), step)


def _length(numbers: range) -> int:
    """`len` refuses one beyond 63 bits."""
    return max(0, -((numbers.start - numbers.stop) // numbers.step))


@semantics(For)
def _for(op: For, machine: Machine) -> list[Array]:
    numbers, carried = _counted(op.lower_bound, op.upper_bound, op.step, machine), machine.arrays(op.init_args)
    machine.foresee(_length(numbers))
    for number in numbers:
        carried = machine.run_region(op.region, [Array.index(number), *carried])
    return carried


@semantics(If)
def _if(op: If, machine: Machine) -> list[Array]:
    values = _results(Application(op.condition.as_map, op.operands), machine, "a constraint")
    pairs = zip(values, op.condition.constraints, strict=True)
    holds = all(value == 0 if is_equality else value >= 0 for value, (_, is_equality) in pairs)
    region = op.then_region if holds else op.else_region
    return machine.run_region(region) if region.blocks else []


def _identity(kind: str, type_: Type) -> Array:
    """What a reduction of nothing gives."""
    if kind == "assign":
        return literals.zeros(getattr(type_, "shape", ()), type_, UNDEFINED)
    if isinstance(type_, FloatType):
        return Array(floats.rounded(np.array([_FLOAT_IDENTITIES[kind]], float), type_).reshape(()))
    width = literals.scalar_of(type_).width
    least = integers.least(width)
    number = {"muli": 1, "andi": -1, "minu": -1, "maxs": least, "mins": -least - 1}.get(kind, 0)
    return Array(integers.wrap(np.array([number], object), width).reshape(()))


@semantics(Parallel)
def _parallel(op: Parallel, machine: Machine) -> list[Array]:
    loops = [_counted(*loop, machine) for loop in zip(op.lower_groups, op.upper_groups, op.steps, strict=True)]
    machine.foresee(count := math.prod(map(_length, loops)))
    reductions = [*zip(op.reductions, op.result_types, strict=True)]
    totals = [None if kind == "assign" and count else _identity(kind, type_) for kind, type_ in reductions]
    for indices in product(*loops) if count else ():
        parts = machine.run_region(op.region, [*map(Array.index, indices)])
        totals = [_reduce(*it, total, part, machine) for it, total, part in zip(reductions, totals, parts, strict=True)]
    return [total for total in totals if total is not None]


def _reduce(kind: str, type_: Type, total: Array | None, part: Array, machine: Machine) -> Array:
    if total is None:
        return part
    if kind != "assign":
        return combined(kind, type_, total, part, machine)
    # Any iteration may be the last.
    differs = np.asarray(total.data != part.data) if total.shape == part.shape else np.array(True)
    return Array(part.data, worst([total.flaws_or_sound().max(initial=0), part.flaws, differs * UNSPECIFIED]))


def _subscripts(op: Access, machine: Machine, block: Shape = ()) -> list[Data]:
    """Of the block of that shape which begins at the op's, along the last dims."""
    subscripts = _results(Application(op.map, op.indices), machine, "a subscript")
    if len(block) > len(subscripts):
        raise UnsupportedError("the vector has more dims than the memref")
    machine.allocate(block)
    for dim, offsets in enumerate(grid([*map(range, block)]), -len(block)):
        subscripts[dim] = subscripts[dim] + offsets
    return subscripts


@semantics(Load, takes_lanes=True)
def _load(op: Load, machine: Machine) -> Array:
    return machine.memref(op.memref).read(_subscripts(op, machine))


@semantics(VectorLoad)
def _vector_load(op: VectorLoad, machine: Machine) -> Array:
    return machine.memref(op.memref).read(_subscripts(op, machine, machine.vector_shape(op.result.type)))


@semantics(Store, VectorStore)
def _store(op: Store | VectorStore, machine: Machine) -> list[Array]:
    value = machine[op.value]
    machine.memref(op.memref).write(_subscripts(op, machine, value.shape if isinstance(op, VectorStore) else ()), value)
    return []
