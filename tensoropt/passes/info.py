"""What is known of a pass before its code is imported: its flag, its options and where to find it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from tensoropt.rewrite.patterns import PatternSet

OptionValue = bool | int | str | tuple[str, ...]


class PassOption:
    """An option of a pass, of the same type as its default."""

    def __init__(self, default: OptionValue, summary: str, choices: tuple[str, ...] = ()) -> None:
        self.default = default
        self.summary = summary
        self.choices = choices


class PassInfo:
    """A row of the table of passes.

    `target` is a PatternSet to apply greedily, or `module:name` under `tensoropt` for one or for a function.

    The function takes the op to run on and a PassRun. One of mlir-opt's test passes has `plain_flags`: the flag that
    each of its options stands for, in the order in which it applies several. The option "" is always on.

    A function that applies patterns has `patterns`: `module:name` for a set of them all, or for a function from
    its options to that.
    """

    def __init__(
        self,
        name: str,
        title: str,
        summary: str,
        target: str | PatternSet,
        options: Mapping[str, PassOption] | None = None,
        plain_flags: Mapping[str, str] | None = None,
        patterns: str = "",
        relies_on_callers: bool = False,
    ) -> None:
        self.name = name
        self.title = title  # As mlir-opt names it in IR dumps and timings.
        self.summary = summary
        self.target = target
        self.options = options or {}
        self.plain_flags = plain_flags or {}
        self._patterns = patterns
        self.relies_on_callers = relies_on_callers  # Whether it may fit a private function to the calls that it has.

    def load(self) -> PatternSet | Callable[..., object]:
        return self.target if isinstance(self.target, PatternSet) else imported(self.target)

    def pattern_set(self, options: Mapping[str, OptionValue]) -> PatternSet | None:
        """All the patterns that it applies under these options, and the defaults of the others."""
        values = {name: options.get(name, option.default) for name, option in self.options.items()}
        found = imported(self._patterns) if self._patterns else self.load()
        if self._patterns and callable(found):
            found = found(values)
        return found if isinstance(found, PatternSet) else None


def imported(path: str) -> Any:
    """What `module:name` names under `tensoropt`."""
    module, _, name = path.partition(":")
    return getattr(import_module(f"tensoropt.{module}"), name)


def plugin_pass(patterns: PatternSet) -> PassInfo:
    return PassInfo(patterns.name, patterns.name, patterns.summary, patterns)
