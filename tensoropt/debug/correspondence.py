"""Tells which value of one version of a program stands for which of another.

It is a guess, on which only the length of a diff depends. Equal programs always correspond value for value.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from tensoropt.debug.line_diff import common_lines
from tensoropt.debug.references import defined_name
from tensoropt.ir.blocks import Block
from tensoropt.ir.operation import Operation
from tensoropt.ir.structure import structural_key
from tensoropt.ir.values import Value

_Part = TypeVar("_Part", Operation, Value, Block)


def corresponding_values(old: Operation, new: Operation) -> dict[Value, Value]:
    """From values in `new` to values in `old`. No two lead to the same."""
    matcher = _Matcher()
    matcher.match_regions(old, new)
    return {value: it for value, it in matcher.to_old.items() if isinstance(value, Value) and isinstance(it, Value)}


class _Matcher:
    """Pairs blocks, ops and values, from the outside in."""

    def __init__(self) -> None:
        self.to_old: dict[object, object] = {}
        self._paired: set[object] = set()  # Of both versions.
        # What an op does, its regions included, whatever it does that to.
        self._action = cache(lambda op: hash(structural_key([op], outside=lambda _: None)) if op.regions else op.form)

    def match_regions(self, old: Operation, new: Operation) -> None:
        for old_region, new_region in zip(old.regions, new.regions, strict=False):
            olds, news = old_region.blocks, new_region.blocks
            self._align(olds, news, lambda block: (block.argument_types, *map(self._action, block)))
            self._align(olds, news, lambda block: block.argument_types)
            self._align(olds, news, lambda block: ())
            for block in news:
                if isinstance(partner := self.to_old.get(block), Block):
                    self._match_blocks(partner, block)

    def _match_blocks(self, old: Block, new: Block) -> None:
        """From the surest evidence to the weakest."""
        olds, news = old.ops(), new.ops()
        if old.argument_types == new.argument_types:
            self._align(old.arguments, new.arguments, lambda it: it.index)
        self._pair_unique({op: defined_name(op) for op in olds}, {op: defined_name(op) for op in news})
        self._pair_unique(self._histories(olds), self._histories(news))
        # Many ops without operands are alike, so their users tell them apart better than their order does.
        self._align([op for op in olds if op.operands], [op for op in news if op.operands], self._action)
        self._pair_operands(news)
        self._align(olds, news, self._action)
        self._align(olds, news, lambda op: (op.name, op.result_types))
        self._align(olds, news, lambda op: op.result_types or op.name)
        self._pair_operands(news)
        arguments: Sequence[Sequence[Value]] = old.arguments, new.arguments
        self._align(arguments[0], arguments[1], lambda it: it.type)
        for op in news:
            if op.regions and isinstance(partner := self.to_old.get(op), Operation):
                self.match_regions(partner, op)

    def _histories(self, ops: Sequence[Operation]) -> dict[Operation, Hashable]:
        """Equal for ops that compute the same from the same."""
        histories: dict[Operation, Hashable] = {}

        def history(value: Value) -> Hashable:
            if value.op in histories:
                return histories[value.op], value.index
            return self.to_old.get(value, value) if value in self._paired else value.type

        for op in ops:
            histories[op] = hash((self._action(op), *map(history, op.operands)))
        return histories

    def _pair_unique(self, olds: Mapping[Operation, Hashable], news: Mapping[Operation, Hashable]) -> None:
        """The ops whose key is theirs alone on each side, in whatever order they stand."""
        old_counts, new_counts = Counter(olds.values()), Counter(news.values())
        by_key = {key: op for op, key in olds.items()}
        for op, key in news.items():
            if key is not None and old_counts[key] == new_counts[key] == 1:
                self._pair(by_key[key], op)

    def _align(self, olds: Sequence[_Part], news: Sequence[_Part], key: Callable[[_Part], Hashable]) -> None:
        """Those with equal keys, in order, between the ones that are paired already."""
        if self._paired.issuperset(olds) or self._paired.issuperset(news):
            return
        keys = [[self.to_old.get(it, it) if it in self._paired else key(it) for it in side] for side in (olds, news)]
        # Where layers repeat, one changed layer also reads as one inserted and another removed. Prefer the change.
        in_place = [(i, i) for i, (old, new) in enumerate(zip(*keys, strict=False)) if old == new]
        for i, j in max(in_place, list(common_lines(*keys)), key=len):
            self._pair(olds[i], news[j])

    def _pair_operands(self, news: Sequence[Operation]) -> None:
        """What two paired ops use in the same place: block arguments, and the results of ops that do the same."""
        for op in reversed(news):
            if isinstance(partner := self.to_old.get(op), Operation):
                for old, new in zip(partner.operands, op.operands, strict=False):
                    if old.op and new.op:
                        if self._action(old.op) == self._action(new.op):
                            self._pair(old.op, new.op)
                    elif old.op is new.op and old.type is new.type:
                        self._pair(old, new)

    def _pair(self, old: _Part, new: _Part) -> None:
        if old in self._paired or new in self._paired:
            return
        self.to_old[new] = old
        self._paired.update((old, new))
        if isinstance(old, Operation):
            for results in zip(old.results, new.results, strict=False):
                self._pair(*results)
