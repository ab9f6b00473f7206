"""Reads the commands' inputs and writes their outputs."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import IO, TYPE_CHECKING

import click

from tensoropt.ir.source import Source

if TYPE_CHECKING:
    from mmap import mmap

# How the files begin that people mistake for MLIR text.
_OTHER_FORMATS = {
    (b"ML\xefR",): "it is MLIR bytecode; turn it into text with mlir-opt",
    (b"\xff\xfe", b"\xfe\xff"): "it is UTF-16; save it as UTF-8",
}
_MOST_LINKS = 40  # In a chain of symbolic links, as on Linux.
_SMALLEST_MAPPED = 1 << 20


def read_bytes(path: str) -> bytes:
    """`-` is standard input."""
    with _contents(path) as data:
        return bytes(data)


def read_source(path: str) -> Source:
    with _contents(path) as data:
        return Source(str(data, "utf-8-sig", "surrogateescape"), "<stdin>" if path == "-" else path)


@contextmanager
def _contents(path: str) -> Iterator[bytes | mmap]:
    try:
        with click.open_file(path, "rb") as file, _mapped(file) or nullcontext(file.read()) as data:
            for signatures, cause in _OTHER_FORMATS.items():
                if data[:4].startswith(signatures):
                    raise click.ClickException(f"cannot read '{path}': {cause}")
            yield data
    except OSError as error:
        raise _failure("read", path, error) from None


def _mapped(file: IO[bytes]) -> mmap | None:
    """A large file is decoded straight from the system's cache, so that its text is the only copy of its weights."""
    with suppress(OSError):  # Not every file system can map a file.
        if os.fstat(file.fileno()).st_size >= _SMALLEST_MAPPED and file.tell() == 0:
            from mmap import ACCESS_READ, mmap

            return mmap(file.fileno(), 0, access=ACCESS_READ)
    return None


def write_text(path: str, pieces: Iterable[str]) -> None:
    write_bytes(path, (piece.encode("utf-8", "surrogateescape") for piece in pieces))


def write_bytes(path: str, pieces: Iterable[bytes]) -> None:
    """`-` is standard output. A regular file gets all of the pieces or stays as it was."""
    try:
        descriptor = 1 if path == "-" else _descriptor_named(path)
        if descriptor is not None:
            # Not `sys.stdout`, which would retry a failed write at exit.
            with open(descriptor, "wb", closefd=False) as output:
                output.writelines(pieces)
        elif path.endswith(os.sep) or (os.path.exists(path) and not os.path.isfile(path)):
            with open(path, "wb") as output:
                output.writelines(pieces)
        else:
            from tensoropt.cli.saving import save

            save(os.path.realpath(path), pieces)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _failure("write", path, error) from None


def require_writable(path: str) -> None:
    """To ask of several files before any is changed."""
    from tensoropt.cli.saving import writable_status

    try:
        writable_status(path)
    except OSError as error:
        raise _failure("write", path, error) from None


def _descriptor_named(path: str) -> int | None:
    """N, if the path leads to `/dev/fd/N`. To open that anew would lose the position and the append mode."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.exists(path) and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def _failure(verb: str, path: str, error: OSError) -> click.ClickException:
    name = f"'{path}'" if path != "-" else "standard input" if verb == "read" else "standard output"
    cause = f"it is not open to {verb}" if error.errno == errno.EBADF else error.strerror
    return click.ClickException(f"cannot {verb} {name}: {cause}")
