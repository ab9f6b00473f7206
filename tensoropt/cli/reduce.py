"""The `tensoropt-reduce` command."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterable, Iterator

import click

from tensoropt.cli import console
from tensoropt.cli.command import Command, Flag, Release
from tensoropt.cli.files import require_writable, write_text
from tensoropt.cli.programs import read_program, reporting_in
from tensoropt.cli.progress import showing_progress
from tensoropt.cli.signals import HeldSignals
from tensoropt.cli.user_command import UserCommand
from tensoropt.debug.reducer import Candidate, Reducer
from tensoropt.syntax.printing.printer import PrintOptions


def _reduce(
    file: str,
    test: str,
    o: str,
    j: int,
    time_limit: float,
    source_release: int | None,
    mlir_print_op_generic: bool,
    mlir_print_debuginfo: bool,
) -> int:
    """Shrink FILE for as long as the test still exits with status 0. Ctrl-C writes the best so far."""
    gc.enable()  # Each candidate is a whole program.
    _require_output(o)
    program = read_program(file, 1, source_release, keep_names=True)
    source = program.source
    command = UserCommand(test, "--test", source.name, time_limit)
    options = PrintOptions(keep_names=True, generic=mlir_print_op_generic, debuginfo=mlir_print_debuginfo)
    with reporting_in(source, 1):
        start = Candidate.of(program, options)

    def with_progress(texts: Iterable[str]) -> Iterator[str]:
        for text in texts:
            show(f"reducing {reducer.stage}: {_size(reducer.best.text)} after {command.run_count} tests")
            yield text

    reducer = Reducer(start, options, lambda texts: command.first_passing(with_progress(texts), j))
    with HeldSignals() as signals:
        with command.session(signals), showing_progress("testing the input"):
            _require_interesting(command, source.text, start.text)
        try:
            with command.session(signals), showing_progress("reducing") as show:
                reducer.run()
        finally:
            write_text(o, [reducer.best.text])
            late = f", of which {command.timeout_count} ran out of time" if command.timeout_count else ""
            console.write_plain(
                f"reduced {_size(source.text)} to {_size(reducer.best.text)} in {command.run_count} tests{late}\n"
            )
    return 0


def _require_output(path: str) -> None:
    """Before the work, which may take hours."""
    if os.path.isfile(path) or os.path.isdir(path):
        require_writable(path)
    elif path != "-" and not os.path.exists(path) and not os.access(os.path.dirname(path) or ".", os.W_OK):
        raise click.ClickException(f"cannot write '{path}': its folder does not exist, or cannot be written")


def _require_interesting(command: UserCommand, original: str, printed: str) -> None:
    if not (outcome := command.judge(printed)).failure:
        return
    if command.timeout_count or command.judge(original).failure:
        raise click.ClickException(f"the test must pass on the input, but {outcome}")
    raise click.ClickException(
        "the test passes on the input, but not once that is printed again, which drops comments and locations and "
        f"renames aliases; see --mlir-print-debuginfo and --mlir-print-op-generic. There {outcome}"
    )


def _size(text: str) -> str:
    count = text.rstrip().count("\n") + 1
    return f"{count} line{'s' * (count > 1)}"


main = Command(
    "tensoropt-reduce",
    callback=_reduce,
    params=[
        click.Argument(["file"]),
        Flag("--test", required=True, metavar="COMMAND", help="A shell command, with {} for the file to judge."),
        Flag("-o", "--o", default="-", metavar="FILE", help="Write here, not to standard output."),
        Flag("-j", "--j", type=click.IntRange(1), default=1, metavar="N", help="Run this many tests at once."),
        Flag(
            "--time-limit",
            type=click.FloatRange(0, min_open=True),
            default=60,
            metavar="SECONDS",
            help="A test that takes longer is ended, and fails; 60 by default.",
        ),
        Flag("--source-release", type=Release(), metavar="N", help="Read the input as LLVM N does."),
        Flag("--mlir-print-op-generic", is_flag=True, help="Print the generic form."),
        Flag("--mlir-print-debuginfo", is_flag=True, help="Print locations."),
    ],
    help=_reduce.__doc__,
    context_settings={"help_option_names": ["--help", "-h"]},
)
