"""Has Lark turn grammar files into LALR tables, and keeps those in the user's cache folder."""

from __future__ import annotations

import marshal
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from tensoropt.syntax.lalr import Tables, build_tables

_LAYOUT_VERSION = 2


class GrammarSource(NamedTuple):
    name: str
    paths: Sequence[str]
    starts: Sequence[str]
    generated_key: str = ""  # All that the generated rules depend on, so that they need not be made to find the tables.
    generated_rules: Callable[[], list[str]] = list


def load_tables(source: GrammarSource) -> Tables:
    written = "\n".join(map(_read, source.paths))
    digest = zlib.crc32(f"{_LAYOUT_VERSION} {source.starts} {written} {source.generated_key}".encode())
    folder = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "tensoropt")
    path = os.path.join(folder, f"{source.name}-{digest:08x}")
    if not os.path.isabs(folder):  # There is no home, and the working folder is not ours to write in.
        return _build(written, source)
    with suppress(OSError, EOFError, ValueError, TypeError), open(path, "rb") as file:
        checksum, data = file.read(4), file.read()
        if checksum == _checksum(data):
            return Tables(*marshal.loads(data))
    tables = _build(written, source)
    # Renamed into place, so that a concurrent run reads all of it or none. Without a cache we are only slower.
    with suppress(OSError):
        os.makedirs(folder, exist_ok=True)
        with open(partial := f"{path}.{os.getpid()}", "wb") as output:
            data = marshal.dumps(tuple(vars(tables).values()))
            output.write(_checksum(data) + data)
        os.replace(partial, path)
    return tables


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


def _build(written: str, source: GrammarSource) -> Tables:
    return build_tables("\n".join([written, *source.generated_rules(), ""]), source.starts)
