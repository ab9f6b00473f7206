"""What `tensoropt-run` and `tensoropt-equiv` share: reading a program, and naming one of its functions."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import click

from tensoropt.cli import console
from tensoropt.cli.files import read_source
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.program import Program
from tensoropt.ir.source import Source
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.syntax.reading.loading import load
from tensoropt.syntax.reading.reader import ReadOptions


@contextmanager
def reporting_in(source: Source, status: int) -> Iterator[None]:
    """Shows an error with its source line, and exits."""
    try:
        yield
    except MlirError as error:
        for diagnostic in error.diagnostics:
            console.report(diagnostic, source)
        raise click.exceptions.Exit(status) from None


def read_program(path: str, failure_status: int, source_release: int | None = None) -> Program:
    """An op of another dialect is an error only if it has to run."""
    source = read_source(path)
    with reporting_in(source, failure_status):
        program = load(source, ReadOptions(allow_unregistered=True, source_release=source_release))
        program.require_meaning()
    return program


def function_named(name: str, known: Collection[str]) -> str:
    if (name := name.removeprefix("@")) not in known:
        raise click.UsageError(f"no function '@{name}' with a body{did_you_mean(name, known, '@')}")
    return name
