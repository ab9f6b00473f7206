"""Deals checks out among prefixes. A check under a prefix must hold for every FileCheck call that names it."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

import click

from tensoropt.cli.check_file import CheckFile, Place
from tensoropt.cli.check_lines import Check, Style, exact_checks, loose_checks
from tensoropt.cli.filecheck_calls import FileCheckCall, linked
from tensoropt.cli.opt_flags import SPLIT_MARKER

_Item = TypeVar("_Item", bound=Hashable)
_Users = Mapping[str, Sequence[FileCheckCall]]  # The calls that name each prefix.

# FileCheck objects to a prefix that has no check, so such a prefix gets one of these.
_NO_OUTPUT = Check("-NOT", " {{.}}")
_ALWAYS_TRUE = Check("-NOT", " {{this prefix has no checks of its own}}")


class CheckWriter:
    """Writes the checks for the FileCheck calls that read one file."""

    def __init__(self, calls: Sequence[FileCheckCall], wildcards: Mapping[str, str]) -> None:
        self._calls = calls
        self._styles = {call: _style(call, linked([call], calls), wildcards) for call in calls}
        # The most widely shared come first. Of equals, the one named last does: by custom it is the most specific.
        prefixes = dict.fromkeys(prefix for call in calls for prefix in reversed(call.prefixes))
        users = {prefix: [call for call in calls if prefix in call.prefixes] for prefix in prefixes}
        self._users = dict(sorted(users.items(), key=lambda item: -len(item[1])))
        self.conflicts: set[str] = set()  # Prefixes whose calls differ in lines that no other prefix can take.

    def checks(self, file: CheckFile) -> dict[Place, list[str]]:
        sections = {call: file.sections(call.lines) for call in self._calls}
        places = sorted({place for placed in sections.values() for place in placed})
        dealt = {place: self._section({call: sections[call].get(place, []) for call in sections}) for place in places}
        used = {prefix for checks in dealt.values() for prefix, _ in checks}
        if unchecked := [it for it in self._calls if _has_output(it) and used.isdisjoint(it.prefixes)]:
            raise click.ClickException(
                f"two RUN lines with the prefix {unchecked[0].prefixes[-1]} give different output"
            )
        for prefix, calls in self._users.items():
            if prefix not in used and not any(map(_has_output, calls)):
                dealt[places[-1]].append((prefix, _NO_OUTPUT))
            elif prefix not in used and not all(call.has_flag("allow-unused-prefixes") for call in calls):
                dealt[places[-1]].append((prefix, _ALWAYS_TRUE))
        return {place: [f"{prefix}{it.suffix}:{it.pattern}" for prefix, it in dealt[place]] for place in places}

    def _section(self, lines: Mapping[FileCheckCall, list[str]]) -> list[tuple[str, Check]]:
        """Whole, where each call has a prefix for its version of the section, and else line by line."""
        exact = {call: [tuple(it)] for call in lines if (it := exact_checks(lines[call], self._styles[call]))}
        wholes = list(_deal(exact, self._users))
        entangled = linked(_incomplete(exact, wholes), self._calls)
        loose = {call: loose_checks(lines[call], self._styles[call]) for call in entangled}
        singles = list(_deal(loose, self._users))
        self.conflicts.update(call.prefixes[-1] for call in _incomplete(loose, singles))
        kept = [(prefix, it) for prefix, whole in wholes if self._users[prefix][0] not in entangled for it in whole]
        return kept + singles


def _has_output(call: FileCheckCall) -> bool:
    return any(line.strip() for line in call.lines)


def _style(call: FileCheckCall, sharers: Sequence[FileCheckCall], wildcards: Mapping[str, str]) -> Style:
    full = [it for it in sharers if it.has_flag("match-full-lines")]
    is_bare_module = {*call.lines} <= {"module {", "}", "", SPLIT_MARKER}
    return Style(
        has_full_lines=bool(full),
        has_exact_margins=any(it.has_flag("strict-whitespace") for it in full),
        has_every_line=is_bare_module or any(it.has_flag("implicit-check-not") for it in sharers),
        wildcards=wildcards,
        # A variable is of use where it tells the calls apart.
        variables={
            rf"(?<!\d){re.escape(value)}(?!\d)": f"[[{name}]]"
            for name, value in call.definitions.items()
            if value and name.isidentifier() and all(name in it.definitions for it in sharers)
            if any(it.definitions[name] != value for it in sharers)
        },
    )


def _incomplete(
    items: Mapping[FileCheckCall, Sequence[_Item]], dealt: Sequence[tuple[str, _Item]]
) -> list[FileCheckCall]:
    return [call for call in items if sum(prefix in call.prefixes for prefix, _ in dealt) < len(items[call])]


def _deal(items: Mapping[FileCheckCall, Sequence[_Item]], users: _Users) -> Iterator[tuple[str, _Item]]:
    """Each call's items, in order, under the widest prefix whose calls all have them. Those with none are left out."""
    usable = {prefix: calls for prefix, calls in users.items() if all(items.get(call) for call in calls)}
    if not usable:
        return
    prefix = next(iter(usable))
    sharers = usable.pop(prefix)
    starts = [0] * len(sharers)
    for indices in _common([items[call] for call in sharers]):
        between = zip(sharers, starts, indices, strict=True)
        yield from _deal({call: items[call][start:end] for call, start, end in between}, usable)
        yield prefix, items[sharers[0]][indices[0]]
        starts = [index + 1 for index in indices]
    rest = {call: items[call][start:] for call, start in zip(sharers, starts, strict=True)}
    yield from _deal({**items, **rest}, usable)


def _common(sequences: Sequence[Sequence[_Item]]) -> list[tuple[int, ...]]:
    """For each item of a subsequence that all have, its index in each."""
    first, *others = sequences
    rows: list[tuple[int, ...]] = [(index,) for index in range(len(first))]
    for other in others:
        blocks = SequenceMatcher(None, [first[row[0]] for row in rows], other).get_matching_blocks()
        rows = [(*rows[here + step], there + step) for here, there, size in blocks for step in range(size)]
    return rows
