"""Steps that the scf dialect's rewrites share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tensoropt.dialects.scf.ops import Yield
from tensoropt.ir.blocks import Block, Region
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.cloning import rebuild
from tensoropt.ir.operation import Operation
from tensoropt.ir.values import BlockArgument, Value
from tensoropt.rewrite.patterns import CHANGED, Outcome
from tensoropt.rewrite.rewriter import Rewriter

_Op = TypeVar("_Op", bound=Operation)


def is_empty(region: Region) -> bool:
    """Whether it holds no more than a terminator."""
    return not region.blocks or region.blocks[0].first is region.blocks[0].last


def is_defined_in(value: Value, region: Region) -> bool:
    """Directly, not in a nested region."""
    block = value.block
    return block is not None and block.region is region


def move_blocks(source: Region, target: Region) -> None:
    """The driver does not revisit their ops."""
    for block in source.take_blocks():
        target.append(block)


def move_body(source: Block, target: Block, arguments: Sequence[Value], rewriter: Rewriter) -> None:
    """Moves its ops to the end of `target`, whose arguments take the locations of the ones that they replace."""
    for old, new in zip(source.arguments, arguments, strict=True):
        if isinstance(new, BlockArgument):
            new.offset, new.location = old.offset, old.location
    rewriter.at_end(target).inline_block(source, arguments)


def with_result_types(op: _Op, types: Iterable[Type], rewriter: Rewriter) -> _Op:
    """Inserts an op with the same operands and attributes but other results, which takes over the regions."""
    new = rewriter.before(op).insert(rebuild(op, result_types=types, regions=[Region() for _ in op.regions]))
    for source, target in zip(op.regions, new.regions, strict=True):
        move_blocks(source, target)
    return new


def drop_results(op: Operation, indices: Sequence[int], rewriter: Rewriter) -> None:
    """Replaces the op by one without these unused results."""
    kept = [result for result in op.results if result.index not in indices]
    new = with_result_types(op, [result.type for result in kept], rewriter)
    for old, result in zip(kept, new.results, strict=True):
        rewriter.replace_uses(old, result)
    rewriter.erase(op)


def replace_yield(block: Block, values: Sequence[Value], rewriter: Rewriter) -> None:
    old = block.terminator
    new = rewriter.at_end(block).insert(Yield.of(values))
    new.offset, new.location = old.offset, old.location
    rewriter.erase(old)


def replace_with_region(op: Operation, region: Region, rewriter: Rewriter, arguments: Sequence[Value] = ()) -> Outcome:
    """Runs the region once in the op's place."""
    terminator = region.entry.terminator
    rewriter.before(op).inline_block(region.entry, arguments)
    rewriter.replace(op, terminator.operands)
    rewriter.erase(terminator)
    return CHANGED
