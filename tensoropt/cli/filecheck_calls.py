"""One use of FileCheck in a test: what its flags ask for, and what it was given to read."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

_FLAGS_WITH_VALUES = (
    "check-prefix",
    "check-prefixes",
    "comment-prefixes",
    "dump-input",
    "dump-input-context",
    "dump-input-filter",
    "implicit-check-not",
    "input-file",
    "D",
)


class FileCheckCall:
    is_ours = False  # Whether a tensoropt command made its input.
    is_negated = False  # By `not`.

    def __init__(self, command: list[str], folder: Path, search_path: str, data: bytes) -> None:
        self.program, *arguments = command
        self._search_path = search_path
        self._data = data
        self.lines = data.decode("utf-8", "surrogateescape").replace("\r\n", "\n").split("\n")
        self._flags, files = _parsed(arguments)
        if len(files) != 1:
            raise click.ClickException(f"cannot tell which check file '{' '.join(command)}' reads")
        self.check_file = (folder / files[0]).resolve()
        named = self._flags["check-prefix"] + self._flags["check-prefixes"]
        self.prefixes = ",".join(named or ["CHECK"]).split(",")
        self.definitions = dict(it.partition("=")[::2] for it in self._flags["D"])
        self._flags.pop("input-file", None)

    def has_flag(self, name: str) -> bool:
        return any(value.lower() not in ("=false", "=0") for value in self._flags.get(name, ()))

    def find_program(self) -> str | None:
        """A suite's configuration often says what `FileCheck` is, so any will do. LLVM's takes more flags."""
        folders = self._search_path.split(os.pathsep)
        numbered = sorted({it.name for folder in folders for it in Path(folder).glob("FileCheck-[0-9]*")})
        names = [self.program, "FileCheck", *reversed(numbered), "filecheck"]
        return next(filter(None, (shutil.which(name, path=self._search_path) for name in names)), None)

    def objection(self, check_file: Path) -> str | None:
        """Why the call fails with these checks. None if it passes, or if there is no FileCheck to ask."""
        if (program := self.find_program()) is None:
            return None
        flags = [
            f"-D{value}" if name == "D" else f"--{name}{'=' * (name in _FLAGS_WITH_VALUES)}{value}"
            for name, values in self._flags.items()
            for value in values
        ]
        done = subprocess.run([program, check_file, *flags], input=self._data, capture_output=True)
        if bool(done.returncode) == self.is_negated:
            return None
        complaint = (done.stderr or done.stdout).decode(errors="replace").partition("\n\nInput file:")[0].rstrip()
        return complaint.replace(str(check_file), str(self.check_file)) or "FileCheck passes where it should not"


def linked(chosen: Iterable[FileCheckCall], calls: Sequence[FileCheckCall]) -> list[FileCheckCall]:
    """The chosen, and those of `calls` that share checks with them, directly or through others."""
    found = list(chosen)
    for call in found:
        sharers = [it for it in calls if it.check_file == call.check_file and {*it.prefixes} & {*call.prefixes}]
        found += [it for it in sharers if it not in found]
    return found


def _parsed(arguments: list[str]) -> tuple[defaultdict[str, list[str]], list[str]]:
    """The values of each flag, and the other arguments. A switch's value is empty, or such as `=false`."""
    flags: defaultdict[str, list[str]] = defaultdict(list)
    files = []
    remaining = iter(arguments)
    for argument in remaining:
        name, equals, value = argument.lstrip("-").partition("=")
        if not argument.startswith("-"):
            files.append(argument)
        elif argument.startswith("-D"):
            flags["D"].append(argument[2:] or next(remaining, ""))
        elif name in _FLAGS_WITH_VALUES:
            flags[name].append(value if equals else next(remaining, ""))
        else:
            flags[name].append(equals + value)
    return flags, files
