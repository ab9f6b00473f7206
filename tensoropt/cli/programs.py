"""What the commands beside `tensoropt` share: reading programs, and naming a function."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

import click

from tensoropt.cli import console
from tensoropt.cli.command import Flag, Release
from tensoropt.cli.files import read_source
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.program import Program
from tensoropt.ir.source import Source
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.syntax.reading.loading import load
from tensoropt.syntax.reading.reader import ReadOptions

BOTH_RELEASES = Flag(
    "--source-release",
    type=Release(),
    metavar="N",
    multiple=True,
    help="Read both files as LLVM N does. Given twice, it names BEFORE's release, then AFTER's.",
)


@contextmanager
def reporting_in(source: Source, status: int) -> Iterator[None]:
    """Shows an error with its source line, and exits."""
    try:
        yield
    except MlirError as error:
        for diagnostic in error.diagnostics:
            console.report(diagnostic, source)
        raise click.exceptions.Exit(status) from None


def read_program(
    path: str, failure_status: int, source_release: int | None = None, keep_names: bool = False
) -> Program:
    """An op of another dialect is an error only if it has to run."""
    source = read_source(path)
    with reporting_in(source, failure_status):
        program = load(
            source, ReadOptions(allow_unregistered=True, source_release=source_release, keep_names=keep_names)
        )
        program.require_meaning()
    return program


def read_both(
    before: str, after: str, releases: Sequence[int], failure_status: int, keep_names: bool = False
) -> tuple[Program, Program]:
    """Two versions of a program. `releases` is what `BOTH_RELEASES` gives."""
    if before == after == "-":
        raise click.UsageError("only one of BEFORE and AFTER can be standard input")
    if len(releases) > 2:
        raise click.UsageError("give --source-release once for both files, or once for each")
    old, new = (releases[0], releases[-1]) if releases else (None, None)
    return read_program(before, failure_status, old, keep_names), read_program(after, failure_status, new, keep_names)


def function_named(name: str, known: Collection[str]) -> str:
    if (name := name.removeprefix("@")) not in known:
        raise click.UsageError(f"no function '@{name}' with a body{did_you_mean(name, known, '@')}")
    return name
