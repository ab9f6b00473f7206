"""Blocks and regions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Final

from tensoropt.ir.builtin.types import Type
from tensoropt.ir.native import mypyc_attr
from tensoropt.ir.values import BlockArgument

if TYPE_CHECKING:
    from tensoropt.ir.operation import Operation

_ORDER_GAP: Final = 1 << 32


@mypyc_attr(allow_interpreted_subclasses=True)
class Block:
    """Arguments and a doubly linked list of ops."""

    __slots__ = ("arguments", "first", "is_numbered", "last", "predecessors", "region")

    def __init__(self, argument_types: Iterable[Type] = (), ops: Iterable[Operation] = ()) -> None:
        self.arguments: list[BlockArgument] = []
        for type_ in argument_types:
            self.arguments.append(BlockArgument(type_, self, len(self.arguments)))
        self.first: Operation | None = None
        self.last: Operation | None = None
        self.region: Region | None = None
        self.predecessors: dict[Operation, None] = {}  # The ops that branch here, oldest first.
        self.is_numbered = False  # Whether each op's `order` is up to date.
        for op in ops:
            self.insert(op)

    def __iter__(self) -> Iterator[Operation]:
        """The op just yielded may be erased or moved."""
        op = self.first
        while op is not None:
            following = op.next
            yield op
            op = following

    def ops(self) -> list[Operation]:
        """Faster than iterating, for hot loops."""
        ops, op = [], self.first
        while op is not None:
            ops.append(op)
            op = op.next
        return ops

    def __reversed__(self) -> Iterator[Operation]:
        op = self.last
        while op is not None:
            preceding = op.previous
            yield op
            op = preceding

    @property
    def parent(self) -> Operation | None:
        return self.region.parent if self.region else None

    @property
    def terminator(self) -> Operation:
        assert self.last is not None
        return self.last

    @property
    def successors(self) -> tuple[Block, ...]:
        return self.last.successors if self.last else ()

    @property
    def argument_types(self) -> tuple[Type, ...]:
        return tuple([argument.type for argument in self.arguments])

    def add_argument(self, type_: Type) -> BlockArgument:
        self.arguments.append(BlockArgument(type_, self, len(self.arguments)))
        return self.arguments[-1]

    def erase_arguments(self, indices: Iterable[int]) -> None:
        erased = set(indices)
        self.arguments = [argument for argument in self.arguments if argument.index not in erased]
        for index, argument in enumerate(self.arguments):
            argument.index = index

    def insert(self, op: Operation, before: Operation | None = None) -> None:
        """Links in an op that is in no block; at the end by default."""
        previous = self.last if before is None else before.previous
        op.block, op.previous, op.next = self, previous, before
        if previous is None:
            self.first = op
        else:
            previous.next = op
        if before is None:
            self.last = op
        else:
            before.previous = op
        if self.is_numbered:
            # In the gap between its neighbours, so that asking for the order after each insertion stays linear.
            low = 0 if previous is None else previous.order
            op.order = low + _ORDER_GAP if before is None else (low + before.order) // 2
            self.is_numbered = op.order > low

    def remove(self, op: Operation) -> None:
        previous, following = op.previous, op.next
        if previous is None:
            self.first = following
        else:
            previous.next = following
        if following is None:
            self.last = previous
        else:
            following.previous = previous
        op.block = op.previous = op.next = None

    def number_ops(self) -> None:
        for number, op in enumerate(self, 1):
            op.order = number * _ORDER_GAP
        self.is_numbered = True


class Region:
    __slots__ = ("blocks", "parent")

    def __init__(self, *blocks: Block) -> None:
        self.blocks = list(blocks)
        self.parent: Operation | None = None
        for block in blocks:
            block.region = self

    @property
    def entry(self) -> Block:
        return self.blocks[0]

    def append(self, block: Block) -> None:
        block.region = self
        self.blocks.append(block)

    def take_blocks(self) -> list[Block]:
        """Empties the region, so that its blocks can move to another."""
        blocks, self.blocks = self.blocks, []
        return blocks

    def ops(self) -> Iterator[Operation]:
        """Without nested ones."""
        for block in self.blocks:
            yield from block

    def encloses(self, block: Block | None) -> bool:
        """At any depth."""
        while block is not None and block.region is not self:
            parent = block.parent
            block = parent.block if parent else None
        return block is not None
