"""The ops that read or write slices at the coordinates that a tensor of indices lists."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Self

from tensoropt.ir.builtin.types import RankedTensorType, Type
from tensoropt.ir.declarations.constraints import (
    ANY_RANKED_TENSOR,
    ANY_SIGNLESS_INTEGER_OR_INDEX,
    DENSE_I64_ARRAY,
    TypeConstraint,
)
from tensoropt.ir.declarations.fields import Flag, Operand, Property, Result
from tensoropt.ir.traits import Pure
from tensoropt.ir.values import Value

_INDEX_TENSOR = TypeConstraint(
    "ranked tensor of signless integer or index values",
    lambda it: isinstance(it, RankedTensorType) and ANY_SIGNLESS_INTEGER_OR_INDEX.accepts(it.element),
)


def _gathered_types(whole: Value, indices: Value, dims: Sequence[int]) -> tuple[RankedTensorType, RankedTensorType]:
    """The type of the slices, with a unit dim for each indexed dim and without."""
    type_, batch = whole.tensor_type, indices.shape[:-1]
    kept = [1 if dim in dims else size for dim, size in enumerate(type_.shape)]
    dropped = [size for dim, size in enumerate(type_.shape) if dim not in dims]
    return type_.with_shape([*batch, *kept]), type_.with_shape([*batch, *dropped])


class _Indexed(Pure):
    unique = Flag()
    result = Result(ANY_RANKED_TENSOR)

    def _verify_dims(self, dims: Sequence[int], indices: Value, whole: Value, role: str) -> None:
        key = f"{self.result_name}_dims"
        if not dims:
            raise self.error(f"{key} must be non-empty")
        if len(dims) > len(whole.shape):
            raise self.error(f"{key} overflow {role} rank")
        if indices.shape[-1:] != (len(dims),):
            raise self.error(f"{key} length must match the size of last dimension of indices")
        for dim in dims:
            if dim < 0:
                raise self.error(f"{key} value must be non-negative")
            if dim >= len(whole.shape):
                raise self.error(f"{key} value must be smaller than {role} rank")
        if any(first >= second for first, second in pairwise(dims)):
            raise self.error(f"{key} values must be strictly increasing")

    def _verify_slices(self, slices: Value, role: str, allowed: tuple[Type, Type]) -> None:
        if slices.type not in allowed:
            raise self.error(
                f"{role} type mismatch: expected '{allowed[0]}' or its rank-reduced variant '{allowed[1]}' "
                f"(got: '{slices.type}')"
            )


class Gather(_Indexed):
    name = "tensor.gather"
    result_name = "gather"
    assembly_format = (
        "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? "
        "attr-dict `:` functional-type(operands, results)"
    )

    source = Operand(ANY_RANKED_TENSOR)
    indices = Operand(_INDEX_TENSOR)
    gather_dims = Property(DENSE_I64_ARRAY)

    @classmethod
    def of(cls, source: Value, indices: Value, dims: Sequence[int], *, unique: bool = False) -> Self:
        type_, _ = _gathered_types(source, indices, dims)
        return cls.build([source, indices], [type_], gather_dims=dims, unique=unique)

    def verify(self) -> None:
        self._verify_dims(self.gather_dims, self.indices, self.source, "source")
        self._verify_slices(self.result, "result", _gathered_types(self.source, self.indices, self.gather_dims))


class Scatter(_Indexed):
    name = "tensor.scatter"
    result_name = "scatter"
    assembly_format = (
        "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? "
        "attr-dict `:` functional-type(operands, results)"
    )

    source = Operand(ANY_RANKED_TENSOR)
    dest = Operand(ANY_RANKED_TENSOR)
    indices = Operand(_INDEX_TENSOR)
    scatter_dims = Property(DENSE_I64_ARRAY)

    @classmethod
    def of(cls, source: Value, dest: Value, indices: Value, dims: Sequence[int]) -> Self:
        return cls.build([source, dest, indices], [dest.type], scatter_dims=dims, unique=True)

    def verify(self) -> None:
        self._verify_dims(self.scatter_dims, self.indices, self.dest, "dest")
        if not self.unique:
            raise self.error("requires 'unique' attribute to be set")
        self._verify_slices(self.source, "source", _gathered_types(self.dest, self.indices, self.scatter_dims))
