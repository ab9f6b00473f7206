"""All that touches Lark: it builds the LALR tables, and its parser runs them.

Lark's public API parses only with a whole `Lark` object, and importing that takes longer than reading a small file.
So the tables are taken out of that object as plain data, and Lark's parser loop is loaded by itself. Both rely on
Lark's internals, which is why `pyproject.toml` holds it to one minor version.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec
from itertools import chain
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import TypeAlias

    from lark.grammar import Rule

    # A rule's origin, length and function name, whether a lone child stands for it, and which children it keeps:
    # each an index with whether to splice it in, or None where `[...]` matched nothing.
    RuleRow: TypeAlias = tuple[str, int, str, bool, tuple[tuple[int, bool] | None, ...]]

END = "$END"


class Tables:
    """A grammar's LALR tables. Each part is plain data, which `marshal` can store."""

    def __init__(
        self,
        actions: list[dict[str, int]],
        rules: list[RuleRow],
        start_states: dict[str, int],
        end_states: dict[str, int],
        literals: dict[str, str],
        patterns: dict[str, str],
    ) -> None:
        self.actions = actions  # For each state: a state to shift to, or ~index of a rule to reduce by.
        self.rules = rules
        self.start_states = start_states
        self.end_states = end_states
        self.literals = literals  # Text to terminal.
        self.patterns = patterns  # Terminal to regular expression.


def build_tables(grammar: str, starts: Sequence[str]) -> Tables:
    from lark import Lark
    from lark.lexer import Lexer, PatternStr
    from lark.parsers.lalr_analysis import Shift

    class ExternalLexer(Lexer):
        """Tokens come from `reading/parser.py`, so Lark need not build a lexer."""

        def __init__(self, configuration: object) -> None:
            pass

        def lex(self, lexer_state: Any, parser_state: Any = None) -> Any:
            raise NotImplementedError

    built = Lark(grammar, parser="lalr", lexer=ExternalLexer, start=list(starts), maybe_placeholders=True)
    table = built.parser.parser._parse_table
    numbers = {rule: number for number, rule in enumerate(built.rules)}
    actions = [
        {_plain(symbol): target if action is Shift else ~numbers[target] for symbol, (action, target) in row.items()}
        for _, row in sorted(table.states.items())
    ]
    terminals = [(_plain(terminal.name), terminal.pattern) for terminal in built.terminals]
    return Tables(
        actions,
        list(map(_rule_row, built.rules)),
        dict(table.start_states),
        dict(table.end_states),
        {pattern.value: name for name, pattern in terminals if isinstance(pattern, PatternStr)},
        {name: pattern.to_regexp() for name, pattern in terminals if not isinstance(pattern, PatternStr)},
    )


def _plain(name: str) -> str:
    """Lark's names may be tokens. Interned, each is stored once."""
    return sys.intern(str(name))


def _rule_row(rule: Rule) -> RuleRow:
    from lark.grammar import Terminal

    symbols = enumerate(rule.expansion)
    kept: list[tuple[int, bool] | None] = []
    for is_missing in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_missing:
            kept.append(None)
            continue
        index, symbol = next(symbols)
        if not isinstance(symbol, Terminal):
            kept.append((index, symbol.name.startswith("_")))
        elif rule.options.keep_all_tokens or not symbol.filter_out:
            kept.append((index, False))
    function = _plain(rule.alias or rule.options.template_source or rule.origin.name)
    inlines_lone_child = rule.options.expand1 and not rule.alias
    return _plain(rule.origin.name), len(rule.expansion), function, inlines_lone_child, tuple(kept)


class _UnexpectedTokenError(Exception):
    """`feed_token` was given a token that cannot come next."""

    def __init__(self, token: object, expected: object, **context: object) -> None:
        pass


_SHIFT, _REDUCE = "shift", "reduce"


def _load_parser_loop() -> Any:
    """A private copy of `lark.parsers.lalr_parser_state`, run without the rest of Lark. `sys.modules` is left alone.

    Of what that module imports, the loop uses only `Shift` and `UnexpectedToken`. The rest is for annotations, and
    for a `copy` method that we do not call.
    """
    package = find_spec("lark")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'lark'", name="lark")
    name = "lark.parsers.lalr_parser_state"
    spec: Any = PathFinder.find_spec(name, [os.path.join(os.path.dirname(package.origin), "parsers")])
    unused = "Any Dict Generic LexerThread List ParseTableBase ParserCallbacks StateT Token copy deepcopy"
    imports = SimpleNamespace(
        Shift=_SHIFT, UnexpectedToken=_UnexpectedTokenError, **dict.fromkeys(unused.split(), _Annotation)
    )
    builtins = {**vars(sys.modules["builtins"]), "__import__": lambda *_: imports}
    namespace = {"__name__": name, "__builtins__": builtins}
    exec(spec.loader.get_code(name), namespace)
    return SimpleNamespace(**namespace)


class _Annotation:
    __slots__ = ()

    def __class_getitem__(cls, parameters: object) -> type:
        return cls


_LOOP = _load_parser_loop()


class _Lazy(dict[Any, Any]):
    """Computes each entry when it is first looked up. A run needs a small part of the tables."""

    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self._compute = compute

    def __missing__(self, key: Any) -> Any:
        return self.setdefault(key, self._compute(key))


class _Rule:
    """As much of a rule as Lark's parser reads."""

    def __init__(self, number: int, row: RuleRow) -> None:
        self.number = number
        self.origin = SimpleNamespace(name=row[0])
        self.expansion = range(row[1])


class LalrParser:
    """Has Lark's parser make one move at a time. The values are built elsewhere, from the rules that it reduces by."""

    def __init__(self, tables: Tables) -> None:
        self._actions = tables.actions
        self._rules = _Lazy(lambda number: _Rule(number, tables.rules[number]))
        callbacks = _Lazy(lambda rule: lambda children: (*chain.from_iterable(children), rule.number))
        callbacks[None] = None  # Lark takes an empty mapping to mean that there are no callbacks.
        table = SimpleNamespace(
            states=_Lazy(self._decode_state), start_states=tables.start_states, end_states=tables.end_states
        )
        self._configurations = _Lazy(lambda start: _LOOP.ParseConf(table, callbacks, start))

    def feed(self, start: str, stack: tuple[int, ...], terminal: str) -> tuple[list[int], tuple[int, ...], bool]:
        """The rules that the parser reduces by on that terminal, its stack afterwards, and whether it took it."""
        state = _LOOP.ParserState(self._configurations[start], None, list(stack), [()] * len(stack))
        try:
            state.feed_token(_Terminal(terminal), terminal == END)
        except _UnexpectedTokenError:
            is_taken = False
        else:
            is_taken = True
        return [*chain.from_iterable(state.value_stack)], tuple(state.state_stack), is_taken

    def _decode_state(self, state: int) -> dict[str, tuple[object, object]]:
        row = self._actions[state]
        return {symbol: (_SHIFT, to) if to >= 0 else (_REDUCE, self._rules[~to]) for symbol, to in row.items()}


class _Terminal:
    """As much of a token as Lark's parser reads. On the stack of values, it holds no reductions."""

    def __init__(self, name: str) -> None:
        self.type = name

    def __iter__(self) -> Iterator[int]:
        return iter(())
