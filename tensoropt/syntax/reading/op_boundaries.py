"""Tells, without a grammar for it, where an op's text ends and which of its braces hold ops."""

from __future__ import annotations

import re

from tensoropt.syntax.lexer import SPACE, STRING, SUFFIX_ID, Token, scan
from tensoropt.syntax.reading.op_names import is_known_op

_RESULT = rf"%{SUFFIX_ID}(?:{SPACE}:{SPACE}\d+)?{SPACE}"
_GENERIC_NAME = rf"{STRING}{SPACE}\("
# The list is bounded so that a long one of operands, which is tried from each of them, is still read in linear time.
_RESULTS = re.compile(
    rf"{_RESULT}(?:,{SPACE}{_RESULT}){{0,255}}+={SPACE}(?:{_GENERIC_NAME}|[A-Za-z_][\w$]*+(?P<dot>\.)?)", re.ASCII
)
_GENERIC_OP = re.compile(_GENERIC_NAME, re.ASCII)
_ALIAS_DEFINITION = re.compile(rf"[#!]{SUFFIX_ID}{SPACE}=", re.ASCII)
_LEADS_ON = (",", ":", "->", "=")


class Boundaries:
    def __init__(self, text: str, end: int) -> None:
        self._text = text
        self._end = end

    def after(self, token: Token) -> Token:
        return scan(self._text, token.end, self._end)

    def starts_line(self, token: Token, previous: Token) -> bool:
        return self._text.find("\n", previous.end, token.start) >= 0

    def ends_op(self, token: Token, previous: Token, default_dialect: str) -> bool:
        """Whether an op that has no bracket open ends before that token."""
        if token.kind == "EOF" or token.text in ("}", "{-#"):
            return True
        if previous.text in _LEADS_ON:
            return False
        if not self.starts_line(token, previous):
            return self.defines_results(token)
        if token.kind == "WORD":
            is_name = "." in token.text or is_known_op(token.text, default_dialect)
            return is_name and self.after(token).text != "="
        return self._starts_op_or_block(token) or bool(_ALIAS_DEFINITION.match(self._text, token.start, self._end))

    def defines_results(self, token: Token) -> bool:
        """Whether it begins `%a, %b = dialect.op`, which is an op wherever it stands."""
        match = _RESULTS.match(self._text, token.start, self._end) if token.kind == "VALUE" else None
        return match is not None and (match["dot"] is not None or match[0].endswith("("))

    def opens_region(self, brace: Token, previous: Token, has_arguments: bool) -> bool:
        """`has_arguments` says whether the op has named values that only a region could define."""
        first = self.after(brace)
        if first.kind != "WORD" and first.text != "}":
            return self._starts_op_or_block(first)
        second = first if first.text == "}" else self.after(first)
        if second.text == "}":
            # `{}` and `{a.b}` may be either. They print alike and hold nothing to rewrite, so only names matter.
            return has_arguments and previous.text != "attributes" and self.after(second).text != "{"
        if second.text in ("=", ","):
            return False
        return "." in first.text or self.starts_line(first, brace) or second.text[:1] in ("%", "{", "@")

    def _starts_op_or_block(self, token: Token) -> bool:
        if token.kind == "BLOCK":
            return self._is_label(token)
        pattern = _RESULTS if token.kind == "VALUE" else _GENERIC_OP
        return pattern.match(self._text, token.start, self._end) is not None

    def _is_label(self, block: Token) -> bool:
        """As against a successor."""
        token, depth = self.after(block), 0
        while token.kind != "EOF" and (depth or token.text == "("):
            depth += (token.text == "(") - (token.text == ")")
            token = self.after(token)
        return token.text == ":"
