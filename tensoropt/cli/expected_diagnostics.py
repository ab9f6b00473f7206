"""`--verify-diagnostics`: holds diagnostics to the `expected-error` comments of the input."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tensoropt.cli.posix_regex import to_python
from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.source import NO_OFFSET, Source

_DIRECTIVE = re.compile(
    r"expected-(error|note|remark|warning)(-re)? *(?:@([+-][0-9]{1,99}|above|below|unknown))? *"
    r"\{\{(.*)\}\}[ \t\v\f\r]*$",
    re.M,
)


class _Expectation(NamedTuple):
    severity: str
    place: tuple[str, int] | None  # A file and a line.
    text: str
    pattern: re.Pattern[str]
    offset: int


def unmet_expectations(
    source: Source, span: tuple[int, int], diagnostics: Iterable[Diagnostic], *, only_expected: bool
) -> list[Diagnostic]:
    """An error for each diagnostic that no comment in the chunk expects, and each expected one that is missing."""
    try:
        expectations = [
            _Expectation(
                match[1], None if line is None else (source.name, line), match[4], _pattern(match), match.start()
            )
            for match, line in directives(source, span)
        ]
    except MlirError as error:
        return [error.diagnostic]
    by_place = defaultdict(list)
    for expectation in expectations:
        by_place[expectation.place].append(expectation)
    errors, met = [], set()
    for diagnostic in (it for main in diagnostics for it in (main, *main.notes)):
        matching = [it for it in by_place[_place(diagnostic, source)] if it.pattern.search(diagnostic.message)]
        if exact := [it for it in matching if it.severity == diagnostic.severity]:
            met.add(exact[0])  # As in mlir-opt, even if another diagnostic has met it.
        elif matching and not only_expected:
            message = f"'{diagnostic.severity}' diagnostic emitted when expecting a '{matching[-1].severity}'"
            errors.append(Diagnostic("error", message, matching[-1].offset))
        elif not only_expected:
            errors.append(Diagnostic("error", f"unexpected {diagnostic.severity}: {diagnostic.message}", diagnostic.at))
    return errors + [
        Diagnostic("error", f'expected {it.severity} "{it.text}" was not produced', it.offset)
        for it in expectations
        if it not in met
    ]


def directives(source: Source, span: tuple[int, int]) -> Iterator[tuple[re.Match[str], int | None]]:
    """Each `expected-...` comment, and the line that it is about: None for `@unknown`."""
    matches = {source.line_number(match.start()): match for match in _DIRECTIVE.finditer(source.text, *span)}
    for line, match in matches.items():
        place = match[3]
        if place in ("above", "below"):
            while line in matches:
                line += 1 if place == "below" else -1
            yield match, max(1, min(line, source.line_number(len(source.text))))
        else:
            yield match, None if place == "unknown" else line + int(place or 0)


def _place(diagnostic: Diagnostic, source: Source) -> tuple[str, int] | None:
    """An op that has a `loc(...)` is there, and not where its text stands."""
    if not isinstance(diagnostic.at, int) and (location := diagnostic.at.location):
        position = location.file_position()
        return position[:2] if position else None
    offset = diagnostic.offset_in(source)
    return None if offset == NO_OFFSET else (source.name, source.line_number(offset))


def _pattern(directive: re.Match[str]) -> re.Pattern[str]:
    """After `-re`, what stands in a nested `{{...}}` is a regular expression."""
    if not directive[2]:
        return re.compile(re.escape(directive[4]))
    parts = re.split(r"\{\{(.*?)\}\}", directive[4])
    if "{{" in parts[-1]:
        raise MlirError("found start of regex with no end '}}'", directive.start())
    try:
        pieces = [f"({to_python(part)})" if index % 2 else re.escape(part) for index, part in enumerate(parts)]
        return re.compile("".join(pieces), re.ASCII | re.DOTALL)
    except re.error as error:
        raise MlirError(f"invalid regex: {error.msg}", directive.start()) from None
