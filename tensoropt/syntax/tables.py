"""Finds the LALR tables of a grammar: among those that came with the package, or in the user's cache folder.

Failing both, Lark builds them for the cache. A file is named after a checksum of its grammar, so none is ever stale.
"""

from __future__ import annotations

import marshal
import os
from binascii import crc32
from collections.abc import Callable, Sequence
from contextlib import suppress

from tensoropt.syntax.lalr import Tables, build_tables

CORE_GRAMMAR_PATH = os.path.join(os.path.dirname(__file__), "core.lark")
_LAYOUT_VERSION = 2
_PACKAGED = os.path.join(os.path.dirname(__file__), "built_tables")  # Only a wheel has it; see `.build/compile.py`.


class GrammarSource:
    """The files and generated rules of a grammar.

    `generated_key` is all that the generated rules depend on, so that they need not be made to find the tables.
    """

    def __init__(
        self,
        name: str,
        paths: Sequence[str],
        starts: Sequence[str],
        generated_key: str = "",
        generated_rules: Callable[[], list[str]] = list,
    ) -> None:
        self._written = "\n".join(map(_read, paths))
        self._starts = starts
        self._generated_rules = generated_rules
        digest = crc32(f"{_LAYOUT_VERSION} {starts} {self._written} {generated_key}".encode())
        self.file_name = f"{name}-{digest:08x}"

    def build(self) -> Tables:
        return build_tables("\n".join([self._written, *self._generated_rules(), ""]), self._starts)


def load_tables(source: GrammarSource) -> Tables:
    if tables := _stored(os.path.join(_PACKAGED, source.file_name)):
        return tables
    folder = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "tensoropt")
    if not os.path.isabs(folder):  # There is no home, and the working folder is not ours to write in.
        return source.build()
    path = os.path.join(folder, source.file_name)
    if (tables := _stored(path)) is None:
        tables = source.build()
        with suppress(OSError):  # Without a cache we are only slower.
            _store(tables, path)
    return tables


def _stored(path: str) -> Tables | None:
    """None if the file is missing or damaged."""
    with suppress(OSError, EOFError, ValueError, TypeError), open(path, "rb") as file:
        checksum, data = file.read(4), file.read()
        if checksum == _checksum(data):
            return Tables(*marshal.loads(data))
    return None


def _store(tables: Tables, path: str) -> None:
    """Renamed into place, so that a concurrent run reads all of it or none."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(partial := f"{path}.{os.getpid()}", "wb") as output:
        data = marshal.dumps(tuple(vars(tables).values()))
        output.write(_checksum(data) + data)
    os.replace(partial, path)


def _checksum(data: bytes) -> bytes:
    return crc32(data).to_bytes(4)


def _read(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return file.read().decode()
