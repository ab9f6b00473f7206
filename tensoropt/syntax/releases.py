"""What differs between the LLVM releases whose syntax we read and write. The IR itself is always the latest's."""

from __future__ import annotations

from typing import NamedTuple

OLDEST, LATEST = 14, 22


class Spelling(NamedTuple):
    """A piece of syntax, and the releases that accept it."""

    text: str
    first: int = OLDEST
    last: int = LATEST


class ReleaseEvidence:
    """The release-specific spellings of one chunk, each with where it first occurs."""

    def __init__(self) -> None:
        self.offsets: dict[Spelling, int] = {}

    def note(self, spelling: Spelling, offset: int) -> None:
        self.offsets.setdefault(spelling, offset)

    def release(self) -> int:
        """The newest that accepts them all; the latest if none does."""
        last = min((spelling.last for spelling in self.offsets), default=LATEST)
        return last if all(spelling.first <= last for spelling in self.offsets) else LATEST
