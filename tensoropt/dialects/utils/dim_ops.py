"""Ops that give the size of one dim."""

from __future__ import annotations

from typing import Self

from tensoropt.ir.builtin.types import RankedType
from tensoropt.ir.traits import MakesNoPoison, Pure
from tensoropt.ir.values import Value


class ShapedDim(Pure, MakesNoPoison):
    """Its operands are `source`, a tensor or a memref, and `index`."""

    result_name = "dim"
    assembly_format = "attr-dict $source `,` $index `:` type($source)"

    @classmethod
    def of(cls, source: Value, index: Value) -> Self:
        return cls.build([source, index])

    @property
    def constant_index(self) -> int | None:
        """The index, if it is a constant and the source's type has such a dim."""
        source, index = self.operands
        dim, type_ = index.constant_int, source.type
        return dim if dim is not None and isinstance(type_, RankedType) and 0 <= dim < len(type_.shape) else None

    def is_speculatable(self) -> bool:
        return self.constant_index is not None
