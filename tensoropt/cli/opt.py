"""The `tensoropt` command."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import SimpleNamespace
from typing import Any

import click

from tensoropt import __version__
from tensoropt.cli.command import Command
from tensoropt.cli.files import read_source, write_text
from tensoropt.cli.job import Job
from tensoropt.cli.opt_flags import FLAGS, FLAGS_BY_NAME, HIDDEN_GROUP, SYNONYMS, refusal
from tensoropt.ir.registry import DIALECT_PACKAGES, SPLIT_OPS
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.passes.info import PassInfo
from tensoropt.passes.pipeline import Pipeline, parse_pipeline, parse_step
from tensoropt.passes.table import EVERYDAY_PASSES, PASSES


class _OptCommand(Command):
    """The `tensoropt` command. Passes are not click options: their order counts, they repeat, and plugins add more.

    Each click option costs start-up time, so a flag becomes one only when it is given.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if any(argument.startswith("@") for argument in args):
            from tensoropt.cli.response_files import expand_response_files

            args = list(expand_response_files(args))
        return super().parse_args(ctx, args)

    def flag_names(self, context: click.Context) -> Iterable[str]:
        return [*FLAGS_BY_NAME, "help"]

    def find_option(self, context: click.Context, name: str) -> click.Option | None:
        if name in ("help-hidden", "help-list-hidden"):
            context.meta["lists_all"] = True
        name = SYNONYMS.get(name, name)
        self.add_help_option |= name == "help"
        option = super().find_option(context, name)
        if option is None and name in FLAGS_BY_NAME:
            self.params.append(option := FLAGS_BY_NAME[name].option())
        return option

    def take_other_flag(self, context: click.Context, name: str, value: str) -> None:
        if (reason := refusal(name)) is None:
            context.meta.setdefault("passes", []).append((name, value))
        elif value != "false":
            raise click.UsageError(f"'--{name}' is not supported: {reason}")

    def help_sections(self, context: click.Context) -> dict[str, list[tuple[str, str]]]:
        lists_all = "lists_all" in context.meta
        self.params[1:] = [row.option() for row in FLAGS if row.group != HIDDEN_GROUP or lists_all]
        shown = PASSES if lists_all else EVERYDAY_PASSES
        passes = [("-O" if name == "O" else f"--{name}", PASSES[name].summary) for name in shown]
        heading = "Passes (run in the order given" + (")" if lists_all else "; --list-passes has all)")
        return {heading: passes, **super().help_sections(context)}


def _optimize(file: str, **values: Any) -> int:
    """Read MLIR from FILE or standard input, run passes on it, and print the result.

    Every long flag takes one dash or two. @FILE stands for the flags in that file. --help-hidden lists more.
    """
    defaults = {name.replace("-", "_"): row.default for name, row in FLAGS_BY_NAME.items()}
    context, flags = click.get_current_context(), SimpleNamespace(**defaults | values)
    passes = _with_plugins(flags.load_pass_plugin, main.flag_names(context))
    pipeline = _pipeline(context, flags, passes)
    if lines := _information(flags, passes):
        write_text("-", [f"{line}\n" for line in lines])
        return 0
    return Job(flags, passes, pipeline).run(read_source(file))


def _with_plugins(paths: Iterable[str], taken: Iterable[str]) -> dict[str, PassInfo]:
    passes = dict(PASSES)
    for path in paths:
        from tensoropt.cli.plugins import load_plugin

        for info in load_plugin(path):
            if info.name in passes or info.name in taken:
                raise click.ClickException(f"plugin {path} defines '--{info.name}', which already exists")
            passes[info.name] = info
    return passes


def _pipeline(context: click.Context, flags: SimpleNamespace, passes: Mapping[str, PassInfo]) -> Pipeline:
    pipeline = Pipeline("any" if flags.no_implicit_module else "builtin.module", [])
    for name, options in context.meta.get("passes", ()):
        if name not in passes:
            known = [*passes, *main.flag_names(context)]
            raise click.UsageError(f"unknown flag '--{name}'{did_you_mean(name, known, '--')}")
        pipeline.steps.append(parse_step(passes[name], options, passes))
    if flags.pass_pipeline is None:
        return pipeline
    if pipeline.steps:
        raise click.UsageError("'--pass-pipeline' option can't be used with individual pass options")
    return parse_pipeline(flags.pass_pipeline, passes)


def _information(flags: SimpleNamespace, passes: Mapping[str, PassInfo]) -> list[str]:
    """What the flags that replace a run ask for."""
    lines = []
    if flags.version:
        lines.append(f"tensoropt {__version__}")
    if flags.show_dialects:
        lines.append(f"Available Dialects: {','.join(sorted(DIALECT_PACKAGES.keys() - SPLIT_OPS.values()))}")
    if flags.list_passes:
        lines.append("Passes:")
        for name, info in sorted(passes.items()):
            lines.append(f"  --{name:<54}-   {info.summary}")
            for key, option in info.options.items():
                choices = f" One of {', '.join(option.choices)}." if option.choices else ""
                lines.append(f"    --{key:<52}- {option.summary}{choices}")
    if flags.list_patterns:
        from tensoropt.passes.catalog import rewrites_by_pass

        for name, rewrites in rewrites_by_pass(passes).items():
            lines += [f"--{name}", *(f"  {rewrite.title}" for rewrite in rewrites)]
    return lines


main = _OptCommand(
    "tensoropt",
    callback=_optimize,
    params=[click.Argument(["file"], default="-")],
    help=_optimize.__doc__,
    add_help_option=False,
)
