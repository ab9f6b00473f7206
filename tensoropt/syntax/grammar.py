"""A Lark grammar bound to the functions that build IR from its rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import cached_property
from operator import itemgetter
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from tensoropt.syntax.lalr import END, LalrParser, Tables, end_state
from tensoropt.syntax.tables import GrammarSource, load_tables

if TYPE_CHECKING:
    from tensoropt.syntax.lalr import ParserState, RuleRow

_DEEPEST_REMEMBERED_STACK = 20
_LOADING = Lock()  # Two threads that built the same tables would write the same file at once.

# The first argument of every rule function. Lark calls back with a rule's children alone.
CONTEXT: ContextVar[Any] = ContextVar("context")

RuleFunction = Callable[..., Any]
_F = TypeVar("_F", bound=RuleFunction)


class Rules(dict[str, RuleFunction]):
    """Functions by the name of the rule, or of the `-> alias`, that each builds.

    A function gets a context and the rule's children: no literals unless the rule starts with `!`, and None for
    a `[part]` that is absent. A rule without a function gives the list of its children, or under `?` its lone
    child. A `_rule` is spliced into its parent; with a function, it is an action that leaves nothing there.
    """

    def rule(self, function: _F) -> _F:
        self[function.__name__] = function
        return function


class _Patterns(dict[int, list[tuple[str, re.Pattern[str]]]]):
    """For each state, the regular-expression terminals to try before the ordinary token. Compiled on first need."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def __missing__(self, state: int) -> list[tuple[str, re.Pattern[str]]]:
        row, patterns = self._tables.actions[state], self._tables.patterns
        return self.setdefault(state, [(it, re.compile(patterns[it], re.ASCII)) for it in patterns if it in row])


class Grammar:
    def __init__(self, source: GrammarSource, functions: Mapping[str, RuleFunction]) -> None:
        with _LOADING:
            self.tables = tables = load_tables(source)
        self._functions = functions
        self.start_states = tables.start_states
        self.begin = LalrParser(tables, self._reducer).begin
        self.patterns = _Patterns(tables)
        # For a state and a token, the terminals that the token may be or begin. The parser fills it.
        self.readings: dict[tuple[int, str], list[str]] = {}
        # The same where there is only one, and no regular expression to try.
        self.only_readings: list[dict[str, str]] = [{} for _ in tables.actions]
        self._accepted: dict[tuple[object, ...], bool] = {}

    def accepts(self, state: ParserState, terminal: str) -> bool:
        """LALR merges states, so an action on a terminal does not yet mean that it may come next."""
        if len(state.state_stack) > _DEEPEST_REMEMBERED_STACK:
            return self._simulate(state, terminal)
        key = (terminal, *state.state_stack)
        accepted = self._accepted.get(key)
        if accepted is None:
            accepted = self._accepted[key] = self._simulate(state, terminal)
        return accepted

    def accepts_any(self, state: ParserState, terminals: frozenset[str]) -> bool:
        return any(self.accepts(state, it) for it in terminals.intersection(self.tables.actions[state.state_stack[-1]]))

    def _simulate(self, state: ParserState, terminal: str) -> bool:
        actions, rules = self.tables.actions, self.tables.rules
        stack = state.state_stack.copy()
        while (action := actions[stack[-1]].get(terminal)) is not None and action < 0:
            rule = rules[~action]
            del stack[len(stack) - rule[1] :]
            stack.append(actions[stack[-1]][rule[0]])
            if terminal == END and stack[-1] == end_state(state):
                return True
        return action is not None

    def expected(self, state: ParserState) -> list[str]:
        symbols = self.tables.actions[state.state_stack[-1]]
        return [symbol for symbol in symbols if symbol.isupper() and "{" not in symbol and self.accepts(state, symbol)]

    @cached_property
    def literal_texts(self) -> dict[str, str]:
        return {terminal: text for text, terminal in self.tables.literals.items()}

    def _reducer(self, rule: RuleRow) -> Callable[[list[Any]], Any]:
        origin, _, name, inlines_lone_child, kept = rule
        function = self._functions.get(name)
        is_action = origin.startswith("_")
        if inlines_lone_child and len(kept) == 1 and kept[0] and not kept[0][1]:
            return itemgetter(kept[0][0])

        def reduce(values: list[Any]) -> Any:
            children: list[Any] = []
            for place in kept:
                if place is None:
                    children.append(None)
                elif not place[1]:
                    children.append(values[place[0]])
                elif children:
                    children += values[place[0]]
                else:
                    children = values[place[0]]  # Growing this list keeps a long repetition linear.
            if function is None:
                return children
            result = function(CONTEXT.get(), *children)
            return [] if is_action else result

        return reduce
