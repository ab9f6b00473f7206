"""The operands of a structured op, each with its map and its body's argument, and a generic built from those."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tensoropt.dialects.linalg.ops import Generic, Structured
from tensoropt.dialects.linalg.ops.structured import shapes_of
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.types import RankedTensorType
from tensoropt.ir.indices import Index
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.rewrite.control import OpOperand
from tensoropt.rewrite.rewriter import Rewriter
from tensoropt.rewrite.sizes import mixed_sizes
from tensoropt.shapes import loops


class IndexedOperand(NamedTuple):
    value: Value
    map: AffineMap
    argument: BlockArgument

    @property
    def is_read(self) -> bool:
        return bool(self.argument.users)


def indexed_operands(op: Structured) -> tuple[list[IndexedOperand], list[IndexedOperand]]:
    """Its inputs, and its outputs."""
    operands, count = [*map(IndexedOperand, op.operands, op.indexing_maps, op.body.arguments)], len(op.inputs)
    return operands[:count], operands[count:]


def uses_fed_by(op: Structured, kind: type[Operation], *, inputs_only: bool = True) -> Iterator[OpOperand]:
    operands = op.inputs if inputs_only else op.operands
    return (OpOperand(op, number) for number, operand in enumerate(operands) if operand.producer(kind))


def init_use(result: Value) -> OpOperand:
    """The output of a structured op that becomes this result."""
    assert isinstance(result.op, Structured)
    return OpOperand(result.op, len(result.op.inputs) + result.index)


def overwrites(op: Structured, number: int) -> bool:
    """Whether nothing of what that operand, an output, held before can reach a result."""
    is_read = op.body.arguments[number].users
    return not is_read and loops.reaches_each_element(op.indexing_maps[number], op.shapes[number], op.loop_sizes)


def determine_loops(operands: Sequence[IndexedOperand], loop_count: int) -> bool:
    """Whether an op with just these operands is valid: they give each loop its size, and plainly fit it."""
    maps, shapes = tuple([it.map for it in operands]), shapes_of([it.value.type for it in operands])
    return len(loops.loop_sources(maps)) == loop_count and not loops.bounds_fault(maps, shapes)


def mixed_loop_sizes(op: Structured, rewriter: Rewriter) -> list[Index]:
    # Those that stay unused still decide the order of the constants.
    sizes = [mixed_sizes(rewriter, it) if shape else [] for it, shape in zip(op.operands, op.shapes, strict=True)]
    return [sizes[operand][dim] for _, (operand, dim) in sorted(loops.loop_sources(op.indexing_maps).items())]


def take_body(op: Structured) -> Block:
    """The op must then be erased."""
    return op.regions[0].take_blocks()[0]


def insert_generic(
    inputs: Sequence[IndexedOperand],
    outputs: Sequence[IndexedOperand],
    iterator_types: Sequence[str],
    body: Block,
    rewriter: Rewriter,
) -> Generic:
    """The operands' arguments become those of `body`. The caller replaces the uses of any others.

    The ops of the body are not visited again, so that growing one step by step takes linear time.
    """
    operands = [*inputs, *outputs]
    body.arguments = [it.argument for it in operands]
    for index, argument in enumerate(body.arguments):
        argument.owner, argument.index = body, index
    values, maps = [it.value for it in operands], [it.map for it in operands]
    op = rewriter.insert(Generic.of(values[: len(inputs)], values[len(inputs) :], maps, iterator_types, Region()))
    op.regions[0].append(body)
    return op


def rearrangement(op: Structured) -> AffineMap | None:
    """Of an op that only transposes or broadcasts a tensor: from the result's indices to the input's."""
    if len(op.operands) != 2 or len(op.results) != 1 or not isinstance(op.operand_types[0], RankedTensorType):
        return None
    body, (read, written) = op.body, op.indexing_maps
    if body.first is not body.last or body.terminator.operands[0] is not body.arguments[0]:
        return None
    if read.projected_dims is None or not written.is_permutation or written.inverse_permutation is None:
        return None
    return read.compose(written.inverse_permutation)
