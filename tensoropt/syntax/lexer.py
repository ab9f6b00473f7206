"""MLIR's tokens. What a token means to the grammar depends on the parser's state; see `parser.py`."""

from __future__ import annotations

import re

from tensoropt.ir.diagnostics import MlirError

SPACE = r"(?:[ \t\r\n]++|//[^\n]*+)*+"
SUFFIX_ID = r"(?:\d++|[A-Za-z_$.-][\w$.-]*+)"
_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'

# Each kind is a terminal that the grammars declare, except the last two.
TOKEN_PATTERNS = {
    "VALUE": rf"%{SUFFIX_ID}(?:#\d+)?",
    "WORD": r"[A-Za-z_][\w$.]*",
    "FLOAT": r"\d++\.\d*(?:[eE][+-]?\d+)?",
    "INTEGER": r"0x[0-9A-Fa-f]+|\d+",
    "STRING": _STRING,
    "SYMBOL": rf"@(?:[A-Za-z_][\w$.]*|{_STRING})",
    "BLOCK": rf"\^{SUFFIX_ID}",
    "HASH_ID": rf"#(?!-\}}){SUFFIX_ID}",
    "BANG_ID": rf"!{SUFFIX_ID}",
    "PUNCTUATION": r"->|\.\.\.|\{-#|#-\}|.",
    "EOF": r"\Z",
}
_TOKEN = re.compile(
    SPACE + "(?:" + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in TOKEN_PATTERNS.items()) + ")", re.ASCII
)
_CLOSERS = {"<": ">", "[": "]", "(": ")", "{": "}"}
_ESCAPES = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}


class Token:
    __slots__ = ("end", "kind", "start", "text", "type")

    type: str  # The terminal as which it was given to Lark.

    def __init__(self, kind: str, text: str, start: int, end: int) -> None:
        self.kind = kind
        self.text = text
        self.start = start
        self.end = end

    def error(self, message: str) -> MlirError:
        return MlirError(message, self.start)

    def __repr__(self) -> str:
        return self.text


def scan(text: str, position: int, end: int) -> Token:
    """The first token at or after `position`."""
    match = _TOKEN.match(text, position, end)
    assert match is not None and match.lastgroup is not None
    kind = match.lastgroup
    start, stop = match.span(kind)
    if kind in ("HASH_ID", "BANG_ID") and text.startswith("<", stop, end):
        stop = _end_of_dialect_body(text, stop, end)
    return Token(kind, text[start:stop], start, stop)


def _end_of_dialect_body(text: str, position: int, end: int) -> int:
    """Another dialect's type or attribute may hold anything whose brackets balance."""
    closers = []
    for match in re.compile(rf"{_STRING}|->|[][<>(){{}}\x00\x01]").finditer(text, position, end):
        mark = match[0]
        if mark in _CLOSERS:
            closers.append(_CLOSERS[mark])
        elif len(mark) == 1:
            if closers.pop() != mark:
                raise MlirError(f"unbalanced {mark!r} character in pretty dialect name", match.start())
            if not closers:
                return match.end()
    raise MlirError("unbalanced '<' character in pretty dialect name", position)


def string_value(token: Token) -> str:
    """What a STRING, a SYMBOL or a WORD stands for."""
    text = token.text.removeprefix("@")
    if not text.startswith('"'):
        return text
    if "\\" not in text:
        return text[1:-1]

    def unescape(match: re.Match[bytes]) -> bytes:
        if len(match[1]) == 2:
            return bytes([int(match[1], 16)])
        if match[1] not in _ESCAPES:
            raise token.error("unknown escape in string literal")
        return _ESCAPES[match[1]]

    data = re.sub(rb"\\([0-9A-Fa-f]{2}|.)", unescape, text[1:-1].encode("utf-8", "surrogateescape"))
    return data.decode("utf-8", "surrogateescape")


def integer_value(token: Token) -> int:
    return int(token.text, 16 if token.text.startswith("0x") else 10)
