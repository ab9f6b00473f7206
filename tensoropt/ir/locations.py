"""Locations that `loc(...)` gives to ops and block arguments."""

from __future__ import annotations

from tensoropt.ir.attributes import Attribute
from tensoropt.ir.spelling import Speller


class Location(Attribute):
    def spell_inner(self, speller: Speller) -> str:
        """What stands between the parentheses."""
        raise NotImplementedError

    def file_position(self) -> tuple[str, int, int] | None:
        """The first file, line and column that it holds."""
        return None

    def spell(self, speller: Speller) -> str:
        return f"loc({self.spell_inner(speller)})"


class UnknownLoc(Location):
    def spell_inner(self, speller: Speller) -> str:
        return "unknown"


UNKNOWN_LOCATION = UnknownLoc()
