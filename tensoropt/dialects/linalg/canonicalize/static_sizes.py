"""Spreads static sizes among the operands and results of structured ops."""

from __future__ import annotations

from collections.abc import Sequence

from tensoropt.dialects.linalg.ops import Structured
from tensoropt.dialects.tensor.ops import Cast
from tensoropt.dialects.tensor.utils.building import cast_to
from tensoropt.ir.builtin.types import RankedTensorType, Type
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.values import Value
from tensoropt.rewrite.facts import runs_whenever
from tensoropt.rewrite.patterns import Outcome, Skip, canonicalization
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.shapes import loops

# mlir-opt tries these after tensor's dialect-wide patterns, and before those of any one linalg op.
DIALECT_WIDE = "linalg"


def _retype(op: Structured, types: Sequence[Type], rewriter: Rewriter) -> tuple[Structured, list[Value]]:
    """A new op with its body, on operands cast to these types. Also its results, cast back to the old types."""
    operands = [cast_to(type_, operand, rewriter) for type_, operand in zip(types, op.operands, strict=True)]
    new = rewriter.insert(rebuild(op, operands))
    return new, [cast_to(type_, result, rewriter) for type_, result in zip(op.result_types, new.results, strict=True)]


@canonicalization(Cast, fed_by=Structured, when=lambda cast: cast.only_adds_sizes, owner=DIALECT_WIDE)
def cast_of_structured(cast: Cast, rewriter: Rewriter) -> Outcome:
    """cast(op(ins, out)) -> op(ins, cast(out)), where the cast only adds static sizes."""
    op = cast.source.producer(Structured)
    assert op is not None
    if op.block is not cast.block:  # mlir-opt goes no further, even into a region that always runs.
        return Skip("the cast is in another block than the op on {}", op)
    if not runs_whenever(cast, op, rewriter):
        return Skip("the cast may not run whenever the op on {} does", op)
    index = cast.source.index
    types = [*op.operand_types]
    types[len(op.inputs) + index] = cast.result.type
    if not op.admits(types):
        return Skip("the cast's sizes conflict with the other operands of the op on {}", op)
    new, results = _retype(op, types, rewriter.rewriting(op))
    rewriter.replace(op, results)
    return new.results[index]


def _inferred_types(op: Structured) -> list[Type] | None:
    """None unless some operand gains a size."""
    maps = op.indexing_maps
    if not op.has_tensors or any(map_.projected_dims is None for map_ in maps):
        return None
    shapes = loops.infer_shapes(maps, op.shapes)
    if shapes == op.shapes:
        return None
    pairs = zip(op.operand_types, shapes, strict=True)
    return [type_.with_shape(shape) if isinstance(type_, RankedTensorType) else type_ for type_, shape in pairs]


@canonicalization(Structured, when=lambda op: op.has_dynamic_sizes and _inferred_types(op), owner=DIALECT_WIDE)
def infer_static_sizes(op: Structured, rewriter: Rewriter) -> Outcome:
    """op(x : tensor<4>, y : tensor<?>) -> cast(op(x, cast(y) : tensor<4>)), where one loop runs over both dims."""
    types = _inferred_types(op)
    assert types is not None
    if not op.admits(types):
        return Skip("the operands' static sizes conflict")
    return _retype(op, types, rewriter)[1]
