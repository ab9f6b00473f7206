"""A file that FileCheck reads: takes its old checks out, and finds the places for new ones."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from tensoropt.cli.expected_diagnostics import directives
from tensoropt.cli.opt_flags import SPLIT_MARKER
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.source import Source
from tensoropt.syntax.lexer import STRING, scan

FUNCTION = r'[ \t]*(?:func\.|builtin\.)?func (?:\w+ )?(@(?:[\w$.]+|"(?:[^"\\]|\\.)*"))\s*\('
_SUFFIX = r"(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?(?:\{LITERAL\})?:"
_LINE_START = r"(?<![^\r\n\ufeff])"

Place = tuple[int, int]  # An offset in the file, and a rank among the sections that go there.


class _Section(NamedTuple):
    offset: int
    lines: list[str]


class CheckFile:
    """A file that holds FileCheck's checks. `text` is the file without the checks of `prefixes`."""

    def __init__(self, text: str, prefixes: Collection[str], *, holds_ir: bool) -> None:
        self._directive = rf"(?<![\w-])(?:{'|'.join(map(re.escape, prefixes))}){_SUFFIX}"
        first = re.search(rf"(?m)^[ \t]*(//|#|;{'' if holds_ir else '|'})[ \t]*(?:RUN:|{self._directive})", text)
        self._comment_mark = first[1] if first else "//"
        self._newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        self.text = self._without_checks(text)
        self._expectations = _expectation_spans(self.text)

    def _without_checks(self, text: str) -> str:
        pieces, position, expectations = [], 0, _expectation_spans(text)
        for start, end in self._old_checks(text):
            indented = start
            while text.endswith((" ", "\t"), 0, indented):
                indented -= 1
            pieces.append(text[position:indented])
            position = end
            if indented and text[indented - 1] not in "\r\n\ufeff":
                continue
            if any(first < start < last for first, last in expectations):
                pieces.append(text[indented:start] + self._comment_mark)  # An `@+2` counts this line.
            else:
                position += 2 if text.startswith("\r\n", end) else 1
        return "".join(pieces) + text[position:]

    def _old_checks(self, text: str) -> Iterator[tuple[int, int]]:
        """The comments that begin with a directive. What looks so in a string or a dialect's `<...>` is IR."""
        if self._comment_mark != "//":
            pattern = rf"{_LINE_START}[ \t]*{self._comment_mark}[ \t]*{self._directive}[^\r\n]*"
            yield from (match.span() for match in re.finditer(pattern, text))
            return
        marks = re.compile(rf"{STRING}|(?P<dialect>[#!][\w$.-]+<)|//(?P<check>/*[ \t]*{self._directive})?[^\r\n]*")
        position = 0
        while match := marks.search(text, position):
            position = match.end()
            if match["check"]:
                yield match.span()
            elif match["dialect"]:
                with suppress(MlirError):
                    position = scan(text, match.start(), len(text)).end

    def sections(self, output: list[str]) -> dict[Place, list[str]]:
        """An output's lines, by where their checks go: above their function if the order allows, else further on."""
        chunks = [match.start() for match in re.finditer(f"(?m)^.*?{SPLIT_MARKER}", self.text)]
        markers = [index for index, line in enumerate(output) if line == SPLIT_MARKER]
        if len(chunks) != len(markers):
            chunks = markers = []
        sections: list[_Section] = []
        for start, end, first, last in zip(
            [0, *chunks], [*chunks, len(self.text)], [-1, *markers], [*markers, len(output)], strict=True
        ):
            sections += self._chunk_sections(start, end, output[first + 1 : last])
        placed: dict[Place, list[str]] = {}
        place = (-1, 0)
        for offset, lines in self._around_fixed_directives(sections):
            place = (offset, 0) if offset > place[0] else (place[0], place[1] + 1)
            placed[place] = lines
        return placed

    def _chunk_sections(self, start: int, end: int, output: list[str]) -> Iterator[_Section]:
        functions: dict[str, list[int]] = {}
        for match in re.compile(_LINE_START + FUNCTION).finditer(self.text, start, end):
            functions.setdefault(match[1], []).append(match.start())
        last_line = start + len(self.text[start:end].rstrip())
        chunk_end = self.text.find("\n", last_line, end) + 1 or end
        offset, position = -1, 0
        for symbol, first, last in _functions(output):
            offset = next((it for it in functions.get(symbol, ()) if it > offset), offset if position else chunk_end)
            place = self._clear_of_expectations(offset)
            yield _Section(place, output[position:first])
            yield _Section(place, output[first:last])
            position = last
        yield _Section(chunk_end, output[position:])

    def _clear_of_expectations(self, offset: int) -> int:
        for first, last in sorted(self._expectations, reverse=True):
            if first < offset <= last:
                offset = first
        return offset

    def _around_fixed_directives(self, sections: list[_Section]) -> list[_Section]:
        """FileCheck obeys a `CHECK:` in a string of the IR too. It matches the rest of the line where that string is
        printed, so the checks of all output up to there must stand above it, and the others below."""
        done: list[_Section] = []
        pattern = rf"(?m)^(?:(?!RUN:|COM:|//).)*?[\"<](?:(?!RUN:|COM:).)*?({self._directive}).*\n?"
        for fixed in re.finditer(pattern, self.text) if re.search(self._directive, self.text) else ():
            numbered = ((i, j, line) for i, it in enumerate(sections) for j, line in enumerate(it.lines))
            if "-NOT" not in fixed[1] and (found := next((it for it in numbered if fixed[1] in it[2]), None)):
                index, number, line = found
                offset, lines = sections[index]
                above = [*sections[:index], _Section(offset, [*lines[:number], line.partition(fixed[1])[0]])]
                below = [_Section(offset, lines[number + 1 :]), *sections[index + 1 :]]
                done += [_Section(min(it.offset, fixed.start()), it.lines) for it in above]
                sections = [_Section(max(it.offset, fixed.end()), it.lines) for it in below]
        return done + sections

    def with_checks(self, checks: Mapping[Place, list[str]]) -> str:
        pieces, position = [], 0
        for (offset, _), lines in sorted(item for item in checks.items() if item[1]):
            above = self.text[position:offset]
            pieces += [above, self._newline * (above[-1:] not in "\r\n\ufeff")]
            pieces += [f"{self._comment_mark} {line}".lstrip() + self._newline for line in lines]
            position = offset
        return "".join(pieces) + self.text[position:]


def _functions(output: list[str]) -> Iterator[tuple[str, int, int]]:
    """The symbol and the range of lines of each. Indentation shows where one ends."""
    last = 0
    for first, line in enumerate(output):
        if first >= last and (head := re.match(FUNCTION, line)):
            margin, last = line[: len(line) - len(line.lstrip())], first + 1
            while last < len(output) and output[last].startswith((f"{margin} ", f"{margin}^")):
                last += 1
            last += last < len(output) and output[last].startswith(margin + "}")
            yield head[1], first, last


def _expectation_spans(text: str) -> list[tuple[int, int]]:
    """From each `expected-error` comment to the line that it means: the starts of the upper and the lower line."""
    source = Source(text)
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    spans = []
    for match, line in directives(source, (0, len(text))):
        if line is not None and 0 < line <= len(starts):
            ends = source.line_start(match.start()), starts[line - 1]
            spans.append((min(ends), max(ends)))
    return spans
