"""Ops whose regions pass values to each other and to the op's results."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from tensoropt.ir.blocks import Region
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import RecursiveEffects
from tensoropt.ir.values import Value


class Forwarding(Operation):
    """Hands its operands from `first_forwarded` on to a region's arguments or to an op's results."""

    first_forwarded: ClassVar[int] = 0

    @property
    def forwarded(self) -> tuple[Value, ...]:
        return self.operands[self.first_forwarded :]


class Flow(NamedTuple):
    """Value `i` that any of the sources forwards may become input `i` of any target. None stands for the results."""

    sources: Sequence[Forwarding]
    targets: Sequence[Region | None]


class RegionBranch(RecursiveEffects):
    first_carried: ClassVar[int] = 0  # How many of a region's arguments the op itself produces.

    def flows(self) -> Sequence[Flow]:
        """By default, each region gives the results."""
        ends = [block.last for region in self.regions for block in region.blocks]
        return [Flow([end for end in ends if isinstance(end, Forwarding)], [None])]

    def inputs(self, target: Region | None) -> Sequence[Value]:
        return self.results if target is None else target.entry.arguments[self.first_carried :]

    def verify_edge(self, source: Forwarding, target: Region | None) -> None:
        have = source.operand_types[source.first_forwarded :]
        want = tuple([value.type for value in self.inputs(target)])
        if have == want:
            return
        if len(have) != len(want):
            fault = f"region branch point has {len(have)} operands, but region successor needs {len(want)} inputs"
        else:
            i = next(index for index, type_ in enumerate(have) if type_ is not want[index])
            fault = f"successor operand type #{i} '{have[i]}' should match successor input type #{i} '{want[i]}'"
        start = "parent" if isinstance(source, RegionBranch) else f"Operation {source.name}"
        end = "parent" if target is None else f"Region #{self.regions.index(target)}"
        raise self.error(f"along control flow edge from {start} to {end}: {fault}").with_note(
            "region branch point", source
        )

    def verify_regions(self) -> None:
        for sources, targets in self.flows():
            for source in sources:
                for target in targets:
                    self.verify_edge(source, target)
