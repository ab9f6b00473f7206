"""Reads the commands' inputs and writes their outputs."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress

import click

from tensoropt.ir.source import Source

# How the files begin that people mistake for MLIR text.
_OTHER_FORMATS = {
    (b"ML\xefR",): "it is MLIR bytecode; turn it into text with mlir-opt",
    (b"\xff\xfe", b"\xfe\xff"): "it is UTF-16; save it as UTF-8",
}


def read_bytes(path: str) -> bytes:
    """`-` is standard input."""
    try:
        with click.open_file(path, "rb") as file:
            data: bytes = file.read()
    except OSError as error:
        raise click.ClickException(f"cannot read '{path}': {error.strerror}") from None
    for signatures, cause in _OTHER_FORMATS.items():
        if data.startswith(signatures):
            raise click.ClickException(f"cannot read '{path}': {cause}")
    return data


def read_source(path: str) -> Source:
    return Source(read_bytes(path).decode("utf-8-sig", "surrogateescape"), "<stdin>" if path == "-" else path)


def write_text(path: str, pieces: Iterable[str]) -> None:
    write_bytes(path, (piece.encode("utf-8", "surrogateescape") for piece in pieces))


def write_bytes(path: str, pieces: Iterable[bytes]) -> None:
    """`-` is standard output. A regular file is replaced in one step, so a failure leaves it as it was."""
    try:
        if path == "-":
            # Unbuffered by Python's own object, which would retry a failed write at exit.
            with open(sys.stdout.fileno(), "wb", closefd=False) as output:
                output.writelines(pieces)
        elif os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as output:
                output.writelines(pieces)
        else:
            _replace(os.path.realpath(path), pieces)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"cannot write '{path}': {error.strerror}") from None


def _replace(path: str, pieces: Iterable[bytes]) -> None:
    # Not click's atomic file, which also replaces its target after an error.
    partial = os.path.join(os.path.dirname(path), f".tensoropt-{os.getpid()}.tmp")
    try:
        with open(partial, "wb") as output:
            if os.path.exists(path):
                os.chmod(partial, stat.S_IMODE(os.stat(path).st_mode))
            output.writelines(pieces)
        os.replace(partial, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(partial)
