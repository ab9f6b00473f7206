"""The scf dialect's ops. The parallel loops are in `parallel.py`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from tensoropt.dialects.scf.ops.parallel import Forall, InParallel, Parallel, Reduce, ReduceReturn
from tensoropt.dialects.scf.ops.trip_counts import trip_count
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.declarations.constraints import ANY_I1, ANY_INDEX, ANY_SIGNLESS_INTEGER_OR_INDEX, DENSE_I64_ARRAY
from tensoropt.ir.declarations.fields import Flag, OneRegion, Operand, Operands, Property, Regions, Results
from tensoropt.ir.interfaces import Flow, Forwarding, LoopLike, RegionBranch, SequentialLoop
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import AutomaticAllocationScope, HasParent, Pure, ReturnLike, SingleBlock, Terminator
from tensoropt.ir.values import BlockArgument, Value

__all__ = [
    "Condition",
    "ExecuteRegion",
    "For",
    "Forall",
    "If",
    "InParallel",
    "IndexSwitch",
    "Parallel",
    "Reduce",
    "ReduceReturn",
    "While",
    "Yield",
]


class Yield(Forwarding, ReturnLike, HasParent):
    name = "scf.yield"
    parent_names = ("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")
    assembly_format = "attr-dict ($values^ `:` type($values))?"

    values = Operands(key="results_")

    @classmethod
    def of(cls, values: Sequence[Value] = ()) -> Self:
        return cls.build([values])


def yield_of(region: Region) -> Yield:
    """Of a region that the verifier has shown to end in one."""
    terminator = region.blocks[0].last
    assert isinstance(terminator, Yield)
    return terminator


class For(SequentialLoop, SingleBlock, AutomaticAllocationScope):
    name = "scf.for"
    implicit_terminator = Yield.name
    first_forwarded = 3

    lower_bound = Operand(ANY_SIGNLESS_INTEGER_OR_INDEX)
    upper_bound = Operand(ANY_SIGNLESS_INTEGER_OR_INDEX)
    step = Operand(ANY_SIGNLESS_INTEGER_OR_INDEX)
    init_args = Operands()
    unsigned_cmp = Flag(key="unsignedCmp")
    outputs = Results()
    region = OneRegion(blocks=1)

    @classmethod
    def of(
        cls,
        lower_bound: Value,
        upper_bound: Value,
        step: Value,
        init_args: Sequence[Value] = (),
        *,
        unsigned: bool = False,
    ) -> Self:
        """With an empty body."""
        types = [value.type for value in init_args]
        body = Block([step.type, *types])
        return cls.build(
            [lower_bound, upper_bound, step, init_args], types, regions=[Region(body)], unsigned_cmp=unsigned
        )

    @property
    def trip_count(self) -> int | None:
        lower, upper, step = self.operands[:3]
        return trip_count(lower, upper, step, unsigned=self.unsigned_cmp)

    @property
    def counts_signed(self) -> bool:
        return not self.unsigned_cmp

    @property
    def lower_bounds(self) -> Sequence[Value]:
        return self.operands[:1]

    @property
    def upper_bounds(self) -> Sequence[Value]:
        return self.operands[1:2]

    @property
    def steps(self) -> Sequence[Value]:
        return self.operands[2:3]

    def is_speculatable(self) -> bool:
        """With another step, it might not end."""
        return self.step.constant_int == 1

    def lower_bound_of(self, argument: BlockArgument) -> Value | None:
        return self.lower_bound if argument is self.induction_var and not self.unsigned_cmp else None

    def verify(self) -> None:
        if len(set(self.operand_types[:3])) > 1:
            raise self.error("failed to verify that all of {lowerBound, upperBound, step} have same type")
        if len(self.init_args) != len(self.results):
            raise self.error("mismatch in number of loop-carried values and defined values")

    def verify_regions(self) -> None:
        form, body = self.form, self.body
        types = form.operand_types[2:]  # The step's, then those of the inits.
        if body.argument_types == types and body.terminator.form.operand_types == form.result_types == types[1:]:
            return
        self.verify_carried_types()
        super().verify_regions()
        raise self.error("expected induction variable to be same type as bounds and step")


class Condition(Forwarding, Terminator, Pure, HasParent):
    name = "scf.condition"
    parent_names = ("scf.while",)
    first_forwarded = 1
    assembly_format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?"

    condition = Operand(ANY_I1)
    args = Operands()


class While(LoopLike, RegionBranch, Forwarding, SingleBlock):
    name = "scf.while"

    inits = Operands()
    outputs = Results()
    before = OneRegion(blocks=1)
    after = OneRegion(blocks=1)

    @property
    def condition_op(self) -> Condition:
        terminator = self.before.entry.last
        assert isinstance(terminator, Condition)
        return terminator

    def may_stop(self) -> bool:
        return True

    def always_enters(self, region: Region) -> bool:
        return region is self.before

    def may_go(self, source: Operation, target: Region | None, selector: int | None) -> bool:
        return selector is None or not isinstance(source, Condition) or bool(selector) == (target is self.after)

    def flows(self) -> Sequence[Flow]:
        return [Flow((self, yield_of(self.after)), [self.before]), Flow([self.condition_op], (None, self.after))]

    def verify_in_context(self) -> None:
        for name, region, kind in (("before", self.before, Condition), ("after", self.after, Yield)):
            terminator: Operation = region.entry.terminator
            if not isinstance(terminator, kind):
                error = self.error(f"expects the '{name}' region to terminate with '{kind.name}'")
                raise error.with_note("terminator here", terminator)

    def verify_regions(self) -> None:
        self.verify_edge(self, self.before)
        self.verify_edge(self.condition_op, None)
        self.verify_edge(self.condition_op, self.after)
        self.verify_edge(yield_of(self.after), self.before)


class If(RegionBranch, SingleBlock):
    name = "scf.if"
    implicit_terminator = Yield.name

    condition = Operand(ANY_I1)
    outputs = Results()
    then_region = OneRegion(blocks=1, key="thenRegion")
    else_region = OneRegion(max_blocks=1, key="elseRegion")

    @classmethod
    def of(cls, condition: Value, types: Sequence[Type]) -> Self:
        """With empty regions."""
        return cls.build([condition], types, regions=[Region(), Region()])

    def is_speculatable(self) -> bool:
        return True

    def may_go(self, source: Operation, target: Region | None, selector: int | None) -> bool:
        return selector is None or source is not self or bool(selector) == (target is self.then_region)

    def verify_in_context(self) -> None:
        for index, region in enumerate(self.regions):
            if region.blocks and region.entry.arguments:
                raise self.error(f"region #{index} should have no arguments")
        if self.results and not self.else_region.blocks:
            raise self.error("must have an else block if defining values")


class IndexSwitch(RegionBranch, SingleBlock):
    name = "scf.index_switch"
    implicit_terminator = Yield.name

    arg = Operand(ANY_INDEX)
    cases = Property(DENSE_I64_ARRAY)
    outputs = Results()
    default_region = OneRegion(blocks=1, key="defaultRegion")
    case_regions = Regions(blocks=1, key="caseRegions")

    def region_for(self, value: int) -> Region:
        return self.case_regions[self.cases.index(value)] if value in self.cases else self.default_region

    def may_go(self, source: Operation, target: Region | None, selector: int | None) -> bool:
        return selector is None or source is not self or target is self.region_for(selector)

    def verify_in_context(self) -> None:
        if len(self.cases) != len(self.case_regions):
            raise self.error(f"has {len(self.case_regions)} case regions but {len(self.cases)} case values")
        seen: set[int] = set()
        for case in self.cases:
            if case in seen:
                raise self.error(f"has duplicate case value: {case}")
            seen.add(case)
        for index, region in enumerate(self.regions):
            self._verify_yield(region.entry.terminator, f"case region #{index - 1}" if index else "default region")

    def _verify_yield(self, terminator: Operation, where: str) -> None:
        if not isinstance(terminator, Yield):
            raise self.error(f"expected region to end with scf.yield, but got {terminator.name}")
        if len(terminator.operands) != len(self.results):
            raise self.error(
                f"expected each region to return {len(self.results)} values, "
                f"but {where} returns {len(terminator.operands)}"
            ).with_note("see yield operation here", terminator)
        for index, (have, want) in enumerate(zip(terminator.operand_types, self.result_types, strict=True)):
            if have is not want:
                error = self.error(f"expected result #{index} of each region to be '{want}'")
                raise error.with_note(f"{where} returns '{have}' here", terminator)


class ExecuteRegion(RegionBranch):
    name = "scf.execute_region"
    assembly_format = "custom<arrow_types>(type($outputs)) (`no_inline` $no_inline^)? $region attr-dict"

    no_inline = Flag()
    outputs = Results()
    region = OneRegion()

    def always_enters(self, region: Region) -> bool:
        return True

    def verify_in_context(self) -> None:
        if not self.region.blocks:
            raise self.error("region needs to have at least one block")
        if self.region.entry.arguments:
            raise self.error("region cannot have any arguments")
