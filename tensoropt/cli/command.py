"""A click command that takes flags as LLVM's tools do, and reports failure in one line."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import click

from tensoropt.cli import console
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.suggestions import did_you_mean
from tensoropt.ir.uniquer import keep_everything
from tensoropt.passes.pipeline import BOOLEANS
from tensoropt.syntax.releases import KNOWN_RELEASES, is_known


class Release(click.types.IntParamType):
    """The number of an LLVM release whose syntax we know."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        release: int = super().convert(value, param, ctx)
        if not is_known(release):
            self.fail(f"tensoropt knows the syntax of LLVM {KNOWN_RELEASES}, not of {release}", param, ctx)
        return release


class Flag(click.Option):
    """A click option that follows LLVM's rules.

    `group` is its heading in `--help`. With `bare`, its value is optional and must follow an `=`.
    """

    def __init__(self, *names: str, group: str = "Options", bare: str | None = None, **settings: Any) -> None:
        super().__init__(names, **settings)
        self.group = group
        self.bare = bare


class Command(click.Command):
    """A command with LLVM's style of flags.

    Its callback returns the exit status. One dash does for two, and a switch takes `=false`.

    Of a flag that is repeated, the last counts.
    """

    failure_status = 1

    def run(self, name: str, arguments: Sequence[str]) -> int:
        keep_everything()
        sys.set_int_max_str_digits(0)  # A message may show any number that follows from the input's.
        try:
            with self.make_context(name, list(arguments)) as context:
                status: int = self.invoke(context) or 0
        except click.exceptions.Exit as stop:
            status = stop.exit_code
        except (click.ClickException, MlirError) as error:
            message = error.format_message() if isinstance(error, click.ClickException) else str(error)
            console.report_line(name, "error", message)
            status = self.failure_status
        except MemoryError:
            console.report_line(name, "error", "out of memory")
            status = self.failure_status
        sys.stdout.flush()
        sys.stderr.flush()
        return status

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, list(self._normalized(ctx, iter(args))))

    def take_other_flag(self, context: click.Context, name: str, value: str) -> None:
        """For a flag that is no click option. `name` has no dashes."""
        raise click.UsageError(f"unknown flag '--{name}'{did_you_mean(name, self.flag_names(context), '--')}")

    def flag_names(self, context: click.Context) -> Iterable[str]:
        return self._options(context)

    def find_option(self, context: click.Context, name: str) -> click.Option | None:
        return self._options(context).get(name)

    def _options(self, context: click.Context) -> dict[str, click.Option]:
        options = [it for it in self.get_params(context) if isinstance(it, click.Option)]
        return {flag.lstrip("-"): option for option in options for flag in option.opts}

    def _normalized(self, context: click.Context, arguments: Iterator[str]) -> Iterator[str]:
        switches: dict[str, bool] = {}
        for argument in arguments:
            if argument == "--":
                break
            name, equals, value = argument.lstrip("-").partition("=")
            if not argument.startswith("-") or not name:
                yield argument
            elif (option := self.find_option(context, name)) is None:
                self.take_other_flag(context, name, value)
            elif option.is_flag:
                if value.lower() not in BOOLEANS:
                    raise click.UsageError(f"invalid value '{value}' for '--{name}': expected true or false")
                switches[option.opts[0]] = BOOLEANS[value.lower()]
            else:
                given = value if equals else getattr(option, "bare", None)
                if given is None and (given := next(arguments, None)) is None:
                    raise click.UsageError(f"'{argument}' needs a value")
                # The long spelling. click first takes a short one for a misspelling, and imports difflib to mend it.
                yield from (max(option.opts, key=len), given)
        yield from (flag for flag, is_on in switches.items() if is_on)
        if rest := list(arguments):
            yield from ("--", *rest)

    def help_sections(self, context: click.Context) -> dict[str, list[tuple[str, str]]]:
        sections: dict[str, list[tuple[str, str]]] = {}
        for option in self.params:
            if isinstance(option, Flag) and option.help:
                value = "" if option.is_flag else f"={option.metavar}"
                usage = option.opts[0] + (value if option.bare is None else f"[{value}]")
                sections.setdefault(option.group, []).append(
                    (usage.replace("-o=", "-o ").replace("-j=", "-j "), option.help)
                )
        return sections

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.width = max(formatter.width, 110)
        for heading, rows in self.help_sections(ctx).items():
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=48)
