"""Deep copies of ops and regions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.types import TensorType, Type
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation, operands_of
from tensoropt.ir.traits import DestinationStyle
from tensoropt.ir.values import Value

if TYPE_CHECKING:
    from tensoropt.ir.program import Program

_Op = TypeVar("_Op", bound=Operation)


class Cloner:
    """Copies ops and regions.

    `values` maps originals to what the copies use in their place. It gains each value that is copied.
    """

    def __init__(self, values: dict[Value, Value] | None = None) -> None:
        self.values = {} if values is None else values
        self._blocks: dict[Block, Block] = {}

    def lookup(self, value: Value) -> Value:
        return self.values.get(value, value)

    def op(self, op: _Op) -> _Op:
        values, form = self.values, op.form
        regions = tuple([self.region(region) for region in op.regions])
        successors = tuple([self._blocks.get(block, block) for block in op.successors])
        copy = type(op)(form, tuple([values.get(it, it) for it in operands_of(op)]), regions, successors)
        copy.offset, copy.location = op.offset, op.location
        copy.refresh_form()
        for result in op.results:
            values[result] = copy.results[result.index]
        return copy

    def region(self, region: Region) -> Region:
        copy = Region(*(Block(block.argument_types) for block in region.blocks))
        self._blocks.update(zip(region.blocks, copy.blocks, strict=True))
        for block, new_block in zip(region.blocks, copy.blocks, strict=True):
            for argument, new_argument in zip(block.arguments, new_block.arguments, strict=True):
                new_argument.offset, new_argument.location = argument.offset, argument.location
                self.values[argument] = new_argument
        for block, new_block in zip(region.blocks, copy.blocks, strict=True):
            for op in block:
                new_block.insert(self.op(op))
        # A use that precedes its definition in the text was copied before the definition was.
        for op in region.ops():
            for result in op.results:
                for user in [it for it in reversed(result.users) if copy.encloses(it.block)]:
                    user.substitute(result, self.values[result])
        return copy


def clone_program(program: Program) -> Program:
    """With the same names, and with uses in the same order, since that decides the order of rewrites."""
    cloner = Cloner()
    copy = program.rooted_at(cloner.op(program.root))
    ops = dict(zip(program.root.walk(), copy.root.walk(), strict=True))
    for old, new in cloner.values.items():
        for user in old.users:
            new.remove_user(ops[user])
            new.add_user(ops[user])
    copy.value_names = {
        new: program.value_names[old] for old, new in cloner.values.items() if old in program.value_names
    }
    return copy


def rebuild(
    op: _Op,
    operands: Sequence[Value] | None = None,
    result_types: Iterable[Type] | None = None,
    regions: Iterable[Region] | None = None,
) -> _Op:
    """A new op in no block, with the op's properties and discardable attributes. Its operand groups keep their sizes.

    By default it takes over the blocks of the op's regions, and the results of a destination-style op follow its inits.
    """
    operands = op.operands if operands is None else tuple(operands)
    types = tuple([operand.type for operand in operands])
    if result_types is None and isinstance(op, DestinationStyle):
        result_types = [type_ for type_ in types[op.init_span()] if isinstance(type_, TensorType)]
    if regions is None:
        regions = [Region(*region.take_blocks()) for region in op.regions]
    results = op.result_types if result_types is None else tuple(result_types)
    form = Form.of(type(op), op.form.entries, op.attributes, types, results)
    return type(op)(form, operands, tuple(regions), op.successors)
