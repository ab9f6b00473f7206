"""Feeds tokens to Lark's LALR parser, choosing what each token means from the parser's state.

No word is reserved in MLIR, and an op ends wherever its next token cannot continue it. A type, an attribute, a
dictionary, a location or a region is one terminal to an op's grammar, and is read by a nested parse.
"""

from __future__ import annotations

from typing import Any, Final

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.interning import Interned
from tensoropt.ir.source import NO_OFFSET
from tensoropt.syntax.builtin.attribute_rules import attribute_grammar
from tensoropt.syntax.builtin.scope import AttributeScope
from tensoropt.syntax.dialect import syntax_of
from tensoropt.syntax.grammar import NESTED_RULES, Grammar, Move, Stack
from tensoropt.syntax.lalr import END
from tensoropt.syntax.lexer import IS_COMPILED, Token, match_token, scan
from tensoropt.syntax.limits import MAX_NESTING, nested_too_deeply
from tensoropt.syntax.state import ParseState

# The types and attributes that end with so many `>`, unless others are nested in them.
_ANGLED: Final = {"tensor": 1, "vector": 1, "memref": 1, "array": 1, "complex": 1, "affine_map": 2}
_LONGEST_REUSED: Final = 2000
_MOST_WORDS: Final = 1000  # For which one stack remembers its move.
_OPENERS: Final = frozenset("([{<-")  # A minus nests what follows it too.


class OpText:
    """What the parser meets in an op's own text, besides what the rule functions get."""

    def __init__(self) -> None:
        self.values: list[Token] = []

    def add_value(self, token: Token) -> None:
        token.number = len(self.values)
        self.values.append(token)

    def read_region(self) -> object:
        """The parser stands at its `{`."""
        raise NotImplementedError


class Parser:
    """A position in one chunk of text."""

    def __init__(self, text: str, start: int, end: int, scope: AttributeScope, use_recall: bool = True) -> None:
        self.text = text
        self.end = end
        self.scope = scope
        scope.read_parametric = self._read_parametric
        self._attributes = attribute_grammar()
        self.last_stack = self._attributes.begin("type")  # Where the latest parse ended.
        self._use_recall = use_recall
        # By rule and text, the types and attributes that were whole whatever followed them.
        self._parsed: dict[str, dict[str, object]] = {}
        self.seek(start)

    def seek(self, position: int) -> None:
        self.position = position  # The end of what has been consumed.
        if IS_COMPILED and self._use_recall:
            self.token = scan(self.text, position, self.end)
        else:
            self.token = match_token(self.text, position, self.end)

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

    def parse(self, grammar: Grammar, start: str, context: object, op: OpText | None = None) -> Any:
        """What the rule `start` builds from the longest text that it matches."""
        if not self._use_recall:
            grammar.forget_moves()
        stack, begin = grammar.begin(start), self.position
        values: list[Any] = []
        try:
            while True:
                move = stack.moves.get(self.token.key)
                if move is None:
                    move = self._choose_move(stack, values)
                for reduction in move.reductions:
                    reduction.apply(values, context)
                if not move.is_taken:
                    raise self._unexpected(move.target, values)
                if move.ends:
                    break
                stack, token = move.target, self.token
                values.append(token)
                if stack.depth > MAX_NESTING and _open_brackets(values) > MAX_NESTING:
                    raise nested_too_deeply()
                if move.nested_rule:
                    values[-1] = self.parse_nested(move.nested_rule)
                elif move.is_region and op is not None:
                    values[-1] = op.read_region()
                else:
                    if move.is_value and op is not None:
                        op.add_value(token)
                    self.seek(token.end)
            value = values[-1]
            if op is None and isinstance(value, Interned):
                self.scope.extents.check_written(value, self.position - begin)
        except MlirError as error:
            if error.diagnostic.at == NO_OFFSET:  # A rule that has no token to blame means what it just read.
                error.diagnostic.at = self.position - 1
            raise
        self.last_stack = stack
        return value

    def parse_nested(self, rule: str) -> Any:
        token = self.token
        if token.key == "loc" and rule in ("trailing_location", "attribute"):
            return self._parse_location(rule)
        stop = self._seeming_end(token) if self._use_recall else 0
        if not stop:
            return self.parse(self._attributes, rule, self.scope)
        text = token.text if stop == token.end else self.text[token.start : stop]
        parsed = self._parsed.get(rule)
        if parsed is None:
            parsed = self._parsed[rule] = {}
        value = parsed.get(text)
        if value is None:
            value = self.parse(self._attributes, rule, self.scope)
            if self.position == stop:
                parsed[text] = value
        else:
            self.seek(stop)
        return value

    def _seeming_end(self, token: Token) -> int:
        """Where a type or an attribute that begins there ends, if it is of a plain kind that nothing can continue."""
        text, stop, limit = self.text, token.end, min(self.end, token.start + _LONGEST_REUSED)
        key = token.key
        if token.kind == "WORD":
            closers = _ANGLED.get(key)
            if closers is None:
                return stop
            for _ in range(closers):
                stop = stop and text.find(">", stop, limit) + 1
            return stop
        if key == "{":
            return text.find("}", stop, limit) + 1
        if key == "[" and text.startswith("[", stop):
            stop = text.find("]]", stop, limit)
            return stop + 2 if stop > 0 else 0
        return 0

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
            return self.parse(self._attributes, rule, self.scope)
        self.seek(common[1])
        return common[0]

    def _choose_move(self, stack: Stack, values: list[Any]) -> Move:
        """Decides which terminal the token is, or begins. A regular-expression terminal takes the token's place."""
        token, patterns = self.token, stack.patterns()
        for terminal, pattern in patterns:
            if match := pattern.match(self.text, token.start, self.end):
                move = stack.move_on(terminal)
                if token.kind == "WORD":  # A terminal that can begin like a word matches whole words.
                    stack.moves[token.key] = move
                else:
                    self.token = Token(terminal, match[0], token.start, match.end())
                return move
        known = stack.moves if token.kind == "WORD" or not patterns else stack.moves_after_patterns
        found = known.get(token.key)
        if found is None:
            readings = self._readings(stack, token)
            if not readings:
                raise self._unexpected(stack, values)
            found = stack.move_on(next((it for it in readings[:-1] if stack.accepts(it)), readings[-1]))
            if len(known) < _MOST_WORDS:
                known[token.key] = found
        return found

    def _readings(self, stack: Stack, token: Token) -> list[str]:
        """The terminals that a token may be or begin in a state, the preferred one first."""
        actions = stack.actions
        kind = None if token.kind == "PUNCTUATION" else token.kind  # Lark gives the keyword `punctuation` that name.
        plain = [stack.grammar.literals.get(token.text), kind, "REGION" if token.text == "{" else None]
        nested = [
            terminal for terminal, rule in NESTED_RULES.items() if terminal in actions and self._begins(rule, token)
        ]
        return [terminal for terminal in (*plain, *nested, END) if terminal and terminal in actions]

    def _begins(self, rule: str, token: Token) -> bool:
        stack = self._attributes.begin(rule)
        return bool(self._readings(stack, token)) or any(pattern.match(token.text) for _, pattern in stack.patterns())

    def _unexpected(self, stack: Stack, values: list[Any]) -> MlirError:
        from tensoropt.syntax.reading.expectations import expectation

        wholes = {"ATTRIBUTE": "attribute", "TYPE": "type"} if stack.grammar is self._attributes else {}
        return self.error(expectation(stack, values, wholes))


def _open_brackets(values: list[Any]) -> int:
    """0 unless the last token opened one."""
    return sum(map(_is_opener, values)) if _is_opener(values[-1]) else 0


def _is_opener(value: object) -> bool:
    return isinstance(value, Token) and value.kind == "PUNCTUATION" and value.text in _OPENERS
