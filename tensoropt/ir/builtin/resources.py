"""The data that a file's `{-# ... #-}` section holds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tensoropt.ir.program import Program

DIALECT_RESOURCES, EXTERNAL_RESOURCES = "dialect_resources", "external_resources"

BLOB_HEADER = len('"0x00000000')  # A blob's text is this much, the last four bytes its alignment, then data and `"`.
_ALIGNMENT = 64  # Of the blobs that we add. It suits any element.
_CHUNK = 1 << 16  # Small enough to stay in the processor's cache.


class Excerpt:
    """A part of a text that is not copied out of it, since fresh memory costs more than all else done with weights."""

    def __init__(self, text: str, start: int = 0, end: int | None = None) -> None:
        self._text = text
        self._start = start
        self._end = len(text) if end is None else end

    def __len__(self) -> int:
        return self._end - self._start

    def __str__(self) -> str:
        return self._text[self._start : self._end]

    def chunks(self) -> Iterator[str]:
        for start in range(self._start, self._end, _CHUNK):
            yield self._text[start : min(start + _CHUNK, self._end)]


Resources = dict[str, dict[str, dict[str, Excerpt]]]  # Section, then group, then key, to the value as it prints.


def resource_bytes(program: Program, key: str) -> bytes | None:
    """The data of `dense_resource<key>`, or None where the file omits it."""
    blob = program.resources.get(DIALECT_RESOURCES, {}).get("builtin", {}).get(key)
    return None if blob is None else bytes.fromhex(str(blob)[BLOB_HEADER:-1])


def add_resource(program: Program, data: bytes) -> str:
    """Gives the blob's key. It follows from the data, so that a pass which is repeated adds nothing."""
    from hashlib import blake2b

    key = f"blob_{blake2b(data, digest_size=12).hexdigest()}"
    blobs = program.resources.setdefault(DIALECT_RESOURCES, {}).setdefault("builtin", {})
    blobs[key] = Excerpt(f'"0x{(_ALIGNMENT.to_bytes(4, "little") + data).hex().upper()}"')
    return key


def has_blob(program: Program, key: str) -> bool:
    return key in program.resources.get(DIALECT_RESOURCES, {}).get("builtin", {})
