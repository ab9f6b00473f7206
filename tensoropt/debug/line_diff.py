"""A unified diff in time proportional to the number of lines. difflib's matching is quadratic or worse."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import Match, SequenceMatcher

Pair = tuple[int, int]  # The positions of one line in the old text and in the new.

_MOST_EDITS = 48  # That one search looks ahead. The diff is the shortest possible where a stretch needs no more.


def unified_diff(
    old: Sequence[str],
    new: Sequence[str],
    old_name: str,
    new_name: str,
    heading: Callable[[int, int], str] = lambda i, j: "",
) -> Iterator[str]:
    """Of lines that end in a newline. Nothing, if they are the same.

    `heading` ends the `@@` line of a hunk, given the positions of its first change.
    """
    for number, hunk in enumerate(_Matched(old, new).get_grouped_opcodes()):
        if not number:
            yield f"--- {old_name}\n+++ {new_name}\n"
        _, i, _, j, _ = next(part for part in hunk if part[0] != "equal")
        yield f"@@ -{_range(hunk[0][1], hunk[-1][2])} +{_range(hunk[0][3], hunk[-1][4])} @@{heading(i, j)}\n"
        for tag, old_start, old_end, new_start, new_end in hunk:
            yield from (f"{' ' if tag == 'equal' else '-'}{line}" for line in old[old_start:old_end])
            if tag != "equal":
                yield from (f"+{line}" for line in new[new_start:new_end])


def _range(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


class _Matched(SequenceMatcher[str]):
    """A SequenceMatcher with ready-made matches, so that difflib only groups them into hunks."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__()
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        blocks: list[Match] = []
        for i, j in common_lines(self._old, self._new):
            if blocks and (last := blocks[-1]).a + last.size == i and last.b + last.size == j:
                blocks[-1] = Match(last.a, last.b, last.size + 1)
            else:
                blocks.append(Match(i, j, 1))
        return [*blocks, Match(len(self._old), len(self._new), 0)]


def common_lines(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Pair]:
    """The lines that occur once in each text, such as functions' first, cut the texts into stretches."""
    old_start = new_start = 0
    for i, j in [*_anchors(old, new), (len(old), len(new))]:
        # A line that the other side lacks cannot match, and would use up the search's edits.
        shared = set(old[old_start:i]).intersection(new[new_start:j])
        olds = [it for it in range(old_start, i) if old[it] in shared]
        news = [it for it in range(new_start, j) if new[it] in shared]
        for x, y in _align([old[it] for it in olds], [new[it] for it in news]):
            yield olds[x], news[y]
        if i < len(old):
            yield i, j
        old_start, new_start = i + 1, j + 1


def _anchors(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """The longest series of unique lines that keeps its order, by patience sorting."""
    old_counts, new_counts = Counter(old), Counter(new)
    places = {line: j for j, line in enumerate(new) if new_counts[line] == old_counts[line] == 1}
    tops: list[Pair] = []
    previous: dict[Pair, Pair | None] = {}
    for pair in [(i, places[line]) for i, line in enumerate(old) if line in places]:
        pile = bisect_left(tops, pair[1], key=lambda top: top[1])
        previous[pair] = tops[pile - 1] if pile else None
        tops[pile : pile + 1] = [pair]
    series = tops[-1:]
    while series and (earlier := previous[series[-1]]):
        series.append(earlier)
    return series[::-1]


def _align(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Pair]:
    """Myers's search. After `_MOST_EDITS` it settles for the path that got furthest, and starts again from there."""
    x = y = 0
    while x < len(old) and y < len(new):
        x, y, runs = _furthest_path(old, new, x, y)
        yield from ((i + step, j + step) for i, j, size in runs for step in range(size))


def _furthest_path(
    old: Sequence[Hashable], new: Sequence[Hashable], x: int, y: int
) -> tuple[int, int, tuple[Match, ...]]:
    """Where it ends, and its runs of equal lines."""
    starts: dict[int, tuple[int, tuple[Match, ...]]] = {x - y: (x, ())}  # By diagonal.
    for _ in range(_MOST_EDITS):
        ends = []
        for diagonal, (start, runs) in starts.items():
            x, y = start, start - diagonal
            while x < len(old) and y < len(new) and old[x] == new[y]:
                x, y = x + 1, y + 1
            ends.append((x, y, (*runs, Match(start, start - diagonal, x - start)) if x > start else runs))
            if x == len(old) and y == len(new):
                return ends[-1]
        starts = {}
        for x, y, runs in ends:
            for i, j in (x + 1, y), (x, y + 1):
                if i <= len(old) and j <= len(new) and (i - j not in starts or starts[i - j][0] < i):
                    starts[i - j] = i, runs
    # Of paths that got equally far, the one nearest to the diagonal that ends both texts.
    return max(ends, key=lambda end: (end[0] + end[1], -abs(len(old) - end[0] - len(new) + end[1])))
