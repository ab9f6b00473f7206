"""A Lark grammar bound to the functions that build IR from its rules.

What Lark's parser does with a token depends on its stack of states alone. So each move that it makes is remembered,
and the next time that stack meets that token, the same rules are reduced without asking it again.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from threading import Lock
from typing import Any, Final

from tensoropt.syntax.lalr import END, LalrParser
from tensoropt.syntax.tables import GrammarSource, load_tables

_LOADING: Final = Lock()  # Two threads that built the same tables would write the same file at once.
_MOST_STACKS: Final = 20_000  # Deeply nested input has ever new ones.
_ABSENT: Final = -1


class Reduction:
    """Replaces the values of a rule's symbols by the rule's own."""

    def __init__(
        self,
        size: int,
        kept: tuple[tuple[int, bool] | None, ...],
        function: Callable[..., Any] | None,
        *,
        inlines_lone_child: bool,
        is_action: bool,
    ) -> None:
        self._size = size
        self._places = [_ABSENT if place is None else place[0] for place in kept]
        self._spliced = [place is not None and place[1] for place in kept]
        self._function = function
        self._is_action = is_action
        self._passes_child_on = inlines_lone_child and len(kept) == 1 and kept[0] is not None and not kept[0][1]
        self.does_nothing = size == 1 and (self._passes_child_on or (function is None and self._spliced == [True]))

    def apply(self, values: list[Any], context: object) -> None:
        base, places = len(values) - self._size, self._places
        if self._passes_child_on:
            value = values[base + places[0]]
        else:
            children: list[Any] = []
            for index in range(len(places)):
                place = places[index]
                if place == _ABSENT:
                    children.append(None)
                elif not self._spliced[index]:
                    children.append(values[base + place])
                elif children:
                    children.extend(values[base + place])
                else:
                    children = values[base + place]  # Growing this list keeps a long repetition linear.
            value = children if self._function is None else self._function(context, *children)
            if self._is_action and self._function is not None:
                value = []
        if self._size:
            values[base] = value
        else:
            values.append(value)
        for _ in range(1, self._size):
            values.pop()


class Move:
    """What the parser did with one terminal. If it could not take it, `target` is where it found that out."""

    def __init__(self, terminal: str, reductions: list[Reduction], target: Stack, is_taken: bool) -> None:
        self.terminal = terminal
        self.reductions = reductions
        self.target = target
        self.is_taken = is_taken
        self.ends = terminal == END
        self.is_value = terminal == "VALUE"
        self.is_region = terminal == "REGION"
        self.nested_rule = NESTED_RULES.get(terminal, "")


# Terminal to its rule in `attributes.lark`, in order of preference where a token could begin several.
NESTED_RULES: Final = {
    "DICTIONARY": "dictionary",
    "LOCATION": "trailing_location",
    "TYPE": "type",
    "ELEMENTS": "dense_untyped",
    "ATTRIBUTE": "attribute",
    "MAP": "affine_bare_map",
}


class Stack:
    """One stack of the parser's states, reached from one start rule, with the moves that it has made from there."""

    def __init__(self, grammar: Grammar, start: str, states: tuple[int, ...]) -> None:
        self.grammar = grammar
        self.start = start
        self.states = states
        self.depth = len(states)
        self.actions: dict[str, int] = grammar.actions[states[-1]]
        self.moves: dict[str, Move] = {}  # By `Token.key`. The parser fills it.
        self.moves_after_patterns: dict[str, Move] = {}  # The same, for a token that `patterns` might have taken.
        self._moves_on: dict[str, Move] = {}
        self._accepts_any: dict[frozenset[str], bool] = {}
        self._patterns: list[tuple[str, re.Pattern[str]]] | None = None

    def move_on(self, terminal: str) -> Move:
        move = self._moves_on.get(terminal)
        if move is None:
            move = self._moves_on[terminal] = self.grammar.feed(self, terminal)
        return move

    def accepts(self, terminal: str) -> bool:
        """LALR merges states, so an action on a terminal does not yet mean that it may come next."""
        action = self.actions.get(terminal)
        return action is not None and (action >= 0 or self.move_on(terminal).is_taken)

    def accepts_any(self, terminals: frozenset[str]) -> bool:
        found = self._accepts_any.get(terminals)
        if found is None:
            found = self._accepts_any[terminals] = any([self.accepts(it) for it in terminals])
        return found

    def expected(self) -> list[str]:
        return [symbol for symbol in self.actions if symbol.isupper() and "{" not in symbol and self.accepts(symbol)]

    def patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        """The regular-expression terminals that may come next. They are tried before the ordinary token."""
        if self._patterns is None:
            patterns = self.grammar.patterns.items()
            self._patterns = [(name, re.compile(it, re.ASCII)) for name, it in patterns if self.accepts(name)]
        return self._patterns


class Grammar:
    def __init__(self, source: GrammarSource, functions: Mapping[str, Callable[..., Any]]) -> None:
        with _LOADING:
            tables = load_tables(source)
        self.actions: list[dict[str, int]] = tables.actions
        self.literals: dict[str, str] = tables.literals
        self.patterns: dict[str, str] = tables.patterns
        self._tables = tables
        self._parser = LalrParser(tables)
        self._functions = functions
        self._reductions: dict[int, Reduction] = {}
        self._starts: dict[str, Stack] = {}
        self._stacks: dict[tuple[int, ...], Stack] = {}

    def begin(self, start: str) -> Stack:
        stack = self._starts.get(start)
        if stack is None:
            stack = self._starts[start] = Stack(self, start, (self._tables.start_states[start],))
        return stack

    def forget_moves(self) -> None:
        self._starts, self._stacks = {}, {}

    def feed(self, stack: Stack, terminal: str) -> Move:
        rules, states, is_taken = self._parser.feed(stack.start, stack.states, terminal)
        target = self._stacks.get(states)
        if target is None:
            if len(self._stacks) > _MOST_STACKS:
                self.forget_moves()
            target = self._stacks[states] = Stack(self, stack.start, states)
        reductions = [self._reductions.get(rule) or self._reduction(rule) for rule in rules]
        return Move(terminal, [it for it in reductions if not it.does_nothing], target, is_taken)

    def _reduction(self, rule: int) -> Reduction:
        origin, size, name, inlines, kept = self._tables.rules[rule]
        function = self._functions.get(name)
        reduction = Reduction(size, kept, function, inlines_lone_child=bool(inlines), is_action=origin.startswith("_"))
        self._reductions[rule] = reduction
        return reduction
