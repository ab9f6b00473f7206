"""Runs the independent iterations of tiled loops at once, as lanes of whole tensors."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

from tensoropt.execute.interpreter.arrays import Array, compact
from tensoropt.execute.interpreter.faults import DivergenceError, RunError, require_shape
from tensoropt.execute.interpreter.functions import is_stateless
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.ir.blocks import Block
from tensoropt.ir.builtin.types import INDEX, RankedTensorType, Shape, ShapedType
from tensoropt.ir.interfaces import LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.registry import load_dialect
from tensoropt.ir.structure import used_values
from tensoropt.ir.values import Value
from tensoropt.shapes.subsets import SubsetInsertion

TileSemantics = Callable[[Any, "Tiles"], Sequence[Array]]
_TileSemantics = TypeVar("_TileSemantics", bound=TileSemantics)
_Result = TypeVar("_Result")

_SEMANTICS: dict[type[Operation], TileSemantics] = {}

_LEAST_ELEMENTS = 2**8  # Of a loop's result. Below that, lanes save too little to be worth a try.


def on_tiles(*kinds: type[Operation]) -> Callable[[_TileSemantics], _TileSemantics]:
    """Registers what these ops, and their subclasses, do where an operand differs from lane to lane."""

    def register(function: _TileSemantics) -> _TileSemantics:
        _SEMANTICS.update(dict.fromkeys(kinds, function))
        return function

    return register


def is_worth_lanes(loop: Operation, outputs: Sequence[Array], machine: Machine) -> bool:
    is_large = sum([it.data.size for it in outputs]) >= _LEAST_ELEMENTS
    return is_large and not machine.has_lanes and loop not in machine.ordered_loops


class Tiles:
    """A run of some loops' bodies, for all their iterations at once.

    A value that differs between iterations has a leading axis for each of those loops, the innermost first, of size 1
    where it does not depend on that loop. Tiles must have one shape, or else an op raises DivergenceError.
    """

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.depth = 0  # How many axes the lanes have.
        self.varying: set[Value] = set()
        # For a slice of a tensor of which each lane holds only its own strip, the dims whose offset is thus 0.
        self.rebased: dict[Operation, set[int]] = defaultdict(set)
        self._uses: dict[Operation, list[Value]] = {}

    @classmethod
    def attempt(cls, loop: Operation, machine: Machine, run: Callable[[Tiles], _Result]) -> _Result | None:
        """None if the iterations have to run in order. That includes any fault, which they then find for themselves."""
        try:
            if all(map(is_stateless, loop.walk())):
                return run(cls(machine))
        except (DivergenceError, RunError, MemoryError):
            pass
        machine.ordered_loops.add(loop)
        return None

    def __getitem__(self, value: Value) -> Array:
        """With all the axes of the lanes."""
        array = self.machine[value]
        if isinstance(value.type, ShapedType) and not isinstance(value.type, RankedTensorType):
            raise DivergenceError
        rank = len(value.type.shape) if isinstance(value.type, RankedTensorType) else 0
        return array[(None,) * (self.depth + rank - len(array.shape))]

    def shape_of(self, value: Value) -> Shape:
        """In each lane."""
        return self[value].shape[self.depth :]

    def lanes_of(self, *arrays: Array) -> Shape:
        return np.broadcast_shapes(*[it.shape[: self.depth] for it in arrays])

    def reshaped(self, array: Array, shape: Sequence[int]) -> Array:
        return array.reshape([*array.shape[: self.depth], *shape])

    def require_uniform(self, values: Iterable[Value]) -> None:
        if not self.varying.isdisjoint(values):
            raise DivergenceError

    def define(self, value: Value, array: Array, *, varies: bool = True) -> None:
        if varies and value.type is INDEX and array.flaws is None and np.ptp(compact(array.data)) == 0:
            array, varies = Array.index(array.data.item(0)), False
        self.machine.values[value] = array
        (self.varying.add if varies else self.varying.discard)(value)

    @contextmanager
    def entering(self, loops: Sequence[tuple[Value, range]]) -> Iterator[None]:
        """Adds an axis for each of these induction variables, in their order."""
        self.depth += len(loops)
        for axis, (variable, trips) in enumerate(loops):
            self.machine.allocate([len(trips)])
            indices = np.arange(trips.start, trips.stop, trips.step, dtype=np.int64)
            self.define(variable, Array(indices.reshape([-1] + [1] * (self.depth - axis - 1))))
        yield
        self.depth -= len(loops)

    def run_block(self, block: Block) -> None:
        """All but its terminator."""
        machine = self.machine
        for op in block.ops()[:-1]:
            if op not in self._uses:
                self._uses[op] = used_values(op)
            if self.varying.isdisjoint(self._uses[op]):
                machine.run_ops([op])
                self.varying.difference_update(op.results)
                continue
            for result, array in zip(op.results, self._run_op(op), strict=True):
                self.define(result, array, varies=bool(array.shape))
                # A loop and an insertion keep the shape that they were given, which may be a strip's.
                if isinstance(result.type, RankedTensorType) and not isinstance(op, LoopLike | SubsetInsertion):
                    require_shape("the result", self.shape_of(result), result.shape)

    def _run_op(self, op: Operation) -> Sequence[Array]:
        machine = self.machine
        if not op.regions and not any(isinstance(it, ShapedType) for it in (*op.operand_types, *op.result_types)):
            with machine.lanes():
                machine.run_ops([op])
            return machine.arrays(op.results)
        load_dialect(op.package, "semantics")
        for kind in type(op).__mro__:
            if kind in _SEMANTICS:
                machine.spend(4)
                machine.ops_run += 1
                return _SEMANTICS[kind](op, self)
        raise DivergenceError
