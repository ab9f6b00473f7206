"""`@FILE` on a command line stands for the arguments in that file."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Iterator

import click

from tensoropt.cli.files import read_source


def expand_response_files(arguments: Iterable[str], enclosing: tuple[str, ...] = ()) -> Iterator[str]:
    """They are quoted as in a shell, and may name further files. As in LLVM, `@name` stays if there is no such file."""
    for argument in arguments:
        path = argument[1:]
        if not argument.startswith("@") or not os.path.exists(path):
            yield argument
            continue
        if (real_path := os.path.realpath(path)) in enclosing:
            raise click.UsageError(f"the response file '{path}' includes itself")
        try:
            words = shlex.split(read_source(path).text)
        except ValueError as error:
            raise click.UsageError(f"cannot read the response file '{path}': {str(error).lower()}") from None
        if any("\0" in word for word in words):
            raise click.UsageError(f"cannot read the response file '{path}': it holds a NUL character")
        yield from expand_response_files(words, (*enclosing, real_path))
