"""Translates POSIX extended regular expressions, which LLVM's tools take, into Python's."""

from __future__ import annotations

import re

_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}
_OPERATORS = {"^": r"\A", "$": r"(?:\Z)", "[[:<:]]": r"(?:\b(?=\w))", "[[:>:]]": r"(?:\b(?<=\w))"}
_OPERATORS |= {operator: operator for operator in ".|()"}
_MOST_REPEATS = 255

_CHARACTER = r"(?:\[\..\.\]|\[=.=\]|.)"
_MEMBER = re.compile(rf"\[:(?P<class>.*?):\]|(?P<first>{_CHARACTER})(?:-(?P<last>{_CHARACTER}))?")
_TOKEN = re.compile(
    r"\[\[:[<>]:\]\]|\[(?P<negation>\^?+)(?P<members>\]?+(?:\[([:.=]).+?\3\]|[^]])*+)\]"
    r"|(?P<repeat>[*+?]|\{\d+(?:,\d*)?\})|(?P<unclosed>\[|\{\d|\\\Z)|\\(?P<group>[1-9])|\\?(?P<literal>.)"
)


def to_python(expression: str) -> str:
    """Raises `re.error` for what POSIX forbids, such as `a+?` and `(?:a)`."""
    pieces: list[str] = []
    can_repeat = False
    for token in _TOKEN.finditer(expression):
        if token["unclosed"]:
            raise re.error(f"'{token[0]}' is not completed")
        if token["repeat"] and not can_repeat:
            raise re.error(f"nothing to repeat before '{token[0]}'")
        if token["repeat"] and any(int(count) > _MOST_REPEATS for count in re.findall(r"\d+", token[0])):
            raise re.error(f"more than {_MOST_REPEATS} repeats")
        pieces.append(_translated(token))
        can_repeat = not token["repeat"] and token[0] not in ("^", "|", "(")
    for pair in zip(["(", *pieces], [*pieces, ")"], strict=True):
        if not pieces or pair in (("(", "|"), ("|", "|"), ("|", ")")):
            raise re.error("empty (sub)expression")
    return re.compile("".join(pieces)).pattern


def _translated(token: re.Match[str]) -> str:
    if token[0] in _OPERATORS:
        return _OPERATORS[token[0]]
    if token["members"] is not None:
        return f"[{token['negation']}{''.join(map(_member, _MEMBER.finditer(token['members'])))}]"
    if token["group"]:
        return f"(?:{token[0]})"
    return token["repeat"] or re.escape(token["literal"])  # So `\d` is the letter d.


def _member(member: re.Match[str]) -> str:
    if member["class"] is None:
        # `[.x.]` and `[=x=]` stand for the character in their middle.
        return "-".join(re.escape(end[len(end) // 2]) for end in member.group("first", "last") if end)
    if member["class"] not in _CLASSES:
        raise re.error(f"unknown character class '{member['class']}'")
    return _CLASSES[member["class"]]
