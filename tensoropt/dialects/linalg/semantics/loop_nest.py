"""Runs a structured op as whole-array operations, with the results of running its iterations in order.

A loop is free if it indexes every output directly: its iterations never touch the same element, and run as lanes.
The other loops run in order, unless the body is a reduction that `reductions.py` can do at once.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np

from tensoropt.dialects.linalg.ops import Index, Structured
from tensoropt.dialects.linalg.semantics.reductions import Reduction
from tensoropt.execute.interpreter.affine import evaluate, linear_terms
from tensoropt.execute.interpreter.arrays import Array, Data, grid, strided
from tensoropt.execute.interpreter.faults import (
    DivergenceError,
    UndefinedBehaviourError,
    UnsupportedError,
    require_in_bounds,
    require_shape,
)
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.execute.interpreter.tiles import Tiles
from tensoropt.ir.affine.expressions import DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.types import DYNAMIC, MemRefType
from tensoropt.ir.traits import all_effects

Box = list[range]  # Some iterations of each loop.

_MOST_LANES = 2**22  # Of a reduction, whose iterations may far outnumber the elements of its operands.
_MOST_ORDERED_PRODUCTS = 2**20  # A larger sum of products goes to BLAS, which adds in an order of its own.


class LoopNest:
    """With `tiles`, the operands have leading axes for its lanes, which count as further free loops."""

    def __init__(self, op: Structured, machine: Machine, tiles: Tiles | None = None) -> None:
        self._op = op
        self._machine = machine
        self._maps: Sequence[AffineMap] = op.indexing_maps
        self._memrefs = {
            position: machine.memref(it) for position, it in enumerate(op.operands) if isinstance(it.type, MemRefType)
        }
        self._operands = [machine.contents(it) for it in op.operands]
        if tiles:
            self._maps = [_with_lanes(it, tiles.depth) for it in self._maps]
            lanes = tiles.lanes_of(*[tiles[it] for it in op.operands])
            self._operands = [tiles[it].broadcast(lanes + tiles.shape_of(it)) for it in op.operands]
        if any(len(self._operands[position].shape) != len(it.sizes) for position, it in self._memrefs.items()):
            raise UnsupportedError("the elements of an operand are vectors")
        self._first_output = len(op.inputs)
        self._box = [range(size) for size in self._loop_sizes()]
        output_maps = self._maps[self._first_output :]
        loops = range(len(self._box))
        self._free = [loop for loop in loops if all(DimExpr(loop) in map_.results for map_ in output_maps)]
        self._ordered = [loop for loop in loops if loop not in self._free]
        self._needs_indices = any(isinstance(nested, Index) for nested in op.body)

    def _loop_sizes(self) -> list[int]:
        sizes: dict[int, int] = {}
        for position, (map_, operand) in enumerate(zip(self._maps, self._operands, strict=True)):
            expected = [
                sizes.setdefault(expr.position, size) if isinstance(expr, DimExpr) else DYNAMIC
                for expr, size in zip(map_.results, operand.shape, strict=True)
            ]
            require_shape(f"operand #{position}", operand.shape, expected)
        return [sizes[loop] for loop in range(len(sizes))]

    def run(self) -> list[Array]:
        """Gives the outputs that are tensors, and stores the others."""
        positions = range(self._first_output, len(self._operands))
        outputs = self._operands[self._first_output :]
        if all(self._box):
            self._machine.shape(map(len, self._box))
            for position in range(len(self._operands)):
                self._check_bounds(position)
            if self._may_see_own_writes():
                outputs = self._run_in_memory()
            else:
                outputs = self._run_on_copies()
                for position in self._memrefs.keys() & positions:
                    self._memrefs[position].store(outputs[position - self._first_output])
        return [it for position, it in zip(positions, outputs, strict=True) if position not in self._memrefs]

    def _may_see_own_writes(self) -> bool:
        """Other than through the body's argument for the output that is written."""
        if self._memrefs and any(map(all_effects, self._op.body)):
            return True
        for position, output in self._memrefs.items():
            if position >= self._first_output:
                map_ = self._maps[position]
                others = [(it, self._maps[other]) for other, it in self._memrefs.items() if other != position]
                if output.may_overlap_itself or any(
                    output.overlaps(it) and not (its is map_ and map_.is_permutation and output.coincides_with(it))
                    for it, its in others
                ):
                    return True
        return False

    def _run_in_memory(self) -> list[Array]:
        """One iteration at a time."""
        machine, first, operands = self._machine, self._first_output, self._operands
        operands[first:] = map(machine.writable, operands[first:])
        machine.foresee(_volume(self._box))
        for box in _stepped(self._box, range(len(self._box))):
            places = [tuple([it.item() for it in self._indices(map_, box)]) for map_ in self._maps]
            arguments = [
                self._memrefs[position].read(place) if position in self._memrefs else operands[position][place]
                for position, place in enumerate(places)
            ]
            machine.loop_indices = [Array.index(span.start) for span in box]
            yielded = machine.run_region(self._op.regions[0], [it.copy() for it in arguments])
            for position, value in enumerate(yielded, first):
                if position in self._memrefs:
                    self._memrefs[position].write(places[position], value)
                else:
                    operands[position][places[position]] = value
        return operands[first:]

    def _run_on_copies(self) -> list[Array]:
        machine, first = self._machine, self._first_output
        inits = self._operands[first:]
        try:
            with machine.lanes():
                return self._run_lanes()
        except DivergenceError:
            self._operands[first:] = map(machine.writable, inits)
        machine.foresee(_volume(self._box))
        for box in _stepped(self._box, range(len(self._box))):
            arguments = [self._view(position, box).reshape(()) for position in range(len(self._operands))]
            machine.loop_indices = [Array.index(span.start) for span in box]
            self._store(box, machine.run_region(self._op.regions[0], arguments))
        return self._operands[first:]

    def _run_lanes(self) -> list[Array]:
        machine, first, whole = self._machine, self._first_output, self._box
        orders = [map_.projected_dims for map_ in self._maps[first:]]
        if not self._ordered and None not in orders:
            # Nothing is stored, so a fill, a broadcast or a transpose takes no memory.
            yielded = machine.run_region(self._op.regions[0], self._enter(whole))
            return [
                it.broadcast(tuple(map(len, whole))).transpose(order or ())
                for it, order in zip(yielded, orders, strict=True)
            ]
        self._operands[first:] = map(machine.writable, self._operands[first:])
        if self._ordered and None not in orders and (reduction := Reduction.of(self._op, self._ordered, machine)):
            multiplies = reduction.is_sum_of_products and _volume(whole) > _MOST_ORDERED_PRODUCTS
            for box in self._chunks(whole, multiplies):
                self._store(box, [reduction.run(self._enter(box), tuple(map(len, box)), multiplies)])
        else:
            machine.foresee(_volume([whole[loop] for loop in self._ordered]))
            for box in _stepped(whole, self._ordered):
                self._store(box, machine.run_region(self._op.regions[0], self._enter(box)))
        return self._operands[first:]

    def _chunks(self, box: Box, multiplies: bool) -> Iterator[Box]:
        """Halves a box until it fits. A product of matrices needs room for its operands only."""
        needed = list(range(len(box)))
        if multiplies and not self._needs_indices:
            used = [[it.position for it in map_.used_inputs if isinstance(it, DimExpr)] for map_ in self._maps]
            needed = sorted(max(used, key=lambda loops: _volume([box[loop] for loop in loops])))
        if _volume([box[loop] for loop in needed]) <= _MOST_LANES:
            yield box
            return
        free = [loop for loop in self._free if loop in needed and len(box[loop]) > 1]
        loop = (free or [loop for loop in self._ordered if len(box[loop]) > 1])[0]
        middle = len(box[loop]) // 2
        for half in box[loop][:middle], box[loop][middle:]:
            yield from self._chunks([*box[:loop], half, *box[loop + 1 :]], multiplies)

    def _enter(self, box: Box) -> list[Array]:
        """The body's arguments for these iterations."""
        if self._needs_indices:
            self._machine.allocate([sum(map(len, box))])
            self._machine.loop_indices = [Array(indices) for indices in grid(box)]
        return [self._view(position, box) for position in range(len(self._operands))]

    # Accesses.

    def _check_bounds(self, position: int) -> None:
        map_, shape = self._maps[position], self._operands[position].shape
        if map_.projected_dims is not None:
            return
        if (terms := _linear(map_)) is None:
            spans = [(int(it.min()), int(it.max())) for it in self._indices(map_, self._box)]
        else:
            reaches = [[step * span[-1] for step, span in zip(steps, self._box, strict=True)] for _, steps in terms]
            spans = [
                (start + sum(min(0, it) for it in reach), start + sum(max(0, it) for it in reach))
                for (start, _), reach in zip(terms, reaches, strict=True)
            ]
        require_in_bounds([(*span, size) for span, size in zip(spans, shape, strict=True)], f" of operand #{position}")

    def _indices(self, map_: AffineMap, box: Box) -> tuple[Data, ...]:
        def refuse(is_undefined: Data) -> None:
            if is_undefined.any():
                raise UndefinedBehaviourError("an indexing map has no value")

        used = [span if DimExpr(loop) in map_.used_inputs else span[:1] for loop, span in enumerate(box)]
        self._machine.allocate([len(span) for span in used], cost=20)
        loops, rank = grid(used), len(box)
        indices = [evaluate(expr, loops, (), refuse).astype(np.int64) for expr in map_.results]
        return tuple([it if it.ndim == rank else it.reshape((1,) * rank) for it in indices])

    def _view(self, position: int, box: Box) -> Array:
        """The operand's element in each iteration, with size 1 along the loops that do not matter to it."""
        map_, operand = self._maps[position], self._operands[position]
        self._machine.spend(1)
        if not operand.shape:
            return operand
        if (terms := _linear(map_)) is None:
            return operand[self._indices(map_, box)]
        corner = [slice(start + _dot(steps, [span.start for span in box]), None) for start, steps in terms]
        by_loop = [[steps[loop] * (len(span) > 1) for _, steps in terms] for loop, span in enumerate(box)]
        shape = [len(span) if any(steps) else 1 for steps, span in zip(by_loop, box, strict=True)]
        return operand.moved(lambda it: strided(it[*corner], shape, [_dot(steps, it.strides) for steps in by_loop]))

    def _store(self, box: Box, yielded: Sequence[Array]) -> None:
        if len(yielded) > 1:  # One may be a view of the elements that another overwrites.
            yielded = [value.copy() for value in yielded]
        for position, value in enumerate(yielded, self._first_output):
            map_, output = self._maps[position], self._operands[position]
            if (order := map_.projected_dims) is None:
                output[self._indices(map_, box)] = value
                continue
            shape = tuple([len(span) if loop in order else 1 for loop, span in enumerate(box)])
            part = value.broadcast(shape).reshape([shape[loop] for loop in sorted(order)])
            window = tuple([slice(box[loop].start, box[loop].stop) for loop in order])
            output[window] = part.transpose([sorted(order).index(loop) for loop in order])


@cache
def _with_lanes(map_: AffineMap, depth: int) -> AffineMap:
    lanes = [DimExpr(map_.dim_count + axis) for axis in range(depth)]
    return AffineMap(map_.dim_count + depth, map_.symbol_count, [*lanes, *map_.results])


@cache
def _linear(map_: AffineMap) -> list[tuple[int, list[int]]] | None:
    terms = [linear_terms(expr, map_.dim_count) for expr in map_.results]
    return None if None in terms else [it for it in terms if it is not None]


def _dot(first: Sequence[int], second: Sequence[int]) -> int:
    return sum([a * b for a, b in zip(first, second, strict=True)])


def _volume(box: Box) -> int:
    return math.prod(map(len, box))


def _stepped(box: Box, loops: Sequence[int]) -> Iterator[Box]:
    """The box, one iteration of those loops at a time."""
    for indices in product(*[box[loop] for loop in loops]):
        fixed = dict(zip(loops, indices, strict=True))
        yield [range(fixed[loop], fixed[loop] + 1) if loop in fixed else span for loop, span in enumerate(box)]
