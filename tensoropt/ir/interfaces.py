"""The interfaces of control flow: branches into regions, loops, calls and what they call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import SymbolRefAttr
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.symbols import Symbol
from tensoropt.ir.traits import IsolatedFromAbove, RecursiveEffects
from tensoropt.ir.values import BlockArgument, Value


class Forwarding(Operation):
    """Hands its operands from `first_forwarded` on to a region's arguments or to an op's results."""

    @property
    def first_forwarded(self) -> int:
        return 0

    @property
    def forwarded(self) -> tuple[Value, ...]:
        return self.operands[self.first_forwarded :]


class Flow(NamedTuple):
    """Value `i` that any of the sources forwards may become input `i` of any target. None stands for the results."""

    sources: Sequence[Forwarding]
    targets: Sequence[Region | None]


class RegionBranch(RecursiveEffects):
    """Its regions pass values to each other and to its results."""

    first_carried: ClassVar[int] = 0  # How many of a region's arguments the op itself produces.

    def flows(self) -> Sequence[Flow]:
        """By default, each region gives the results."""
        ends = [block.last for region in self.regions for block in region.blocks]
        return [Flow([end for end in ends if isinstance(end, Forwarding)], [None])]

    def inputs(self, target: Region | None) -> Sequence[Value]:
        return self.results if target is None else target.entry.arguments[self.first_carried :]

    def may_go(self, source: Operation, target: Region | None, selector: int | None) -> bool:
        """Whether control may go there from the op itself, or from a terminator whose flow leads there.

        `selector` is the source's first operand, if that is known to be a number.
        """
        return True

    def verify_edge(self, source: Forwarding, target: Region | None) -> None:
        have = source.operand_types[source.first_forwarded :]
        want = tuple([value.type for value in self.inputs(target)])
        if have == want:
            return
        start = "parent" if isinstance(source, RegionBranch) else f"Operation {source.name}"
        end = "parent" if target is None else f"Region #{self.regions.index(target)}"
        raise self.error(edge_fault(start, end, have, want)).with_note("region branch point", source)

    def verify_regions(self) -> None:
        for sources, targets in self.flows():
            for source in sources:
                for target in targets:
                    self.verify_edge(source, target)


def edge_fault(start: str, end: str, have: Sequence[Type], want: Sequence[Type]) -> str:
    """How the types that control takes along differ from those that it should."""
    if len(have) != len(want):
        fault = f"region branch point has {len(have)} operands, but region successor needs {len(want)} inputs"
    else:
        i = next(index for index, type_ in enumerate(have) if type_ is not want[index])
        fault = f"successor operand type #{i} '{have[i]}' should match successor input type #{i} '{want[i]}'"
    return f"along control flow edge from {start} to {end}: {fault}"


class CarriedValue(NamedTuple):
    """It starts as `init`, is `argument` during a trip, and ends as `result`."""

    init: Value
    argument: BlockArgument
    yielded: Value | None  # What the next trip gets. None if trips update it in place.
    result: Value


class LoopLike(RecursiveEffects):
    """Runs its regions any number of times. The defaults are those of a loop that does not count its trips."""

    @property
    def counts_signed(self) -> bool:
        """Whether it compares an induction variable with its bound as signed numbers."""
        return True

    @property
    def induction_vars(self) -> Sequence[BlockArgument]:
        """The first arguments of its body. Each of the next four lists has an entry for each."""
        return self.regions[0].entry.arguments[: len(self.steps)]

    @property
    def lower_bounds(self) -> Sequence[Index | None]:
        """None where no one value is the bound."""
        return ()

    @property
    def upper_bounds(self) -> Sequence[Index | None]:
        return ()

    @property
    def steps(self) -> Sequence[Index]:
        return ()

    @property
    def trip_counts(self) -> Sequence[int | None]:
        """None where unknown."""
        return ()

    def carried_value(self, value: Value) -> CarriedValue | None:
        """The one that a result or an argument of its body is a stage of."""
        return None

    def always_enters(self, region: Region) -> bool:
        return all(self.trip_counts)

    def lower_bound_of(self, argument: BlockArgument) -> Index | None:
        bounds = self.lower_bounds
        return bounds[argument.index] if argument.index < len(bounds) else None


class SequentialLoop(LoopLike, RegionBranch, Forwarding):
    """Has one induction variable. Its last operands start the values that each trip hands to the next."""

    first_carried = 1

    @property
    def body(self) -> Block:
        return self.regions[0].blocks[0]

    @property
    def induction_var(self) -> BlockArgument:
        return self.body.arguments[0]

    @property
    def iter_args(self) -> list[BlockArgument]:
        return self.body.arguments[1:]

    @property
    def yielded_values(self) -> tuple[Value, ...]:
        return self.body.terminator.operands

    @property
    def trip_count(self) -> int | None:
        raise NotImplementedError

    @property
    def trip_counts(self) -> list[int | None]:
        return [self.trip_count]

    def carried_value(self, value: Value) -> CarriedValue | None:
        index = value.index if value.op else value.index - 1
        if index < 0:
            return None
        argument = self.body.arguments[1 + index]
        return CarriedValue(
            self.operands[index - len(self.results)], argument, self.yielded_values[index], self.results[index]
        )

    def carry(self, init: Value, yielded: Value) -> CarriedValue:
        """Adds a carried value, after those of its field `init_args`."""
        result, terminator = Value(init.type, self, len(self.results)), self.body.terminator
        self.results = (*self.results, result)
        self.update(init_args=[*self.forwarded, init])
        terminator.set_operands([*terminator.operands, yielded])
        return CarriedValue(init, self.body.add_argument(init.type), yielded, result)

    def flows(self) -> Sequence[Flow]:
        terminator = self.body.terminator
        assert isinstance(terminator, Forwarding)
        return [Flow((self, terminator), (self.regions[0], None))]

    def verify_carried_types(self) -> None:
        inits, arguments = [init.type for init in self.forwarded], self.body.argument_types[1:]
        yielded = self.body.terminator.operand_types
        if len(inits) != len(arguments):
            raise self.error(f"different number of inits and region iter_args: {len(inits)} != {len(arguments)}")
        if yielded and len(yielded) != len(arguments):
            raise self.error(
                f"different number of region iter_args and yielded values: {len(arguments)} != {len(yielded)}"
            )
        for index, argument in enumerate(arguments):
            self._verify_same_type(index, "init", inits[index], "region iter_arg", argument)
            if yielded:
                self._verify_same_type(index, "region iter_arg", argument, "yielded value", yielded[index])
        if len(self.results) != len(arguments):
            raise self.error(
                f"different number of loop results and region iter_args: {len(self.results)} != {len(arguments)}"
            )
        for index, argument in enumerate(arguments):
            self._verify_same_type(index, "region iter_arg", argument, "loop result", self.result_types[index])

    def _verify_same_type(self, index: int, first: str, have: Type, second: str, want: Type) -> None:
        if have is not want:
            raise self.error(f"{index}-th {first} and {index}-th {second} have different type: '{have}' != '{want}'")


class ViewLike(Operation):
    """Its first result is a view of the buffer of its first operand."""


class CallLike(Operation):
    """Runs a function. Its results are what that returns."""

    @property
    def call_target(self) -> SymbolRefAttr | Value:
        """The function's name, or a value that holds the function."""
        callee = self.properties["callee"]
        assert isinstance(callee, SymbolRefAttr)
        return callee

    @property
    def call_arguments(self) -> Sequence[Value]:
        return self.operands


class FunctionLike(Symbol, IsolatedFromAbove):
    """What a call runs. The arguments of its one region are the call's, and a `ReturnLike` op gives the results."""

    @property
    def is_declaration(self) -> bool:
        return not self.regions[0].blocks
