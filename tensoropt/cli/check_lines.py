"""Turns a tool's output into FileCheck lines, and places those in the test that produced it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

_FUNCTION = r'^[ \t]*(?:func\.|builtin\.)?func (?:\w+ )?(@(?:[\w$.]+|"(?:[^"\\]|\\.)*"))\s*\('
_RESULTS = re.compile(r"%\S+(?:, %\S+)* = ")
_STRING_OR_VALUE = re.compile(r'("(?:[^"\\]|\\.)*")|%([\w$.-]+)')
# FileCheck's own brackets, and what it or lit could take for a directive.
_SPECIAL = re.compile(r"\[{2,}|\{{2,}|(?<=[A-Z}]):|(?<=END)\.|R(?=UN)|C(?=OM)")
_CAPTURE = "[-$._a-zA-Z0-9]+"


class _Captures:
    """FileCheck variables for the values in scope. Indentation shows where a value's region ends."""

    def __init__(self) -> None:
        self._variables: dict[str, tuple[str, int]] = {}
        self._count = 0

    def pattern(self, line: str) -> str:
        text = line.lstrip()
        indent = len(line) - len(text)
        if not text.startswith("^"):
            self._variables = {name: it for name, it in self._variables.items() if it[1] <= indent}
        results_end = results.end() if (results := _RESULTS.match(text)) else 0
        pieces, position = [], 0
        for match in _STRING_OR_VALUE.finditer(text):
            if name := match[2]:
                # A new name that is no result is an argument of the region that follows.
                depth = indent + (match.start() >= results_end and text.endswith(("{", ":")))
                pieces += [_literal(text[position : match.start()]), self._variable(name, depth)]
                position = match.end()
        return "".join(pieces) + _literal(text[position:])

    def _variable(self, name: str, depth: int) -> str:
        if name in self._variables:
            return f"%[[{self._variables[name][0]}]]"
        stem = re.sub(r"\W", "_", re.sub(r"^arg\d+$", "arg", re.sub(r"_\d+$", "", name))).upper()
        variable = f"{stem if stem[:1].isalpha() else 'VAL'}_{self._count}"
        self._variables[name] = variable, depth
        self._count += 1
        return f"%[[{variable}:{_CAPTURE}]]"


def _literal(text: str) -> str:
    return _SPECIAL.sub(lambda match: "{{" + re.escape(match[0]) + "}}", text)


def _groups(output: str, prefix: str) -> Iterator[tuple[str | None, list[str]]]:
    """The checks for each function, with its symbol. Each group includes the lines since the one before."""
    checks: list[str] = []
    symbol, function_indent, captures, follows = None, 0, _Captures(), False
    for line in output.split("\n"):
        indent = len(line) - len(line.lstrip())
        if symbol and line and indent <= function_indent and not line.lstrip().startswith("^"):
            if is_closing := indent == function_indent and line.strip().startswith("}"):
                checks.append(f"// {prefix}-NEXT: {captures.pattern(line)}")
            yield symbol, checks
            symbol, checks, follows = None, [], False
            if is_closing:
                continue
        if not symbol and (head := re.match(_FUNCTION, line)):
            symbol, function_indent, captures, follows = head[1], indent, _Captures(), True
            checks.append(f"// {prefix}-LABEL: {_literal(head[0].strip())}")
            checks.append(f"// {prefix}-SAME: {captures.pattern(' ' * indent + line[head.end() :])}")
        elif not line.strip() or line in ("module {", "}"):
            follows = False
        else:
            margin = " " * (indent - function_indent if symbol else 0)
            checks.append(f"// {prefix}{'-NEXT' * follows}: {margin}{captures.pattern(line)}")
            follows = True
    if checks:
        yield symbol, checks


def without_checks(text: str, prefixes: Sequence[str]) -> str:
    suffix = r"(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?(?:\{LITERAL\})?"
    directive = rf"[ \t]*//[ \t]*(?:{'|'.join(map(re.escape, prefixes))}){suffix}:.*"
    return re.sub(rf"(?m)^{directive}\n?|{directive}", "", text)


def with_checks(chunk: str, output: str, prefix: str) -> str:
    """Each function's checks go just above it, as far as the order of the output allows. Others go at the end."""
    pieces, position, after = [], 0, 0
    functions = list(re.finditer(_FUNCTION, chunk, re.M))
    for symbol, checks in _groups(output, prefix):
        found = next((it for it in functions if it[1] == symbol and it.start() >= after), None)
        place = found.start() if found else position if symbol and position else len(chunk.rstrip()) + 1
        pieces += [chunk[position:place], *(f"{check}\n" for check in checks)]
        position, after = place, found.end() if found else place
    return "".join([*pieces, chunk[position:]])
