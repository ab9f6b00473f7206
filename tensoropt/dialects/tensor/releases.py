"""The tensor dialect in old releases. The ops that moved to or from linalg are in that dialect's `releases`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import prod

from tensoropt.dialects.arith.ops import Constant, DivSI
from tensoropt.dialects.arith.releases import index_value
from tensoropt.dialects.tensor import ops
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.attributes import Attribute
from tensoropt.ir.builtin.types import DYNAMIC, INDEX, RankedTensorType, Type
from tensoropt.ir.declarations.invariants import verify_counts
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import Value
from tensoropt.syntax.lexer import Token
from tensoropt.syntax.releases import Feature
from tensoropt.syntax.releases.dialect import ReleaseSyntax, become, insert_before, retired, verify_alone
from tensoropt.syntax.releases.downgrade import Downgrade
from tensoropt.syntax.releases.history import FormerOp, History, PropertyRow
from tensoropt.syntax.releases.used_features import UsedFeatures
from tensoropt.syntax.state import OperationState

HISTORY = History(
    is_complete=True,
    ops={15: "parallel_insert_slice splat", 16: "empty gather scatter", 17: "bitcast", 18: "concat"},
    former_ops=[FormerOp(14, 14, "std.splat", "tensor.splat")],
    properties=[PropertyRow(19, "static_output_shape", "expand_shape")],
)
RELEASES = ReleaseSyntax("tensor", HISTORY)

EXPAND_WITHOUT_SHAPE = Feature("`tensor.expand_shape` without `output_shape`", last=18)
SEVERAL_DYNAMIC_SIZES = Feature("expanding one dim into several dynamic ones", 19)
IDENTITY_RESHAPE = Feature("an expand or a collapse that keeps the rank", 19)
DYNAMIC_SPLAT = Feature("`tensor.splat` with dynamic sizes", 18)
PADDING_OF_MINUS_ONE = Feature("a static padding of -1", 16)

_SIZE_ARITHMETIC = ("affine.apply", "arith.constant", "arith.divsi", "tensor.dim")


# Expansions. Without `output_shape`, each group has at most one dynamic size, which follows from the source's.


@retired(ops.ExpandShape.name)
class _ExpandWithoutShape(ops.ReassociativeReshape):
    result_name = ops.ExpandShape.result_name


@RELEASES.reads(ops.ExpandShape)
def expand_without_shape(
    op: OperationState, source: Token, groups: Attribute, source_type: Type, result_type: Type
) -> None:
    op.note_feature(EXPAND_WITHOUT_SHAPE)
    op.set(reassociation=groups)
    op.add_operand(source, source_type)
    op.result_types = [result_type]


def _has_several_dynamic_sizes(op: ops.ExpandShape, group: Iterable[int]) -> bool:
    return [op.result.shape[dim] for dim in group].count(DYNAMIC) > 1


@RELEASES.upgrades(ops.ExpandShape)
def add_output_shape(op: ops.ExpandShape, used_features: UsedFeatures) -> None:
    verify_counts(op)
    if "static_output_shape" in op.properties or len(op.operands) > 1:
        return
    used_features.note(EXPAND_WITHOUT_SHAPE, op.offset)
    shape = op.result.shape if isinstance(op.result.type, RankedTensorType) else ()
    op.update(static_output_shape=shape, output_shape=[Value(INDEX) for size in shape if size == DYNAMIC])
    verify_alone(op)
    sizes = []
    for source_dim, group in enumerate(op.reassociation):
        if _has_several_dynamic_sizes(op, group):
            raise op.error(f"needs 'output_shape' to expand dimension {source_dim} into several dynamic ones")
        if any(shape[dim] == DYNAMIC for dim in group):
            sizes.append(_quotient(op, source_dim, prod(shape[dim] for dim in group if shape[dim] != DYNAMIC)))
    op.update(output_shape=sizes)


def _quotient(op: ops.ExpandShape, dim: int, divisor: int) -> Value:
    """Beside a size of 0 any size will do, and the source's is taken."""
    size = insert_before(op, ops.Dim.of(op.src, insert_before(op, Constant.index(dim)).result)).result
    if divisor <= 1:
        return size
    return insert_before(op, DivSI.of(size, insert_before(op, Constant.index(divisor)).result)).result


@RELEASES.downgrades(ops.CollapseShape)
def cast_if_rank_is_kept(op: ops.ReassociativeReshape, downgrade: Downgrade) -> None:
    if len(op.src.shape) == len(op.result.shape) and not downgrade.has(IDENTITY_RESHAPE):
        become(op, ops.Cast, [op.src])


@RELEASES.downgrades(ops.ExpandShape)
def drop_output_shape(op: ops.ExpandShape, downgrade: Downgrade) -> None:
    cast_if_rank_is_kept(op, downgrade)
    if op.block is None or not downgrade.has(EXPAND_WITHOUT_SHAPE):
        return
    has_several = any(_has_several_dynamic_sizes(op, group) for group in op.reassociation)
    if not has_several and (op.reassociation or not op.output_shape):  # From rank 0, no size can be inferred.
        sizes = op.output_shape
        become(op, _ExpandWithoutShape, [op.src], reassociation=op.reassociation)
        _erase_unused_arithmetic(sizes)
        return
    # A reshape hides the groups from the release's own passes. It stands in only for what our passes made.
    written = downgrade.input_line(op)
    if has_several and written.startswith(op.name) and "output_shape" in written and str(op.result.type) in written:
        raise downgrade.refusal(op, SEVERAL_DYNAMIC_SIZES)
    shape = ops.FromElements.of([index_value(downgrade, op, size) for size in op.mixed_output_shape])
    become(op, ops.Reshape, [op.src, downgrade.insert(op, shape).result])


def _erase_unused_arithmetic(sizes: Sequence[Value]) -> None:
    pending = [*sizes]
    while pending:
        op = (value := pending.pop()).op
        if op is not None and op.block is not None and op.name in _SIZE_ARITHMETIC and not value.users:
            op.erase()
            pending += op.operands


# Other ops.


@RELEASES.new_features(ops.Splat)
def splat_features(op: Operation) -> Iterator[Feature]:
    if len(op.operands) > 1:
        yield DYNAMIC_SPLAT


@RELEASES.downgrades(ops.Splat)
def generate_dynamic_splat(op: ops.Splat, downgrade: Downgrade) -> None:
    if op.dynamic_sizes and not downgrade.has(DYNAMIC_SPLAT):
        body = Block([INDEX] * len(op.result.shape), [ops.Yield.of(op.input)])
        op.regions = (Region(body),)
        become(op, ops.Generate, [op.dynamic_sizes])


@RELEASES.downgrades(ops.Pad)
def check_padding(op: ops.Pad, downgrade: Downgrade) -> None:
    if -1 in (*op.static_low, *op.static_high):
        downgrade.require(op, PADDING_OF_MINUS_ONE)
