"""MLIR's tokens. What a token means to the grammar depends on the parser's state; see `parser.py`."""

from __future__ import annotations

import re
from binascii import unhexlify

from tensoropt.ir.diagnostics import MlirError
from tensoropt.syntax.limits import MAX_LITERAL_LENGTH

SPACE = r"[ \t\r\n]*+(?://[^\r\n]*+[ \t\r\n]*+)*+"
SUFFIX_ID = r"(?:\d++|[A-Za-z_$.-][\w$.-]*+)"
STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'

# Each kind is a terminal that the grammars declare, except the last two.
TOKEN_PATTERNS = {
    "VALUE": rf"%{SUFFIX_ID}(?:#\d+)?",
    "WORD": r"[A-Za-z_][\w$.]*",
    "FLOAT": r"\d\d*+\.\d*(?:[eE][+-]?\d+)?",
    "INTEGER": r"\d(?:(?<=0)x[0-9A-Fa-f]+|\d*)",
    "STRING": '"',  # `scan` finds its end.
    "SYMBOL": rf"@(?:[A-Za-z_][\w$.]*|{STRING})",
    "BLOCK": rf"\^{SUFFIX_ID}",
    "HASH_ID": rf"#(?!-\}}){SUFFIX_ID}",
    "BANG_ID": rf"!{SUFFIX_ID}",
    "PUNCTUATION": r"(?:->|\.\.\.|\{-#|#-\}|.)",
    "EOF": r"\Z",
}
# An empty group ends each alternative, since `re` skips an alternative quickly only if a character begins it.
_TOKEN = re.compile(f"{SPACE}()(?:{'|'.join(f'{pattern}()' for pattern in TOKEN_PATTERNS.values())})", re.ASCII)
_KINDS: dict[int | None, str] = dict(enumerate(TOKEN_PATTERNS, 2))
_LONGEST_COPIED_STRING = 4096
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

    def whole_text(self) -> str:
        return self.text

    def error(self, message: str) -> MlirError:
        return MlirError(message, self.start)

    def __repr__(self) -> str:
        return self.text


class _LongString(Token):
    """Its `text` is only the start. The rest is copied when asked for, which for a resource's blob is never."""

    __slots__ = ("_source",)

    def __init__(self, source: str, start: int, end: int) -> None:
        super().__init__("STRING", source[start : start + _LONGEST_COPIED_STRING], start, end)
        self._source = source

    def whole_text(self) -> str:
        return self._source[self.start : self.end]


def scan(text: str, position: int, end: int) -> Token:
    """The first token at or after `position`."""
    match = _TOKEN.match(text, position, end)
    assert match is not None
    kind, start, stop = _KINDS[match.lastindex], match.start(1), match.end()
    if kind == "STRING":
        stop = _end_of_string(text, start, end)
        if stop - start > _LONGEST_COPIED_STRING:
            return _LongString(text, start, stop)
        if stop == start + 1:
            kind = "PUNCTUATION"
    elif kind in ("HASH_ID", "BANG_ID"):
        has_body = text.startswith("<", stop, end)
        if kind == "HASH_ID" and (has_body or "." in text[start:stop]):
            kind = "DIALECT_ID"
        if has_body:
            stop = _end_of_dialect_body(text, stop, end)
    return Token(kind, text[start:stop], start, stop)


def _end_of_string(text: str, start: int, end: int) -> int:
    """Just after the opening quote if it is never closed. On megabytes of weights, `find` far outruns a pattern."""
    close = text.find('"', start + 1, end)
    if close >= 0 and text.find("\\", start, close) < 0 and text.find("\n", start, close) < 0:
        return close + 1
    match = re.compile(STRING).match(text, start, end)
    return match.end() if match else start + 1


def _end_of_dialect_body(text: str, position: int, end: int) -> int:
    """Another dialect's type or attribute may hold anything whose brackets balance."""
    marks = re.compile(rf"{STRING}|->|[][<>(){{}}]")
    opened = []
    for match in marks.finditer(text, position, end):
        if match[0] in _CLOSERS:
            opened.append(match[0])
        elif len(match[0]) == 1:
            if _CLOSERS[opened[-1]] != match[0]:
                break
            opened.pop()
            if not opened:
                # The printer marks places in its text with these.
                if control := re.compile(r"[\x00-\x02]").search(text, position, match.end()):
                    raise MlirError("unexpected control character in pretty dialect name", control.start())
                return match.end()
    raise MlirError(f"unbalanced '{opened[-1]}' character in pretty dialect name", position)


def string_value(token: Token) -> str:
    """What a STRING, a SYMBOL or a WORD stands for."""
    text = token.whole_text().removeprefix("@")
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


def hex_value(token: Token) -> bytes | None:
    """The bytes of a STRING such as `"0x1F2E"`."""
    text = token.whole_text()
    try:
        return unhexlify(text[3:-1]) if text.startswith('"0x') else None
    except ValueError:
        return None


def integer_value(token: Token) -> int:
    text = token.text
    if len(text) > MAX_LITERAL_LENGTH:
        raise token.error(f"integer literal is longer than {MAX_LITERAL_LENGTH} characters")
    if text.startswith("0x"):
        return int(text, 16)
    if len(text) < 600:
        return int(text)
    from decimal import Decimal  # `int` refuses thousands of digits.

    return int(Decimal(text))
