"""The parallel loops and their terminators."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.scf.ops.trip_counts import trip_count
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import Attribute, OpaqueAttr
from tensoropt.ir.builtin.types import DYNAMIC, INDEX
from tensoropt.ir.declarations.constraints import ANY_INDEX, ANY_RANKED_TENSOR, array_of, attribute_of
from tensoropt.ir.declarations.fields import (
    OneRegion,
    Operand,
    Operands,
    OptionalProperty,
    Regions,
    Results,
    index_list,
)
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.interfaces import CarriedValue, LoopLike
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import (
    AutomaticAllocationScope,
    DestinationStyle,
    HasParent,
    Pure,
    RecursiveEffects,
    ReleaseDependent,
    SingleBlock,
    Terminator,
)
from tensoropt.ir.values import BlockArgument, Value

# Which of another dialect's attributes are device mappings is for that dialect to say.
_DEVICE_MAPPINGS = array_of("Device Mapping array attribute", attribute_of("device mapping", OpaqueAttr))
_DEVICE_MASK = "#gpu.mask<"
_PARALLEL_INSERT = "tensor.parallel_insert_slice"


class InParallel(Terminator, Pure, HasParent, SingleBlock):
    name = "scf.forall.in_parallel"
    parent_names = ("scf.forall",)
    has_graph_regions = True
    needs_terminators = False
    assembly_format = "$region attr-dict"

    region = OneRegion(blocks=1)

    @classmethod
    def of(cls, inserts: Sequence[Operation] = ()) -> Self:
        return cls.build(regions=[Region(Block(ops=inserts))])

    def verify_in_context(self) -> None:
        loop = self.parent
        assert isinstance(loop, Forall)
        outputs = loop.output_args
        for op in self.region.entry:
            if op.name != _PARALLEL_INSERT:
                raise self.error("expected only ParallelCombiningOpInterface ops")
            if len(op.operands) > 1 and op.operands[1] not in outputs:
                raise op.error("may only insert into an output block argument")


class Forall(LoopLike, DestinationStyle, SingleBlock, AutomaticAllocationScope):
    name = "scf.forall"
    implicit_terminator = InParallel.name
    takes_static_operands = False

    lower_bounds, dynamic_lower_bound, static_lower_bound = index_list("staticLowerBound")
    upper_bounds, dynamic_upper_bound, static_upper_bound = index_list("staticUpperBound")
    steps, dynamic_step, static_step = index_list("staticStep")
    outputs = Operands(ANY_RANKED_TENSOR)
    mapping = OptionalProperty(_DEVICE_MAPPINGS)
    result_tensors = Results()
    region = OneRegion(blocks=1)

    @classmethod
    def of(
        cls,
        lower_bounds: Sequence[Index],
        upper_bounds: Sequence[Index],
        steps: Sequence[Index],
        outputs: Sequence[Value],
        mapping: Sequence[Attribute] | None = None,
    ) -> Self:
        """With an empty body."""
        types = [output.type for output in outputs]
        return cls.build(
            [outputs],
            types,
            regions=[Region(Block([INDEX] * len(steps) + types))],
            lower_bounds=lower_bounds,
            upper_bounds=upper_bounds,
            steps=steps,
            mapping=mapping,
        )

    @property
    def rank(self) -> int:
        return len(self.static_lower_bound)

    @staticmethod
    def mapped_rank(mapping: Sequence[Attribute]) -> int:
        """How many dims it maps to a device. A mask maps none."""
        return sum(not (isinstance(it, OpaqueAttr) and it.text.startswith(_DEVICE_MASK)) for it in mapping)

    @property
    def is_normalized(self) -> bool:
        """Whether each dim counts from 0 by 1."""
        return all(known_int(it) == 0 for it in self.lower_bounds) and all(known_int(it) == 1 for it in self.steps)

    @property
    def body(self) -> Block:
        return self.regions[0].blocks[0]

    @property
    def output_args(self) -> list[BlockArgument]:
        return self.body.arguments[self.rank :]

    @property
    def trip_counts(self) -> list[int | None]:
        return [*map(trip_count, self.lower_bounds, self.upper_bounds, self.steps)]

    def carried_value(self, value: Value) -> CarriedValue | None:
        index = value.index if value.op else value.index - self.rank
        if index < 0:
            return None
        return CarriedValue(self.outputs[index], self.body.arguments[self.rank + index], None, self.results[index])

    def init_span(self) -> slice:
        return slice(len(self.operands) - len(self.outputs), len(self.operands))

    def verify_in_context(self) -> None:
        rank, outputs, arguments = self.rank, self.outputs, self.body.arguments
        if len(self.results) != len(outputs):
            raise self.error(f"produces {len(self.results)} results, but has only {len(outputs)} outputs")
        if len(arguments) != rank + len(outputs):
            raise self.error(f"region expects {rank} arguments")
        for argument in arguments[:rank]:
            if argument.type is not INDEX:
                raise self.error(f"expects {argument.index}-th block argument to be an index")
        for index, output in enumerate(outputs):
            if arguments[rank + index].type is not output.type:
                raise self.error(f"type mismatch between {index}-th output and corresponding block argument")
        if self.mapping:
            if self.mapped_rank(self.mapping) != rank:
                raise self.error("mapping attribute size must match op rank")
            if len(self.mapping) > rank + 1:
                raise self.error('"mapping" supports at most one device masking attribute')
        self._verify_list("lower bound", self.static_lower_bound, self.dynamic_lower_bound)
        self._verify_list("upper bound", self.static_upper_bound, self.dynamic_upper_bound)
        self._verify_list("step", self.static_step, self.dynamic_step)

    def _verify_list(self, what: str, static: tuple[int, ...], dynamic: Sequence[Value]) -> None:
        if len(static) != self.rank:
            raise MlirError(f"expected {self.rank} {what} values, got {len(static)}", self)
        if static.count(DYNAMIC) != len(dynamic):
            raise MlirError(f"expected {static.count(DYNAMIC)} dynamic {what} values", self)

    def verify_regions(self) -> None:
        if self.operand_types[self.init_span()] != self.result_types:
            self.verify_inits()


class Reduce(Terminator, RecursiveEffects, HasParent):
    name = "scf.reduce"
    parent_names = ("scf.parallel",)
    assembly_format = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict"

    values = Operands()
    reductions = Regions(blocks=1)

    def verify_regions(self) -> None:
        if len(self.regions) != len(self.operands):
            raise self.error(
                f"expects number of reduction regions: {len(self.regions)} "
                f"to be the same as number of reduction operands: {len(self.operands)}"
            )
        for index, (region, type_) in enumerate(zip(self.regions, self.operand_types, strict=True)):
            if region.entry.argument_types != (type_, type_):
                raise self.error(f"expected two block arguments with type '{type_}' in the {index}-th reduction region")
            if not isinstance(region.entry.last, ReduceReturn):
                raise self.error("reduction bodies must be terminated with an 'scf.reduce.return' op")


class ReduceReturn(Terminator, Pure, HasParent):
    name = "scf.reduce.return"
    parent_names = (Reduce.name,)
    assembly_format = "$result attr-dict `:` type($result)"

    result = Operand()

    def verify_in_context(self) -> None:
        assert self.block is not None
        arguments = self.block.arguments
        if arguments and arguments[0].type is not self.result.type:
            raise self.error(f"must have type '{arguments[0].type}' (the type of the reduction inputs)")


class Parallel(LoopLike, SingleBlock, AutomaticAllocationScope, ReleaseDependent):
    name = "scf.parallel"
    implicit_terminator = Reduce.name
    body_shows_release = True

    lower_bound = Operands(ANY_INDEX)
    upper_bound = Operands(ANY_INDEX)
    step = Operands(ANY_INDEX)
    init_vals = Operands()
    outputs = Results()
    region = OneRegion(blocks=1)

    @classmethod
    def of(
        cls, lower: Sequence[Value], upper: Sequence[Value], step: Sequence[Value], init_vals: Sequence[Value] = ()
    ) -> Self:
        """With an empty body."""
        body = Block([INDEX] * len(step))
        return cls.build([lower, upper, step, init_vals], [it.type for it in init_vals], regions=[Region(body)])

    @property
    def body(self) -> Block:
        return self.regions[0].blocks[0]

    @property
    def trip_counts(self) -> list[int | None]:
        return [*map(trip_count, self.lower_bound, self.upper_bound, self.step)]

    @property
    def lower_bounds(self) -> Sequence[Value]:
        return self.lower_bound

    @property
    def upper_bounds(self) -> Sequence[Value]:
        return self.upper_bound

    @property
    def steps(self) -> Sequence[Value]:
        return self.step

    def shows_other_release(self) -> bool:
        """Its body once ended with a yield."""
        ends = [block.last for region in self.regions for block in region.blocks]
        return any(end is not None and end.name == "scf.yield" and not end.operands for end in ends)

    def verify_in_context(self) -> None:
        steps, body = self.step, self.body
        if not steps:
            raise self.error("needs at least one tuple element for lowerBound, upperBound and step")
        if any((number := step.constant_int) is not None and number <= 0 for step in steps):
            raise self.error("constant step operand must be positive")
        if len(body.arguments) != len(steps):
            raise self.error(
                f"expects the same number of induction variables: {len(body.arguments)} "
                f"as bound and step values: {len(steps)}"
            )
        if any(argument.type is not INDEX for argument in body.arguments):
            raise self.error("expects arguments for the induction variable to be of index type")
        self._verify_reductions(body.terminator)

    def _verify_reductions(self, reduce: Operation) -> None:
        if not isinstance(reduce, Reduce):
            raise self.error("expects body to terminate with 'scf.reduce'").with_note("terminator here", reduce)
        for what, count in (("reductions", len(reduce.regions)), ("initial values", len(self.init_vals))):
            if len(self.results) != count:
                raise self.error(
                    f"expects number of results: {len(self.results)} to be the same as number of {what}: {count}"
                )
        for index, (have, want) in enumerate(zip(reduce.operand_types, self.result_types, strict=False)):
            if have is not want:
                raise reduce.error(
                    f"expects type of {index}-th reduction operand: '{have}' "
                    f"to be the same as the {index}-th result type: '{want}'"
                )
