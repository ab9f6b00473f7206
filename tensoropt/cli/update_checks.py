"""The `tensoropt-update-checks` command."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tensoropt.cli import console
from tensoropt.cli.check_file import CheckFile
from tensoropt.cli.check_writer import CheckWriter
from tensoropt.cli.command import Command
from tensoropt.cli.filecheck_calls import FileCheckCall, linked
from tensoropt.cli.files import read_bytes, require_writable, write_text
from tensoropt.cli.lit_script import LitScript
from tensoropt.cli.signals import HeldSignals

_MOST_RUNS = 4  # A test is its own input, so new checks may change the output that they were made from.


def _update_checks(files: tuple[str, ...]) -> int:
    """Run each file's RUN lines, and write or refresh its CHECK lines in place.

    Like lit, it hands the RUN lines to a shell: use it on tests that you trust.
    """
    status = 0
    for path in files:
        try:
            with HeldSignals() as signals, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                with signals.interruptible():
                    update = _Update(path, Path(scratch).resolve())
                    changes = update.changes()
                for changed in changes:
                    require_writable(changed)
                for changed, text in changes.items():
                    write_text(changed, [text])
            for warning in dict.fromkeys(update.warnings):
                console.report_line(path, "warning", warning)
        except click.ClickException as error:
            console.report_line(path, "error", error.format_message())
            status = 1
    return status


class _Update:
    """The update of one test. It writes only in `scratch`."""

    def __init__(self, path: str, scratch: Path) -> None:
        self._script = LitScript(Path(path).parent.resolve() / Path(path).name, scratch)
        self._name = path
        self._test = Path(path).resolve()
        self._old = {self._test: _read(path)}
        self.warnings: list[str] = []

    def changes(self) -> dict[str, str]:
        """The new text of each file that needs one for the test to pass."""
        text = self._old[self._test]
        calls = self._script.run(text)
        updated_prefixes = self._prefixes_to_update(calls)
        for _ in range(_MOST_RUNS):
            self.warnings.clear()
            new = {path: self._rewritten(path, prefixes, calls) for path, prefixes in updated_prefixes.items()}
            if new.get(self._test, text) == text:
                self._require_passing(calls, new)
                names = {path: self._name if path == self._test else str(path) for path in new}
                return {names[path]: new[path] for path in new if new[path] != self._old[path]}
            text = new[self._test]
            calls = self._script.run(text)
        raise click.ClickException("the output changes from one run to the next")

    def _prefixes_to_update(self, calls: Sequence[FileCheckCall]) -> dict[Path, set[str]]:
        """By check file. Beside tensoropt's, the checks of another tool are left alone for as long as they pass."""
        has_ours = any(call.is_ours for call in calls)
        calls = [it for it in calls if not it.is_negated and not it.check_file.is_relative_to(self._script.scratch)]
        prefixes: dict[Path, set[str]] = {}
        for call in linked([it for it in calls if it.is_ours or not has_ours or it.objection(it.check_file)], calls):
            prefixes.setdefault(call.check_file, set()).update(call.prefixes)
        if not prefixes:
            raise click.ClickException("each FileCheck is under 'not', or reads checks that the test itself makes")
        for path in prefixes.keys() - self._old.keys():
            self._old[path] = _read(str(path)) if path.exists() else ""
        return prefixes

    def _rewritten(self, path: Path, prefixes: set[str], calls: Sequence[FileCheckCall]) -> str:
        file = CheckFile(self._old[path], prefixes, holds_ir=path == self._test or path.suffix == ".mlir")
        calls = [it for it in calls if it.check_file == path and not it.is_negated and prefixes & {*it.prefixes}]
        writer = CheckWriter(calls, self._wildcards())
        text = file.with_checks(writer.checks(file))
        self.warnings += [
            f"RUN lines with the prefix {prefix} give different output, so only what they have in common is checked; "
            "give each a prefix of its own too"
            for prefix in sorted(writer.conflicts)
        ]
        return text

    def _wildcards(self) -> dict[str, str]:
        """Paths differ between checkouts, and the checks themselves move the test's lines."""
        script = self._script
        folders = [script.copy.parent, script.scratch / "Output", script.path.parent]
        files = [re.escape(script.path.name), re.escape(f"{script.path.name}.tmp"), "<stdin>"]
        return {
            "|".join(rf"{re.escape(str(folder))}(?![\w.-])" for folder in folders if folder.name): "{{.*}}",
            "|".join(rf'(?<={file}:)\d+|(?<={file}":)\d+' for file in files): "{{[0-9]+}}",
        }

    def _require_passing(self, calls: Sequence[FileCheckCall], new: Mapping[Path, str]) -> None:
        draft = self._script.scratch / "checks"
        for call in calls:
            if call.check_file in new:
                draft.write_bytes(new[call.check_file].encode("utf-8", "surrogateescape"))
            if objection := call.objection(draft if call.check_file in new else call.check_file):
                raise click.ClickException(f"the test would fail with the new checks:\n{objection}")
            if call.find_program() is None:
                self.warnings.append("the new checks were not tried, since there is no FileCheck on PATH")


def _read(path: str) -> str:
    return read_bytes(path).decode("utf-8", "surrogateescape")


main = Command(
    "tensoropt-update-checks",
    callback=_update_checks,
    params=[click.Argument(["files"], nargs=-1, required=True)],
    help=_update_checks.__doc__,
)
