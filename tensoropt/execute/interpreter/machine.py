"""The interpreter loop. Each dialect's `semantics` module says what its ops do."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Any, NamedTuple, TypeVar

import numpy as np

from tensoropt.execute import DEFAULT_VSCALE
from tensoropt.execute.equivalence.liberties import Leeway
from tensoropt.execute.interpreter import floats
from tensoropt.execute.interpreter.arrays import INEXACT, Array, Data, is_viewable
from tensoropt.execute.interpreter.faults import (
    DivergenceError,
    OutOfTimeError,
    RunError,
    TooCostlyError,
    UnsupportedError,
    print_shape,
    require_at_least,
    require_shape,
)
from tensoropt.execute.interpreter.functions import fixed_shape, signature
from tensoropt.execute.interpreter.literals import is_supported
from tensoropt.execute.interpreter.memory import Memory, MemRef
from tensoropt.execute.interpreter.printing import Printed
from tensoropt.execute.interpreter.weights import Weights
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import SymbolRefAttr
from tensoropt.ir.builtin.types import (
    BaseMemRefType,
    FunctionType,
    RankedTensorType,
    Shape,
    TensorType,
    Type,
    VectorType,
)
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.registry import load_dialect
from tensoropt.ir.symbols import SymbolLookup
from tensoropt.ir.traits import AutomaticAllocationScope
from tensoropt.ir.values import Value


class Jump(NamedTuple):
    block: Block
    arguments: Sequence[Value]


# A terminator without semantics hands its operands to the enclosing op.
Semantics = Callable[[Any, "Machine"], Array | Sequence[Array] | Jump]
_Semantics = TypeVar("_Semantics", bound=Semantics)

_SEMANTICS: dict[type[Operation], tuple[Semantics, bool]] = {}

ELEMENTS_PER_STEP = 2048  # About as costly as interpreting one op.
_MOST_NESTED_CALLS = 200


def semantics(*kinds: type[Operation], takes_lanes: bool = False) -> Callable[[_Semantics], _Semantics]:
    """Registers a function for these ops and their subclasses. For `takes_lanes`, see `Machine.lanes`."""

    def register(function: _Semantics) -> _Semantics:
        _SEMANTICS.update(dict.fromkeys(kinds, (function, takes_lanes)))
        return function

    return register


class _Step(NamedTuple):
    op: Operation
    run: Semantics | None
    scalars: list[Value]  # The operands that must not be lanes.
    shapes: list[tuple[Value, Shape]]  # What the result types promise.
    last_uses: list[Value]


class Machine:
    """Runs functions of one program, which must not change meanwhile.

    `scope` resolves the symbols that a copy of an op, which is in no module, refers to.
    """

    def __init__(self, program: Program, weights: Weights | None = None, scope: Operation | None = None) -> None:
        self.program = program
        self.weights = weights or Weights()
        self.most_elements = 2**31  # In one array.
        self.deadline = math.inf  # By `time.monotonic`.
        self.leaves_gaps = False  # In the memref arguments, where their types allow it.
        self.vscale = DEFAULT_VSCALE  # What the size of a scalable dim is multiplied by.
        self.is_scalable = False  # Whether that has mattered to a run.
        self.constants: dict[Operation, Array] = {}
        self.weight_numbers: Mapping[Operation, int] = {}  # See `number_elided`.
        self._scope = scope
        self._symbols = SymbolLookup()
        self._plans: dict[Block, list[_Step]] = {}
        self._stand_ins: dict[tuple[object, ...], _Step] = {}
        self.leeway: Leeway | None = None
        self._reset(math.inf)

    def _reset(self, fuel: float) -> None:
        self.values: dict[Value, Array] = {}
        self.memory = Memory()
        self.printed: list[Printed | str] = []
        self.loop_indices: Sequence[Array] = ()  # Of the innermost structured op.
        self.has_lanes = False
        self.ordered_loops: set[Operation] = set()  # Those that `tiles.py` failed on.
        self.steps = 0.0
        self.ops_run = 0
        self._fuel = fuel
        self._depth = 0
        # Why another run of the same program could rightly give other results.
        self.liberties: set[str] = set()  # Fastmath flags, and those of `liberties.py`.
        self.library_calls: list[tuple[Operation, int]] = []  # With a hash of the arguments.
        self.blas_calls: Counter[tuple[object, ...]] = Counter()  # By all but the elements.

    def run(self, function: Operation, arguments: Sequence[Array], fuel: float = math.inf) -> list[Array]:
        """`fuel` limits the steps. Raises a RunError if the function does not return.

        A memref is given, and returned, as its contents. Those of each memref argument follow the results.
        """
        self._reset(fuel)
        parameters = function.regions[0].entry.argument_types
        with np.errstate(all="ignore"):
            given = [
                MemRef.holding(it, type_, self, with_gaps=self.leaves_gaps).handle
                if isinstance(type_, BaseMemRefType)
                else it
                for it, type_ in zip(arguments, parameters, strict=True)
            ]
            returned = zip(self.call(function, given), signature(function).results, strict=True)
            memrefs = [it for it in zip(given, parameters, strict=True) if isinstance(it[1], BaseMemRefType)]
            return [_seen_by_caller(*it) for it in (*returned, *memrefs)]

    # For semantics: operands.

    def __getitem__(self, value: Value) -> Array:
        return self.values[value]

    def arrays(self, values: Iterable[Value]) -> list[Array]:
        return [self.values[value] for value in values]

    def decisive(self, value: Value, what: str) -> Array:
        """An operand that steers control flow, or gives a size or a position."""
        array = self.values[value]
        if array.flaws is not None and array.worst_flaw > INEXACT:
            array.require_defined(what)
            self.liberties.add("choice")
        return array

    def memref(self, value: Value) -> MemRef:
        found: MemRef = self.decisive(value, "the memref").uniform()
        return found

    def contents(self, value: Value) -> Array:
        """The value itself, or if it is a memref, a copy of its elements."""
        return self.memref(value).load() if isinstance(value.type, BaseMemRefType) else self.values[value]

    def indices(self, values: Iterable[Value]) -> list[Data]:
        """For `MemRef.read` and `MemRef.write`. They may be lanes."""
        return [self.decisive(value, "an index").data for value in values]

    def integer(self, index: Index, what: str = "an index") -> int:
        number: int = index if isinstance(index, int) else self.decisive(index, what).uniform()
        return number

    def integers(self, indices: Iterable[Index], what: str = "an index") -> list[int]:
        return [self.integer(index, what) for index in indices]

    def shape(self, sizes: Iterable[Index]) -> Shape:
        shape = tuple(self.integers(sizes, "a size"))
        require_at_least("a size", shape, 0)
        if not is_viewable(shape):
            raise TooCostlyError(f"no array can have shape {print_shape(shape)}")
        return shape

    def vector_shape(self, type_: Type) -> Shape:
        """At run time. A scalar has none."""
        if not isinstance(type_, VectorType):
            return ()
        if not type_.scalable_dims:
            return type_.shape
        self.is_scalable = True
        return self.shape(fixed_shape(type_, self.vscale))

    def find_symbol(self, reference: SymbolRefAttr, user: Operation) -> Operation:
        found = self._symbols.find(reference, user) or self._symbols.find(reference, self._scope or user)
        if found is None:
            raise UnsupportedError(f"{reference} is not defined")
        return found

    def compute(
        self, kind: type[Operation], types: Sequence[Type], result: Type, operands: Sequence[Array], **properties: Any
    ) -> Array:
        """What an op of that kind would give. A fault is left to the op that asks."""
        key = (kind, *types, result, *properties.items())
        if key not in self._stand_ins:
            self._stand_ins[key] = _step(kind.build([*map(Value, types)], [result], **properties))
        op, run, *_ = self._stand_ins[key]
        assert run is not None
        self.values.update(zip(op.operands, operands, strict=True))
        results = run(op, self)
        assert not isinstance(results, Jump)
        return results if isinstance(results, Array) else results[0]

    def note_library_call(self, op: Operation, arguments: Iterable[Data]) -> None:
        samples = [floats.as_doubles(it.flat[:16]).tobytes() for it in arguments]
        self.library_calls.append((op, hash((op.name, *samples))))

    # For semantics: costs.

    def spend(self, steps: float) -> None:
        self.foresee(steps)
        self.steps += steps

    def foresee(self, steps: float) -> None:
        """Gives up at once on work that cannot finish."""
        if steps > self._fuel - self.steps:
            raise TooCostlyError(f"the run takes more than {self._fuel:.0f} steps")

    def allocate(self, shape: Sequence[int], cost: int = 1) -> None:
        """Before making an array that takes memory. `cost` is that of an element, where an addition's is 1."""
        if (count := math.prod(shape)) > self.most_elements:
            raise TooCostlyError(f"an array of shape {print_shape(shape)} has more than {self.most_elements} elements")
        self.spend(count * cost / ELEMENTS_PER_STEP)

    def writable(self, array: Array) -> Array:
        self.allocate(array.shape)
        return array.copy()

    # For semantics: regions.

    @contextmanager
    def lanes(self) -> Iterator[None]:
        """Runs many iterations of a body at once: a scalar is then an array, with a lane for each iteration.

        An op that cannot take lanes raises DivergenceError, as does a nested use of this.
        """
        if self.has_lanes:
            raise DivergenceError
        self.has_lanes = True
        try:
            yield
        finally:
            self.has_lanes = False

    def call(self, function: Operation, arguments: Sequence[Array]) -> list[Array]:
        if self._depth == _MOST_NESTED_CALLS:
            raise TooCostlyError(f"calls nest more than {_MOST_NESTED_CALLS} deep")
        caller, self.values = self.values, {}
        self._depth += 1
        try:
            return self.run_region(function.regions[0], arguments)
        finally:
            self.values = caller
            self._depth -= 1

    def run_region(self, region: Region, arguments: Sequence[Array] = ()) -> list[Array]:
        """Gives the operands of the terminator that leaves it."""
        block, stack = region.entry, self.memory.stack
        depth = len(stack)
        while True:
            self.values.update(zip(block.arguments, arguments, strict=True))
            self.spend(1)
            if monotonic() > self.deadline:
                raise OutOfTimeError
            jump = self._run_steps(self._plans.get(block) or self._plan(block))
            if jump is None:
                if len(stack) > depth and isinstance(region.parent, AutomaticAllocationScope):
                    self.memory.release_stack(depth)
                return self.arrays(block.terminator.operands)
            block, arguments = jump.block, self.arrays(jump.arguments)

    def run_ops(self, ops: Iterable[Operation]) -> None:
        """Whose operands are in `values`, which gains their results."""
        if monotonic() > self.deadline:
            raise OutOfTimeError
        self._run_steps(map(_step, ops))

    def _plan(self, block: Block) -> list[_Step]:
        steps = self._plans[block] = [_step(op) for op in block]
        # A tensor is let go after its last use, so that a model needs memory for its live ones only.
        seen = set(block.terminator.operands)
        for step in reversed(steps):
            for value in step.op.operands:
                if value not in seen and isinstance(value.type, TensorType) and value.block is block:
                    seen.add(value)
                    if all(user.block is block for user in value.users):
                        step.last_uses.append(value)
        return steps

    def _run_steps(self, steps: Iterable[_Step]) -> Jump | None:
        values = self.values
        for op, run, scalars, shapes, last_uses in steps:
            if run is None:
                break
            try:
                self.spend(1)
                if self.has_lanes and any(values[scalar].shape for scalar in scalars):
                    raise DivergenceError
                results = run(op, self)
                if isinstance(results, Jump):
                    return results
                values.update(zip(op.results, [results] if isinstance(results, Array) else results, strict=True))
                for result, shape in shapes:
                    require_shape("the result", values[result].shape, shape)
            except RunError as error:
                error.place_at(op)
                raise
            except MemoryError:
                failure = TooCostlyError("out of memory")
                failure.place_at(op)
                raise failure from None
            self.ops_run += 1
            for value in last_uses:
                del values[value]
        return None


def _seen_by_caller(value: Array, type_: Type) -> Array:
    if not isinstance(type_, BaseMemRefType):
        return value
    value.require_defined("a memref that is returned")
    memref: MemRef = value.uniform()
    return memref.final_contents()


def _step(op: Operation) -> _Step:
    if _step not in op.form.cache:
        op.form.cache[_step] = _find_semantics(op)
    run, takes_lanes = op.form.cache[_step]
    scalars = [] if takes_lanes else [it for it in op.operands if not isinstance(it.type, TensorType)]
    return _Step(op, run, scalars, [(it, it.shape) for it in op.results if isinstance(it.type, RankedTensorType)], [])


def _find_semantics(op: Operation) -> tuple[Semantics | None, bool]:
    if not op.is_registered:
        return _refusal("its dialect is not supported"), True
    for type_ in (*op.operand_types, *op.result_types):
        if not is_supported(type_) and not isinstance(type_, FunctionType):
            return _refusal(f"'{type_}' is not a number, or a tensor or vector of numbers"), True
        if isinstance(type_, RankedTensorType | VectorType) and not is_viewable(type_.shape):
            return _refusal(f"no array can hold a '{type_}'"), True
    load_dialect(op.package, "semantics")
    for kind in type(op).__mro__:
        if kind in _SEMANTICS:
            run, takes_lanes = _SEMANTICS[kind]
            has_vectors = any(isinstance(it, VectorType) for it in (*op.operand_types, *op.result_types))
            return _without_lanes(run) if has_vectors else run, takes_lanes
    return None if op.is_terminator else _refusal("it has no meaning on scalars and tensors"), True


def _without_lanes(run: Semantics) -> Semantics:
    """A vector's own dims could not be told from lanes."""

    def guarded(op: Operation, machine: Machine) -> Array | Sequence[Array] | Jump:
        if machine.has_lanes:
            raise DivergenceError
        return run(op, machine)

    return guarded


def _refusal(reason: str) -> Semantics:
    def refuse(op: Operation, machine: Machine) -> Array:
        raise UnsupportedError(reason)

    return refuse
