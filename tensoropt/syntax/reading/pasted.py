"""Names what a chat, a web page, a word processor or a terminal leaves in IR that is copied from it."""

from __future__ import annotations

import re
import unicodedata

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.source import NO_OFFSET
from tensoropt.syntax.lexer import SPACE

_MARKUP = {
    r"```|~~~": "a Markdown code fence; remove this line",
    r"`": "a Markdown backtick; remove it",
    r"(?:\x1b|\u241b|\^\[|\\e|\\033|\\x1[bB])\[[\d;]*m|\[\d[\d;]*m\b": (
        "a terminal colour code; produce the text without colour"
    ),
    r"&(?:lt|gt|amp|quot|nbsp|#\d+);": "an HTML entity; replace it with the character that it stands for",
}
# One in the middle of a name or a type cuts it short, so the parser blames the part before it.
_STRAY = re.compile(
    rf"{SPACE}[\w$.%@#!^<?-]*?(?:{'|'.join(f'({pattern})' for pattern in _MARKUP)}|([^ -~\t\r\n]))", re.ASCII
)
# What a character was typed as, by a word of its Unicode name.
_TYPED_AS = {
    "DOUBLE QUOTATION": '"',
    "DASH": "-",
    "HYPHEN": "-",
    "MINUS": "-",
    "MULTIPLICATION": "x",
    "RIGHTWARDS ARROW": "->",
    "SPACE": " ",
}


def pasting_fault(text: str, offset: int, end: int) -> MlirError | None:
    """A better error than the parser's at `offset`, if something of the kind stands there."""
    match = None if offset == NO_OFFSET else _STRAY.match(text, offset, end)
    if match is None or match.lastindex is None:
        return None
    causes = [*_MARKUP.values(), _describe(match[0][-1])]
    return MlirError(f"unexpected character: {causes[match.lastindex - 1]}", match.start(match.lastindex))


def _describe(character: str) -> str:
    code, category = ord(character), unicodedata.category(character)
    if category == "Cs":
        return f"the byte 0x{code & 0xFF:02X}, which is not UTF-8"
    name = "byte order mark" if character == "\ufeff" else unicodedata.name(character, "unprintable character")
    described = f"{name.lower()} (U+{code:04X})"
    if category.startswith("C"):
        return f"{described}, which is invisible; remove it"
    plain = next((it for word, it in _TYPED_AS.items() if word in name), unicodedata.normalize("NFKC", character))
    if plain.isascii():
        return f"{described}; replace it with " + ("a plain space" if plain == " " else f"'{plain}'")
    return f"{described}; outside strings and comments, MLIR is ASCII"
