"""Feeds tokens to Lark's LALR parser, choosing what each token means from the parser's state.

No word is reserved in MLIR, and an op ends wherever its next token cannot continue it. A type, an attribute, a
dictionary, a location or a region is one terminal to an op's grammar, and is read by a nested parse.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.interning import Interned
from tensoropt.ir.source import NO_OFFSET
from tensoropt.syntax.builtin.attribute_rules import attribute_grammar
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.dialect import syntax_of
from tensoropt.syntax.grammar import CONTEXT, Grammar
from tensoropt.syntax.lalr import END, UnexpectedTokenError, without_values
from tensoropt.syntax.lexer import Token, scan
from tensoropt.syntax.limits import MAX_NESTING, nested_too_deeply
from tensoropt.syntax.state import ParseState

if TYPE_CHECKING:
    from tensoropt.syntax.lalr import ParserState

# Terminal to its rule in `attributes.lark`, in order of preference where a token could begin several.
_NESTED = {"DICTIONARY": "dictionary", "LOCATION": "trailing_location", "TYPE": "type", "ATTRIBUTE": "attribute"}

_SPELLED_KINDS = frozenset(("WORD", "PUNCTUATION"))  # What such a token may be depends on its text.

# Text that is a whole type or attribute whatever follows it, so that its first parse can be reused.
_SELF_CONTAINED = re.compile(
    r"(?:tensor|vector|memref|array)<[^<>\n]{0,500}>|[a-z]+\d+(?![\w$.])|index(?![\w$.])"
    r"|affine_map<[^<>\n]*>[^<>\n]*>|\{[^{}\n]{0,2000}\}",
    re.ASCII,
)

_OPENERS = frozenset("([{<-")  # A minus nests what follows it too.


class Parser:
    """A position in one chunk of text."""

    def __init__(self, text: str, start: int, end: int, scope: AttributeScope) -> None:
        self.text = text
        self.end = end
        self.scope = scope
        scope.read_parametric = self._read_parametric
        self._attributes = attribute_grammar()
        self._parsed: dict[tuple[str, str], Any] = {}
        self.seek(start)

    def seek(self, position: int) -> None:
        self.position = position  # The end of what has been consumed.
        self.token = scan(self.text, position, self.end)

    def take(self, text: str, purpose: str) -> None:
        if self.token.text != text:
            raise self.error(f"expected '{text}' {purpose}")
        self.seek(self.token.end)

    def error(self, message: str) -> MlirError:
        """Something is missing. Like mlir-opt, point just after the last token rather than at a later line."""
        from tensoropt.syntax.reading.expectations import lexical_fault

        if fault := lexical_fault(self.token):
            return self.token.error(fault)
        return MlirError(message, self.position)

    def parse(
        self,
        grammar: Grammar,
        start: str,
        context: object,
        values: list[Token] | None = None,
        read_region: Callable[[], object] | None = None,
    ) -> tuple[Any, ParserState]:
        """What the rule `start` builds from the longest text that it matches, and the state in which it ended.

        Each VALUE token is appended to `values`.
        """
        state = grammar.begin(start)
        feed: Any = state.feed_token
        stack, only_readings = state.state_stack, grammar.only_readings
        reset = CONTEXT.set(context)
        try:
            while True:
                token = self.token
                terminal = only_readings[stack[-1]].get(token.text if token.kind in _SPELLED_KINDS else token.kind)
                if terminal is None:
                    token = self._next_terminal(grammar, state)
                    terminal = token.type
                token.type = terminal
                if terminal == END:
                    break
                feed(token)
                if len(stack) > MAX_NESTING and _open_brackets(state) > MAX_NESTING:
                    raise nested_too_deeply()
                if terminal in _NESTED:
                    state.value_stack[-1] = self.parse_nested(_NESTED[terminal])
                elif terminal == "REGION" and read_region:
                    state.value_stack[-1] = read_region()
                else:
                    if terminal == "VALUE" and values is not None:
                        values.append(token)
                    self.position = token.end
                    self.token = scan(self.text, token.end, self.end)
            last_state = without_values(state)
            value = feed(token, True)
            if isinstance(value, Interned):
                self.scope.extents.check(value)
            return value, last_state
        except UnexpectedTokenError:
            raise self._unexpected(grammar, state) from None
        except MlirError as error:
            if error.diagnostic.at == NO_OFFSET:  # A rule that has no token to blame means what it just read.
                error.diagnostic.at = self.position - 1
            raise
        finally:
            CONTEXT.reset(reset)

    def parse_nested(self, rule: str) -> Any:
        if self.token.kind == "WORD" and self.token.text == "loc" and rule in ("trailing_location", "attribute"):
            return self._parse_location(rule)
        match = _SELF_CONTAINED.match(self.text, self.token.start, self.end)
        if match and (known := self._parsed.get((rule, match[0]))) is not None:
            self.seek(match.end())
            return known
        value, _ = self.parse(self._attributes, rule, self.scope)
        if match and match.end() == self.position:
            self._parsed[rule, match[0]] = value
        return value

    def _read_parametric(self, kind: Any, token: Token) -> Any:
        """The token is the whole of `!a.b<...>` or `!a<b<...>>`."""
        dialect, _, mnemonic = kind.name.partition(".")
        start = self.text.index(mnemonic, token.start + 1 + len(dialect)) + len(mnemonic)
        outer = self.position, self.token, self.end
        self.end = token.end - (token.text[1 + len(dialect)] == "<")
        state, syntax = ParseState(kind, token), syntax_of(dialect)
        try:
            self.seek(start)
            if kind.assembly_format and syntax is not None:
                self.parse(syntax.grammar, syntax.format_rules[kind], state)
            if self.token.kind != "EOF":
                raise self.token.error(f"unexpected text in {kind.sigil}{kind.name}")
            return kind(**{name: state.properties.get(field.key) for name, field in kind.fields.items()})
        except ValueError as error:
            raise token.error(str(error)) from None
        finally:
            self.position, self.token, self.end = outer

    def _parse_location(self, rule: str) -> Any:
        from tensoropt.syntax.builtin.location_rules import common_location

        is_trailing = rule == "trailing_location"
        common = common_location(self.scope, self.text, self.token.start, self.end, is_trailing=is_trailing)
        if common is None:
            return self.parse(self._attributes, rule, self.scope)[0]
        self.seek(common[1])
        return common[0]

    def _next_terminal(self, grammar: Grammar, state: ParserState) -> Token:
        token, top = self.token, state.state_stack[-1]
        for terminal, pattern in grammar.patterns[top]:
            if (match := pattern.match(self.text, token.start, self.end)) and grammar.accepts(state, terminal):
                token = Token(terminal, match[0], *match.span())
                token.type = terminal
                return token
        key = (top, token.text if token.kind in _SPELLED_KINDS else token.kind)
        readings = grammar.readings.get(key)
        if readings is None:
            readings = grammar.readings[key] = self._readings(grammar, top, token)
            if len(readings) == 1 and not grammar.patterns[top]:
                grammar.only_readings[top][key[1]] = readings[0]
        for terminal in readings:
            if terminal is readings[-1] or grammar.accepts(state, terminal):
                token.type = terminal
                return token
        raise self._unexpected(grammar, state)

    def _readings(self, grammar: Grammar, state: int, token: Token) -> list[str]:
        """The terminals that a token may be or begin in a state, the preferred one first."""
        actions = grammar.tables.actions[state]
        plain = [grammar.tables.literals.get(token.text), token.kind, "REGION" if token.text == "{" else None]
        nested = [terminal for terminal, rule in _NESTED.items() if terminal in actions and self._begins(rule, token)]
        return [terminal for terminal in (*plain, *nested, END) if terminal and terminal in actions]

    def _begins(self, rule: str, token: Token) -> bool:
        grammar = self._attributes
        state = grammar.start_states[rule]
        return bool(self._readings(grammar, state, token)) or any(
            pattern.match(token.text) for _, pattern in grammar.patterns[state]
        )

    def _unexpected(self, grammar: Grammar, state: ParserState) -> MlirError:
        from tensoropt.syntax.reading.expectations import expectation

        wholes = {"ATTRIBUTE": "attribute", "TYPE": "type"} if grammar is self._attributes else {}
        return self.error(expectation(grammar, state, wholes))


def _open_brackets(state: ParserState) -> int:
    """0 unless the last token opened one."""
    return sum(map(_is_opener, state.value_stack)) if _is_opener(state.value_stack[-1]) else 0


def _is_opener(value: object) -> bool:
    return isinstance(value, Token) and value.kind == "PUNCTUATION" and value.text in _OPENERS
