"""Has Lark turn grammar files into LALR tables, and keeps those in the user's cache folder."""

from __future__ import annotations

import marshal
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import lark
from lark.grammar import Rule, Terminal
from lark.lexer import Lexer, PatternStr
from lark.parsers.lalr_analysis import Shift

# A rule's origin, length and function name, whether a lone child stands for it, and which children it keeps:
# each an index with whether to splice it in, or None where `[...]` matched nothing.
RuleRow = tuple[str, int, str, bool, tuple[tuple[int, bool] | None, ...]]

_LAYOUT_VERSION = 2


class Tables(NamedTuple):
    actions: list[dict[str, int]]  # For each state: a state to shift to, or ~index of a rule to reduce by.
    rules: list[RuleRow]
    start_states: dict[str, int]
    end_states: dict[str, int]
    literals: dict[str, str]  # Text to terminal.
    patterns: dict[str, str]  # Terminal to regular expression.


class GrammarSource(NamedTuple):
    name: str
    paths: Sequence[str]
    starts: Sequence[str]
    generated_key: str = ""  # All that the generated rules depend on, so that they need not be made to find the tables.
    generated_rules: Callable[[], list[str]] = list


def load_tables(source: GrammarSource) -> Tables:
    written = "\n".join(map(_read, source.paths))
    digest = zlib.crc32(f"{_LAYOUT_VERSION} {source.starts} {written} {source.generated_key}".encode())
    folder = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "tensoropt")
    path = os.path.join(folder, f"{source.name}-{digest:08x}")
    if not os.path.isabs(folder):  # There is no home, and the working folder is not ours to write in.
        return _build(written, source)
    with suppress(OSError, EOFError, ValueError, TypeError), open(path, "rb") as file:
        checksum, data = file.read(4), file.read()
        if checksum == _checksum(data):
            return Tables(*marshal.loads(data))
    tables = _build(written, source)
    # Renamed into place, so that a concurrent run reads all of it or none. Without a cache we are only slower.
    with suppress(OSError):
        os.makedirs(folder, exist_ok=True)
        with open(partial := f"{path}.{os.getpid()}", "wb") as output:
            data = marshal.dumps(tuple(tables))
            output.write(_checksum(data) + data)
        os.replace(partial, path)
    return tables


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


class _ExternalLexer(Lexer):
    """Tokens come from `parser.py`, so Lark need not build a lexer."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any = None) -> Any:
        raise NotImplementedError


def _build(written: str, source: GrammarSource) -> Tables:
    grammar, starts = "\n".join([written, *source.generated_rules(), ""]), source.starts
    built = lark.Lark(grammar, parser="lalr", lexer=_ExternalLexer, start=list(starts), maybe_placeholders=True)
    table = built.parser.parser._parse_table
    numbers = {rule: number for number, rule in enumerate(built.rules)}
    actions = [
        {str(symbol): target if action is Shift else ~numbers[target] for symbol, (action, target) in row.items()}
        for _, row in sorted(table.states.items())
    ]
    terminals = [(str(terminal.name), terminal.pattern) for terminal in built.terminals]
    return Tables(
        actions,
        list(map(_rule_row, built.rules)),
        dict(table.start_states),
        dict(table.end_states),
        {pattern.value: name for name, pattern in terminals if isinstance(pattern, PatternStr)},
        {name: pattern.to_regexp() for name, pattern in terminals if not isinstance(pattern, PatternStr)},
    )


def _rule_row(rule: Rule) -> RuleRow:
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
    function = str(rule.alias or rule.options.template_source or rule.origin.name)
    return str(rule.origin.name), len(rule.expansion), function, rule.options.expand1 and not rule.alias, tuple(kept)
