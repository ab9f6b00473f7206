"""Remembers what the grammar made of each spelling, so that a repeated one need not be parsed again.

A spelling is a line less its `%names`. An op with regions is a chain of them: the line that opens each region, then
the rest of the line that closes the last. Only an op that fills its lines exactly is remembered. An op's trailing
location is no part of its spelling, since each op may have another. Nor is a word that leads an op's text and names a
symbol or a resource, as in `func.func @word` and `arith.constant dense_resource<word>`. A slice op is also
remembered without the numbers in its lists, since each may have other offsets.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Final

from tensoropt.ir.builtin.attributes import Attribute, DenseArrayAttr, StringAttr, SymbolRefAttr
from tensoropt.ir.builtin.elements import DenseResourceAttr
from tensoropt.ir.builtin.locations import Location
from tensoropt.ir.builtin.types import DYNAMIC, Type
from tensoropt.ir.forms import Form
from tensoropt.ir.operation import Operation
from tensoropt.ir.traits import ReleaseDependent
from tensoropt.syntax.lexer import IS_COMPILED, Token, end_of_name, skip_space
from tensoropt.syntax.reading.scopes import split_use
from tensoropt.syntax.state import Argument, OperationState

_LONGEST_LINE: Final = 2000  # So that a file on one line is still read in linear time.
_LONGEST_KEPT_LINE: Final = 100  # A longer one seldom repeats with the same names.
_MOST_LINES: Final = 4096
_MOST_SPELLINGS: Final = 20_000
_MOST_DIGITS: Final = 18  # Any such number fits in 64 bits.
_LOCATION_START: Final = " loc("
_LEADING_WORD: Final = re.compile(r"(?:% = )?[a-z_. ]+ (?:@|dense_resource<)([A-Za-z_][\w$.]*)", re.ASCII)
_OP_NAME: Final = re.compile(r"\w+\.|(?:return|module)\b", re.ASCII)


class Line:
    """A line, or the rest of one, taken apart. Its offsets count from its start."""

    def __init__(self, text: str) -> None:
        self.size = len(text)
        text = text.rstrip(" \t\r")
        self.filled = len(text)
        # Where the `loc(...)` that seems to end it begins, or 0. The spelling then ends with a newline.
        self.location = text.rfind(_LOCATION_START) + 1 if text.endswith(")") else 0
        if self.location:
            text = text[: self.location - 1] + "\n"
        self.names: list[str] = []
        self.offsets: list[int] = []
        pieces: list[str] = []
        position = 0
        while (sigil := text.find("%", position)) >= 0:
            pieces.append(text[position:sigil])
            position = end_of_name(text, sigil, len(text))
            if position == sigil + 1:
                pieces.append("\n")  # It is no name, and must not pass for one.
            self.names.append(text[sigil:position])
            self.offsets.append(sigil)
        pieces.append(text[position:])
        spelling, self.word = "%".join(pieces), ""
        if ("@" in spelling or "dense_resource<" in spelling) and (match := _LEADING_WORD.match(spelling)):
            spelling, self.word = f"{spelling[: match.start(1)]}\n\n{spelling[match.end() :]}", match[1]
        self.spelling = spelling


class Lines:
    """Finds the lines of a chunk that can be recalled."""

    def __init__(self, text: str, end: int) -> None:
        self._text = text
        self._end = end
        self._known: dict[str, Line] = {}  # Sibling regions reuse their value names, so lines repeat to the letter.
        self._long_start = -1  # Of the latest long line, which is asked for again once its op has been parsed.
        self._long_line: Line | None = None
        self.following = 0  # Where the first token after the latest line starts.

    def at(self, start: int) -> Line | None:
        """None unless the next line begins with what cannot continue a type or an attribute."""
        text, end = self._text, self._end
        stop = text.find("\n", start, min(end, start + _LONGEST_LINE))
        if stop < 0:
            return None
        following = self.following = skip_space(text, stop, end)
        if following < end and not _starts_statement(text, following, end):
            return None
        if stop - start > _LONGEST_KEPT_LINE:
            if start != self._long_start:
                self._long_start, self._long_line = start, Line(text[start:stop])
            return self._long_line
        letters = text[start:stop]
        line = self._known.get(letters)
        if line is None:
            if len(self._known) > _MOST_LINES:
                self._known.clear()
            line = self._known[letters] = Line(letters)
        return line


def _starts_statement(text: str, start: int, end: int) -> bool:
    first = ord(text[start])
    if first == ord("%") or first == ord("}") or first == ord("^") or first == ord('"'):
        return True
    stop = start
    while IS_COMPILED and stop < end and ord("a") <= ord(text[stop]) <= ord("z"):
        stop += 1
    return (start < stop < end and ord(text[stop]) == ord(".")) or _OP_NAME.match(text, start, end) is not None


class KnownValue:
    """An operand or a result: which of the names in its op's lines it has, and a suffix such as `#1`."""

    def __init__(self, number: int, suffix: str, type_: Type) -> None:
        self.number = number
        self.suffix = suffix
        self.type = type_


class KnownArgument:
    """A block argument, and which of the names in its line it has."""

    def __init__(self, number: int, type_: Type, location: Location | None) -> None:
        self.number = number
        self.type = type_
        self.location = location


class KnownOp:
    """What the last line of an op stands for."""

    def __init__(
        self,
        form: Form,
        operands: list[KnownValue],
        results: list[KnownValue],
        finish: Callable[[Operation], None] | None,
        is_open_ended: bool,
    ) -> None:
        self.form = form
        self.operands = operands
        self.results = results
        self.finish = finish
        self.has_implied_attributes = form.kind.has_implied_attributes
        self.is_open_ended = is_open_ended  # Like a bare `return`, it would take in what starts the next op.
        self.word_key = ""  # The property that the leading word of its text gives.
        self.index_keys: Sequence[str] = ()  # See `OperationState`.

    @staticmethod
    def of(form: Form, state: OperationState, results: list[KnownValue], is_open_ended: bool) -> KnownOp:
        operands = [
            KnownValue(name.number, split_use(name.text)[1], state.operand_types[index])
            for index, name in enumerate(state.operands)
        ]
        known = KnownOp(form, operands, results, state.finish, is_open_ended)
        if state.index_keys and not issubclass(form.kind, ReleaseDependent):
            known.index_keys = state.index_keys
        return known

    def with_numbers(self, numbers: list[int]) -> KnownOp | None:
        """With those in place of the static entries of its index lists. None if it has more or fewer."""
        form, used = self.form, 0
        entries = form.entries.copy()
        for key in self.index_keys:
            attribute = entries[key]
            assert isinstance(attribute, DenseArrayAttr)
            old = attribute.values
            new = list(old)
            for place in range(len(new)):
                if new[place] != DYNAMIC:
                    if used == len(numbers):
                        return None
                    new[place] = numbers[used]
                    used += 1
            if (values := tuple(new)) != old:
                entries[key] = DenseArrayAttr(values)
        if used != len(numbers):
            return None
        form = Form.of(form.kind, entries, form.attributes, form.operand_types, form.result_types)
        return KnownOp(form, self.operands, self.results, self.finish, self.is_open_ended)

    def form_with(self, word: str) -> Form:
        form = self.form
        entries = form.entries.copy()
        entries[self.word_key] = _with_word(entries[self.word_key], word)
        return Form.of(form.kind, entries, form.attributes, form.operand_types, form.result_types)


def _with_word(attribute: Attribute, word: str) -> Attribute:
    if isinstance(attribute, DenseResourceAttr):
        return DenseResourceAttr(word, attribute.type)
    return StringAttr(word) if isinstance(attribute, StringAttr) else SymbolRefAttr(word)


def _key_of_word(form: Form, word: str) -> str:
    """Empty unless just one property is that word."""
    kinds = (DenseResourceAttr, StringAttr, SymbolRefAttr)
    keys = [key for key, it in form.entries.items() if isinstance(it, kinds) and _with_word(it, word) is it]
    return keys[0] if len(keys) == 1 else ""


class KnownRegion:
    """What a line that opens a region stands for."""

    def __init__(self, arguments: list[KnownArgument], default_dialect: str) -> None:
        self.arguments = arguments
        self.default_dialect = default_dialect
        self.continuations: Spellings = {}


class KnownLabel:
    def __init__(self, label: str, arguments: list[KnownArgument]) -> None:
        self.label = label
        self.arguments = arguments


Spellings = dict[str, KnownOp | KnownRegion]


def _without_numbers(spelling: str, numbers: list[int]) -> str:
    """Moves the numbers from its first `[` up to its types into `numbers`. Empty if more than such lists is there."""
    position, stop = spelling.find("["), spelling.find(":")
    if position < 0 or stop < position:
        return ""
    pieces, kept = [], 0
    while position < stop:
        start, number = position, 0
        while ord("0") <= ord(spelling[position]) <= ord("9") and position - start < _MOST_DIGITS:
            number = number * 10 + ord(spelling[position]) - ord("0")
            position += 1
        code = ord(spelling[position])
        if position > start:
            if code != ord(",") and code != ord("]"):
                return ""
            pieces.append(spelling[kept:start])
            numbers.append(number)
            kept = position
        elif not (code == ord("[") or code == ord("]") or code == ord(",") or code == ord(" ") or code == ord("%")):
            return ""
        position += 1
    pieces.append(spelling[kept:])
    return "\n".join(pieces) if numbers else ""


def recall_with_numbers(spellings: Spellings, line: Line) -> KnownOp | None:
    """For a spelling that is new, but for its numbers."""
    numbers: list[int] = []
    model = spellings.get(_without_numbers(line.spelling, numbers))
    known = model.with_numbers(numbers) if isinstance(model, KnownOp) and numbers else None
    if known is not None and len(spellings) < _MOST_SPELLINGS:
        spellings[line.spelling] = known
    return known


class RegionText:
    """Where a region's contents lie: from after its `{` to after its `}`."""

    def __init__(self, start: int, end: int, arguments: list[Argument], default_dialect: str) -> None:
        self.start = start
        self.end = end
        self.arguments = arguments
        self.default_dialect = default_dialect


def _exact_line(lines: Lines, start: int, end: int, values: list[Token], first: int, location: int = 0) -> Line | None:
    """None unless the text up to `end` fills its line, and its names are the `values` from number `first` on.

    `location` is the offset of the trailing location, or 0 without one.
    """
    line = lines.at(start)
    if line is None or start + line.filled != end or (line.location and start + line.location) != location:
        return None
    after = first + len(line.offsets)
    if after > len(values) or (after < len(values) and values[after].start < end):
        return None
    for number in range(first, after):
        if values[number].start != start + line.offsets[number - first]:
            return None
    return line


def _known_arguments(arguments: list[Argument], first: int) -> list[KnownArgument]:
    return [KnownArgument(it.name.number - first, it.type, it.location) for it in arguments]


def remember_label(
    labels: dict[str, KnownLabel], lines: Lines, label: Token, end: int, arguments: list[Argument]
) -> None:
    if line := _exact_line(lines, label.start, end, [argument.name for argument in arguments], 0):
        labels[line.spelling] = KnownLabel(label.text, _known_arguments(arguments, 0))


def remember_op(
    spellings: Spellings,
    lines: Lines,
    span: tuple[int, int, int],
    regions: list[RegionText],
    values: list[Token],
    known: KnownOp,
) -> None:
    """`span` is where it starts, where its trailing location does (or 0), and where it ends."""
    start, location, end = span
    if len(spellings) > _MOST_SPELLINGS:
        spellings.clear()
    first, leading = 0, lines.at(start)
    if leading is not None and leading.word:
        known.word_key = _key_of_word(known.form, leading.word)
        if not known.word_key:
            return
    for region in regions:
        line = _exact_line(lines, start, region.start, values, first)
        if (
            line is None
            or (line.word and start != span[0])
            or any([argument.name.start < start for argument in region.arguments])
        ):
            return
        head = spellings.get(line.spelling)
        if not isinstance(head, KnownRegion):
            head = KnownRegion(_known_arguments(region.arguments, first), region.default_dialect)
            spellings[line.spelling] = head
        spellings, start, first = head.continuations, region.end, first + len(line.names)
    line = _exact_line(lines, start, end, values, first, location)
    if line is not None and not (line.word and regions):
        spellings[line.spelling] = known
        if known.index_keys and not regions and not line.word:
            numbers: list[int] = []
            if (model := _without_numbers(line.spelling, numbers)) and known.with_numbers(numbers) is not None:
                spellings[model] = known
