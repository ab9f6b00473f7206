"""What differs between the LLVM releases whose syntax we read and write. The IR itself is always that of NATIVE.

This is what belongs to no dialect; each has the rest in its `releases` module. `upgrade.py` and `downgrade.py` apply
them, and `docs/releases.md` is generated from them.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

OLDEST, NATIVE, TRUNK = 14, 22, 24

KNOWN_RELEASES = f"{OLDEST} to {NATIVE}, or {TRUNK}"


class Feature(NamedTuple):
    """A piece of syntax, and the releases that accept it."""

    text: str
    first: int = OLDEST
    last: int = TRUNK

    def is_in(self, release: int) -> bool:
        return self.first <= release <= self.last

    @property
    def quoted(self) -> str:
        """The text, as a message has it."""
        return self.text.replace("`", "'")

    @property
    def releases(self) -> str:
        if self.first == self.last:
            return str(self.first)
        return f"{self.first} and later" if self.last == TRUNK else f"{self.first} to {self.last}"


class FormerMeaning:
    """What some text meant up to a release. Later ones accept it too, and mean something else."""

    def __init__(
        self, text: str, last: int, then: str, now: str, proof: Feature | None = None, disproof: Feature | None = None
    ) -> None:
        self.text = text
        self.last = last
        self.then = then
        self.now = now
        self.proof = proof  # It shows the former meaning even in text that mixes releases.
        self.disproof = disproof


# The float types that came later, by their first release.
FLOAT_TYPES = {
    16: "f8E4M3FN f8E5M2",
    17: "f8E4M3B11FNUZ f8E4M3FNUZ f8E5M2FNUZ tf32",
    19: "f8E4M3",
    20: "f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E8M0FNU",
}

# The custom form.
PROPERTY_CLAUSES = Feature("a property such as `alignment` in a clause of its own, not in `{...}`", 24)

# The generic form.
DENSE_SEGMENT_SIZES = Feature("`operand_segment_sizes = dense<...>`", last=15)
STATIC_LISTS = Feature("`static_sizes = [4, -1]` and its like", last=15)
PROPERTY_DICTIONARY = Feature("`<{...}>`", 17)
CAMEL_CASE_SEGMENTS = Feature("`operandSegmentSizes`", 17)

# Types, attributes and locations.
TYPE_KEYWORD = Feature("`!alias = type ...`", last=14)
UNQUOTED_DIALECT_BODY = Feature("`!dialect<...>` or `#dialect<...>` without quotes", 15)
OFFSET_AND_STRIDES = Feature("`memref<..., offset: 0, strides: [1]>`", last=15)
STRIDED_LAYOUT = Feature("`strided<...>`", 16)
BRACKETED_ARRAY = Feature("`[:i64 1, 2]`", 15, 15)
DENSE_ARRAY = Feature("`array<...>`", 16)
OPAQUE_ELISION = Feature('`opaque<"elided_large_const", ...>`', last=15)
DENSE_RESOURCE = Feature("`dense_resource`", 16)
SCALABLE_GROUP = Feature("`vector<[2x4]xf32>`", last=16)
SCALABLE_DIMS = Feature("a scalable dim before the last of a vector", 17)
DISTINCT = Feature("`distinct[...]`", 17)
PACKED_BOOLEANS = Feature("`i1` elements as a hex string with a bit for each", last=22)
BYTE_PER_BOOLEAN = Feature("`i1` elements as a hex string with a byte for each", 24)
LOCATION_RANGE = Feature("a location with a range or without a column", 20)


def word_feature(word: str, table: Mapping[int, str]) -> Feature:
    """`table` has the words that came later, by their first release."""
    return Feature(f"`{word}`", next((first for first, words in table.items() if word in words.split()), OLDEST))


def is_known(release: int) -> bool:
    """Which of the trunk's changes a release between the two has, we do not know."""
    return OLDEST <= release <= NATIVE or release == TRUNK
