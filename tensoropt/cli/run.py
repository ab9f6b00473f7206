"""The `tensoropt-run` command."""

from __future__ import annotations

from typing import Any

import click

from tensoropt.cli.command import Command, Flag, Release
from tensoropt.execute import DEFAULT_VSCALE, require_run_extra


def _run(file: str, **flags: Any) -> int:
    """Run a function of FILE, or of standard input for '-', and print each result as an MLIR literal."""
    require_run_extra()
    from tensoropt.cli.run_job import run_function

    return run_function(file, **flags)


main = Command(
    "tensoropt-run",
    callback=_run,
    params=[
        click.Argument(["file"]),
        Flag("--entry", metavar="NAME", help="The function to run; by default, the only public one."),
        Flag("--input", "inputs", metavar="VALUE", multiple=True, help="The next argument: a literal, or @FILE.npy."),
        Flag("--inputs", "archive", metavar="FILE.npz", help="Arguments by position: input0, input1, ..."),
        Flag("--output", metavar="FILE.npz", help="Save the results as output0, output1, ... and print nothing."),
        Flag("--random-inputs", is_flag=True, help="Choose the arguments that no --input gives."),
        Flag("--strided-inputs", is_flag=True, help="Leave gaps in the memref arguments whose layout is dynamic."),
        Flag("--random-weights", is_flag=True, help="Make up the resources that the file omits."),
        Flag("--seed", type=click.IntRange(0), default=0, metavar="N", help="For those two; 0 by default."),
        Flag(
            "--vscale",
            type=click.IntRange(1, 16),
            default=DEFAULT_VSCALE,
            metavar="N",
            help="Of scalable vectors; 2 by default.",
        ),
        Flag("--source-release", type=Release(), metavar="N", help="Read FILE as LLVM N does."),
    ],
    help=_run.__doc__,
    context_settings={"help_option_names": ["--help", "-h"]},
)
