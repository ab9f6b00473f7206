"""MLIR's tokens. What a token means to the grammar depends on the parser's state; see `parser.py`."""

from __future__ import annotations

import re
from binascii import unhexlify
from typing import Final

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
_SPACE: Final = re.compile(SPACE)
_SUFFIX_ID: Final = re.compile(SUFFIX_ID, re.ASCII)
_KINDS: dict[int | None, str] = dict(enumerate(TOKEN_PATTERNS, 2))
_KEYS: Final = {kind: f"<{kind}>" for kind in (*TOKEN_PATTERNS, "DIALECT_ID")}
_LONGEST_COPIED_STRING: Final = 4096

# The classes of ASCII characters. A word goes on with those up to _DOT, and a value's name with those up to _HYPHEN.
_DIGIT: Final = 0
_LETTER: Final = 1
_DOT: Final = 2
_HYPHEN: Final = 3
_MARK: Final = 4  # A token by itself, whatever follows.
_OTHER: Final = 5
_BLANK: Final = 32
_NEWLINE: Final = 10


def _class_of(character: str) -> int:
    if character.isalnum() or character == "_":
        return _DIGIT if character.isdigit() else _LETTER
    return (
        _DOT
        if character in "$."
        else _HYPHEN
        if character == "-"
        else _MARK
        if character in "()[]<>},:=*+?"
        else _OTHER
    )


_CHARACTERS: Final = bytes([_class_of(chr(code)) for code in range(128)])
_CLOSERS = {"<": ">", "[": "]", "(": ")", "{": "}"}
_ESCAPES = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}


class Token:
    __slots__ = ("end", "key", "kind", "number", "start", "text")

    def __init__(self, kind: str, text: str, start: int, end: int) -> None:
        self.kind = kind
        self.text = text
        self.start = start
        self.end = end
        self.key = text  # All that a grammar can tell about it. `scan` sets it for the kinds whose text says nothing.
        self.number = 0  # Of a VALUE: how many come before it in its op's own text.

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


def _keyed(token: Token, key: str) -> Token:
    token.key = key
    return token


# Compiled, a loop over a few characters outruns a regular expression. In plain Python it is the other way round.
IS_COMPILED: Final = not hasattr(_keyed, "__code__")


def scan(text: str, position: int, end: int) -> Token:
    """The first token at or after `position`. The commonest need no regular expression."""
    position = skip_space(text, position, end)
    code = ord(text[position]) if position < end else 0
    kind = _CHARACTERS[code] if code < 128 else _OTHER
    stop = position + 1
    if kind == _MARK:
        return Token("PUNCTUATION", text[position], position, stop)
    if kind == _LETTER:
        stop = _end_of_run(text, stop, end, _DOT)
        return Token("WORD", text[position:stop], position, stop)
    if kind == _DIGIT:
        stop = _end_of_run(text, stop, end, _DIGIT)
        if stop == end or (ord(text[stop]) != ord(".") and ord(text[stop]) != ord("x")):
            return _keyed(Token("INTEGER", text[position:stop], position, stop), "<INTEGER>")
    elif code == ord("{") and not text.startswith("-#", stop, end):
        return Token("PUNCTUATION", "{", position, stop)
    elif code == ord("-") and text.startswith(">", stop, end):
        return Token("PUNCTUATION", "->", position, stop + 1)
    elif code == ord("%"):
        stop = end_of_name(text, position, end)
        if stop > position + 1 and (stop == end or ord(text[stop]) != ord("#")):
            return _keyed(Token("VALUE", text[position:stop], position, stop), "<VALUE>")
    return match_token(text, position, end)


def match_token(text: str, position: int, end: int) -> Token:
    """The same by TOKEN_PATTERNS, which define the tokens."""
    token = _match(text, position, end)
    return token if token.kind == "WORD" or token.kind == "PUNCTUATION" else _keyed(token, _KEYS[token.kind])


def skip_space(text: str, position: int, end: int) -> int:
    """Where the next token starts."""
    while IS_COMPILED and position < end:
        code = ord(text[position])
        if code > _BLANK and code != ord("/"):
            return position
        if code != _BLANK and code != _NEWLINE:
            break
        position += 1
    return _end_of_match(_SPACE, text, position, end)


def _end_of_match(pattern: re.Pattern[str], text: str, position: int, end: int) -> int:
    match = pattern.match(text, position, end)
    return match.end() if match else position


def _end_of_run(text: str, position: int, end: int, last_class: int) -> int:
    """Of the characters whose class is at most that."""
    while position < end:
        code = ord(text[position])
        if code >= 128 or _CHARACTERS[code] > last_class:
            break
        position += 1
    return position


def end_of_name(text: str, sigil: int, end: int) -> int:
    """Where the SUFFIX_ID ends that follows the `%` at that offset."""
    if not IS_COMPILED:
        return _end_of_match(_SUFFIX_ID, text, sigil + 1, end)
    first = ord(text[sigil + 1]) if sigil + 1 < end else 0
    return _end_of_run(text, sigil + 1, end, _DIGIT if ord("0") <= first <= ord("9") else _HYPHEN)


def _match(text: str, position: int, end: int) -> Token:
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
