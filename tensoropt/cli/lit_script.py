"""Runs a test's RUN lines as lit does, but records what each FileCheck is given instead of running it."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator, Mapping
from pathlib import Path

import click

from tensoropt.cli.filecheck_calls import FileCheckCall

_DIRECTIVE = re.compile(r"(RUN:|REDEFINE:|DEFINE:|XFAIL:|END\.(?=\s*$))(.*)", re.M)
_DEFINITION = re.compile(r"(%\{[\w:-]+\})\s*=\s*(.*)")
_FILECHECK = re.compile(
    r"(?P<before>(?:^|[|;&(])\s*(?:env\s+)?(?:\w+=\S*\s+)*)(?P<not>not\s+)?"
    r"%?(?P<program>(?:[^\s|;&]*/)?FileCheck(?:-\d+)?)(?!\S)",
    re.I,
)
_OUR_COMMAND = re.compile(r"\btensoropt(?:-run|-equiv)?(?![\w./-])")
# A command that passes on what is in a file.
_FILTER = re.compile(r"(?:not\s+)?\S*(?:(?i:FileCheck)|\b(?:cat|grep|head|sed|sort|tail))\b")

# LLVM's two small test tools. A crash or a missing program is not the failure that `not` expects.
_PRELUDE = """
set -o pipefail
not() {
  if [ "$1" = --crash ]; then shift; "$@" && return 1; (($? > 128)); else "$@" && return 1; (($? < 126)); fi
}
count() { (($(wc -l) == $1)); }
"""
# Stands in for FileCheck. An input file is copied now, since a later line may overwrite it.
_RECORDER = r"""
printf '%s\0' "$PWD" "$PATH" "${@:2}" > "$1.call"
record=$1 input=-
while (($#)); do
  case $1 in -input-file=* | --input-file=*) input=${1#*=} ;; -input-file | --input-file) input=$2 ;; esac
  shift
done
cat -- "$input" > "$record.input"
"""


class LitScript:
    """The test at `path`. It runs as a copy in `scratch`, so that a new text can be tried before it is saved."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self.path = path
        self.scratch = scratch
        self.copy = scratch / "test" / path.name

    def run(self, text: str) -> list[FileCheckCall]:
        for folder in (self.copy.parent, self.scratch / "records", self.scratch / "Output"):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        self.copy.write_bytes(text.encode("utf-8", "surrogateescape"))
        (self.scratch / "record.sh").write_text(_RECORDER)
        lines = list(_run_lines(text))
        commands, records = self._intercepted(lines)
        if not records:
            raise click.ClickException("no RUN line pipes into FileCheck")
        self._execute(lines, commands)
        return [self._call(*record) for record in records if record[0].with_suffix(".call").exists()]

    def _intercepted(self, lines: list[str]) -> tuple[list[str], list[tuple[Path, bool, bool]]]:
        """The commands, and for each FileCheck in them the arguments of `_call`."""
        commands: list[str] = []
        records: list[tuple[Path, bool, bool]] = []
        is_ours = False
        for command in lines:
            # FileCheck reads what its own line makes, or else what the lines before it left in a file.
            is_ours = bool(_OUR_COMMAND.search(command)) or (is_ours and bool(_FILTER.match(command)))
            pieces, position = [], 0
            for match in _FILECHECK.finditer(command):
                record = self.scratch / "records" / str(len(records))
                records.append((record, is_ours, bool(match["not"])))
                recorder = shlex.join(["bash", str(self.scratch / "record.sh"), str(record)]).replace("%", "%%")
                pieces += [command[position : match.end("before")], f"{recorder} "]
                position = match.start("program")
            commands.append(_substituted("".join(pieces) + command[position:], self._substitutions()))
        return commands, records

    def _substitutions(self) -> dict[str, str]:
        """From a regular expression for each, to its value."""
        temporary = self.scratch / "Output" / f"{self.path.name}.tmp"
        paths = {"s": self.copy, "S": self.path.parent, "p": self.path.parent, "t": temporary, "T": temporary.parent}
        return {
            r"%/?s(?=[.-]\w)": str(self.path),  # As in `%s.expected`, which is not beside the copy.
            rf"%/?[Sp]/{re.escape(self.path.name)}(?![\w.-])": str(self.copy),
            **{rf"%/?{key}|%\{{/?{key}:real\}}": str(path) for key, path in paths.items()},
            **{f"%:{key}": str(path).removeprefix("/") for key, path in paths.items()},
            r"%basename_t|%\{s:basename\}|%\{t:stem\}": self.path.name,
            r"%\{pathsep\}": os.pathsep,
            r"%\{fs-(?:sep|src-root|tmp-root)\}": os.sep,
            "%%": "%",
        }

    def _execute(self, lines: list[str], commands: list[str]) -> None:
        """In one shell, in the test's folder, until a line fails."""
        logs = [self.scratch / "records" / f"{index}.log" for index in range(len(commands))]
        steps = [
            f"eval {shlex.quote(command)} 2> {shlex.quote(str(log))} || exit\n"
            for command, log in zip(commands, logs, strict=True)
        ]
        search_path = os.pathsep.join([sysconfig.get_path("scripts"), *map(os.path.abspath, os.get_exec_path())])
        status = subprocess.call(
            ["bash", "-c", _PRELUDE + "".join(steps)],
            cwd=self.path.parent,
            env={**os.environ, "PATH": search_path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        if status:
            line, log = [pair for pair in zip(lines, logs, strict=True) if pair[1].exists()][-1]
            errors = log.read_text("utf-8", "replace").replace(str(self.copy), str(self.path))
            raise click.ClickException(f"'{line}' exited with status {status}:\n{errors}".rstrip(":\n"))

    def _call(self, record: Path, is_ours: bool, is_negated: bool) -> FileCheckCall:
        folder, search_path, *command = os.fsdecode(record.with_suffix(".call").read_bytes()).split("\0")[:-1]
        call = FileCheckCall(command, Path(folder), search_path, record.with_suffix(".input").read_bytes())
        call.is_ours, call.is_negated = is_ours, is_negated
        if call.check_file == self.copy.resolve():
            call.check_file = self.path.resolve()
        return call


def _run_lines(text: str) -> Iterator[str]:
    """With continuations joined, and the test's own definitions put in."""
    definitions: dict[str, str] = {}
    pending = ""
    for match in _DIRECTIVE.finditer(text):
        keyword, number = match[1], text.count("\n", 0, match.start()) + 1
        line = pending + _with_line_numbers(match[2].strip(), number)
        pending = line[:-1] + " " * (keyword != "RUN:") if line.endswith("\\") else ""
        if keyword == "END.":
            break
        if keyword == "XFAIL:" and line == "*":
            raise click.ClickException("the test is marked XFAIL, so checks that pass would fail it")
        if keyword == "RUN:" and not pending:
            for name, value in reversed(definitions.items()):
                line = line.replace(name, value)
            if re.search(r"%if\b", line):
                raise click.ClickException(f"'%if' in line {number} depends on the suite's configuration")
            yield line
        elif not pending and (definition := _DEFINITION.fullmatch(line)):
            definitions[definition[1]] = definition[2]
    if pending:
        raise click.ClickException("the last RUN line ends in '\\'")


def _with_line_numbers(line: str, number: int) -> str:
    return re.sub(r"%\(line *(?:([+-]) *(\d+))?\)", lambda it: str(number + int("".join(it.groups("0")))), line)


def _substituted(command: str, substitutions: Mapping[str, str]) -> str:
    """Unlike lit, it quotes a path, so that one may hold spaces."""
    values = list(substitutions.values())
    open_quote = ""

    def replacement(match: re.Match[str]) -> str:
        nonlocal open_quote
        if match.lastindex:
            value = values[match.lastindex - 1]
            return value if shlex.quote(value) == value else open_quote + shlex.quote(value) + open_quote
        if match[0] in ("'", '"') and open_quote in ("", match[0]):
            open_quote = "" if open_quote else match[0]
        return match[0]

    return re.sub("|".join([*(f"({pattern})" for pattern in substitutions), r"""\\["\\]|['"]"""]), replacement, command)
