"""Builds tensor ops on behalf of any dialect's rewrites."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from tensoropt.dialects.tensor.ops import Cast, Dim
from tensoropt.ir.builtin.types import DYNAMIC, Type
from tensoropt.ir.indices import Index, known_int
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.rewrite.facts import uses_only_earlier_values
from tensoropt.rewrite.rewriter import Rewriter

_Op = TypeVar("_Op", bound=Operation)


def cast_to(type_: Type, value: Value, rewriter: Rewriter) -> Value:
    """The value itself if it has that type."""
    return value if value.type is type_ else rewriter.insert(Cast.of(value, type_)).result


def acyclic_producer(value: Value, kind: type[_Op]) -> _Op | None:
    """For a rewrite that looks through one producer after another, which a graph region's cycle would never end."""
    producer = value.producer(kind)
    return producer if producer is not None and uses_only_earlier_values(producer) else None


def uncast(value: Value) -> Value:
    """The source of the cast that gives the value, if that only forgets sizes. Otherwise the value."""
    cast = acyclic_producer(value, Cast)
    return cast.source if cast and cast.only_forgets_sizes else value


def dim_value(rewriter: Rewriter, value: Value, dim: int) -> Value:
    """A `tensor.dim`, or what it folds to."""
    from tensoropt.dialects.arith.utils.building import index_value  # Late, as the input may have no arith op.

    return rewriter.insert_folded(Dim.of(value, index_value(rewriter, dim)))


def mixed_size(rewriter: Rewriter, value: Value, dim: int) -> Index:
    """An int where the type has one."""
    size = value.shape[dim]
    return dim_value(rewriter, value, dim) if size == DYNAMIC else size


def mixed_sizes(rewriter: Rewriter, value: Value) -> list[Index]:
    return [mixed_size(rewriter, value, dim) for dim in range(len(value.shape))]


def with_constant_sizes(sizes: Sequence[Index]) -> list[Index]:
    """Puts in the numbers that constants give, except negative ones, which no type can hold."""
    return [number if (number := known_int(size)) is not None and number >= 0 else size for size in sizes]
