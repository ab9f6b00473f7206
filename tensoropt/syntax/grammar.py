"""A Lark grammar bound to the functions that build IR from its rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import cached_property
from operator import itemgetter
from threading import Lock
from typing import Any, Generic, TypeVar

from lark.grammar import NonTerminal
from lark.parsers.lalr_analysis import Reduce, Shift
from lark.parsers.lalr_parser_state import ParseConf, ParserState

from tensoropt.syntax.tables import GrammarSource, RuleRow, load_tables

END = "$END"
_DEEPEST_REMEMBERED_STACK = 20
_LOADING = Lock()  # Two threads that built the same tables would write the same file at once.

# The first argument of every rule function. Lark calls back with a rule's children alone.
CONTEXT: ContextVar[Any] = ContextVar("context")

RuleFunction = Callable[..., Any]
_K = TypeVar("_K")
_V = TypeVar("_V")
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


class Lazy(dict[_K, _V], Generic[_K, _V]):
    """Computes each entry when it is first looked up. A run needs a small part of the tables."""

    def __init__(self, compute: Callable[[_K], _V]) -> None:
        self._compute = compute

    def __missing__(self, key: _K) -> _V:
        return self.setdefault(key, self._compute(key))


class _Rule:
    """As much of a rule as Lark's parser reads."""

    def __init__(self, row: RuleRow) -> None:
        self.row = row
        self.origin = NonTerminal(row[0])
        self.expansion = range(row[1])


class Grammar:
    def __init__(self, source: GrammarSource, functions: Mapping[str, RuleFunction]) -> None:
        with _LOADING:
            self.tables = tables = load_tables(source)
        self._functions = functions
        self.start_states, self.end_states = tables.start_states, tables.end_states
        self.states = Lazy(self._decode_state)
        self._rules: Lazy[int, _Rule] = Lazy(lambda number: _Rule(tables.rules[number]))
        callbacks = Lazy(self._callback)
        callbacks[None] = None  # Lark takes an empty mapping to mean that there are no callbacks.
        self._configurations: Lazy[str, Any] = Lazy(lambda start: ParseConf(self, callbacks, start))  # type: ignore[arg-type]
        # For each state, the regular-expression terminals to try before the ordinary token.
        self.patterns: Lazy[int, list[tuple[str, re.Pattern[str]]]] = Lazy(self._patterns_of)
        # For a state and a token, the terminals that the token may be or begin. The parser fills it.
        self.readings: dict[tuple[int, str], list[str]] = {}
        # The same where there is only one, and no regular expression to try.
        self.only_readings: list[dict[str, str]] = [{} for _ in tables.actions]
        self._accepted: dict[tuple[object, ...], bool] = {}

    def begin(self, start: str) -> ParserState[int]:
        return ParserState(self._configurations[start], None)  # type: ignore[arg-type]

    def accepts(self, state: ParserState[int], terminal: str) -> bool:
        """LALR merges states, so an action on a terminal does not yet mean that it may come next."""
        if len(state.state_stack) > _DEEPEST_REMEMBERED_STACK:
            return self._simulate(state, terminal)
        key = (terminal, *state.state_stack)
        accepted = self._accepted.get(key)
        if accepted is None:
            accepted = self._accepted[key] = self._simulate(state, terminal)
        return accepted

    def accepts_any(self, state: ParserState[int], terminals: frozenset[str]) -> bool:
        return any(self.accepts(state, it) for it in terminals.intersection(self.tables.actions[state.state_stack[-1]]))

    def _simulate(self, state: ParserState[int], terminal: str) -> bool:
        actions, rules = self.tables.actions, self.tables.rules
        stack = state.state_stack.copy()
        while (action := actions[stack[-1]].get(terminal)) is not None and action < 0:
            rule = rules[~action]
            del stack[len(stack) - rule[1] :]
            stack.append(actions[stack[-1]][rule[0]])
            if terminal == END and stack[-1] == state.parse_conf.end_state:
                return True
        return action is not None

    def expected(self, state: ParserState[int]) -> list[str]:
        symbols = self.tables.actions[state.state_stack[-1]]
        return [symbol for symbol in symbols if symbol.isupper() and "{" not in symbol and self.accepts(state, symbol)]

    @cached_property
    def literal_texts(self) -> dict[str, str]:
        return {terminal: text for text, terminal in self.tables.literals.items()}

    def _decode_state(self, state: int) -> dict[str, tuple[object, object]]:
        row = self.tables.actions[state]
        return {symbol: (Shift, to) if to >= 0 else (Reduce, self._rules[~to]) for symbol, to in row.items()}

    def _patterns_of(self, state: int) -> list[tuple[str, re.Pattern[str]]]:
        row = self.tables.actions[state]
        return [(name, re.compile(pattern, re.ASCII)) for name, pattern in self.tables.patterns.items() if name in row]

    def _callback(self, rule: Any) -> Any:
        origin, _, name, inlines_lone_child, kept = rule.row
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
