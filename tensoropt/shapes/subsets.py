"""The interfaces of ops that read or write a slice of a tensor."""

from __future__ import annotations

from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.shapes.slices import Slice


class Subset(Operation):
    """Touches just the elements of `whole` that `slice` selects."""

    @property
    def whole(self) -> Value:
        raise NotImplementedError

    @property
    def part(self) -> Value:
        """What is extracted or inserted."""
        raise NotImplementedError

    @property
    def slice(self) -> Slice:
        raise NotImplementedError

    @property
    def promised_slice(self) -> Slice:
        """What must lie within the whole. The rest of `slice` may reach past its end, and is then left out."""
        return self.slice

    @property
    def is_masked(self) -> bool:
        """Whether it may leave out elements that lie within the whole."""
        return False

    @property
    def arrangement(self) -> object:
        """Equal for two that put equal slices into parts of one type in the same order."""
        return None

    def has_same_slice(self, other: Subset) -> bool:
        """Whether the two are written alike. Their wholes may differ."""
        return self.slice.entries == other.slice.entries


class SubsetExtraction(Subset):
    """Its result is the part."""

    @property
    def part(self) -> Value:
        return self.results[0]


class SubsetInsertion(Subset):
    """Its first operand is the part. Its result, if it has one, is the whole with that put in."""

    @property
    def part(self) -> Value:
        return self.operands[0]
