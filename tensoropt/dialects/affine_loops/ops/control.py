"""The affine dialect's loops and its conditional."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

from tensoropt.dialects.affine.utils.operands import Application
from tensoropt.dialects.affine_loops.ops.inputs import verify_inputs
from tensoropt.dialects.arith.ops.constraints import ATOMIC_RMW_KIND_ATTR
from tensoropt.ir.affine.expressions import ConstantExpr
from tensoropt.ir.affine.maps import AffineMap, IntegerSet
from tensoropt.ir.affine.ranges import UNKNOWN, Range
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.types import I32, INDEX, FloatType, IntegerType, RankedTensorType, Type
from tensoropt.ir.declarations.constraints import (
    AFFINE_MAP_ATTR,
    ANY_INDEX,
    I64_ARRAY,
    AttrConstraint,
    array_of,
    attribute_of,
    integer_of,
)
from tensoropt.ir.declarations.fields import OneRegion, Operands, Property, Results
from tensoropt.ir.forms import per_form
from tensoropt.ir.indices import Index
from tensoropt.ir.interfaces import Forwarding, LoopLike, RegionBranch, SequentialLoop
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import AutomaticAllocationScope, ReleaseDependent, ReturnLike, SingleBlock
from tensoropt.ir.values import BlockArgument

_GROUP_SIZES: AttrConstraint[tuple[int, ...]] = AttrConstraint(
    "32-bit signless integer elements attribute",
    lambda it: isinstance(it, DenseElementsAttr) and it.type.element is I32,
    lambda it: tuple([size.value for size in it.elements()]),
    lambda sizes: DenseElementsAttr.of([IntegerAttr(it, I32) for it in sizes], RankedTensorType([len(sizes)], I32)),
    base=DenseElementsAttr,
)


class Yield(Forwarding, ReturnLike):
    name = "affine.yield"
    assembly_format = "attr-dict ($values^ `:` type($values))?"

    values = Operands()

    def verify_in_context(self) -> None:
        parent = self.parent
        if not isinstance(parent, For | If | Parallel):
            raise self.error("only terminates affine.if/for/parallel regions")
        if len(parent.results) != len(self.operands):
            raise self.error("parent of yield must have same number of results as the yield operands")
        if parent.result_types != self.operand_types:
            raise self.error("types mismatch between yield op and its parent")


class For(SequentialLoop, SingleBlock, AutomaticAllocationScope, ReleaseDependent):
    """Counts from the greatest result of one map up to the least of another."""

    name = "affine.for"
    implicit_terminator = Yield.name

    lower_bound_operands = Operands(ANY_INDEX)
    upper_bound_operands = Operands(ANY_INDEX)
    init_args = Operands(key="inits")
    lower_bound_map = Property(AFFINE_MAP_ATTR, key="lowerBoundMap")
    upper_bound_map = Property(AFFINE_MAP_ATTR, key="upperBoundMap")
    step = Property(integer_of("index attribute", INDEX))
    outputs = Results()
    region = OneRegion(blocks=1)

    @property
    def first_forwarded(self) -> int:
        return len(self.operands) - len(self.init_args)

    @property
    def lower_bound(self) -> Application:
        return Application(self.lower_bound_map, self.lower_bound_operands)

    @property
    def upper_bound(self) -> Application:
        return Application(self.upper_bound_map, self.upper_bound_operands)

    @property
    def lower_bounds(self) -> list[Index | None]:
        return [_sole_index(self.lower_bound)]

    @property
    def upper_bounds(self) -> list[Index | None]:
        return [_sole_index(self.upper_bound)]

    @property
    def steps(self) -> list[int]:
        return [self.step]

    @property
    def trip_count(self) -> int | None:
        return _trip_count(self.lower_bound_map, self.upper_bound_map, self.step)

    @per_form
    def induction_range(self) -> Range:
        lower, upper, step = constant_of(self.lower_bound_map), constant_of(self.upper_bound_map), self.step
        if step <= 0:
            return UNKNOWN
        last = None if upper is None else upper - 1
        if lower is not None and last is not None:
            # Any range holds for a loop without trips. Rounding toward its start gives mlir-opt's.
            last = lower + abs(last - lower) // step * (step if last >= lower else -step)
        return Range(lower, last, math.gcd(step, *[it.known_divisor for it in self.lower_bound_map.results]), upper)

    def may_go(self, source: Operation, target: Region | None, selector: int | None) -> bool:
        trips = self.trip_count
        if source is self:
            return trips is None or (trips == 0) == (target is None)
        return trips != 1 or target is None

    def is_speculatable(self) -> bool:
        """With another step, it might not end."""
        return self.step == 1

    def defines_fully(self, argument: BlockArgument) -> bool:
        return argument is self.induction_var

    def needs_generic_form(self) -> bool:
        return self.step < 0

    def shows_other_release(self) -> bool:
        return "lowerBoundMap" not in self.properties

    def may_have_meant_otherwise(self, is_custom: bool) -> bool:
        return not is_custom

    def verify_regions(self) -> None:
        if not self.body.arguments or self.induction_var.type is not INDEX:
            raise self.error("expected body to have a single index argument for the induction variable")
        self.verify_carried_types()
        bounds = {"lower": self.lower_bound, "upper": self.upper_bound}
        for side, (map_, operands) in bounds.items():
            if len(operands) != map_.input_count:
                raise self.error(f"expected {map_.input_count} operands for its {side} bound map")
            verify_inputs(self, operands, map_.dim_count)
        for side, (map_, _) in bounds.items():
            if not map_.results:
                raise self.error(f"expected {side} bound map to have at least one result")


def constant_of(map_: AffineMap) -> int | None:
    """Its one result, if that is a number."""
    return map_.results[0].value if len(map_.results) == 1 and isinstance(map_.results[0], ConstantExpr) else None


def _sole_index(bound: Application) -> Index | None:
    results = bound.map.results
    return (bound.operand_named(results[0]) or constant_of(bound.map)) if len(results) == 1 else None


def _trip_count(lower_map: AffineMap, upper_map: AffineMap, step: int) -> int | None:
    lower, upper = constant_of(lower_map), constant_of(upper_map)
    return None if lower is None or upper is None or step <= 0 else max(0, -((lower - upper) // step))


class If(RegionBranch, SingleBlock):
    name = "affine.if"
    implicit_terminator = Yield.name

    condition_operands = Operands()
    condition = Property(attribute_of("IntegerSet attribute", IntegerSet))
    outputs = Results()
    then_region = OneRegion(blocks=1, key="thenRegion")
    else_region = OneRegion(key="elseRegion")

    def is_speculatable(self) -> bool:
        return True

    def verify_in_context(self) -> None:
        for index, region in enumerate(self.regions):
            if region.blocks and region.entry.arguments:
                raise self.error(f"region #{index} should have no arguments")
        if len(self.operands) != self.condition.dim_count + self.condition.symbol_count:
            raise self.error("operand count and condition integer set dimension and symbol count must match")
        verify_inputs(self, self.operands, self.condition.dim_count)

    def verify_regions(self) -> None:
        if self.results and not self.else_region.blocks:
            raise self.error(
                "along control flow edge from parent to parent: region branch point has 0 operands, "
                f"but region successor needs {len(self.results)} inputs"
            ).with_note("region branch point")


class Parallel(LoopLike, SingleBlock, AutomaticAllocationScope, ReleaseDependent):
    """A band of loops. Each has a group of results in the map of lower bounds, and one in that of upper bounds."""

    name = "affine.parallel"
    implicit_terminator = Yield.name

    map_operands = Operands(ANY_INDEX)
    reductions = Property(array_of("Reduction ops", ATOMIC_RMW_KIND_ATTR))
    lower_bounds_map = Property(AFFINE_MAP_ATTR, key="lowerBoundsMap")
    lower_bounds_groups = Property(_GROUP_SIZES, key="lowerBoundsGroups")
    upper_bounds_map = Property(AFFINE_MAP_ATTR, key="upperBoundsMap")
    upper_bounds_groups = Property(_GROUP_SIZES, key="upperBoundsGroups")
    static_steps = Property(I64_ARRAY, key="steps")
    outputs = Results()
    region = OneRegion(blocks=1)

    @property
    def body(self) -> Block:
        return self.region.entry

    @property
    def lower(self) -> Application:
        return Application(self.lower_bounds_map, self.operands[: self.lower_bounds_map.input_count])

    @property
    def upper(self) -> Application:
        return Application(self.upper_bounds_map, self.operands[self.lower_bounds_map.input_count :])

    @property
    def lower_groups(self) -> list[Application]:
        return _split(self.lower, self.lower_bounds_groups)

    @property
    def upper_groups(self) -> list[Application]:
        return _split(self.upper, self.upper_bounds_groups)

    @property
    def lower_bounds(self) -> list[Index | None]:
        return [*map(_sole_index, self.lower_groups)]

    @property
    def upper_bounds(self) -> list[Index | None]:
        return [*map(_sole_index, self.upper_groups)]

    @property
    def steps(self) -> Sequence[int]:
        return self.static_steps

    @property
    def trip_counts(self) -> list[int | None]:
        loops = zip(self.lower_groups, self.upper_groups, self.steps, strict=True)
        return [_trip_count(lower.map, upper.map, step) for lower, upper, step in loops]

    def is_speculatable(self) -> bool:
        return True

    def defines_fully(self, argument: BlockArgument) -> bool:
        return True

    def may_have_meant_otherwise(self, is_custom: bool) -> bool:
        return not is_custom

    def verify_in_context(self) -> None:
        # Counted before they are listed, since a splat may be huge.
        counts = [it.type.element_count for it in self.properties.values() if isinstance(it, DenseElementsAttr)]
        if {*counts, len(self.steps)} != {len(self.body.arguments)}:
            raise self.error(
                f"the number of region arguments ({len(self.body.arguments)}) and the number of map groups for "
                f"lower ({counts[0]}) and upper bound ({counts[1]}), "
                f"and the number of steps ({len(self.steps)}) must all match"
            )
        self._verify_groups("lower", self.lower_bounds_map, self.lower_bounds_groups)
        self._verify_groups("upper", self.upper_bounds_map, self.upper_bounds_groups)
        if len(self.reductions) != len(self.results):
            raise self.error("a reduction must be specified for each output")
        if not all(map(reduces, self.reductions, self.result_types)):
            raise self.error("result type cannot match reduction attribute")
        if len(self.operands) != self.lower_bounds_map.input_count + self.upper_bounds_map.input_count:
            raise self.error("expected an operand for each input of its bounds maps")
        if any(type_ is not INDEX for type_ in self.body.argument_types):
            raise self.error("expected induction variables of index type")
        for map_, operands in self.lower, self.upper:
            verify_inputs(self, operands, map_.dim_count)

    def _verify_groups(self, side: str, map_: AffineMap, sizes: Sequence[int]) -> None:
        if any(size <= 0 for size in sizes):
            raise self.error(f"expected {side} bound map to have at least one result")
        if sum(sizes) != len(map_.results):
            raise self.error(f"expected {side} bounds map to have {sum(sizes)} results")


def _split(bounds: Application, sizes: Sequence[int]) -> list[Application]:
    map_, operands = bounds
    spans = pairwise(accumulate(sizes, initial=0))
    return [Application(map_.with_results(map_.results[start:stop]), operands) for start, stop in spans]


def reduces(kind: str, type_: Type) -> bool:
    """Whether `affine.parallel` has that kind of reduction for that type."""
    if kind in ("addf", "mulf", "maximumf", "minimumf"):
        return isinstance(type_, FloatType)
    if kind in ("addi", "muli", "andi", "ori"):
        return isinstance(type_, IntegerType)
    if kind in ("maxs", "mins", "maxu", "minu"):
        return isinstance(type_, IntegerType) and type_.signedness == kind[-1]
    return kind == "assign"
