"""Builds tensor ops on behalf of any dialect's rewrites."""

from __future__ import annotations

from tensoropt.dialects.tensor.ops import Cast
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.values import Value
from tensoropt.rewrite.rewriter import Rewriter


def cast_to(type_: Type, value: Value, rewriter: Rewriter) -> Value:
    """The value itself if it has that type."""
    return value if value.type is type_ else rewriter.insert(Cast.of(value, type_)).result


def uncast(value: Value) -> Value:
    """The source of the cast that gives the value, if that only forgets sizes. Otherwise the value."""
    cast = value.producer(Cast)
    return cast.source if cast and cast.only_forgets_sizes else value
