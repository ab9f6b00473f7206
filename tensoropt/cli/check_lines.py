"""Turns a tool's output into FileCheck patterns."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from tensoropt.cli.check_file import FUNCTION

_RESULTS = re.compile(r"%\S+(?:, %\S+)* = ")
_STRING_OR_VALUE = re.compile(r'("(?:[^"\\]|\\.)*")|%([\w$.-]+)')
# FileCheck's own brackets, and what it, lit or tensoropt could take for a directive or a split marker.
_SPECIAL = r"\[{2,}|\{{2,}|(?<=[A-Z}]):|(?<=[A-Z]\d):|(?<=END)\.|R(?=UN)|C(?=OM)|e(?=xpected-)|/(?=/ -----)"
_CAPTURE = "[-$._a-zA-Z0-9]+"


class Check(NamedTuple):
    suffix: str  # Such as `-NEXT`.
    pattern: str  # With the space before it.


class Style(NamedTuple):
    """What FileCheck's flags ask of the checks."""

    has_full_lines: bool
    has_exact_margins: bool
    has_every_line: bool  # Even those of the enclosing module, which say nothing.
    # For text that is not to be matched literally, a regular expression without groups and what to write for it.
    wildcards: Mapping[str, str]
    variables: Mapping[str, str]  # Likewise, for the values of `-D`.


def exact_checks(lines: list[str], style: Style) -> list[Check]:
    """Each line must follow the one before, and each value keeps its identity under any name."""
    checks: list[Check] = []
    captures, follows = _Captures(style), False
    head = re.match(FUNCTION, lines[0]) if lines else None
    indent = _indent(lines[0]) if head else 0
    for line in lines:
        if _says_nothing(line, style) and not head:
            follows = False
            continue
        if head and not checks and not style.has_full_lines:  # A label can hold no variable.
            checks.append(Check("-LABEL", f" {_literal(head[0].strip(), style.wildcards)}"))
            if line[head.end() :].strip():
                checks.append(Check("-SAME", f" {captures.pattern(' ' * indent + line[head.end() :])}"))
        else:
            checks.append(Check("-NEXT" * follows, _margin(line, indent, style) + captures.pattern(line)))
        follows = True
    return checks


def loose_checks(lines: list[str], style: Style) -> list[Check]:
    """Each stands alone, so any may be left out."""
    captures = _AnyValue(style)
    return [Check("", _margin(it, 0, style) + captures.pattern(it)) for it in lines if not _says_nothing(it, style)]


def _says_nothing(line: str, style: Style) -> bool:
    return not line.strip() or (line in ("module {", "}") and not style.has_every_line)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def _margin(line: str, outer_indent: int, style: Style) -> str:
    return line[: _indent(line)] if style.has_exact_margins else " " * (1 + max(0, _indent(line) - outer_indent))


class _Captures:
    """FileCheck variables for the values in scope. Indentation shows where a value's region ends."""

    def __init__(self, style: Style) -> None:
        self._replacements = {**style.wildcards, **style.variables}
        self._variables: dict[str, tuple[str, int]] = {}
        self._count = 0

    def pattern(self, line: str) -> str:
        indent = _indent(line)
        text = line[indent:]
        if not text.startswith("^"):
            self._variables = {name: it for name, it in self._variables.items() if it[1] <= indent}
        results_end = results.end() if (results := _RESULTS.match(text)) else 0
        pieces, position = [], 0
        for match in _STRING_OR_VALUE.finditer(text):
            if name := match[2]:
                # A new name that is no result is an argument of the region that follows.
                depth = indent + (match.start() >= results_end and text.endswith(("{", ":")))
                pieces += [_literal(text[position : match.start()], self._replacements), self._variable(name, depth)]
                position = match.end()
        return "".join(pieces) + _literal(text[position:], self._replacements)

    def _variable(self, name: str, depth: int) -> str:
        if name in self._variables:
            return f"%[[{self._variables[name][0]}]]"
        stem = re.sub(r"\W", "_", re.sub(r"^arg\d+$", "arg", re.sub(r"_\d+$", "", name)), flags=re.ASCII).upper()
        variable = f"{stem if stem[:1].isalpha() else 'VAL'}_{self._count}"
        self._variables[name] = variable, depth
        self._count += 1
        return f"%[[{variable}:{_CAPTURE}]]"


class _AnyValue(_Captures):
    def _variable(self, name: str, depth: int) -> str:
        return "%{{" + _CAPTURE + "}}"


def _literal(text: str, replacements: Mapping[str, str]) -> str:
    written = [*replacements.values(), "{{.}}"]
    changed = "|".join(f"({pattern})" for pattern in (*replacements, r"[\r\0]")) + f"|{_SPECIAL}"
    pieces, position = [], 0
    for match in re.finditer(changed, text):
        plain = text[position : match.start()]
        if plain.endswith(("[", "{")):  # It would run into the brackets that follow.
            plain = plain[:-1] + _escaped(plain[-1])
        pieces += [plain, written[match.lastindex - 1] if match.lastindex else _escaped(match[0])]
        position = match.end()
    return "".join(pieces) + text[position:]


def _escaped(text: str) -> str:
    return "{{" + re.escape(text) + "}}"
