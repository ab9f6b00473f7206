"""`--verify-diagnostics`: holds diagnostics to the `expected-error` comments of the input."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.source import NO_OFFSET, Source

_DIRECTIVE = re.compile(
    r"expected-(error|note|remark|warning)(-re)? *(?:@([+-][0-9]{1,9}|above|below|unknown))? *\{\{(.*)\}\}(?=\r?$)",
    re.M,
)
_POSIX_CLASSES = {"alnum": "A-Za-z0-9", "alpha": "A-Za-z", "digit": "0-9", "space": r"\s", "xdigit": "0-9A-Fa-f"}


class _Expectation(NamedTuple):
    severity: str
    line: int  # 0 for a diagnostic with no place.
    text: str
    pattern: re.Pattern[str]
    offset: int


def unmet_expectations(
    source: Source, span: tuple[int, int], diagnostics: Iterable[Diagnostic], *, only_expected: bool
) -> list[Diagnostic]:
    """An error for each diagnostic that no comment in the chunk expects, and each expected one that is missing."""
    try:
        expectations = list(_expectations(source, span))
    except MlirError as error:
        return [error.diagnostic]
    errors, met = [], set()
    for diagnostic in (it for main in diagnostics for it in (main, *main.notes)):
        offset = diagnostic.offset_in(source)
        line = 0 if offset == NO_OFFSET else source.line_number(offset)
        matching = [it for it in expectations if it.line == line and it.pattern.search(diagnostic.message)]
        if exact := [it for it in matching if it.severity == diagnostic.severity]:
            met.add(next((it for it in exact if it not in met), exact[0]))
        elif matching and not only_expected:
            message = f"'{diagnostic.severity}' diagnostic emitted when expecting a '{matching[0].severity}'"
            errors.append(Diagnostic("error", message, matching[0].offset))
        elif not only_expected:
            errors.append(Diagnostic("error", f"unexpected {diagnostic.severity}: {diagnostic.message}", offset))
    return errors + [
        Diagnostic("error", f'expected {it.severity} "{it.text}" was not produced', it.offset)
        for it in expectations
        if it not in met
    ]


def _expectations(source: Source, span: tuple[int, int]) -> Iterator[_Expectation]:
    matches = {source.line_number(match.start()): match for match in _DIRECTIVE.finditer(source.text, *span)}
    for line, match in matches.items():
        severity, is_regex, place, text = match.groups()
        if place in ("above", "below"):
            while line in matches:
                line += 1 if place == "below" else -1
        elif place:
            line = 0 if place == "unknown" else line + int(place)
        try:
            pattern = re.compile(_regex(text) if is_regex else re.escape(text))
        except re.error as error:
            raise MlirError(f"invalid regex: {error}", match.start()) from None
        yield _Expectation(severity, line, text, pattern, match.start())


def _regex(text: str) -> str:
    """Only what stands in `{{...}}` is a regular expression."""
    for name, characters in _POSIX_CLASSES.items():
        text = text.replace(f"[:{name}:]", characters)
    parts = re.split(r"\{\{(.*?)\}\}", text)
    return "".join(f"(?:{part})" if index % 2 else re.escape(part) for index, part in enumerate(parts))
