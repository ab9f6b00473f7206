"""The `tensoropt-equiv` command."""

from __future__ import annotations

import sys

import click

from tensoropt.cli import console
from tensoropt.cli.command import Command, Flag
from tensoropt.cli.programs import BOTH_RELEASES, function_named, read_both
from tensoropt.cli.progress import showing_progress
from tensoropt.execute import DEFAULT_VSCALE, require_run_extra
from tensoropt.ir.operation import Operation
from tensoropt.ir.source import NO_OFFSET, Source

SAME, DIFFERENT, UNCHECKED = 0, 1, 2

_MOST_QUOTED = 160  # Characters of an op.
_STYLES = {"same": "green", "different": "bold red", "unchecked": "bold magenta"}


class _EquivCommand(Command):
    failure_status = UNCHECKED


def _compare(
    before: str,
    after: str,
    entry: tuple[str, ...],
    seed: int,
    vscale: int,
    inputs: int,
    rtol: float,
    atol: float,
    time_limit: float | None,
    source_release: tuple[int, ...],
) -> int:
    """Test whether each function of BEFORE gives the same results in AFTER. One of the two may be '-'.

    Exit 0: no difference was found. Exit 1: a counterexample was. Exit 2: something could not be checked.
    """
    require_run_extra()
    from tensoropt.execute.equivalence.comparison import CheckOptions, checks
    from tensoropt.execute.equivalence.refinement import Tolerance
    from tensoropt.execute.equivalence.reproduction import input_flags, run_command
    from tensoropt.execute.equivalence.structure import print_name
    from tensoropt.execute.equivalence.verdicts import deadline_in

    options = CheckOptions(seed, inputs, Tolerance(rtol, atol), vscale, deadline=deadline_in(time_limit))
    programs = read_both(before, after, source_release, UNCHECKED)
    found = dict(checks(*programs))
    old, new = (source_release[0], source_release[-1]) if source_release else (None, None)
    names = [function_named(name, found) for name in entry] or list(found)
    if not names:
        raise click.ClickException("the two files have no function to compare")
    statuses = set()
    for number, name in enumerate(names, 1):
        with showing_progress(f"checking @{name} ({number} of {len(names)})"):
            verdict = found[name](options)
        statuses.add(verdict.status)
        lead = "could not be checked: " * (verdict.status == "unchecked")
        pieces = [(f"{print_name(name)}: ", "bold"), (f"{lead}{verdict.detail}\n", _STYLES[verdict.status])]
        example = verdict.counterexample
        if verdict.suspects:
            pieces += [(f"  {example.extent}\n", "")] if example and example.extent else []
            pieces.append((f"  the first op that {'differs' if example else 'may differ'}:\n", ""))
            pieces += [
                (f"    {_quoted(op, it.source)}\n", "") for op, it in zip(verdict.suspects, programs, strict=True)
            ]
        if example:
            flags = input_flags(example)
            for path, release in ((before, old), (after, new)):
                flag = f" --source-release={release}" if release else ""
                pieces.append((f"  {run_command(path, name, flags)}{flag}\n", ""))
        console.write(pieces, sys.stdout)
    return DIFFERENT if "different" in statuses else UNCHECKED if "unchecked" in statuses else SAME


def _quoted(op: Operation, source: Source) -> str:
    """Its place in the file, and the start of its line."""
    while op.offset == NO_OFFSET and op.parent is not None:  # As in the body that a named op implies.
        op = op.parent
    line = source.text[op.offset : op.offset + _MOST_QUOTED + 1].partition("\n")[0].rstrip()
    return f"{source.place(op.offset)}: {line[:_MOST_QUOTED]}{'...' * (len(line) > _MOST_QUOTED)}"


main = _EquivCommand(
    "tensoropt-equiv",
    callback=_compare,
    params=[
        click.Argument(["before"]),
        click.Argument(["after"]),
        Flag("--entry", metavar="NAME", multiple=True, help="Compare this function only. It may be repeated."),
        Flag("--inputs", type=click.IntRange(1), default=100, metavar="N", help="Most random inputs; 100 by default."),
        Flag("--seed", type=click.IntRange(0), default=0, metavar="N", help="For the inputs; 0 by default."),
        Flag(
            "--vscale",
            type=click.IntRange(1, 16),
            default=DEFAULT_VSCALE,
            metavar="N",
            help="Of scalable vectors; 2 by default.",
        ),
        Flag("--rtol", type=click.FloatRange(0), default=0, metavar="X", help="Let floats differ by this fraction."),
        Flag("--atol", type=click.FloatRange(0), default=0, metavar="X", help="Let floats differ by this much more."),
        Flag("--time-limit", type=click.FloatRange(0), metavar="SECONDS", help="Leave the rest unchecked after that."),
        BOTH_RELEASES,
    ],
    help=_compare.__doc__,
    context_settings={"help_option_names": ["--help", "-h"]},
)
