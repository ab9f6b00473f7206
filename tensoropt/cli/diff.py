"""The `tensoropt-diff` command."""

from __future__ import annotations

import sys

import click

from tensoropt.cli import console
from tensoropt.cli.command import Command, Flag
from tensoropt.cli.files import write_text
from tensoropt.cli.programs import BOTH_RELEASES, read_both
from tensoropt.debug.program_diff import diff_programs

SAME, DIFFERENT, TROUBLE = 0, 1, 2


class _DiffCommand(Command):
    failure_status = TROUBLE


def _diff(before: str, after: str, q: bool, source_release: tuple[int, ...]) -> int:
    """Show how AFTER differs from BEFORE, whatever their values and aliases are named. One of the two may be '-'.

    Exit 0: they are the same. Exit 1: they differ. Exit 2: one could not be read.
    """
    lines = list(diff_programs(*read_both(before, after, source_release, TROUBLE, keep_names=True)))
    if not q and console.is_coloured(sys.stdout):
        console.write(console.diff_pieces(line.rstrip("\n") for line in lines), sys.stdout)
    elif not q:
        write_text("-", lines)
    return DIFFERENT if lines else SAME


main = _DiffCommand(
    "tensoropt-diff",
    callback=_diff,
    params=[
        click.Argument(["before"]),
        click.Argument(["after"]),
        Flag("-q", "--q", is_flag=True, help="Print nothing; the exit status tells."),
        BOTH_RELEASES,
    ],
    help=_diff.__doc__,
    context_settings={"help_option_names": ["--help", "-h"]},
)
