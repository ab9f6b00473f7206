"""Remembers what the grammar made of each spelling, so that a repeated one need not be parsed again.

A spelling is a line less its `%names`. An op with regions is a chain of them: the line that opens each region, then
the rest of the line that closes the last. Only a statement that fills its lines exactly is remembered. An op's
trailing location is no part of its spelling, since each op may have another.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tensoropt.ir.builtin.locations import Location
from tensoropt.ir.builtin.types import Type
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation
from tensoropt.syntax.lexer import SPACE, SUFFIX_ID, Token
from tensoropt.syntax.reading.scopes import split_use
from tensoropt.syntax.state import Argument, OperationState

# The rest of a line, where the next token (group 2) cannot continue a type or an attribute. The length is bounded so
# that a file on one line is still read in linear time.
_REST_OF_LINE = rf'([^\n]{{0,2000}}+)\n(?={SPACE}([%}}^"]|\w+\.|return\b|\Z))'
match_line = re.compile(SPACE + _REST_OF_LINE, re.ASCII).match
match_rest_of_line = re.compile(_REST_OF_LINE, re.ASCII).match
_split_names = re.compile(f"(%{SUFFIX_ID})", re.ASCII).split

_LOCATION_START = " loc("

Spellings = dict[tuple[str, ...], "OpRecipe | RegionRecipe"]
ArgumentRecipe = tuple[int, Type, Location | None]  # The int is an index into the line's parts.


class OpRecipe(NamedTuple):
    form: Form
    # An index into the parts of all the op's lines, then a suffix such as `#1`.
    operands: tuple[tuple[int, str, Type], ...]
    results: tuple[tuple[int, str], ...]
    finish: Callable[[Operation], None] | None
    is_open_ended: bool  # Like a bare `return`, it would take in what starts the next statement.


class RegionRecipe(NamedTuple):
    arguments: tuple[ArgumentRecipe, ...]
    default_dialect: str
    continuations: Spellings


class LabelRecipe(NamedTuple):
    label: str
    arguments: tuple[ArgumentRecipe, ...]


class RegionText(NamedTuple):
    """Where a region's contents lie: from after its `{` to after its `}`."""

    start: int
    end: int
    arguments: Sequence[Argument]
    default_dialect: str


class _Line(NamedTuple):
    spelling: tuple[str, ...]
    parts: dict[int, int]  # Index of each name, by its offset in the text.
    size: int


@lru_cache(maxsize=4096)  # Sibling regions reuse their value names, so many lines repeat to the letter.
def split_line(line: str) -> tuple[tuple[str, ...], list[str], int]:
    """Its spelling; its parts, which have the spelling at even indices and the names at odd ones; and where the
    `loc(...)` that seems to end it begins, or 0. The parts then end with a newline, unlike those of any line."""
    location = line.rfind(_LOCATION_START) + 1 if _LOCATION_START in line and line.rstrip().endswith(")") else 0
    parts = _split_names(line[: location - 1] + "\n" if location else line)
    return tuple(parts[::2]), parts, location


def _exact_line(text: str, start: int, end: int, values: Sequence[Token], location: int = 0) -> _Line | None:
    """None unless text[start:end] runs to the end of its line, and each `%` in it is one of `values`.

    `location` is the offset of the trailing location, or 0 without one.
    """
    match = match_rest_of_line(text, start)
    if match is None or end > match.end(1) or text[end : match.end(1)].strip(" \t\r"):
        return None
    spelling, parts, seeming = split_line(match[1])
    if (seeming and start + seeming) != location:
        return None
    indices = dict(zip([*accumulate(map(len, parts), initial=start)][1:-1:2], range(1, len(parts), 2), strict=True))
    if [*indices] != [value.start for value in values if start <= value.start < end]:
        return None
    return _Line(spelling, indices, len(parts))


def _arguments(line: _Line, arguments: Sequence[Argument]) -> tuple[ArgumentRecipe, ...] | None:
    if any(argument.name.start not in line.parts for argument in arguments):
        return None
    return tuple([(line.parts[name.start], type_, location) for name, type_, location in arguments])


def remember_label(
    labels: dict[tuple[str, ...], LabelRecipe], text: str, label: Token, end: int, arguments: Sequence[Argument]
) -> None:
    if line := _exact_line(text, label.start, end, [argument.name for argument in arguments]):
        labels[line.spelling] = LabelRecipe(label.text, _arguments(line, arguments) or ())


def remember_op(
    spellings: Spellings,
    text: str,
    span: tuple[int, int, int],
    regions: Sequence[RegionText],
    values: Sequence[Token],
    results: Sequence[tuple[Token, str]],
    state: OperationState,
    form: Form,
    is_open_ended: bool,
) -> None:
    """`span` is where it starts, where its trailing location does (or 0), and where it ends."""
    start, location, end = span
    indices: dict[int, int] = {}
    size = 0
    for region in (*regions, None):
        line = (
            _exact_line(text, start, region.start, values)
            if region
            else _exact_line(text, start, end, values, location)
        )
        if line is None:
            return
        indices.update({offset: size + index for offset, index in line.parts.items()})
        size += line.size
        if region is None:
            uses = zip(state.operands, state.operand_types, strict=True)
            spellings[line.spelling] = OpRecipe(
                form,
                tuple([(indices[name.start], split_use(name.text)[1], type_) for name, type_ in uses]),
                tuple([(indices[name.start], suffix) for name, suffix in results]),
                state.finish,
                is_open_ended,
            )
            return
        arguments = _arguments(line, region.arguments)
        if arguments is None:
            return
        head = spellings.setdefault(line.spelling, RegionRecipe(arguments, region.default_dialect, {}))
        assert isinstance(head, RegionRecipe)
        spellings, start = head.continuations, region.end
